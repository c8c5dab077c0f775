package stats

import "gonum.org/v1/gonum/stat/distuv"

// A Plan forecasts the precision of a rate that is yet to be sampled.
type Plan struct{ clusters, intraclass float64 }

// NewPlan takes each cluster of the population, with K by a cheap label. The labels only show how
// alike the items of a cluster are, and where K is always 0 they are taken to be independent.
func NewPlan(population []Count) Plan {
	s := newSample(talliesOf(population))
	return Plan{s.effectiveClusters, s.intraclass}
}

// Margin returns half the width of the interval that so many equally weighted labels give to a
// rate of one half, which is the hardest to pin down.
func (p Plan) Margin(labels float64) float64 {
	clusters := min(p.clusters, labels)
	variance := .25 * ((1-p.intraclass)/labels + p.intraclass/clusters)
	lo, hi := exactLimits(.5, sizeFor(.5, variance, clusters), clusters)
	return (hi - lo) / 2
}

// Surprise returns the two-sided chance that n draws, each a hit with the chance p, give a number
// of hits as far out as k.
func Surprise(k, n int, p float64) float64 {
	if p <= 0 || p >= 1 {
		return 1
	}
	b := distuv.Binomial{N: float64(n), P: p}
	return min(1, 2*b.CDF(float64(k)), 2*b.Survival(float64(k-1)))
}
