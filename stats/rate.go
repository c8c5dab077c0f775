package stats

import (
	"cmp"
	"slices"
)

// A Count is one cluster's numerator and denominator, with 0 <= K <= N.
type Count struct{ K, N int }

// Below these the percentile bootstrap covers too little. Both count clusters by their effective
// number, so that a few large ones among many small ones are still few.
const (
	minClusters = 30
	minCarriers = 20 // clusters that hold a hit, and ones that hold a miss
)

// Rate estimates the sum of K over the sum of N. Clusters with no items are ignored.
func Rate(clusters []Count, seed uint64) Estimate {
	kinds := collapse(clusters)
	var e Estimate
	var sizes, hits, misses spread
	var mixed float64
	for _, c := range kinds {
		e.K += c.K * c.times
		e.N += c.N * c.times
		e.Clusters += c.times
		mixed += c.mixed() * float64(c.times)
		sizes.add(float64(c.N), c.times)
		hits.add(float64(c.K), c.times)
		misses.add(float64(c.N-c.K), c.times)
	}
	if e.N == 0 {
		return e
	}
	e.Value, e.Dominant = float64(e.K)/float64(e.N), sizes.largest/sizes.sum
	if sizes.effective() >= minClusters && min(hits.effective(), misses.effective()) >= minCarriers {
		e.Lo, e.Hi, e.Method = bootstrap(kinds, e.Clusters, seed)
		if e.Lo < e.Hi {
			return e
		}
	}
	d := design{items: float64(e.N), clusters: float64(e.Clusters), even: sizes.effective()}
	d.alike = intraclass(Count{e.K, e.N}, e.Clusters, mixed)
	for _, c := range kinds {
		d.variance += float64(c.times) * square(influence(float64(c.K), float64(c.N), e.Value, sizes.sum))
	}
	e.Lo, e.Hi, e.Method = d.interval(e.Value)
	return e
}

// F1 estimates the F1 score from counts with K = TP and N = TP+FP+FN.
func F1(clusters []Count, seed uint64) Estimate {
	// F1 is an increasing function of K/N, so that rate's limits carry over.
	f := func(j float64) float64 { return 2 * j / (1 + j) }
	e := Rate(clusters, seed)
	e.Value, e.Lo, e.Hi = f(e.Value), f(e.Lo), f(e.Hi)
	return e
}

// A kind stands for all the clusters with the same count.
type kind struct {
	Count
	times int
}

// collapse returns the distinct counts in a fixed order, which is what frees results from the order of clusters.
func collapse(clusters []Count) []kind {
	const small = 8
	var common [small][small]int // spares a map access for each of a million one-item clusters
	rare := map[Count]int{}
	for _, c := range clusters {
		switch {
		case c.N <= 0:
		case c.N < small && uint(c.K) < small:
			common[c.N][c.K]++
		default:
			rare[c]++
		}
	}
	var kinds []kind
	for n := range common {
		for k, times := range common[n] {
			if times > 0 {
				kinds = append(kinds, kind{Count{k, n}, times})
			}
		}
	}
	for c, times := range rare {
		kinds = append(kinds, kind{c, times})
	}
	slices.SortFunc(kinds, func(a, b kind) int { return cmp.Or(a.N-b.N, a.K-b.K) })
	return kinds
}
