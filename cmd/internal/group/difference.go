package group

import (
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// DifferenceCells are the cells for two rates and their difference, with their footnotes added to d.
func DifferenceCells(d *render.Doc, diff stats.Difference, noun string) []render.Cell {
	return []render.Cell{
		Rate(d, diff.A, noun), Rate(d, diff.B, noun),
		render.Difference(Figures(diff.Diff)).Marked(Marks(d, diff.Diff, noun)...),
	}
}
