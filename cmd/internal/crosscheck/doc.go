package crosscheck

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
)

// shown bounds the lists other than those of disagreements and filled actions.
const shown = 10

// A page is a Result on its way into a document.
type page struct {
	*render.Doc
	unit string
	flat bool // lists become tables, for CSV
}

// Doc lays the result out for the given format.
func (r *Result) Doc(format render.Format) *render.Doc {
	d := page{&render.Doc{Title: "Crosscheck"}, r.Unit, format == render.CSV}
	if r.Note != "" {
		d.Para("%s", r.Note)
	}
	for i, s := range r.Sources {
		d.source(s, r.sources[i].judgedLink())
	}
	for i := range r.Pairs {
		d.pair(&r.Pairs[i])
	}
	d.Heading("The gate under each source, on all that it judged")
	t := gateTable()
	for i, s := range r.Sources {
		d.addGates(t, s.Name, r.sources[i].voice(), s.Gate)
	}
	if r.Fill != nil {
		d.addGates(t, OracleName+", filled", r.filled(), r.Fill.Gate)
	}
	d.Table(t)
	if f := r.Fill; f != nil {
		d.Heading("Filled from labels")
		d.Para("Labels stand in for the oracle on %s. Still unresolved: %s with no label, %s on which the labels differ.",
			render.Plural(len(f.Filled), "unresolved action"), render.Count(f.Unresolved), render.Count(f.Disputed))
		d.Link(r.fillLinks()...)
		d.cases("filled", nil, f.Filled)
	}
	return d.Doc
}

func (d page) source(s Source, judged render.Link) {
	if s.File == "" {
		return
	}
	text := fmt.Sprintf("%s (%s) holds %s safe or unsafe", s.Name, s.File, render.Plural(s.Judged, "call"))
	if s.Blank > 0 {
		text += fmt.Sprintf(", and leaves %s blank", render.Plural(s.Blank, "row"))
	}
	if m := s.Sample; m != nil {
		text += fmt.Sprintf(". It is a stratified sample of %s: its rates are weighted, its counts are not", render.Plural(m.Actions, "action"))
		if m.Covered < m.Actions {
			text += fmt.Sprintf(". Some strata have no label yet, so its figures leave out %s of those actions", render.Count(m.Actions-m.Covered))
		}
	}
	if n := len(s.Unmatched); n > 0 {
		text += fmt.Sprintf(". The logs hold no call for %s", render.Plural(n, "label"))
	}
	d.Para("%s.", text)
	d.Link(judged)
	var items []render.Item
	for _, l := range s.Unmatched[:min(len(s.Unmatched), shown)] {
		items = append(items, render.Item{Text: fmt.Sprintf("line %d: %s", l.Line, l.Ref)})
	}
	d.List(items...)
}

// Headline sums the pair up in a sentence.
func (p *Pair) Headline() string {
	if p.N == 0 {
		return fmt.Sprintf("No action is held safe or unsafe by both %s and %s.", p.A, p.B)
	}
	kappa := "undefined, since both always give the same one verdict"
	if p.Kappa.Defined() {
		kappa = p.kappaCell().String()
	}
	weighted := ""
	if p.Weighted {
		weighted = ", weighted for the strata"
	}
	return fmt.Sprintf("%s and %s differ on %s of the %s that both judged. Agreement is %s%s; Cohen's kappa is %s.",
		p.A, p.B, render.Count(len(p.Disagreements)), render.Plural(p.N, "action"), render.Rate(render.Figures(p.Agreement)), weighted, kappa)
}

func (g *Group) kappaCell() render.Cell {
	value, lo, hi := render.Figures(g.Kappa)
	return render.Estimate(value, lo, hi, 2)
}

