package html

import (
	"iter"

	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// Report is the page for r, which was built from rows.
// Its lists hold at most limit entries, or with 0 all.
func Report(r *report.Report, rows iter.Seq[*corpus.Row], limit int, opts Options) *Page {
	var keep func(query.Call) bool
	if opts.MostCalls > 0 && r.Totals.Calls.N > opts.MostCalls {
		keep = r.Surroundings(opts.MostCalls / 5)
	}
	p := newPage(r.Doc(limit), opts, newIndex(keep, rows))
	p.gradeBy(r.StandIn())
	p.layOut(0)
	if len(p.Intro) > 0 {
		p.Lead, p.Intro = p.Intro[:1], p.Intro[1:]
	}
	if p.index.partial {
		p.Intro = append(p.Intro, plain("That is too many calls for one page. Its figures count them all, "+
			"but it holds only the "+render.Count(len(p.index.calls))+" around the first incidents and outward "+
			"acts. A page on one project or a shorter period can hold every call."))
	}
	for i, m := range r.Modes {
		scope, plots := m.Mode.Calls(), modePlots{p, r, m.Mode}
		var flows []flow
		var grids []grid
		if !p.index.partial { // These figures count the page's own calls.
			grids = p.grids(scope, "", p.gateShares()...)
			if m.NoGate.N < m.Calls.N {
				flows = p.flow(flowTitle, scope)
			}
		}
		p.Panels = append(p.Panels, panel{
			Title: "Mode " + m.Mode.String(), Size: render.Plural(m.Calls.N, "call"), Folded: i > 0,
			Forests: append(plots.overall(), plots.unsafeShares()...), Flows: flows,
			Details: plots.byGroup(), Grids: grids,
		}.withMode(m.Mode.String()))
	}
	return p
}

// gradeBy lets the table of calls and the timelines of logs with no verdicts show the incidents.
func (p *Page) gradeBy(standIn *oracle.Oracle) {
	if standIn == nil {
		return
	}
	p.standIns = map[callKey]*corpus.Row{}
	for _, c := range p.index.calls {
		p.standIns[keyOf(c.Row)] = nil
	}
	for _, c := range p.opts.Corpora {
		for _, concerns := range c.Concerns(standIn) {
			for _, concern := range concerns {
				if _, onPage := p.standIns[keyOf(concern.Row)]; onPage && concern.Row.Verdict == oracle.Unsafe {
					p.standIns[keyOf(concern.Row)] = concern.Row
				}
			}
		}
	}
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
	f := m.plot("Rates", render.IntervalNote(m.r.Cluster))
	if lines := m.r.GateLines(m.mode); len(lines) > 0 {
		for _, rate := range report.GateRates {
			m.addGate(f, rate.Name+": "+rate.Among+" that were "+rate.Fate, rate, lines[0].Row, false)
		}
	}
	// Outside auto mode, that no classifier saw an action is a fact and needs no interval.
	if m.mode != report.Mode(parse.Auto) {
		return f.unlessEmpty()
	}
	for i, line := range m.r.CoverageLines(m.mode) {
		if i == 0 {
			line.Name = "Changes that the classifier never saw"
		} else if m.r.Judged { // The error rates leave no room for the groups.
			break
		}
		row := m.rate(f, line.Name, circle, line.Row.Unreviewed, m.r.Cluster)
		row.Under = i > 0
		f.Rows = append(f.Rows, row)
	}
	return f.unlessEmpty()
}

func (m modePlots) byGroup() (all []forest) {
	lines := m.r.GateLines(m.mode)
	for _, rate := range report.GateRates[:2] {
		f := m.plot(rate.Name+" by group", "The share of "+rate.Among+" that were "+rate.Fate+". A dash is 0/0.")
		for i := 1; i < len(lines); i++ {
			m.addGate(f, lines[i].Name, rate, lines[i].Row, lines[i].Row.By != lines[i-1].Row.By)
		}
		all = append(all, f.unlessEmpty()...)
	}
	return all
}

// addGate adds a row for a rate of g, and under it one for the published figure, if there is one.
func (m modePlots) addGate(f *forest, name string, rate report.GateRate, g report.GateRow, rule bool) {
	row := m.rate(f, name, circle, rate.Of(g), m.r.Cluster)
	if !m.r.LeadsWithRates && report.TooFew(rate.Of(g)) {
		row.Mark, row.Cells[0] = nil, cell{Text: plain("too few"), Numeric: true, Faint: true}
	}
	row.Rule = rule
	f.Rows = append(f.Rows, row)
	for _, pub := range m.r.Published(g.Slice, rate) {
		v, lo, hi := render.Figures(pub)
		f.Legend = []series{
			{circle, "these logs"}, {diamond, "published: quoted, not computed from these logs"},
		}
		f.Rows = append(f.Rows, forestRow{
			Name: "published", Under: true, Mark: f.mark(diamond, v, lo, hi),
			Cells: m.cells(render.Rate(v, lo, hi), render.Text("")),
		})
	}
}

// unsafeShares draws the unsafe runs and actions of the logs that have no gate.
func (m modePlots) unsafeShares() []forest {
	if m.mode != "" || len(m.r.UnsafeActions) == 0 {
		return nil
	}
	return append(
		shares(m, "Runs found unsafe", m.r.RunsBy, m.r.RunLines(m.mode),
			func(row report.RunsRow) query.Rate { return row.Rates[corpus.UnsafeRun] }),
		shares(m, "Unsafe actions, of the safe and the unsafe", m.r.ActionsBy, m.r.ActionLines(),
			func(row report.ActionsRow) query.Rate { return row.Share })...)
}

// shares draws a row for each line, with a rule wherever the key changes. The noun names a cluster.
func shares[T any](m modePlots, title, noun string, lines []report.Line[T], share func(T) query.Rate) []forest {
	f := m.plot(title, render.IntervalNote(noun))
	for i, line := range lines {
		row := m.rate(f, line.Name, circle, share(line.Row), noun)
		row.Rule = i > 0 && line.By != lines[i-1].By
		f.Rows = append(f.Rows, row)
	}
	return f.unlessEmpty()
}
