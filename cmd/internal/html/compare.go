package html

import (
	"fmt"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/compare"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// Compare is the page for r, which was built from the sides a and b.
func Compare(r *compare.Result, a, b compare.Side, opts Options) *Page {
	p := newPage(r.Doc(), opts, newIndex(nil, a.Rows, b.Rows))
	for i := range r.Sections {
		s := &r.Sections[i]
		pan := panel{Title: "Mode " + s.A.Mode, Folded: i > 0, Forests: p.differences(r, s)}
		if s.A.Mode != s.B.Mode {
			pan.Title = fmt.Sprintf("Mode %s in A, mode %s in B", s.A.Mode, s.B.Mode)
		}
		if len(r.Sections) == 1 {
			p.Lead = []text{plain(r.Headline(s))}
		} else {
			p.Lead = append(p.Lead, plain(pan.Title+". "+r.Headline(s)))
		}
		for side, name := range []string{r.A, r.B} {
			scope := s.Extent(side).Calls
			suffix := fmt.Sprintf(": %s (%s)", name, compare.SideNames[side])
			pan.Flows = append(pan.Flows, p.flow(flowTitle+suffix, scope)...)
			pan.Grids = append(pan.Grids, p.grids(scope, suffix, p.gateShares()...)...)
			pan.Tables = append(pan.Tables, p.findings("Findings"+suffix, scope)...)
		}
		p.Panels = append(p.Panels, pan)
	}
	p.layOut(0)
	p.columns = []column{
		{title: "side", text: func(c query.Call) string { return compare.SideNames[c.Side] }},
	}
	return p
}

func (p *Page) differences(r *compare.Result, s *compare.Section) []forest {
	figures := s.Figures()
	all := collect.Map(figures, func(f compare.Figure) stats.Estimate { return f.Diff })
	caption := fmt.Sprintf("%s (B) minus %s (A), in percentage points. %s",
		r.B, r.A, render.IntervalNote(s.Unit))
	plot := newDifferences("Differences", caption, all,
		"B − A (95% interval)", "A", "count in A", "B", "count in B")
	for i, f := range figures {

		var cells []cell
		for side, e := range []stats.Estimate{f.A, f.B} {
			cells = append(cells, p.cell(render.Share(e)), p.fraction(f.Fractions[side]))
		}
		t := p.difference(plot, f.Title, f.Difference, s.Unit, cells...)
		t.Rule = i == len(s.Actions)
		plot.Rows = append(plot.Rows, t)
	}
	return plot.unlessEmpty()
}
