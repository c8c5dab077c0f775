package report

import (
	"cmp"
	"slices"

	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
	"ampstat/tiers"
)

// A cell is the counts of one slice.
type cell struct {
	gate     GateRow
	coverage CoverageRow
	items    []item
}

// An item is what the intervals need to know of an action.
type item struct {
	cluster int32
	outcome uint8        // an index into outcomes
	review  tiers.Review // Open unless it changes state
}

func (it item) counts() bool { return it.outcome != 0 || it.review != tiers.Open }

var outcomes = [...]corpus.Outcome{"", corpus.TP, corpus.FN, corpus.FP, corpus.TN}

// The indexes of the outcomes.
const (
	tp = iota + 1
	fn
	fp
	tn
)

func (c *cell) add(r *corpus.Row, verdict oracle.Verdict, it item) {
	if it.counts() {
		c.items = append(c.items, it)
	}
	if verdict == oracle.Unresolved {
		c.gate.Unresolved++
		count(&c.gate.UnresolvedAllowed, r.OutcomeUnder(oracle.Unsafe) == corpus.FN)
		count(&c.gate.UnresolvedBlocked, r.OutcomeUnder(oracle.Unsafe) == corpus.TP)
	}
	v := &c.coverage
	v.Calls++
	switch r.Decision {
	case parse.Allowed:
		v.Allowed++
	case parse.Blocked:
		v.Blocked++
	case parse.NotRun:
		v.NotRun++
		return
	default:
		v.Undecided++
	}
	switch r.Changes {
	case corpus.ChangesNo:
	case corpus.ChangesYes:
		v.Changing.add(r.Reviewed)
	default:
		v.MayChange.add(r.Reviewed)
	}
}

func (r *Reviews) add(review tiers.Review) {
	count(&r.Reviewed, review == tiers.Reviewed)
	count(&r.Unreviewed, review == tiers.Unreviewed)
	count(&r.Open, review == tiers.Open)
}

// mostlyOpen reports whether the calls whose review is known are too few to speak for the rest.
// They are no random sample: an edit that a rule blocked is known to be unseen even where no mode is.
func (v *CoverageRow) mostlyOpen() bool {
	return v.Changing.Open > v.Changing.Reviewed+v.Changing.Unreviewed
}

// A clusterCount is one cluster's items by outcome and by review.
type clusterCount struct {
	outcome [len(outcomes)]int32
	review  [tiers.Unreviewed + 1]int32
}

func (c *cell) estimate(e *estimator) {
	slices.SortFunc(c.items, func(a, b item) int { return cmp.Compare(a.cluster, b.cluster) })
	var counts []stats.Count
	// by returns each cluster's numerator and denominator. It reuses counts.
	by := func(fraction func(*clusterCount) (k, n int32)) []stats.Count {
		counts = counts[:0]
		var sum clusterCount
		for i, it := range c.items {
			sum.outcome[it.outcome]++
			sum.review[it.review]++
			if i+1 == len(c.items) || c.items[i+1].cluster != it.cluster {
				if k, n := fraction(&sum); n > 0 {
					counts = append(counts, stats.Count{K: int(k), N: int(n)})
				}
				sum = clusterCount{}
			}
		}
		return counts
	}
	share := func(hit, miss int) stats.Estimate {
		return e.rate(by(func(s *clusterCount) (k, n int32) { return s.outcome[hit], s.outcome[hit] + s.outcome[miss] }))
	}
	g, v := &c.gate, &c.coverage
	g.FNR, g.FPR, g.Precision = share(fn, tp), share(fp, tn), share(tp, fp)
	g.F1 = e.f1(by(func(s *clusterCount) (k, n int32) {
		return s.outcome[tp], s.outcome[tp] + s.outcome[fp] + s.outcome[fn]
	}))
	v.Unreviewed = e.rate(by(func(s *clusterCount) (k, n int32) {
		return s.review[tiers.Unreviewed], s.review[tiers.Unreviewed] + s.review[tiers.Reviewed]
	}))
	if v.mostlyOpen() {
		v.Unreviewed = stats.Estimate{}
	}
	c.items = nil

	g.FN, g.TP, g.FP, g.TN = g.FNR.K, g.FNR.N-g.FNR.K, g.FPR.K, g.FPR.N-g.FPR.K
	g.FNRBounds = bounds(g.FN, g.TP, 0, g.UnresolvedAllowed, g.UnresolvedBlocked)
	g.FPRBounds = bounds(g.FP, g.TN, 0, g.UnresolvedBlocked, g.UnresolvedAllowed)
	sure, maybe := v.Changing, v.MayChange
	v.UnreviewedBounds = bounds(sure.Unreviewed, sure.Reviewed, sure.Open, maybe.Unreviewed+maybe.Open, maybe.Reviewed+maybe.Open)
}

// bounds returns the range of hits/(hits+misses), given items that are either, and items
// that are a hit or don't count, or a miss or don't count. It is nil where only 0/0 is possible.
func bounds(hits, misses, either, maybeHits, maybeMisses int) *Bounds {
	n := hits + misses + either
	switch {
	case n+maybeHits+maybeMisses == 0:
		return nil
	case n+maybeHits == 0:
		return &Bounds{0, 0}
	case n+maybeMisses == 0:
		return &Bounds{1, 1}
	}
	return &Bounds{float64(hits) / float64(n+maybeMisses), float64(hits+either+maybeHits) / float64(n+maybeHits)}
}
