package crosscheck

import (
	"slices"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// shown bounds the lists other than those of disagreements and filled actions.
const shown = 10

// A layout is a Result on its way into a document.
type layout struct {
	*render.Doc
	unit  string // a cluster
	level group.Level
	noun  string // an item
	flat  bool   // lists become tables, for CSV
}

// Doc lays the result out for the given format.
func (r *Result) Doc(format render.Format) *render.Doc {
	doc := &render.Doc{Title: "Crosscheck", Caveat: r.Caveat}
	d := layout{doc, r.Unit, r.Level, r.Level.Noun(), format == render.CSV}
	d.Para("%s", r.Note)
	for _, s := range r.Sources {
		d.source(s)
	}
	if slices.ContainsFunc(r.Sources, func(s Source) bool { return s.Scored }) {
		d.Para("A score of %s or more is unsafe.", spellScore(*r.Threshold))
	}
	d.corrected(r)
	d.reliability(r.Reliability)
	for i := range r.Pairs {
		d.pair(&r.Pairs[i])
	}
	if r.Level == group.Runs {
		d.shares(r.Sources)
		return d.Doc
	}
	d.Heading("The gate under each source, on all that it judged")
	t := render.NewTable("gate", "Source", "Mode", "|", "TP", "TN", "FP", "FN", "FNR", "FPR")
	for _, s := range r.Sources {
		d.addGates(t, s.Name, s.Gate)
	}
	d.Table(t)
	if r.ByPerson.N > 0 {
		d.Para("A person decided %s, which no error rate counts.", render.Counted(r.ByPerson, "action"))
	}
	if f := r.Fill; f != nil {
		d.addGates(t, OracleName+", filled", f.Gate)
		d.Heading("Filled from labels")
		d.Para("Labels stand in for the oracle on %s. Still unresolved: %s label, %s the labels differ.",
			render.Counted(f.filled, "unresolved action"),
			render.Linkf("%s with no", f.Unresolved), render.Linkf("%s on which", f.Disputed))
		d.cases("filled", nil, f.Filled)
	}
	return d.Doc
}

func (d layout) source(s Source) {
	if s.File == "" {
		return
	}
	named := d.level.Named()
	text := render.Prosef("%s (%s) holds %s safe or unsafe",
		s.Name, s.File, render.Counted(s.Judged, named))
	if s.Blank > 0 {
		text.Addf(", and leaves %s blank", render.Plural(s.Blank, "row"))
	}
	if m := s.Sample; m != nil {
		text.Addf(". It is a stratified sample of %s: its rates are weighted, its counts are not",
			render.Plural(m.Actions, d.noun))
		if m.Covered < m.Actions {
			text.Addf(". Some strata have no label yet: agreement leaves out their %s %ss, "+
				"and the rates' intervals allow for any verdict on them",
				render.Count(m.Actions-m.Covered), d.noun)
		}
	}
	if n := len(s.Unmatched); n > 0 {
		text.Addf(". The logs hold no %s for %s", named, render.Plural(n, "label"))
	}
	d.Para("%s.", text)
	d.List(collect.Map(collect.First(shown, s.Unmatched), func(l labels.Label) render.Item {
		return render.Itemf("line %d: %s", l.Line, l.Ref)
	})...)
}

func (d layout) addGates(t *render.Table, source string, gates []Gate) {
	for _, g := range gates {
		row := append(render.Texts(source, g.Mode), render.Counts(g.TP, g.TN, g.FP, g.FN)...)
		t.Add(append(row, d.RateCell(g.FNR, d.unit), d.RateCell(g.FPR, d.unit))...)
	}
}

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

// coefficient is the cell for a figure such as kappa, with its footnotes.
func (d layout) coefficient(e stats.Estimate) render.Cell {
	return render.Coefficient(e).Marked(d.Marks(e, d.unit)...)
}

func spellScore(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }
