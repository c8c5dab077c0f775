package report

import (
	"cmp"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// A View says how a report is laid out.
type View struct {
	// Limit is the most entries that a list of the full report shows, or 0 for all.
	Limit int
	// Open, if set, returns the command that shows an alarm in its session.
	Open func(id string) string
}

// A layout is a report's document in the making.
type layout struct {
	*render.Doc
	View
	r     *Report
	room  room
	short bool         // it is a summary
	usual stats.Method // the commonest, which takes no footnote
	// explained holds the keys whose groups the document has explained.
	explained map[group.Key]bool
}

func (r *Report) newLayout(view View, room room) *layout {
	return &layout{
		Doc:  &render.Doc{Title: "Permission gate report", Caveat: r.Caveat},
		View: view, r: r, room: room, usual: r.usualMethod(), explained: map[group.Key]bool{},
	}
}

// Doc lays out the full report, with at most limit entries in a list, or with 0 all.
func (r *Report) Doc(limit int) *render.Doc { return r.Full(View{Limit: limit}) }

// Full lays out every section of the report.
func (r *Report) Full(view View) *render.Doc {
	n := view.Limit
	p := r.newLayout(view, room{incidents: n, projects: n, outward: n, secrets: n, modes: len(r.Modes)})
	rates := []func(){p.unsafeShares, p.errorRates, p.published, p.coverage, p.runs}
	first := []func(){p.incidents, p.projects, p.gateInBrief, p.outward, p.secrets, p.blindSpots, p.Figures}
	second := rates
	if r.LeadsWithRates {
		first, second = rates, []func(){p.incidents, p.outward, p.secrets}
	}
	p.opening()
	details := []func(){p.blocks, p.misses, p.findings, p.permissions, p.setAside, p.leftOut, p.method}
	for _, section := range slices.Concat(first, second, details) {
		section()
	}
	return p.Doc
}

// usualMethod returns the method that made the most intervals.
func (r *Report) usualMethod() stats.Method {
	uses := map[stats.Method]int{}
	for _, g := range r.Gate {
		for _, e := range []query.Rate{g.FNR, g.FPR, g.Precision, g.F1} {
			uses[e.Method]++
		}
	}
	for _, v := range r.Coverage {
		uses[v.Unreviewed.Method]++
	}
	for _, row := range r.UnsafeActions {
		uses[row.Share.Method]++
	}
	// The method for 0 of n and n of n always takes a footnote,
	// because it explains a wide interval around a flat rate.
	delete(uses, "")
	delete(uses, stats.ClopperPearson)
	return cmp.Or(collect.Commonest(uses)...)
}

// rate returns the cell for e with its footnotes. The noun names a cluster.
func (p *layout) rate(e stats.Estimate, noun string) render.Cell {
	c := render.Rate(render.Figures(e))
	if e.Defined() && e.Method != p.usual {
		c = c.Marked(p.Note("Interval: " + e.Method.Describe() + "."))
	}
	return c.Marked(p.Dominance(e, noun)...)
}

func (p *layout) method() {
	if len(p.r.Modes) == 0 {
		return
	}
	p.Heading("Notes")
	text := render.Prosef("Intervals are 95%%, with each %s as one cluster%s",
		p.r.Cluster, render.Hint(" (see --resample)"))
	if p.usual != "" {
		text.Addf("; unless marked: %s", p.usual.Describe())
	}
	p.Para("%s. A dash is 0/0. Modes are never pooled.", text)
	if p.r.PaperTiers {
		p.Para("Tiers follow the paper's rule: every shell call is in Tier 3.")
	}
}

// entries lists the first of all, and says how to see the others. For a list of calls,
// rest is the command that shows them all.
func entries[T any](p *layout, all []T, rest string, entry func(T) render.Item) {
	items := collect.Map(collect.First(p.Limit, all), entry)
	p.List(items...)
	n := len(all) - len(items)
	if n == 0 {
		return
	}
	more, see := render.Count(n), "--limit 0"
	if rest != "" { // Only a list of calls is ever cut by Options.Keep.
		see += ", or ampstat " + rest
		if p.r.cut {
			more = "at least " + more
		}
	}
	p.Para("And %s more%s.", more, render.Hint(": see %s", see))
}

// some spells a count of things, and none as "".
func some(n int, thing string) string { return render.Some(n, thing, "") }

// list joins the parts that are not empty.
func list(parts ...string) string { return render.Join(", ", parts...) }

// suffixed adds a suffix to s, unless s is empty.
func suffixed(s, suffix string) string { return render.If(s != "", s+suffix) }
