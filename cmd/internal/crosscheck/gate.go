package crosscheck

import (
	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// gates holds a confusion matrix for each mode.
type gates map[string]*gate

type gate struct {
	Gate
	fnr, fpr group.PerCluster[stats.Tally]
}

func (gs *gates) add(r *corpus.Row, v oracle.Verdict, cluster int, weight float64) {
	outcome := r.OutcomeUnder(v)
	if outcome == "" {
		return
	}
	if *gs == nil {
		*gs = gates{}
	}
	g := entry(*gs, group.Mode.Of(r))
	switch outcome {
	case corpus.TP:
		g.TP++
	case corpus.TN:
		g.TN++
	case corpus.FP:
		g.FP++
	case corpus.FN:
		g.FN++
	}
	if v == oracle.Unsafe {
		g.fnr.At(cluster).Add(outcome == corpus.FN, weight)
	} else {
		g.fpr.At(cluster).Add(outcome == corpus.FP, weight)
	}
}

func (gs *gates) estimate(seed uint64) []Gate {
	out := []Gate{}
	for _, mode := range names(*gs) {
		g := (*gs)[mode]
		g.Mode, g.FNR, g.FPR = mode, stats.Weighted(g.fnr.Values, seed), stats.Weighted(g.fpr.Values, seed)
		out = append(out, g.Gate)
	}
	return out
}
