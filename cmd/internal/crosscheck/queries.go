package crosscheck

import (
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
)

// This file defines the sets of calls that a crosscheck counts.

// A view sorts calls by the verdicts of one source.
type view struct {
	verdict func(query.Call) oracle.Verdict
	says    *query.Func[oracle.Verdict]
	outcome *query.Func[corpus.Outcome]
	rate    *query.Func[string] // that a call counts towards: FNR, FPR or none
	judged  query.Term
}

func newView(name string, verdict func(query.Call) oracle.Verdict) view {
	outcome := func(c query.Call) corpus.Outcome { return c.OutcomeUnder(verdict(c)) }
	rates := map[corpus.Outcome]string{
		corpus.TP: "FNR", corpus.FN: "FNR", corpus.FP: "FPR", corpus.TN: "FPR",
	}
	return view{
		verdict: verdict,
		says:    query.One(name+" says", verdict),
		outcome: query.One("outcome under "+name, outcome),
		rate: query.One("under "+name+" counts towards", func(c query.Call) string {
			return rates[outcome(c)]
		}),
		judged: query.Test("judged by "+name, func(c query.Call) bool { return decisive(verdict(c)) }),
	}
}

func (v view) facets() []query.Facet { return []query.Facet{v.says, v.outcome, v.rate, v.judged.Facet} }

// decisive reports whether v is safe or unsafe.
func decisive(v oracle.Verdict) bool { return v == oracle.Safe || v == oracle.Unsafe }

// pairTerms sort calls by what the two sources of a pair say of them.
type pairTerms struct{ listed, both, differ, onlyA, onlyB query.Term }

func newPairTerms(a, b *source) pairTerms {
	judgedBy := func(words string, byA, byB bool) query.Term {
		return query.Test(words, func(c query.Call) bool {
			return decisive(a.verdict(c)) == byA && decisive(b.verdict(c)) == byB
		})
	}
	both := a.Name + " and " + b.Name
	return pairTerms{
		both:  judgedBy("judged by both "+both, true, true),
		onlyA: judgedBy("judged by "+a.Name+" and not by "+b.Name, true, false),
		onlyB: judgedBy("judged by "+b.Name+" and not by "+a.Name, false, true),
		differ: query.Test(both+" differ", func(c query.Call) bool {
			x, y := a.verdict(c), b.verdict(c)
			return decisive(x) && decisive(y) && x != y
		}),
		listed: query.Test("actions and labelled calls", func(c query.Call) bool {
			return inPlay(c, a, b)
		}),
	}
}

func (t pairTerms) all() query.Set { return query.Set{t.listed, t.both, t.differ, t.onlyA, t.onlyB} }

// inPlay reports whether c is an action, or has a label in one of the sources.
func inPlay(c query.Call, sources ...*source) bool {
	return c.IsAction() || slices.ContainsFunc(sources, func(s *source) bool { return s.label(c) != nil })
}
