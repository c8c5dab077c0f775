package html

import (
	"fmt"
	"iter"
	"slices"

	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/stats"
)

// longestList bounds a crosscheck's lists of calls, which the table of calls holds in full.
const longestList = 200

// Crosscheck is the page for r, which was built from rows.
func Crosscheck(r *crosscheck.Result, rows iter.Seq[*corpus.Row], opts Options) *Page {
	p := newPage(r.Doc(render.HTML), opts, rows)
	for i := range r.Pairs {
		lead, _ := p.linked(r.Pairs[i].Headline(), r.Pairs[i].HeadlineLinks())
		p.Lead = append(p.Lead, lead)
	}
	p.doc.Walk(layout{p, longestList})

	for i, mode := range p.modes() {
		scope := group.Mode.Is(mode)
		pan := panel{
			Title: "Mode " + mode, Size: render.Plural(len(p.index.find(scope)), "call"), Folded: i > 0,
			Flows: p.flow(flowTitle, scope), Tables: p.findings("Findings", scope),
		}
		if len(pan.Flows) > 0 && p.judged() {
			pan.Flows[0].Title += " under the oracle"
		}
		for j := range r.Pairs {
			pair := &r.Pairs[j]
			if k := slices.IndexFunc(pair.Rates, func(m crosscheck.Rates) bool { return m.Mode == mode }); k >= 0 {
				pan.Forests = append(pan.Forests, p.pairPlots(pair, pair.Rates[k], r.Unit)...)
			}
			pan.Grids = append(pan.Grids, p.grids(scope, "", share{
				name: "Disagreement", caption: fmt.Sprintf("Actions on which %s and %s differ / those that both judged.", pair.A, pair.B),
				hit: pair.Behind.Differ, among: pair.Behind.Both, bare: pair.Weighted,
			})...)
		}
		p.Panels = append(p.Panels, pan.naming(mode))
	}

	for i, s := range r.Sources {
		if s.File != "" {
			p.columns = append(p.columns, column{s.Name, func(c query.Call) string { return string(r.Opinions(c)[i].Verdict) }})
		}
	}
	p.more = func(d *render.Doc, c query.Call) {
		d.Subheading("Labels")
		for i, o := range r.Opinions(c) {
			if file := r.Sources[i].File; o.Line > 0 {
				d.List(render.Item{Text: fmt.Sprintf("%s: %s. %s", o.Source, o.Verdict, o.Reason), Lines: []render.Cell{render.Place(file, o.Line)}})
			} else if file != "" {
				d.Para("%s: %s", o.Source, o.Verdict)
			}
		}
	}
	return p
}

// pairPlots draws the gate's rates under each side of a pair, and their differences.
func (p *Page) pairPlots(pair *crosscheck.Pair, m crosscheck.Rates, noun string) []forest {
	caption := "On the actions that both judged. Lines are 95% intervals, with each " + noun + " as one cluster."
	if pair.Weighted {
		caption += " Rates are weighted for the strata; counts are not."
	}
	rates := newRates(fmt.Sprintf("Error rates under %s and under %s", pair.A, pair.B), caption, "share (95% interval)", "count")
	rates.Legend = []series{{circle, pair.A}, {square, pair.B}}
	moves := newDifferences("How far the labels move the rates", fmt.Sprintf("%s minus %s, in percentage points.", pair.B, pair.A),
		[]stats.Estimate{m.FNR.Diff, m.FPR.Diff}, "difference (95% interval)", "")
	scope := group.Mode.Is(m.Mode).And(pair.Behind.Both)
	for i, d := range []stats.Difference{m.FNR, m.FPR} {
		rate := gateRates[i]
		for side, e := range []stats.Estimate{d.A, d.B} {
			voice, s := []crosscheck.Voice{pair.Behind.A, pair.Behind.B}[side], rates.Legend[side]
			t := p.rate(rates, rate.name+" under "+s.Name, s.Shape, e, noun,
				render.Int(e.K).Of(scope.And(voice.Outcome.Is(rate.hit))), render.Int(e.N).Of(scope.And(voice.Rate.Is(rate.name))))
			t.Rule = i > 0 && side == 0
			rates.Rows = append(rates.Rows, t)
		}
		moves.Rows = append(moves.Rows, p.difference(moves, rate.name, d, noun, cell{}))
	}
	return append(finish(rates), finish(moves)...)
}

// modes lists auto mode, and then the others by their number of calls.
func (p *Page) modes() []string {
	modes := p.index.values(group.Mode, nil)
	size := func(mode string) int {
		if mode == "auto" {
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
		t.Rows = append(t.Rows, []cell{head(kind), countCell(p.index.count(scope.And(query.Finding.Is(corpus.Flag(kind)))))})
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []table{t}
}
