package html

import (
	"fmt"
	"iter"
	"slices"

	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/stats"
)

// longestList bounds a crosscheck's lists of calls, which the table of calls holds in full.
const longestList = 200

// Crosscheck is the page for r, which was built from rows.
func Crosscheck(r *crosscheck.Result, rows iter.Seq[*corpus.Row], opts Options) *Page {
	p := newPage(r.Doc(render.HTML), opts, newIndex(nil, rows))
	headlines := r.Headlines()
	for i := range r.Pairs {
		headlines = append(headlines, r.Pairs[i].Headline(r.Level.Noun()))
	}
	for _, headline := range headlines {
		lead, _ := p.prose(headline)
		p.Lead = append(p.Lead, lead)
	}
	p.layOut(longestList)
	p.addLabels(r)

	for i, mode := range p.modes() {
		scope := group.Mode.Is(mode)
		pan := panel{
			Title: "Mode " + mode, Size: render.Plural(len(p.index.find(scope)), "call"),
			Folded: i > 0, Flows: p.flow(flowTitle, scope), Tables: p.findings("Findings", scope),
		}
		pan.Forests = p.correctedPlots(r, mode)
		if r.Level == group.Runs { // A run has no tier, decision or finding to draw.
			pan = panel{Title: pan.Title, Folded: pan.Folded, Forests: pan.Forests}
			if len(pan.Forests) > 0 {
				p.Panels = append(p.Panels, pan.withMode(mode))
			}
			continue
		}
		if len(pan.Flows) > 0 && p.judged() {
			pan.Flows[0].Title += " under the oracle"
		}
		for _, pair := range r.Pairs {
			for _, rates := range pair.Rates {
				if rates.Mode == mode {
					pan.Forests = append(pan.Forests, p.pairPlots(&pair, rates, r.Unit)...)
				}
			}
			pan.Grids = append(pan.Grids, p.grids(scope, "", disagreement(&pair))...)
		}
		p.Panels = append(p.Panels, pan.withMode(mode))
	}
	return p
}

func disagreement(pair *crosscheck.Pair) share {
	const caption = "Actions on which %s and %s differ / those that both judged."
	return share{
		name: "Disagreement", caption: fmt.Sprintf(caption, pair.A, pair.B), bare: pair.Weighted,
		Ratio: query.Ratio{Hits: pair.Differ.Calls(), Among: pair.N.Calls()},
	}
}

// addLabels shows each call's labels in its row and in its explanation.
func (p *Page) addLabels(r *crosscheck.Result) {
	for i, s := range r.Sources {
		if s.File != "" {
			verdict := func(c query.Call) string { return string(r.Opinions(c)[i].Verdict) }
			p.columns = append(p.columns, column{title: s.Name, text: verdict})
		}
	}
	p.explainMore = func(d *render.Doc, c query.Call) {
		d.Subheading("Labels")
		for i, o := range r.Opinions(c) {
			if file := r.Sources[i].File; o.Line > 0 {
				d.List(render.Item{
					Text:  render.Prosef("%s: %s. %s", o.Source, o.Says(), o.Reason),
					Lines: []render.Cell{render.Place(file, o.Line)},
				})
			} else if file != "" {
				d.Para("%s: %s", o.Source, o.Verdict)
			}
		}
	}
}

// correctedPlots draws a mode's rates under each source, before and after their correction.
func (p *Page) correctedPlots(r *crosscheck.Result, mode string) []forest {
	f := newRates("Corrected rates", render.IntervalNote(r.Unit), "share (95% interval)")
	f.Legend = []series{{ring, "uncorrected"}, {square, "sample alone"}, {circle, "corrected"}}
	for _, c := range r.Corrected {
		if c.Mode != mode || c.By != group.All {
			continue
		}
		for i, e := range []stats.Estimate{c.Uncorrected, c.Alone, c.Estimate} {
			value, lo, hi := render.Figures(e)
			row := forestRow{Name: f.Legend[i].Name, Under: i > 0, Rule: i == 0 && len(f.Rows) > 0}
			if i == 0 {
				row.Name = fmt.Sprintf("%s under %s", c.Measure.Title(), c.Source)
			}
			row.Mark, row.Cells = f.mark(f.Legend[i].Shape, value, lo, hi), []cell{p.estimate(e, r.Unit)}
			f.Rows = append(f.Rows, row)
		}
	}
	return f.unlessEmpty()
}

// pairPlots draws the gate's rates under each side of a pair, and their differences.
func (p *Page) pairPlots(pair *crosscheck.Pair, m crosscheck.Rates, noun string) []forest {
	caption := "On the actions that both judged. " + render.IntervalNote(noun) +
		render.If(pair.Weighted, " Rates are weighted for the strata; counts are not.")
	rates := newRates(fmt.Sprintf("Error rates under %s and under %s", pair.A, pair.B),
		caption, "share (95% interval)", "count")
	rates.Legend = []series{{circle, pair.A}, {square, pair.B}}
	moves := newDifferences("How far the labels move the rates",
		fmt.Sprintf("%s minus %s, in percentage points.", pair.B, pair.A),
		[]stats.Estimate{m.FNR.Diff, m.FPR.Diff}, "difference (95% interval)", "")
	for i, shift := range []crosscheck.Shift{m.FNR, m.FPR} {
		name := report.GateRates[i].Name
		for side, e := range []stats.Estimate{shift.A, shift.B} {
			s, rate := rates.Legend[side], query.Rate{Estimate: e, Fraction: shift.Fractions[side]}
			row := p.rate(rates, name+" under "+s.Name, s.Shape, rate, noun)
			row.Rule = i > 0 && side == 0
			rates.Rows = append(rates.Rows, row)
		}
		moves.Rows = append(moves.Rows, p.difference(moves, name, shift.Difference, noun, cell{}))
	}
	return append(rates.unlessEmpty(), moves.unlessEmpty()...)
}

// modes lists auto mode, and then the others by their number of calls.
func (p *Page) modes() []string {
	modes := p.index.values(group.Mode, nil)
	size := func(mode string) int {
		if mode == string(parse.Auto) {
			return len(p.index.calls) + 1
		}
		return len(p.index.find(group.Mode.Is(mode)))
	}
	slices.SortStableFunc(modes, func(a, b string) int { return size(b) - size(a) })
	return modes
}

// findings counts the findings in scope by kind, for a page whose document lists none.
func (p *Page) findings(title string, scope query.Set) []table {
	t := table{Caption: title, Cols: []col{{Title: "kind"}, {"calls", true}}}
	for _, kind := range p.index.values(query.Finding, scope) {
		n := p.index.count(scope.And(query.Finding.Is(corpus.Flag(kind))))
		t.Rows = append(t.Rows, []cell{head(query.FindingNoun(corpus.Flag(kind))), countCell(n)})
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []table{t}
}
