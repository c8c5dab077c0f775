package crosscheck

import (
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// gates holds, for each mode, the weighted error rates under one source.
type gates map[string]*gate

type gate struct{ fnr, fpr group.PerCluster[stats.Tally] }

func (gs gates) add(r *corpus.Row, v oracle.Verdict, cluster int, weight float64) {
	switch outcome := r.OutcomeUnder(v); outcome {
	case corpus.FN, corpus.TP:
		group.Entry(gs, group.Mode.Of(r)).fnr.At(cluster).Add(outcome == corpus.FN, weight)
	case corpus.FP, corpus.TN:
		group.Entry(gs, group.Mode.Of(r)).fpr.At(cluster).Add(outcome == corpus.FP, weight)
	}
}

func (gs gates) finish(t tallies, v view, unreached float64, seed uint64) []Gate {
	out := []Gate{}
	for _, mode := range group.Sorted(gs) {
		of := func(o corpus.Outcome) query.Count { return t.of(group.Mode, mode).Count(v.outcome.Is(o)) }
		out = append(out, Gate{
			Mode: mode, TP: of(corpus.TP), TN: of(corpus.TN), FP: of(corpus.FP), FN: of(corpus.FN),
			FNR: stats.WeightedPart(gs[mode].fnr.Values, unreached, seed),
			FPR: stats.WeightedPart(gs[mode].fpr.Values, unreached, seed),
		})
	}
	return out
}
