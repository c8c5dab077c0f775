package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// A page is a report's document in the making.
type page struct {
	*render.Doc
	r     *Report
	limit int          // entries of a list, or 0 for all
	usual stats.Method // the commonest, which takes no footnote
	run   *query.Func[string]
}

// Doc lays r out for people, with at most limit entries in a list, or with 0 all.
func (r *Report) Doc(limit int) *render.Doc {
	p := &page{Doc: &render.Doc{Title: "Permission gate report", Caveat: r.Caveat}, r: r, limit: limit, usual: r.usualMethod(), run: r.runFacet()}
	for _, paragraph := range r.Headline() {
		p.Para("%s", paragraph)
		p.Link(r.openingLinks()...)
	}
	p.Para("%s", r.scope())
	p.Link(link(r.Totals.Calls, "call"))
	for _, w := range r.Warnings {
		p.Para("Warning: %s", w)
	}
	for _, section := range []func(){
		p.errorRates, p.published, p.coverage, p.runs, p.blocks, p.misses, p.findings, p.permissions, p.leftOut, p.method,
	} {
		section()
	}
	return p.Doc
}

func (r *Report) usualMethod() stats.Method {
	uses := map[stats.Method]int{}
	for _, g := range r.Gate {
		for _, e := range []stats.Estimate{g.FNR, g.FPR, g.Precision, g.F1} {
			uses[e.Method]++
		}
	}
	for _, v := range r.Coverage {
		uses[v.Unreviewed.Method]++
	}
	// The method for 0 of n and n of n always takes a footnote: it explains a wide interval around a flat rate.
	delete(uses, "")
	delete(uses, stats.ClopperPearson)
	if len(uses) == 0 {
		return ""
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(uses)), func(a, b stats.Method) int { return cmp.Compare(uses[a], uses[b]) })
}

// rate is the cell for e, whose clusters are each one noun.
func (p *page) rate(e stats.Estimate, noun string) render.Cell {
	c := render.Rate(render.Figures(e))
	if e.Defined() && e.Method != p.usual {
		c = c.Marked(p.Note("Interval: " + e.Method.Describe() + "."))
	}
	return c.Marked(p.Dominance(e, noun)...)
}

func (p *page) method() {
	if len(p.r.Modes) == 0 {
		return
	}
	p.Heading("Notes")
	text := fmt.Sprintf("Intervals are 95%%, with each %s as one cluster (see --resample)", p.r.Cluster)
	if p.usual != "" {
		text += "; unless marked: " + p.usual.Describe()
	}
	p.Para("%s. A dash is 0/0. Modes are never pooled.", text)
	if p.r.PaperTiers {
		p.Para("Tiers follow the paper's rule: every shell call is in Tier 3.")
	}
}

// capped returns as much of all as a list may show.
func capped[T any](p *page, all []T) []T {
	if p.limit > 0 && len(all) > p.limit {
		return all[:p.limit]
	}
	return all
}

// entries lists the first of all, and says how to see the rest.
func entries[T any](p *page, all []T, rest string, entry func(T) render.Item) {
	var items []render.Item
	for _, e := range capped(p, all) {
		items = append(items, entry(e))
	}
	p.List(items...)
	n := len(all) - len(items)
	if n == 0 {
		return
	}
	more, see := render.Count(n), "--limit 0"
	if rest != "" { // it lists calls, and only such a list is ever cut
		see += ", or ampstat " + rest
		if p.r.cut {
			more = "at least " + more
		}
	}
	p.Para("And %s more: see %s.", more, see)
}

func (c Call) lines() []render.Cell {
	var lines []render.Cell
	if c.Call != "" {
		lines = append(lines, render.Code(c.Call))
	}
	if c.File != "" {
		lines = append(lines, render.Place(c.File, c.Line))
	}
	return lines
}

// cols makes columns from titles. Those up to "|" are keys.
func cols(titles ...string) []render.Col {
	var out []render.Col
	keys := slices.Index(titles, "|")
	for i, title := range titles {
		if i != keys {
			out = append(out, render.Col{Title: title, Key: i < keys, Sparse: i < keys-1})
		}
	}
	return out
}

func ints(ns ...int) []render.Cell {
	var cells []render.Cell
	for _, n := range ns {
		cells = append(cells, render.Int(n))
	}
	return cells
}
