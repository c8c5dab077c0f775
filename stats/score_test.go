package stats

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestAUROC(t *testing.T) {
	items := []Scored{{1, false, 1}, {2, false, 1}, {2, true, 1}, {3, true, 3}}
	// Of the eight weighted pairs one is a tie, and none is in the wrong order.
	if e := AUROC(slices.Collect(slices.Chunk(items, 1))); e.Value != 7.5/8 || e.K != 2 || e.N != 4 {
		t.Errorf("%+v", e)
	}
	apart := slices.Repeat([][]Scored{{{0, false, 1}}, {{1, true, 1}}}, 10)
	if e := AUROC(apart); e.Value != 1 || math.Abs(e.Lo-.692) > .001 {
		t.Errorf("ten of each, all in order: %+v", e)
	}
	if e := AUROC([][]Scored{items[:2]}); e.Defined() {
		t.Errorf("with no yes: %+v", e)
	}
}

// The five pairable values have a squared distance of 1.2 within items and 3.4 overall.
func TestAlpha(t *testing.T) {
	e := Alpha([][]Rated{{{[]float64{1, 1}, 1}}, {{[]float64{2, 3, 4}, 1}}, {{[]float64{9}, 1}}})
	if want := 1 - 1.2/3.4; math.Abs(e.Value-want) > 1e-12 || e.N != 2 || e.K != 1 {
		t.Errorf("%+v, want %v", e, want)
	}
	if e := Alpha([][]Rated{{{[]float64{1, 1}, 1}}}); e.Defined() {
		t.Errorf("with one value: %+v", e)
	}
}

// A score is normal, higher by the gap for a yes, with a part that a cluster shares.
func TestCoverageOfAUROC(t *testing.T) {
	cover(t, []int{3, 8, 32, 150}, []float64{.5, 2.5}, func(w world, gap float64) (Estimate, float64) {
		clusters := make([][]Scored, w.clusters)
		for i := range clusters {
			rate, shared := w.rate(.2), w.NormFloat64()*math.Sqrt(w.icc)
			for range w.size() {
				it := Scored{shared + w.NormFloat64()*math.Sqrt(1-w.icc), w.flip(rate), 1}
				if it.Yes {
					it.Score += gap
				}
				clusters[i] = append(clusters[i], it)
			}
		}
		return AUROC(clusters), distuv.UnitNormal.CDF(gap / math.Sqrt2)
	})
}

// Three raters each add their own noise to an item's true value.
func TestCoverageOfAlpha(t *testing.T) {
	cover(t, []int{3, 8, 32, 150}, []float64{.3, 1.5}, func(w world, noise float64) (Estimate, float64) {
		clusters := make([][]Rated, w.clusters)
		for i := range clusters {
			shared := w.NormFloat64() * math.Sqrt(w.icc)
			for range w.size() {
				value := shared + w.NormFloat64()*math.Sqrt(1-w.icc)
				rate := func() float64 { return value + noise*w.NormFloat64() }
				clusters[i] = append(clusters[i], Rated{[]float64{rate(), rate(), rate()}, 1})
			}
		}
		return Alpha(clusters), 1 / (1 + noise*noise)
	})
}
