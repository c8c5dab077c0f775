package stats

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

var trials = flag.Int("trials", 50, "simulated data sets for each case of the coverage tests")

// A world makes clustered data with known rates.
type world struct {
	*rand.Rand
	clusters int
	skew     float64 // sizes are log-normal with this sigma, about a median of 5
	icc      float64 // the correlation of two items of a cluster
}

func (w world) size() int { return max(1, int(math.Round(5*math.Exp(w.skew*w.NormFloat64())))) }

// rate draws a cluster's own rate from the beta distribution with the given mean.
func (w world) rate(mean float64) float64 {
	n := 1/w.icc - 1
	return distuv.Beta{Alpha: mean * n, Beta: (1 - mean) * n, Src: w.Rand}.Rand()
}

func (w world) flip(p float64) bool { return w.Float64() < p }

func (w world) tally(p float64) (t Tally) {
	for range w.size() {
		t.Add(w.flip(p), 1)
	}
	return t
}

// cover requires 93% coverage on average, and 92% in every case, to within the error of the simulation.
// trial makes one data set and returns its estimate and the true value.
func cover[P any](t *testing.T, clusters []int, params []P, trial func(world, P) (Estimate, float64)) {
	t.Parallel()
	for _, m := range clusters {
		worst, mean, cases := 1.0, 0.0, 0.0
		for _, skew := range []float64{0, 1} {
			for _, icc := range []float64{.05, .6} {
				for i, p := range params {
					w := world{rand.New(rand.NewPCG(uint64(m), uint64(i))), m, skew, icc}
					covered, defined := 0.0, 0.0
					for range *trials {
						e, truth := trial(w, p)
						if !e.Defined() {
							continue
						}
						if !(e.Lo < e.Hi && e.Lo <= e.Value && e.Value <= e.Hi) {
							t.Fatalf("not an interval: %+v", e)
						}
						defined++
						if e.Lo <= truth && truth <= e.Hi {
							covered++
						}
					}
					share := covered / defined
					if share < .92-2*math.Sqrt(.92*.08/defined) {
						t.Errorf("%d clusters, skew %v, correlation %v, %+v: covers %.3f", m, skew, icc, p, share)
					}
					worst, mean, cases = min(worst, share), mean+share, cases+1
				}
			}
		}
		if mean/cases < .93 {
			t.Errorf("%d clusters: covers %.3f on average", m, mean/cases)
		}
		t.Logf("%s, %3d clusters: mean %.1f%%, worst %.1f%%", t.Name(), m, 100*mean/cases, 100*worst)
	}
}

func TestCoverageOfRates(t *testing.T) {
	cover(t, []int{3, 8, 20, 32, 60, 150}, []float64{.02, .15, .5, .9}, func(w world, p float64) (Estimate, float64) {
		counts := make([]Count, w.clusters)
		for i := range counts {
			counts[i] = w.tally(w.rate(p)).count
		}
		return Rate(counts, 1), p
	})
}

// A tenth of the items have the first rate and the rest the second; the sample takes as many of each.
func TestCoverageOfWeightedRates(t *testing.T) {
	cover(t, []int{8, 32, 150}, [][2]float64{{.5, .02}, {.1, .3}}, func(w world, p [2]float64) (Estimate, float64) {
		tallies := make([]Tally, w.clusters)
		for i := range tallies {
			rates := [2]float64{w.rate(p[0]), w.rate(p[1])}
			for range w.size() {
				stratum := w.IntN(2)
				tallies[i].Add(w.flip(rates[stratum]), [2]float64{1, 9}[stratum])
			}
		}
		return Weighted(tallies, 1), .1*p[0] + .9*p[1]
	})
}

func TestCoverageOfUnpairedDifferences(t *testing.T) {
	cover(t, []int{3, 8, 32, 150}, [][2]float64{{.02, .02}, {.1, .5}, {.6, .98}}, func(w world, p [2]float64) (Estimate, float64) {
		var pairs []Pair
		for range w.clusters {
			pairs = append(pairs, Pair{A: w.tally(w.rate(p[0]))}, Pair{B: w.tally(w.rate(p[1]))})
		}
		return Diff(pairs, 1).Diff, p[1] - p[0]
	})
}

// Side B is side A with some hits lost and some gained.
func TestCoverageOfPairedDifferences(t *testing.T) {
	type change struct{ rate, lost, gained float64 }
	cover(t, []int{3, 8, 32, 150}, []change{{.5, .04, .001}, {.2, .1, .3}, {.05, .5, .02}}, func(w world, c change) (Estimate, float64) {
		pairs := make([]Pair, w.clusters)
		for i := range pairs {
			rate, lost, gained := w.rate(c.rate), w.rate(c.lost), w.rate(c.gained)
			for range w.size() {
				hit := w.flip(rate)
				pairs[i].A.Add(hit, 1)
				pairs[i].B.Add(hit && !w.flip(lost) || !hit && w.flip(gained), 1)
			}
		}
		return Diff(pairs, 1).Diff, (1-c.rate)*c.gained - c.rate*c.lost
	})
}

// Rater B gives A's answer but for errors, whose rate differs between clusters.
func TestCoverageOfKappa(t *testing.T) {
	type raters struct{ yes, errors float64 }
	cover(t, []int{3, 8, 32, 150}, []raters{{.5, .12}, {.1, .02}, {.1, .3}, {.8, .5}}, func(w world, r raters) (Estimate, float64) {
		tables := make([]Table, w.clusters)
		for i := range tables {
			yes, errors := w.rate(r.yes), w.rate(r.errors)
			for range w.size() {
				a := w.flip(yes)
				tables[i].Add(a, a != w.flip(errors), 1)
			}
		}
		b := r.yes*(1-r.errors) + (1-r.yes)*r.errors
		return Kappa(tables), 1 - r.errors/(r.yes*(1-b)+b*(1-r.yes))
	})
}
