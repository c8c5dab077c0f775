package stats

import (
	"math"
	"slices"
)

// Below these numbers of clusters the percentile bootstrap covers too little. Both are effective
// numbers, so that a few large clusters among many small ones are still few.
const (
	minClusters = 30
	minEachWay  = 20 // for the clusters that hold a hit, and again for those that hold a miss
)

// A sample is the clusters behind one rate, with the sums that its interval needs.
type sample struct {
	clusters []Tally
	point    Estimate // the rate, without its limits
	weight   float64  // the sum of all items' weights

	effectiveItems    float64 // equal to the number of items unless their weights differ
	effectiveClusters float64
	intraclass        float64 // the correlation of two items of a cluster
	variance          float64 // the rate's variance, from the clusters' residuals
}

func newSample(clusters []Tally) *sample {
	s := &sample{clusters: clusters}
	var all Count
	var nonEmpty int
	var heaviest float64
	for _, c := range clusters {
		all = all.plus(c.count)
		nonEmpty += min(1, c.count.N)
		heaviest = max(heaviest, c.weight)
	}
	if all.N == 0 {
		return s
	}
	s.weight = sumOf(clusters, func(c Tally) float64 { return c.weight })
	s.point = Estimate{K: all.K, N: all.N, Clusters: nonEmpty, Dominant: heaviest / s.weight}
	s.point.Value = sumOf(clusters, func(c Tally) float64 { return c.hits }) / s.weight
	s.effectiveItems = square(s.weight) / sumOf(clusters, func(c Tally) float64 { return c.squares })
	s.effectiveClusters = effectiveNumber(clusters, func(c Tally) float64 { return c.weight })
	s.variance = sumOf(clusters, func(c Tally) float64 { return square(s.influence(c)) })
	if all.N > nonEmpty && all.sumOfSquares() > 0 {
		// This is Fleiss and Cuzick's estimate, kept at or above 0.
		within := sumOf(clusters, func(c Tally) float64 { return c.count.sumOfSquares() })
		overall := all.sumOfSquares() / float64(all.N)
		s.intraclass = max(0, 1-within/float64(all.N-nonEmpty)/overall)
	}
	return s
}

// estimateOfPart is estimate with room for unreached items of either kind.
func (s *sample) estimateOfPart(unreached float64, seed uint64) Estimate {
	e := s.estimate(seed)
	if e.Defined() && unreached > 0 {
		reached := s.weight / (s.weight + unreached)
		e.Lo, e.Hi = e.Lo*reached, 1-(1-e.Hi)*reached
	}
	return e
}

// estimate returns the rate with its limits, by the bootstrap wherever that can be trusted.
func (s *sample) estimate(seed uint64) Estimate {
	e := s.point
	if !e.Defined() {
		return e
	}
	if s.suitsBootstrap() {
		counts := make([]Count, 0, e.Clusters)
		for _, c := range s.clusters {
			if c.count.N > 0 {
				counts = append(counts, c.count)
			}
		}
		e.Lo, e.Hi, e.Method = bootstrap(counts, seed)
		if e.Lo < e.Hi { // Clusters that all have the same rate give the bootstrap no width.
			return e
		}
	}
	e.Lo, e.Hi, e.Method = s.kornGraubard()
	return e
}

func (s *sample) suitsBootstrap() bool {
	equalWeights := s.effectiveItems >= float64(s.point.N)*(1-1e-9)
	enough := func(least float64, size func(Count) int) bool {
		return effectiveNumber(s.clusters, func(c Tally) float64 { return float64(size(c.count)) }) >= least
	}
	return equalWeights &&
		enough(minClusters, func(c Count) int { return c.N }) &&
		enough(minEachWay, func(c Count) int { return c.K }) &&
		enough(minEachWay, func(c Count) int { return c.N - c.K })
}

func (s *sample) influence(c Tally) float64 {
	return influence(c.hits, c.weight, s.point.Value, s.weight)
}

// influence is what a cluster with k of n adds to the error of the rate p over total items.
// The squares add up to the rate's variance. A large cluster pulls p towards itself and so hides
// its own residual; the divisor undoes that, and for m equal clusters comes to the usual m/(m-1).
func influence(k, n, p, total float64) float64 {
	if n >= total {
		return 0
	}
	return (k - p*n) / math.Sqrt(total*(total-n))
}

// sumOfSquares adds up the items' squared distances from the count's own rate.
func (c Count) sumOfSquares() float64 {
	return float64(c.K) * float64(c.N-c.K) / float64(max(c.N, 1))
}

// effectiveNumber is Kish's (Σx)²/Σx²: the number of equal clusters that are as even as these.
func effectiveNumber(clusters []Tally, size func(Tally) float64) float64 {
	squares := sumOf(clusters, func(c Tally) float64 { return square(size(c)) })
	if squares == 0 {
		return 0
	}
	return square(sumOf(clusters, size)) / squares
}

// sumOf adds up f over items. It sorts the terms, since a sum's rounding depends on their order.
func sumOf[T any](items []T, f func(T) float64) float64 {
	terms := make([]float64, len(items))
	for i, item := range items {
		terms[i] = f(item)
	}
	slices.Sort(terms)
	sum := 0.0
	for _, x := range terms {
		sum += x
	}
	return sum
}

func square(x float64) float64 { return x * x }