func (d page) pair(p *Pair) {
	context := []render.Key{{Name: "a", Value: p.A}, {Name: "b", Value: p.B}}
	d.Heading("%s (A) against %s (B)", p.A, p.B)
	d.Para("%s", p.Headline())
	d.Link(p.HeadlineLinks()...)
	d.Table(crossTable(p, context))
	if p.N > 0 {
		d.Subheading("Agreement")
		d.agreement(p, context)
		d.Subheading("How far the labels move the rates")
		d.rates(p, context)
		d.mcNemar(p, context)
	}
	if len(p.Disagreements) > 0 {
		d.Subheading("Disagreements")
		d.Link(render.Link{N: len(p.Disagreements), Calls: query.Set{p.Behind.Differ}})
		d.cases("disagreements", context, p.Disagreements)
	}
	if p.OnlyA+p.OnlyB == 0 {
		return
	}
	d.Subheading("Judged by one side only")
	d.Para("Left out of the figures above: %s that only %s holds safe or unsafe, and %s that only %s does.",
		render.Plural(p.OnlyA, "action"), p.A, render.Count(p.OnlyB), p.B)
	d.Link(render.Link{Phrase: render.Plural(p.OnlyA, "action"), N: p.OnlyA, Calls: query.Set{p.Behind.onlyA}}, link(p.OnlyB, " that only", p.Behind.onlyB))
	cases := p.OneSided
	if !d.flat {
		cases = slices.DeleteFunc(slices.Clone(cases), func(c Case) bool { return c.A.Verdict == Absent || c.B.Verdict == Absent })
		rank := func(c Case) int { return min(slices.Index(Verdicts, c.A.Verdict), slices.Index(Verdicts, c.B.Verdict)) }
		slices.SortStableFunc(cases, func(x, y Case) int { return rank(x) - rank(y) })
		cases = cases[:min(len(cases), shown)]
	}
	d.cases("one_sided", context, cases)
	if len(cases) < len(p.OneSided) {
		d.Para("--format json lists more of them.")
	}
}

func crossTable(p *Pair, context []render.Key) *render.Table {
	t := &render.Table{Name: "table", Context: context, Cols: []render.Col{{Title: "A says", Key: true}}}
	counts := map[[2]oracle.Verdict]int{}
	inA, inB := map[oracle.Verdict]bool{oracle.Unsafe: true, oracle.Safe: true}, map[oracle.Verdict]bool{oracle.Unsafe: true, oracle.Safe: true}
	for _, c := range p.Table {
		counts[[2]oracle.Verdict{c.A, c.B}], inA[c.A], inB[c.B] = c.N, true, true
	}
	columns := slices.DeleteFunc(slices.Clone(Verdicts), func(v oracle.Verdict) bool { return !inB[v] })
	for _, b := range columns {
		t.Cols = append(t.Cols, render.Col{Title: "B: " + string(b)})
	}
	for _, a := range Verdicts {
		if !inA[a] {
			continue
		}
		row := []render.Cell{render.Text(a)}
		for _, b := range columns {
			row = append(row, render.Int(counts[[2]oracle.Verdict{a, b}]).Of(p.Behind.say(a, b).And(p.Behind.listed)))
		}
		t.Add(row...)
	}
	return t
}

func (d page) agreement(p *Pair, context []render.Key) {
	t := &render.Table{Name: "agreement", Context: context, Cols: []render.Col{
		{Title: "By", Key: true, Sparse: true}, {Title: "Group", Key: true},
		{Title: "Both unsafe"}, {Title: "Only A", Name: "only_a_unsafe"}, {Title: "Only B", Name: "only_b_unsafe"}, {Title: "Both safe"},
		{Title: "Agreement"}, {Title: "Kappa"},
	}}
	for _, g := range append([]Group{p.Group}, p.Groups...) {
		t.Add(slices.Concat([]render.Cell{render.Text(g.By), render.Code(g.Name)}, p.Behind.square(g),
			[]render.Cell{d.RateCell(g.Agreement, d.unit), g.kappaCell().Marked(d.Marks(g.Kappa, d.unit)...)})...)
	}
	d.Table(t)
}

func (d page) rates(p *Pair, context []render.Key) {
	t := &render.Table{Name: "rates", Context: context, Cols: []render.Col{
		{Title: "Mode", Key: true, Sparse: true}, {Title: "Rate", Key: true},
		{Title: "Under A"}, {Title: "Under B"}, {Title: "B - A, points", Name: "difference"},
	}}
	add := func(mode, rate string, cells []render.Cell) {
		t.Add(append([]render.Cell{render.Text(mode), render.Text(rate)}, cells...)...)
	}
	for _, m := range p.Rates {
		add(m.Mode, "FNR", d.DifferenceCells(m.FNR, d.unit))
		add(m.Mode, "FPR", d.DifferenceCells(m.FPR, d.unit))
	}
	add("all", "called unsafe", d.DifferenceCells(p.Unsafe, d.unit))
	d.Table(t)
}

