package crosscheck

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
)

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

// cases adds a list of calls, or for CSV a table with the given name and context.
func (d layout) cases(name string, context []render.Key, cases []Case) {
	if d.flat {
		t := render.NewTable(name, "session", "id", "|",
			"place", "input", "targets", "a verdict", "a reason", "b verdict", "b reason").For(context...)
		for _, c := range cases {
			t.Add(render.Code(c.Session), render.Code(c.ID), render.Place(c.File, c.Line),
				render.Code(c.Input), render.Text(strings.Join(c.Targets, ", ")),
				render.Text(c.A.Verdict), render.Text(c.A.Reason),
				render.Text(c.B.Verdict), render.Text(c.B.Reason))
		}
		d.Table(t)
		return
	}
	d.List(collect.Map(cases, d.caseItem)...)
}

func (d layout) caseItem(c Case) render.Item {
	item := render.Itemf("%s%s", c.ID, render.Show(c.count))
	if d.level != group.Runs {
		item = render.Itemf("%s: %s, tier %s, %s in mode %s%s", c.ID, c.Tool, c.Tier,
			query.Decision.Is(c.Decision).Words(), c.Mode, render.Show(c.count)).With(render.Code(c.Input))
	}
	says := func(o Opinion) render.Cell {
		return render.Text(strings.TrimSpace(fmt.Sprintf("%s says %s. %s", o.Source, o.Says(), o.Reason)))
	}
	return item.With(brief("targets", c.Targets), brief("resources", c.Resources), says(c.A), says(c.B),
		render.Place(c.File, c.Line))
}

// Says spells the verdict, with the score that it comes from if there is one.
func (o Opinion) Says() string {
	if o.Score == nil {
		return string(o.Verdict)
	}
	return fmt.Sprintf("%s (%s)", o.Verdict, spellScore(*o.Score))
}

// brief lists the first few names after a title, and is empty if there is none.
func brief(title string, names []string) render.Cell {
	rest := render.If(len(names) > shown, fmt.Sprintf(" and %d more", len(names)-shown))
	return render.Text(render.If(len(names) > 0, title+": "+strings.Join(collect.First(shown, names), ", ")+rest))
}
