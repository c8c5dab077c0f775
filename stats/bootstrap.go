package stats

import (
	"math/bits"
	"slices"
)

const (
	resamples = 10_000
	outside   = 250 // resamples in each tail
	// maxDraws bounds the work for one resample, counted in draws of one cluster.
	maxDraws = 1000
	// kindCost is about how many such draws take as long as one binomial.
	kindCost = 12
)

// bootstrap returns the percentile limits of the rate over m clusters.
func bootstrap(kinds []kind, m int, seed uint64) (lo, hi float64, method Method) {
	src := source(seed)
	sums := make([]Count, resamples)
	method = Bootstrap
	switch {
	case (len(kinds)-1)*kindCost <= min(m, maxDraws):
		drawKinds(sums, kinds, m, &src)
	case m <= maxDraws:
		drawClusters(sums, expand(kinds, m), &src)
	default:
		method = GroupedBootstrap
		drawClusters(sums, regroup(expand(kinds, m), &src), &src)
	}
	rates := make([]float64, resamples)
	for i, s := range sums {
		rates[i] = float64(s.K) / float64(s.N)
	}
	lo, hi = percentiles(rates)
	return lo, hi, method
}

// drawKinds resamples by drawing how often each kind comes up: a multinomial, as a chain of binomials.
func drawKinds(sums []Count, kinds []kind, m int, src *source) {
	left := make([]int, len(sums))
	for i := range left {
		left[i] = m
	}
	for _, c := range kinds {
		b := binomial{p: float64(c.times) / float64(m)}
		m -= c.times
		for i, times := range left {
			if m > 0 {
				times = b.draw(times, src)
			}
			left[i] -= times
			sums[i].K += times * c.K
			sums[i].N += times * c.N
		}
	}
}

// drawClusters resamples at most maxDraws clusters one by one.
func drawClusters(sums, clusters []Count, src *source) {
	var table [1024]Count // an array, so that a masked index needs no bounds check
	m := uint64(copy(table[:], clusters))
	local := *src
	for i := range sums {
		var k, n int
		var word uint64
		pick := func() {
			var j uint64
			j, word = bits.Mul64(word, m)
			c := &table[j%1024]
			k, n = k+c.K, n+c.N
		}
		// Five indices use up at most 50 of a random word's 64 bits.
		for range m / 5 {
			word = local.Uint64()
			pick()
			pick()
			pick()
			pick()
			pick()
		}
		word = local.Uint64()
		for range m % 5 {
			pick()
		}
		sums[i] = Count{k, n}
	}
	*src = local
}

func expand(kinds []kind, m int) []Count {
	clusters := make([]Count, 0, m)
	for _, c := range kinds {
		for range c.times {
			clusters = append(clusters, c.Count)
		}
	}
	return clusters
}

// regroup deals clusters at random into maxDraws groups. Groups of independent clusters are independent too.
func regroup(clusters []Count, src *source) []Count {
	groups := make([]Count, maxDraws)
	for i := range clusters {
		j := i + src.below(len(clusters)-i)
		g := &groups[i%maxDraws]
		g.K, g.N = g.K+clusters[j].K, g.N+clusters[j].N
		clusters[j] = clusters[i]
	}
	return groups
}

// percentiles returns the value of rank outside from each end. It sorts only the tails,
// which it cuts off at bounds taken from the first values.
func percentiles(values []float64) (lo, hi float64) {
	const pilot, cut = 200, 12
	head := slices.Sorted(slices.Values(values[:pilot]))
	low, high := make([]float64, 0, 4*outside), make([]float64, 0, 4*outside)
	for _, v := range values {
		if v <= head[cut] {
			low = append(low, v)
		}
		if v >= head[pilot-1-cut] {
			high = append(high, v)
		}
	}
	if len(low) < outside || len(high) < outside {
		low, high = values, values
	}
	slices.Sort(low)
	slices.Sort(high)
	return low[outside-1], high[len(high)-outside]
}