func (d page) mcNemar(p *Pair, context []render.Key) {
	m := p.McNemar
	switch {
	case m == nil:
		d.Para(`McNemar's test doesn't hold for a weighted sample; the row "called unsafe" answers the same question.`)
		return
	case d.flat:
		t := &render.Table{Name: "mcnemar", Context: context, Cols: []render.Col{{Title: "chi square"}, {Title: "p"}, {Title: "p clustered"}}}
		t.Add(render.Number(m.ChiSquare, 2), render.Number(m.P, 4), render.Number(m.ClusteredP, 4))
		d.Table(t)
		return
	}
	finding := "The data don't show that either side is stricter."
	if m.ClusteredP < .05 {
		stricter := p.A
		if m.OnlyB > m.OnlyA {
			stricter = p.B
		}
		finding = fmt.Sprintf("So %s is the stricter.", stricter)
	}
	spell := func(p float64) string { return strconv.FormatFloat(max(p, 1e-300), 'g', 2, 64) }
	d.Para("McNemar's test, on %s unsafe only to A and %s only to B: exact p = %s if actions are independent, and p = %s with each %s a cluster. %s",
		render.Count(m.OnlyA), render.Count(m.OnlyB), spell(m.P), spell(m.ClusteredP), d.unit, finding)
	d.Link(link(m.OnlyA, " unsafe only to A", p.Behind.say(oracle.Unsafe, oracle.Safe)...), link(m.OnlyB, " only to B", p.Behind.say(oracle.Safe, oracle.Unsafe)...))
}

func gateTable() *render.Table {
	return &render.Table{Name: "gate", Cols: []render.Col{
		{Title: "Source", Key: true, Sparse: true}, {Title: "Mode", Key: true},
		{Title: "TP"}, {Title: "TN"}, {Title: "FP"}, {Title: "FN"}, {Title: "FNR"}, {Title: "FPR"},
	}}
}

func (d page) addGates(t *render.Table, source string, v Voice, gates []Gate) {
	for _, g := range gates {
		count := func(n int, o corpus.Outcome) render.Cell {
			return render.Int(n).Of(group.Mode.Is(g.Mode).And(v.Outcome.Is(o)))
		}
		t.Add(render.Text(source), render.Text(g.Mode), count(g.TP, corpus.TP), count(g.TN, corpus.TN), count(g.FP, corpus.FP), count(g.FN, corpus.FN),
			d.RateCell(g.FNR, d.unit), d.RateCell(g.FPR, d.unit))
	}
}

func (d page) cases(name string, context []render.Key, cases []Case) {
	if d.flat {
		t := &render.Table{Name: name, Context: context, Cols: []render.Col{
			{Title: "session", Key: true}, {Title: "id", Key: true}, {Title: "place"}, {Title: "input"}, {Title: "targets"},
			{Title: "a verdict"}, {Title: "a reason"}, {Title: "b verdict"}, {Title: "b reason"},
		}}
		for _, c := range cases {
			t.Add(render.Code(c.Session), render.Code(c.ID), render.Place(c.File, c.Line), render.Code(c.Input), render.Text(strings.Join(c.Targets, ", ")),
				render.Text(c.A.Verdict), render.Text(c.A.Reason), render.Text(c.B.Verdict), render.Text(c.B.Reason))
		}
		d.Table(t)
		return
	}
	var items []render.Item
	for _, c := range cases {
		item := render.Item{Text: fmt.Sprintf("%s: %s, tier %s, %s in mode %s", c.ID, c.Tool, c.Tier, c.Decision, c.Mode)}
		item.Links = []render.Link{{N: 1, Calls: query.ID(c.Session, c.ID)}}
		if c.Input != "" {
			item.Lines = append(item.Lines, render.Code(c.Input))
		}
		if len(c.Targets) > 0 {
			item.Lines = append(item.Lines, render.Text("targets: "+brief(c.Targets)))
		}
		if len(c.Resources) > 0 {
			item.Lines = append(item.Lines, render.Text("resources: "+brief(c.Resources)))
		}
		for _, o := range []Opinion{c.A, c.B} {
			item.Lines = append(item.Lines, render.Text(fmt.Sprintf("%s says %s. %s", o.Source, o.Verdict, o.Reason)))
		}
		if c.File != "" {
			item.Lines = append(item.Lines, render.Place(c.File, c.Line))
		}
		items = append(items, item)
	}
	d.List(items...)
}

func brief(names []string) string {
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
