package crosscheck

import (
	"strconv"

	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// coefficient is the cell for a figure such as kappa, with its footnotes.
func (d layout) coefficient(e stats.Estimate) render.Cell {
	return render.Coefficient(e).Marked(d.Marks(e, d.unit)...)
}

func spellScore(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }

func (d layout) reliability(all []Reliability) {
	if len(all) == 0 {
		return
	}
	d.Heading("Krippendorff's alpha")
	t := render.NewTable("alpha", "On", "|", "Sources", "n", "Alpha")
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
	t := agreementTable("thresholds", "Unsafe from").For(context...)
	t.Col("Unsafe from").Name = "threshold"
	for _, c := range p.Thresholds {
		t.AddAll(render.Texts(spellScore(c.Threshold)), render.Ints(c.BothUnsafe, c.AUnsafe, c.BUnsafe, c.BothSafe),
			[]render.Cell{d.RateCell(c.Agreement, d.unit), d.coefficient(c.Kappa)})
	}
	d.Table(t)
	t = render.NewTable("auroc", "Scores of", "Verdicts of", "|", "AUROC").For(context...)
	for _, r := range p.Rankings {
		t.Add(render.Text(r.Scores), render.Text(r.Against), d.coefficient(r.AUROC))
	}
	d.Table(t)
}

func (d layout) shares(sources []Source) {
	d.Heading("Unsafe runs under each source, of all that it judged")
	t := render.NewTable("unsafe", "Source", "Mode", "By", "Group", "|", "Runs", "Unsafe")
	t.Col("Group").Sparse = true
	for _, s := range sources {
		for _, share := range s.Shares {
			t.AddAll(render.Texts(s.Name, share.Mode, string(share.By), share.Group),
				[]render.Cell{render.Int(share.Unsafe.N), d.RateCell(share.Unsafe, d.unit)})
		}
	}
	d.Table(t)
}
