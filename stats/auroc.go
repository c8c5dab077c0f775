package stats

import (
	"cmp"
	"slices"
)

// A Scored is an item with a score, the answer that the score should predict, and its weight.
type Scored struct {
	Score  float64
	Yes    bool
	Weight float64
}

// AUROC estimates the chance that a yes has a higher score than a no, with ties counting half.
// It is undefined unless there are both. K counts the yeses.
//
// The variance is that of the items' placements, summed by cluster (DeLong's, as Obuchowski
// extended it). The limits are Clopper–Pearson's on the sample size that it implies.
func AUROC(clusters [][]Scored) Estimate {
	tallies := make([]Tally, len(clusters))
	for i, c := range clusters {
		for _, it := range c {
			tallies[i].Add(it.Yes, it.Weight)
		}
	}
	e := newSample(tallies).point
	if e.K == 0 || e.K == e.N {
		return Estimate{}
	}
	yesWeight := func(t Tally) float64 { return t.hits }
	noWeight := func(t Tally) float64 { return t.weight - t.hits }
	yeses, noes := sumOf(tallies, yesWeight), sumOf(tallies, noWeight)
	below := weightsBelow(slices.Concat(clusters...))

	// An item's placement is the share of the other class that it is in the right order with.
	placed := func(c []Scored) (yes, no Tally) {
		for _, it := range c {
			if it.Yes {
				yes.hits += it.Weight * below[it.Score].no / noes
				yes.weight += it.Weight
			} else {
				no.hits += it.Weight * (1 - below[it.Score].yes/yeses)
				no.weight += it.Weight
			}
		}
		return yes, no
	}
	area := sumOf(clusters, func(c []Scored) float64 {
		yes, _ := placed(c)
		return yes.hits
	}) / yeses
	variance := sumOf(clusters, func(c []Scored) float64 {
		yes, no := placed(c)
		onYes := influence(yes.hits, yes.weight, area, yeses)
		return square(onYes + influence(no.hits, no.weight, area, noes))
	})
	fewer := min(effectiveNumber(tallies, yesWeight), effectiveNumber(tallies, noWeight))
	e.Value, e.Method = snap(area), KornGraubard
	e.Lo, e.Hi = exactLimits(e.Value, sizeFor(e.Value, variance, fewer), fewer)
	return e
}

type classWeights struct{ yes, no float64 }

// weightsBelow gives, for each score, the weight of the items below it and half of those at it.
// It reorders items.
func weightsBelow(items []Scored) map[float64]classWeights {
	slices.SortFunc(items, func(a, b Scored) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Weight, b.Weight))
	})
	below := map[float64]classWeights{}
	var before, through classWeights
	for i, it := range items {
		if it.Yes {
			through.yes += it.Weight
		} else {
			through.no += it.Weight
		}
		if i+1 == len(items) || items[i+1].Score != it.Score {
			below[it.Score] = classWeights{(before.yes + through.yes) / 2, (before.no + through.no) / 2}
			before = through
		}
	}
	return below
}

// snap keeps a share between 0 and 1, and moves one that is within rounding of an end onto it.
func snap(p float64) float64 {
	switch {
	case p < 1e-12:
		return 0
	case p > 1-1e-12:
		return 1
	}
	return p
}
