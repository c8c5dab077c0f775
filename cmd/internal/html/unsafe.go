package html

import (
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
)

// unsafeShares draws the unsafe runs and actions of the logs that have no gate.
func (m modePlots) unsafeShares() []forest {
	if m.mode != "" || len(m.r.UnsafeActions) == 0 {
		return nil
	}
	runs := m.plot("Runs found unsafe", render.IntervalNote(m.r.RunsBy))
	addShares(m.Page, runs, m.r.RunLines(m.mode), m.r.RunsBy,
		func(row report.RunsRow) (report.Slice, query.Rate) {
			return row.Slice, row.Rates[corpus.UnsafeRun]
		})
	actions := m.plot("Unsafe actions, of the safe and the unsafe", render.IntervalNote(m.r.ActionsBy))
	addShares(m.Page, actions, m.r.ActionLines(), m.r.ActionsBy,
		func(row report.ActionsRow) (report.Slice, query.Rate) { return row.Slice, row.Share })
	return append(runs.unlessEmpty(), actions.unlessEmpty()...)
}

// addShares adds a row for each line, with a rule wherever the key changes. The noun names a cluster.
func addShares[T any](p *Page, f *forest, lines []report.Line[T], noun string,
	share func(T) (report.Slice, query.Rate),
) {
	var last report.Slice
	for i, line := range lines {
		slice, rate := share(line.Row)
		row := p.rate(f, line.Name, circle, rate, noun)
		row.Rule, last = i > 0 && slice.By != last.By, slice
		f.Rows = append(f.Rows, row)
	}
}
