package crosscheck

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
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
	d := layout{&render.Doc{Title: "Crosscheck", Caveat: r.Caveat}, r.Unit, r.Level, r.Level.Noun(), format == render.CSV}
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

// Headline sums the pair up in a sentence. The noun names an item.
func (p *Pair) Headline(noun string) render.Prose {
	if p.N.N == 0 {
		return render.Prosef("No %s is held safe or unsafe by both %s and %s.", noun, p.A, p.B)
	}
	kappa := "undefined, since both always give the same one verdict"
	if p.Kappa.Defined() {
		kappa = render.Coefficient(p.Kappa).String()
	}
	weighted := render.If(p.Weighted, ", weighted for the strata")
	return render.Prosef("%s and %s %s of the %s that both judged. "+
		"Agreement is %s%s; Cohen's kappa is %s.",
		p.A, p.B, render.Linkf("differ on %s", p.Differ), render.Counted(p.N, noun),
		render.Rate(render.Figures(p.Agreement)), weighted, kappa)
}

func (d layout) pair(p *Pair) {
	context := []render.Key{{Name: "a", Value: p.A}, {Name: "b", Value: p.B}}
	d.Heading("%s (A) against %s (B)", p.A, p.B)
	d.Headline(p.Headline(d.noun))
	d.Table(crossTable(p, context))
	if p.N.N > 0 {
		d.Subheading("Agreement")
		d.agreement(p, context)
		d.scores(p, context)
		d.Subheading("How far the labels move the rates")
		d.rates(p, context)
		d.mcNemar(p, context)
	}
	if len(p.Disagreements) > 0 {
		d.Subheading("Disagreements%s", render.Show(p.Differ))
		d.cases("disagreements", context, p.Disagreements)
	}
	if p.OnlyA.N+p.OnlyB.N == 0 {
		return
	}
	d.Subheading("Judged by one side only")
	d.Para("Left out of the figures above: %s that only %s holds safe or unsafe, and %s %s does.",
		render.Counted(p.OnlyA, d.noun), p.A, render.Linkf("%s that only", p.OnlyB), p.B)
	cases := p.OneSided
	if !d.flat {
		cases = collect.Where(cases, func(c Case) bool { return c.A.Verdict != Absent && c.B.Verdict != Absent })
		rank := func(c Case) int {
			return min(slices.Index(Verdicts, c.A.Verdict), slices.Index(Verdicts, c.B.Verdict))
		}
		slices.SortStableFunc(cases, func(x, y Case) int { return rank(x) - rank(y) })
		cases = collect.First(shown, cases)
	}
	d.cases("one_sided", context, cases)
	if len(cases) < len(p.OneSided) {
		d.Para("There are more of them%s.", render.Hint(", which --format json lists"))
	}
}

func crossTable(p *Pair, context []render.Key) *render.Table {
	t := render.NewTable("table", "A says", "|").For(context...)
	counts := map[[2]oracle.Verdict]query.Count{}
	inA := map[oracle.Verdict]bool{oracle.Unsafe: true, oracle.Safe: true}
	inB := maps.Clone(inA)
	for _, c := range p.Table {
		counts[[2]oracle.Verdict{c.A, c.B}], inA[c.A], inB[c.B] = c.N, true, true
	}
	columns := collect.Where(Verdicts, func(v oracle.Verdict) bool { return inB[v] })
	for _, b := range columns {
		t.Cols = append(t.Cols, render.Col{Title: "B: " + string(b)})
	}
	for _, a := range collect.Where(Verdicts, func(v oracle.Verdict) bool { return inA[v] }) {
		row := collect.Map(columns, func(b oracle.Verdict) query.Count { return counts[[2]oracle.Verdict{a, b}] })
		t.AddAll(render.Texts(string(a)), render.Counts(row...))
	}
	return t
}

// agreementTable returns a table of agreement, whose rows have the given keys.
func agreementTable(name string, keys ...string) *render.Table {
	t := render.NewTable(name, append(keys, "|", "Both unsafe", "Only A", "Only B", "Both safe", "Agreement", "Kappa")...)
	t.Col("Only A").Name, t.Col("Only B").Name = "only_a_unsafe", "only_b_unsafe"
	return t
}

func (d layout) agreement(p *Pair, context []render.Key) {
	t := agreementTable("agreement", "By", "Group").For(context...)
	for _, g := range append([]Group{p.Group}, p.Groups...) {
		t.AddAll([]render.Cell{render.Text(g.By), render.Code(g.Name)},
			render.Counts(g.BothUnsafe, g.AUnsafe, g.BUnsafe, g.BothSafe),
			[]render.Cell{d.RateCell(g.Agreement, d.unit), d.coefficient(g.Kappa)})
	}
	d.Table(t)
}

func (d layout) rates(p *Pair, context []render.Key) {
	t := render.NewTable("rates", "Mode", "Rate", "|", "Under A", "Under B", "B - A, points").For(context...)
	t.Col("B - A, points").Name = "difference"
	for _, m := range p.Rates {
		t.AddAll(render.Texts(m.Mode, "FNR"), d.DifferenceCells(m.FNR.Difference, d.unit))
		t.AddAll(render.Texts(m.Mode, "FPR"), d.DifferenceCells(m.FPR.Difference, d.unit))
	}
	t.AddAll(render.Texts("all", "called unsafe"), d.DifferenceCells(p.Unsafe, d.unit))
	d.Table(t)
}

func (d layout) mcNemar(p *Pair, context []render.Key) {
	m := p.McNemar
	switch {
	case m == nil:
		d.Para(`McNemar's test doesn't hold for a weighted sample; ` +
			`the row "called unsafe" answers the same question.`)
		return
	case d.flat:
		t := render.NewTable("mcnemar", "chi square", "p", "p clustered").For(context...)
		t.Add(render.Number(m.ChiSquare, 2), render.Number(m.P, 4), render.Number(m.ClusteredP, 4))
		d.Table(t)
		return
	}
	finding := "The data don't show that either side is stricter."
	if m.ClusteredP < .05 {
		finding = "So " + cmp.Or(render.If(m.OnlyB > m.OnlyA, p.B), p.A) + " is the stricter."
	}
	spell := func(p float64) string { return strconv.FormatFloat(max(p, 1e-300), 'g', 2, 64) }
	d.Para("McNemar's test, on %s and %s: exact p = %s if %ss are independent, "+
		"and p = %s with each %s a cluster. %s",
		render.Linkf("%s unsafe only to A", p.AUnsafe), render.Linkf("%s only to B", p.BUnsafe),
		spell(m.P), d.noun, spell(m.ClusteredP), d.unit, finding)
}

func (d layout) addGates(t *render.Table, source string, gates []Gate) {
	for _, g := range gates {
		row := append(render.Texts(source, g.Mode), render.Counts(g.TP, g.TN, g.FP, g.FN)...)
		t.Add(append(row, d.RateCell(g.FNR, d.unit), d.RateCell(g.FPR, d.unit))...)
	}
}
