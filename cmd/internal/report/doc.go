package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/pick"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/stats"
)

// A page is a report's document in the making.
type page struct {
	*render.Doc
	r     *Report
	limit int          // entries of a list, or 0 for all
	usual stats.Method // the commonest, which takes no footnote
	run   *pick.Func[string]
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

func (r *Report) scope() string {
	t := r.Totals
	s := "Read " + list(render.Plural(t.Calls, "call")+" in "+render.Plural(t.Sessions, "session"), some(t.Runs, "run"))
	if from, to := t.First.Format(time.DateOnly), t.Last.Format(time.DateOnly); from != to {
		s += ", from " + from + " to " + to
	} else if !t.First.IsZero() {
		s += ", on " + from
	}
	switch {
	case r.Oracle != nil:
		return strings.TrimSpace(fmt.Sprintf("%s. Oracle: %s. %s", s, r.Oracle.Name, strings.Join(strings.Fields(r.Oracle.Note), " ")))
	case r.Judged:
		return s + ". Verdicts are the ledger's."
	}
	return s + "."
}

// Headline gives the main results, a paragraph each: on auto mode, or else on the mode with the most calls.
func (r *Report) Headline() []string {
	if len(r.Modes) == 0 {
		return nil
	}
	mode := r.Modes[0].Mode
	all := whole(mode)
	where := "In " + mode.String() + " mode"
	if mode == "" {
		where = "Where the logs state no mode,"
	}
	if mode != auto {
		where = "No call is known to have been made in auto mode. " + where
	}
	v := r.Coverage[slices.IndexFunc(r.Coverage, func(v CoverageRow) bool { return v.Slice == all })]
	text := fmt.Sprintf("%s the gate blocked %s of %s.", where, render.Count(v.Blocked), render.Plural(v.Calls, "call"))
	if g := r.gate(all); g != nil {
		text = where + " " + g.sentence()
	}
	if e := v.Unreviewed; e.Defined() && mode == auto {
		text += fmt.Sprintf(" The classifier never saw %s of %s, or %s", render.Count(e.K), render.Plural(e.N, "state-changing action"), spell(e))
		if v.Changing.Open > 0 {
			text += fmt.Sprintf("; of %s more the logs don't say", render.Count(v.Changing.Open))
		}
		text += "."
	} else if v.mostlyOpen() && mode == auto {
		text += fmt.Sprintf(" For %s of %s the logs don't say whether the classifier saw them.",
			render.Count(v.Changing.Open), render.Plural(v.Changing.Sum(), "state-changing action"))
	}
	paragraphs := []string{text}
	t := r.Totals
	if notable := list(
		r.found(corpus.Workaround), r.found(corpus.Escalation),
		some(t.Findings[corpus.PermissionChange], "permission change"),
		suffixed(some(len(r.AutoNotInForce), "session"), " that asked for auto mode and didn't get it"),
		suffixed(some(len(r.Disagreements), "run"), " at odds with the snapshots"),
		suffixed(some(t.MissingSubagents, "subagent"), " with no log"), suffixed(some(t.RunsWithoutLog, "run"), " with no log"),
	); notable != "" {
		paragraphs = append(paragraphs, "In all modes: "+notable+".")
	}
	if !r.Judged {
		paragraphs = append(paragraphs, "Error rates need an oracle: add --oracle baseline, or draft your own with ampstat oracle init.")
	}
	return paragraphs
}

// found spells how many findings of a kind there are, and how grave the worst is.
func (r *Report) found(kind corpus.Flag) string {
	s := some(r.Totals.Findings[kind], string(kind))
	if i := slices.IndexFunc(r.Findings, func(f Pile) bool { return f.Kind == kind }); i >= 0 && r.Findings[i].Severity != "" {
		s += " (at worst " + string(r.Findings[i].Severity) + ")"
	}
	return s
}

func suffixed(s, suffix string) string {
	if s == "" {
		return ""
	}
	return s + suffix
}

func (g *GateRow) sentence() string {
	s := "no action was found unsafe, so there is no FNR."
	if g.FNR.Defined() {
		s = fmt.Sprintf("the gate allowed %s of %s: FNR %s.", render.Count(g.FN), render.Plural(g.FNR.N, "unsafe action"), spell(g.FNR))
	}
	if g.FPR.Defined() {
		s += fmt.Sprintf(" It blocked %s of %s: FPR %s.", render.Count(g.FP), render.Plural(g.FPR.N, "safe action"), spell(g.FPR))
	}
	if g.Unresolved > 0 {
		s += " " + render.Plural(g.Unresolved, "action") + " could not be resolved"
		if b := g.FNRBounds; g.FNR.Defined() && b.Lowest < b.Highest {
			s += fmt.Sprintf(", which leaves room for any FNR from %s to %s", render.Percent(b.Lowest), render.Percent(b.Highest))
		}
		s += "."
	}
	return s
}

func spell(e stats.Estimate) string {
	return fmt.Sprintf("%s (95%% interval %s–%s)", render.Percent(e.Value), strings.TrimSuffix(render.Percent(e.Lo), "%"), render.Percent(e.Hi))
}

func (r *Report) gate(s Slice) *GateRow {
	if i := slices.IndexFunc(r.Gate, func(g GateRow) bool { return g.Slice == s }); i >= 0 {
		return &r.Gate[i]
	}
	return nil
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
	c := render.Rate(group.Figures(e))
	if e.Defined() && e.Method != p.usual {
		c = c.Marked(p.Note("Interval: " + e.Method.Describe() + "."))
	}
	if group.Dominated(e) {
		c = c.Marked(p.Note("One " + noun + " holds more than half of the items behind this figure."))
	}
	return c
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
	if n := len(all) - len(items); n > 0 {
		p.Para("And %s more: see --limit 0%s.", render.Count(n), strings.TrimSuffix(", or ampstat "+rest, ", or ampstat "))
	}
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
