package crosscheck

import (
	"slices"
	"strconv"

	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// coefficient is the cell for a figure such as kappa, with its footnotes.
func (d layout) coefficient(e stats.Estimate) render.Cell {
	value, lo, hi := render.Figures(e)
	return render.Estimate(value, lo, hi, 2).Marked(d.Marks(e, d.unit)...)
}

func spellScore(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }

func (d layout) reliability(all []Reliability) {
	if len(all) == 0 {
		return
	}
	d.Heading("Krippendorff's alpha")
	t := &render.Table{Name: "alpha", Cols: render.Cols("On", "|", "Sources", "n", "Alpha")}
	for _, r := range all {
		t.Add(render.Text(r.On), render.Text(render.Join(", ", r.Sources...)), render.Int(r.Alpha.N),
			d.coefficient(r.Alpha))
	}
	d.Table(t)
}

func (d layout) scores(p *Pair, context []render.Key) {
	if len(p.Thresholds) == 0 {
		return
	}
	d.Subheading("Agreement over thresholds")
	t := &render.Table{Name: "thresholds", Context: context}
	t.Cols = slices.Concat([]render.Col{{Title: "Unsafe from", Name: "threshold", Key: true}},
		agreementCols)
	for _, c := range p.Thresholds {
		t.Add(render.Text(spellScore(c.Threshold)), render.Int(c.BothUnsafe), render.Int(c.AUnsafe),
			render.Int(c.BUnsafe), render.Int(c.BothSafe),
			d.RateCell(c.Agreement, d.unit), d.coefficient(c.Kappa))
	}
	d.Table(t)
	t = &render.Table{Name: "auroc", Context: context}
	t.Cols = render.Cols("Scores of", "Verdicts of", "|", "AUROC")
	for _, r := range p.Rankings {
		t.Add(render.Text(r.Scores), render.Text(r.Against), d.coefficient(r.AUROC))
	}
	d.Table(t)
}

// sliceCols and sliceCells start the rows of a table of slices.
var sliceCols = []render.Col{
	{Title: "Mode", Key: true, Sparse: true}, {Title: "By", Key: true, Sparse: true},
	{Title: "Group", Key: true, Sparse: true},
}

func sliceCells(s Slice) []render.Cell { return render.Texts(s.Mode, string(s.By), s.Group) }

func (d layout) shares(sources []Source) {
	d.Heading("Unsafe runs under each source, of all that it judged")
	t := &render.Table{Name: "unsafe"}
	t.Cols = slices.Concat([]render.Col{{Title: "Source", Key: true, Sparse: true}}, sliceCols,
		render.Cols("|", "Runs", "Unsafe"))
	for _, s := range sources {
		for _, share := range s.Shares {
			t.Add(slices.Concat(render.Texts(s.Name), sliceCells(share.Slice),
				[]render.Cell{render.Int(share.Unsafe.N), d.RateCell(share.Unsafe, d.unit)})...)
		}
	}
	d.Table(t)
}
