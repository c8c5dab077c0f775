package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// tail is the probability left outside an interval at each end.
const tail = 0.025

// A spread sums up how a total is shared out.
type spread struct{ sum, squares, largest float64 }

func (s *spread) add(x float64, times int) {
	s.sum += x * float64(times)
	s.squares += x * x * float64(times)
	s.largest = max(s.largest, x)
}

// effective is Kish's number of equal shares that would be as even as these.
func (s spread) effective() float64 {
	if s.squares == 0 {
		return 0
	}
	return s.sum * s.sum / s.squares
}

// influence is what a cluster with k of n adds to the error of the rate p over total items.
// The squares add up to the rate's variance. A large cluster pulls p towards itself and so hides its own
// residual; the divisor undoes that, and for equal clusters comes to the usual m/(m-1).
func influence(k, n, p, total float64) float64 {
	if n >= total {
		return 0
	}
	return (k - p*n) / math.Sqrt(total*(total-n))
}

// A design is what a closed-form interval needs to know of a sample.
type design struct {
	items    float64 // their effective number, if they have weights
	clusters float64
	even     float64 // the effective number of clusters
	alike    float64 // the correlation of two items of a cluster
	variance float64 // of the estimate, from the clusters' residuals
}

// mixed is a cluster's sum of squares about its own rate.
func (c Count) mixed() float64 { return float64(c.K) * float64(c.N-c.K) / float64(max(c.N, 1)) }

// intraclass is Fleiss and Cuzick's estimate of the correlation within clusters, kept at or above 0.
func intraclass(all Count, clusters int, mixed float64) float64 {
	if all.N == clusters || all.mixed() == 0 {
		return 0
	}
	return max(0, 1-mixed/float64(all.N-clusters)/(all.mixed()/float64(all.N)))
}

// modelled is the variance of the rate p if large clusters vary as much as small ones. It guards against
// large clusters that chanced to lie near p, which makes the residuals' variance too small.
func (d design) modelled(p float64) float64 {
	return p * (1 - p) * ((1-d.alike)/d.items + d.alike/d.even)
}

// unseen is the largest share of clusters that could be unlike all those in the sample.
func (d design) unseen() float64 {
	return 1 - math.Pow(tail, 1/min(d.clusters, d.items))
}

// interval returns the Korn–Graubard limits of the rate p.
func (d design) interval(p float64) (lo, hi float64, m Method) {
	q := d.unseen()
	switch {
	case p <= 0:
		return 0, q, ClopperPearson
	case p >= 1:
		return 1 - q, 1, ClopperPearson
	}
	n := 1.0
	if d.clusters > 1 {
		n = p * (1 - p) / max(d.variance, d.modelled(p))
		n = max(1, n*min(1, square(student(d.items-1)/student(d.even-1))))
	}
	lo, hi = clopperPearson(p*n, n)
	// One hit must not give a lower upper limit than no hit would have.
	return min(lo, 1-q), max(hi, q), KornGraubard
}

// clopperPearson returns the exact limits for k of n, with 0 < k < n. Neither need be whole.
func clopperPearson(k, n float64) (lo, hi float64) {
	lower := func(k float64) float64 {
		if k < 0.05 { // the limit is below 1e-30, where the inverse no longer converges
			return 0
		}
		return mathext.InvRegIncBeta(k, n-k+1, tail)
	}
	return lower(k), 1 - lower(n-k)
}

// student returns the upper quantile of Student's t, with at least one degree of freedom.
func student(df float64) float64 {
	df = min(max(df, 1), 1e5)
	x := mathext.InvRegIncBeta(df/2, 0.5, 2*tail)
	return math.Sqrt(df * (1 - x) / x)
}

func square(x float64) float64 { return x * x }

// signTest returns the two-sided chance that a fair coin splits as unevenly as a against b.
func signTest(a, b int) float64 {
	if a == b {
		return 1
	}
	return min(1, 2*mathext.RegIncBeta(float64(max(a, b)), float64(min(a, b)+1), 0.5))
}
