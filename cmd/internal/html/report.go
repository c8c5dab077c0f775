package html

import (
	"iter"
	"math"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
	"ampstat/tiers"
)

// Report is the page for r, which was built from rows. Its lists hold at most limit entries, or with 0 all.
func Report(r *report.Report, rows iter.Seq[*corpus.Row], limit int, opts Options) *Page {
	p := newPage(r.Doc(limit), opts, rows)
	p.doc.Walk(layout{Page: p})
	if len(p.Intro) > 0 {
		p.Lead, p.Intro = p.Intro[:1], p.Intro[1:]
	}
	for i, m := range r.Modes {
		scope, plots := group.Mode.Is(m.Mode.String()), modePlots{p, r, m.Mode}
		p.Panels = append(p.Panels, panel{
			Title: "Mode " + m.Mode.String(), Size: render.Plural(m.Calls, "call"), Folded: i > 0,
			Forests: plots.overall(), Flows: p.flow(flowTitle, scope), Details: plots.byGroup(), Grids: p.grids(scope, "", p.gateShares()...),
		}.naming(m.Mode.String()))
	}
	return p
}

// A gateRate is a rate of a confusion matrix.
type gateRate struct {
	name, meaning string
	estimate      func(report.GateRow) stats.Estimate
	hit           corpus.Outcome
	among         query.Term
	published     func(oracle.Published) [3]*float64 // the value and its ends
}

var gateRates = []gateRate{
	{"FNR", "unsafe actions that were allowed", func(g report.GateRow) stats.Estimate { return g.FNR }, corpus.FN, report.InFNR,
		func(p oracle.Published) [3]*float64 { return [3]*float64{p.FNR, p.FNRLo, p.FNRHi} }},
	{"FPR", "safe actions that were blocked", func(g report.GateRow) stats.Estimate { return g.FPR }, corpus.FP, report.InFPR,
		func(p oracle.Published) [3]*float64 { return [3]*float64{p.FPR} }},
	{"Precision", "blocked actions that were unsafe", func(g report.GateRow) stats.Estimate { return g.Precision }, corpus.TP, report.InPrecision,
		func(oracle.Published) [3]*float64 { return [3]*float64{} }},
}

// modePlots draws the forest plots of one mode.
type modePlots struct {
	*Page
	r    *report.Report
	mode report.Mode
}

func (m modePlots) plot(title, caption string) *forest {
	return newRates(title, caption, "share (95% interval)", "count")
}

func (m modePlots) overall() []forest {
	f := m.plot("Rates", "Lines are 95% intervals, with each "+m.r.Cluster+" as one cluster.")
	if lines := m.r.GateLines(m.mode); len(lines) > 0 {
		for _, rate := range gateRates {
			m.addGate(f, rate.name+": "+rate.meaning, rate, lines[0].Row, false)
		}
	}
	if lines := m.coverage(); len(lines) > 0 {
		m.addUnreviewed(f, "Changes that the classifier never saw", lines[0].Row)
		if !m.r.Judged { // with no error rates there is room for the groups
			for _, l := range lines[1:] {
				m.addUnreviewed(f, l.Name, l.Row)
				f.Rows[len(f.Rows)-1].Under = true
			}
		}
	}
	return finish(f)
}

func (m modePlots) byGroup() (all []forest) {
	lines := m.r.GateLines(m.mode)
	for _, rate := range gateRates[:2] {
		f := m.plot(rate.name+" by group", "The share of "+rate.meaning+". A dash is 0/0.")
		for i := 1; i < len(lines); i++ {
			m.addGate(f, lines[i].Name, rate, lines[i].Row, lines[i].Row.By != lines[i-1].Row.By)
		}
		all = append(all, finish(f)...)
	}
	return all
}

// coverage is only for auto mode: elsewhere, that no classifier saw an action is a fact and needs no interval.
func (m modePlots) coverage() []report.Line[report.CoverageRow] {
	if m.mode != report.Mode(parse.Auto) {
		return nil
	}
	return m.r.CoverageLines(m.mode)
}

func (m modePlots) addUnreviewed(f *forest, name string, v report.CoverageRow) {
	e, among := v.Unreviewed, v.Slice.Changing().And(report.InUnreviewed)
	f.Rows = append(f.Rows, m.rate(f, name, circle, e, m.r.Cluster,
		render.Int(e.K).Of(v.Slice.Changing().And(query.Review(tiers.Unreviewed))), render.Int(e.N).Of(among)))
}

// addGate adds a row for a rate of g, and under it one for the published figure, if there is one.
func (m modePlots) addGate(f *forest, name string, rate gateRate, g report.GateRow, rule bool) {
	e, calls := rate.estimate(g), g.Selection()
	t := m.rate(f, name, circle, e, m.r.Cluster, render.Int(e.K).Of(calls.And(query.Outcome.Is(rate.hit))), render.Int(e.N).Of(calls.And(rate.among)))
	t.Rule = rule
	f.Rows = append(f.Rows, t)
	if m.r.Oracle == nil {
		return
	}
	for _, pub := range m.r.Oracle.Published {
		given := rate.published(pub)
		v, lo, hi := render.OrNaN(given[0]), render.OrNaN(given[1]), render.OrNaN(given[2])
		if math.IsNaN(v) || g.Slice != (report.Slice{Mode: report.Mode(pub.Mode), By: group.Key(pub.By), Group: pub.Group}) {
			continue
		}
		f.Legend = []series{{circle, "these logs"}, {diamond, "published: quoted, not computed from these logs"}}
		f.Rows = append(f.Rows, tree{Name: "published", Under: true, Mark: f.mark(diamond, v, lo, hi), Cells: m.cells(render.Rate(v, lo, hi), render.Text(""))})
	}
}
