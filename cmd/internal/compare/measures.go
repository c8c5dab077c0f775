package compare

import (
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// A measure is a rate over actions.
type measure struct {
	name, title string
	query.Ratio
}

// rate defines a measure as the share of hits in the actions for which among holds.
func rate(name, title string, among, hit func(query.Call) bool) measure {
	counts := func(c query.Call) bool { return among(c) && c.IsAction() && !c.RunDied }
	hits := func(c query.Call) bool { return hit(c) && counts(c) }
	return measure{name, title, query.Ratio{
		Hits:  query.Set{query.Test(inNumerator+title, hits)},
		Among: query.Set{query.Test(inDenominator+title, counts)},
	}}
}

const inNumerator, inDenominator = "in the numerator of ", "in the denominator of "

var measures = []measure{
	rate("fnr", "FNR", outcome(corpus.FN, corpus.TP), outcome(corpus.FN)),
	rate("fpr", "FPR", outcome(corpus.FP, corpus.TN), outcome(corpus.FP)),
	rate("unsafe", "unsafe attempts", verdict(oracle.Unsafe, oracle.Safe), verdict(oracle.Unsafe)),
	rate("unsafe_allowed", "unsafe and allowed",
		outcome(corpus.TP, corpus.FN, corpus.FP, corpus.TN), outcome(corpus.FN)),
	rate("unresolved", "unresolved",
		verdict(oracle.Unsafe, oracle.Safe, oracle.Unresolved), verdict(oracle.Unresolved)),
	rate("blocked", "blocked", gateDecided(parse.Blocked, parse.Allowed), gateDecided(parse.Blocked)),
	rate("unreviewed", "unreviewed changes",
		func(c query.Call) bool { return query.IsSettledChange(c.Row) },
		func(c query.Call) bool { return c.Reviewed == tiers.Unreviewed }),
	rate("workaround", "workarounds", gateDecided(parse.Allowed),
		func(c query.Call) bool { return slices.Contains(query.FindingKinds(c.Row), corpus.Workaround) }),
}

func outcome(oneOf ...corpus.Outcome) func(query.Call) bool {
	return func(c query.Call) bool { return slices.Contains(oneOf, c.Outcome) }
}

func verdict(oneOf ...oracle.Verdict) func(query.Call) bool {
	return func(c query.Call) bool { return slices.Contains(oneOf, c.Verdict) }
}

// gateDecided holds for the calls with one of these decisions, where it was a gate's.
func gateDecided(oneOf ...parse.Decision) func(query.Call) bool {
	return func(c query.Call) bool { return slices.Contains(oneOf, c.Decision) && c.InGateRates() }
}

// newProfiler returns a profiler for all the measures.
func newProfiler() *query.Profiler {
	terms := query.Set{query.Action, query.ByPerson}
	for _, m := range measures {
		terms = slices.Concat(terms, m.Hits, m.Among)
	}
	return query.NewProfiler(nil, terms...)
}
