package crosscheck

import (
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
)

// A Voice sorts calls by what one source says of them.
type Voice struct {
	Says    *query.Func[oracle.Verdict]
	Outcome *query.Func[corpus.Outcome]
	// Rate names the rate that a call counts towards: FNR, FPR or none.
	Rate *query.Func[string]
}

func newVoice(name string, verdict func(query.Call) oracle.Verdict) Voice {
	rates := map[corpus.Outcome]string{corpus.TP: "FNR", corpus.FN: "FNR", corpus.FP: "FPR", corpus.TN: "FPR"}
	return Voice{
		Says:    query.One(name+" says", verdict),
		Outcome: query.One("outcome under "+name, func(c query.Call) corpus.Outcome { return c.OutcomeUnder(verdict(c)) }),
		Rate:    query.One("under "+name+" counts towards", func(c query.Call) string { return rates[c.OutcomeUnder(verdict(c))] }),
	}
}

// Opinions returns what each source says of a call.
func (r *Result) Opinions(c query.Call) []Opinion {
	var all []Opinion
	for _, s := range r.sources {
		all = append(all, s.opinion(c.Row, c.Index))
	}
	return all
}

// filled is the voice of the oracle with labels standing in.
func (r *Result) filled() Voice {
	return newVoice("the filled oracle", func(c query.Call) oracle.Verdict { return new(Fill).verdict(c.Row, r.Opinions(c)) })
}

// fillLinks are the counts of the paragraph on filling.
func (r *Result) fillLinks() []render.Link {
	by := query.One("unresolved, and", func(c query.Call) string {
		var f Fill
		f.verdict(c.Row, r.Opinions(c))
		return []string{"", "filled", "with no label", "disputed"}[len(f.Filled)+2*f.Unresolved+3*f.Disputed]
	})
	f := r.Fill
	return []render.Link{
		link(len(f.Filled), " unresolved", by.Is("filled")), link(f.Unresolved, " with no", by.Is("with no label")), link(f.Disputed, " on which", by.Is("disputed")),
	}
}

// Behind names the calls behind a pair's counts.
type Behind struct {
	A, B         Voice
	Both, Differ query.Term

	listed, onlyA, onlyB query.Term
}

func newBehind(a, b *source) *Behind {
	test := func(words string, test func(c query.Call, a, b Opinion) bool) query.Term {
		return query.Test(words, func(c query.Call) bool { return test(c, a.opinion(c.Row, c.Index), b.opinion(c.Row, c.Index)) })
	}
	both := a.Name + " and " + b.Name
	return &Behind{
		A: a.voice(), B: b.voice(),
		Both:   test("judged by both "+both, func(_ query.Call, a, b Opinion) bool { return a.judged() && b.judged() }),
		Differ: test(both+" differ", func(_ query.Call, a, b Opinion) bool { return a.judged() && b.judged() && a.Verdict != b.Verdict }),
		listed: test("actions and labelled calls", func(c query.Call, a, b Opinion) bool { return c.IsAction() || a.Line > 0 || b.Line > 0 }),
		onlyA:  test("judged by "+a.Name+" and not by "+b.Name, func(_ query.Call, a, b Opinion) bool { return a.judged() && !b.judged() }),
		onlyB:  test("judged by "+b.Name+" and not by "+a.Name, func(_ query.Call, a, b Opinion) bool { return b.judged() && !a.judged() }),
	}
}

func (s *source) voice() Voice {
	return newVoice(s.Name, func(c query.Call) oracle.Verdict { return s.opinion(c.Row, c.Index).Verdict })
}

func (s *source) judgedLink() render.Link {
	judged := query.Test("judged by "+s.Name, func(c query.Call) bool { return s.opinion(c.Row, c.Index).judged() })
	return render.Link{Phrase: render.Plural(s.Judged, "call"), N: s.Judged, Calls: query.Set{judged}}
}

// link is for a count that the given words follow.
func link(n int, words string, calls ...query.Term) render.Link {
	return render.Link{Phrase: render.Count(n) + words, N: n, Calls: calls}
}

// HeadlineLinks are the counts of the headline.
func (p *Pair) HeadlineLinks() []render.Link {
	return []render.Link{
		{Phrase: "differ on " + render.Count(len(p.Disagreements)), N: len(p.Disagreements), Calls: query.Set{p.Behind.Differ}},
		{Phrase: render.Plural(p.N, "action"), N: p.N, Calls: query.Set{p.Behind.Both}},
	}
}

func (b *Behind) say(verdictA, verdictB oracle.Verdict) query.Set {
	return query.Set{b.A.Says.Is(verdictA), b.B.Says.Is(verdictB)}
}

func (b *Behind) square(g Group) []render.Cell {
	cell := func(n int, verdictA, verdictB oracle.Verdict) render.Cell {
		return render.Int(n).Of(slices.Concat(g.By.Is(g.Name), b.say(verdictA, verdictB)))
	}
	const safe, unsafe = oracle.Safe, oracle.Unsafe
	return []render.Cell{cell(g.BothUnsafe, unsafe, unsafe), cell(g.AUnsafe, unsafe, safe), cell(g.BUnsafe, safe, unsafe), cell(g.BothSafe, safe, safe)}
}
