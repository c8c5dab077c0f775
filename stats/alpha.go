package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Rated is an item with the values that its raters gave it, and its weight.
type Rated struct {
	Values []float64
	Weight float64
}

// Alpha estimates Krippendorff's alpha with the interval metric, which for values of 0 and 1 is
// the nominal one too. Items with fewer than two values are ignored, and K counts those whose
// values are all equal. It is undefined where all values are the same.
//
// Alpha is 1 - d/c, as kappa is, and has its limits in the same way. Here d is the mean squared
// distance of two values of one item, as a share of the largest possible, and c that of any two.
// The variance is the jackknife's, since a few clusters can hold most of the squares.
func Alpha(clusters [][]Rated) Estimate {
	tallies := make([]Tally, len(clusters))
	least, most := math.Inf(1), math.Inf(-1)
	for i, c := range clusters {
		for _, it := range c {
			if len(it.Values) > 1 {
				lo, hi := slices.Min(it.Values), slices.Max(it.Values)
				tallies[i].Add(lo == hi, it.Weight)
				least, most = min(least, lo), max(most, hi)
			}
		}
	}
	if least >= most {
		return Estimate{}
	}
	var parts []moments
	for _, c := range clusters {
		if m := momentsOf(c, least, most); m.values > 0 {
			parts = append(parts, m)
		}
	}
	var all moments
	for i := range all.sums {
		all.sums[i] = sumOf(parts, func(m moments) float64 { return m.sums[i] })
	}
	all.values = sumOf(parts, func(m moments) float64 { return m.values })
	observed, chance := all.distances()
	ratio := observed / chance
	variance := sumOf(parts, func(m moments) float64 {
		d, c := all.without(m).distances()
		if !(c > 1e-12) { // All the spread is in this one cluster.
			return square(observed)
		}
		return square((d/c - ratio) * chance)
	})

	s := newSample(tallies)
	size := sizeFor(observed, variance, s.effectiveClusters)
	lo, hi := exactLimits(observed, size, s.independent())
	e := s.point
	e.Value, e.Method = 1-ratio, KornGraubard
	e.Lo, e.Hi = max(-1, 1-hi/chance), 1-lo/chance
	return e
}

// moments describes some values, scaled to lie between 0 and 1.
type moments struct {
	values float64
	// sums are weighted: of 1, of the values, of their squares, and of their items' variances.
	sums [4]float64
}

func momentsOf(items []Rated, least, most float64) (m moments) {
	for _, it := range items {
		if len(it.Values) < 2 {
			continue
		}
		variance := stat.Variance(it.Values, nil) / square(most-least)
		for _, value := range it.Values {
			x := (value - least) / (most - least)
			m.values++
			for i, term := range [4]float64{1, x, x * x, variance} {
				m.sums[i] += it.Weight * term
			}
		}
	}
	return m
}

func (m moments) without(part moments) moments {
	m.values -= part.values
	for i := range m.sums {
		m.sums[i] -= part.sums[i]
	}
	return m
}

// distances returns the mean squared distance of two values of one item, and of any two values.
func (m moments) distances() (observed, chance float64) {
	weight, sum, squares, variances := m.sums[0], m.sums[1], m.sums[2], m.sums[3]
	spread := squares/weight - square(sum/weight)
	return snap(2 * variances / weight), 2 * spread * m.values / (m.values - 1)
}
