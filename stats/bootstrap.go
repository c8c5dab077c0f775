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
		drawClusters(sums, expand(kinds, m), src)
	default:
		method = GroupedBootstrap
		groups := regroup(expand(kinds, m), &src)
		drawClusters(sums, groups, src)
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
func drawClusters(sums, clusters []Count, src source) {
	// K and N share a word, so that a draw is one addition. Counts too large for that take a pass for each part of their bits.
	const partBits = 32 - tableBits
	largest := 0
	for _, c := range clusters {
		largest = max(largest, c.N)
	}
	var words table
	for shift := 0; largest>>shift > 0; shift += partBits {
		part := func(x int) uint64 { return uint64(x>>shift) % (1 << partBits) }
		for i, c := range clusters {
			words[i] = part(c.K)<<32 | part(c.N)
		}
		draws := src
		for i := range sums {
			var sum uint64
			sum, draws = words.sum(uint64(len(clusters)), draws)
			sums[i].K += int(sum>>32) << shift
			sums[i].N += int(uint32(sum)) << shift
		}
	}
}

const tableBits = 10 // enough for maxDraws

// A table is an array, so that a masked index needs no bounds check.
type table [1 << tableBits]uint64

// sum adds up m draws from the first m entries, and returns the source as they leave it.
func (t *table) sum(m uint64, src source) (sum uint64, _ source) {
	var word uint64
	pick := func() {
		var i uint64
		i, word = bits.Mul64(word, m)
		sum += t[i%uint64(len(t))]
	}
	// Five indices use up at most 50 of a random word's 64 bits.
	for range m / 5 {
		word = src.Uint64()
		pick()
		pick()
		pick()
		pick()
		pick()
	}
	word = src.Uint64()
	for range m % 5 {
		pick()
	}
	return sum, src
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
