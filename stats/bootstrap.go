package stats

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	resamples = 10_000
	// maxGroups bounds the draws of one resample, and with them the time that a rate takes.
	maxGroups = 1000
)

// bootstrap returns the percentile limits of the rate, resampling whole clusters.
// Every cluster must hold an item. It reorders clusters.
func bootstrap(clusters []Count, seed uint64) (lo, hi float64, method Method) {
	// Sorting makes the draws independent of the order in which the clusters came.
	slices.SortFunc(clusters, func(a, b Count) int { return cmp.Or(a.N-b.N, a.K-b.K) })
	rng := rand.New(rand.NewPCG(seed, 0))
	method = Bootstrap
	if len(clusters) > maxGroups {
		clusters, method = randomGroups(clusters, rng), GroupedBootstrap
	}
	rates := make([]float64, resamples)
	for i := range rates {
		var sum Count
		for range clusters {
			sum = sum.plus(clusters[rng.IntN(len(clusters))])
		}
		rates[i] = float64(sum.K) / float64(sum.N)
	}
	slices.Sort(rates)
	lo = stat.Quantile(tail, stat.Empirical, rates, nil)
	hi = stat.Quantile(1-tail, stat.Empirical, rates, nil)
	return lo, hi, method
}

// randomGroups deals the clusters at random into maxGroups groups. Groups of independent
// clusters are independent too, so resampling them estimates the same variance.
func randomGroups(clusters []Count, rng *rand.Rand) []Count {
	groups := make([]Count, maxGroups)
	for i, pick := range rng.Perm(len(clusters)) {
		groups[i%maxGroups] = groups[i%maxGroups].plus(clusters[pick])
	}
	return groups
}
