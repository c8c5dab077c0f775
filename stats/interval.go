package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// tail is the probability left outside an interval at each end. It must stay a constant: worked
// out at run time as (1-0.95)/2, it would move the bootstrap's lower limit by one rank.
const tail = 0.025

// kornGraubard returns the Clopper–Pearson limits of the rate on its effective sample size.
func (s *sample) kornGraubard() (lo, hi float64, method Method) {
	p := s.point.Value
	if p <= 0 || p >= 1 {
		lo, hi = exactLimits(p, 0, s.independent())
		return lo, hi, ClopperPearson
	}
	lo, hi = exactLimits(p, s.effectiveSize(), s.independent())
	return lo, hi, KornGraubard
}

// independent is the number of observations that the sample holds even if the items of a cluster
// always come out alike.
func (s *sample) independent() float64 { return min(float64(s.point.Clusters), s.effectiveItems) }

// unseen is the largest share of a population that n independent draws could all have missed.
func unseen(n float64) float64 { return 1 - math.Pow(tail, 1/n) }

// exactLimits returns the Clopper–Pearson limits of the rate p on the effective sample size n.
// At a rate of 0 or 1 only the number of independent observations counts.
func exactLimits(p, n, independent float64) (lo, hi float64) {
	missed := unseen(independent)
	switch {
	case p <= 0:
		return 0, missed
	case p >= 1:
		return 1 - missed, 1
	}
	lo, hi = exactLowerLimit(p*n, n), 1-exactLowerLimit(n-p*n, n)
	// One hit must not give a lower upper limit than no hit would have, and likewise one miss.
	return min(lo, 1-missed), max(hi, missed)
}

// sizeFor is the effective sample size of a figure p between 0 and 1, given a variance that was
// estimated from so many clusters.
func sizeFor(p, variance, clusters float64) float64 {
	if variance <= 0 || clusters <= 1 {
		return max(1, clusters)
	}
	adjustment := square(studentQuantile(math.Inf(1)) / studentQuantile(clusters-1))
	return min(max(1, p*(1-p)/variance*adjustment), 1e8)
}

// effectiveSize is the number of independent items that would give the rate as precisely as the
// sample does. It is lowered where few clusters leave the variance itself uncertain.
func (s *sample) effectiveSize() float64 {
	if s.point.Clusters == 1 {
		return 1
	}
	// Large clusters that chanced to lie near the rate make the residuals' variance too small.
	// The variance that the intraclass correlation implies guards against that.
	perItem := s.point.Value * (1 - s.point.Value)
	implied := perItem * ((1-s.intraclass)/s.effectiveItems + s.intraclass/s.effectiveClusters)
	n := perItem / max(s.variance, implied)
	adjustment := square(studentQuantile(s.effectiveItems-1) / studentQuantile(s.effectiveClusters-1))
	return max(1, n*min(1, adjustment))
}

// exactLowerLimit is Clopper and Pearson's for k of n, with 0 < k < n. Neither need be whole.
func exactLowerLimit(k, n float64) float64 {
	if k < 0.05 { // The limit is then below 1e-30, where the quantile no longer converges.
		return 0
	}
	return distuv.Beta{Alpha: k, Beta: n - k + 1}.Quantile(tail)
}

// studentQuantile returns the upper quantile of Student's t, with at least one degree of freedom.
func studentQuantile(df float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: min(max(df, 1), 1e5)}.Quantile(1 - tail)
}
