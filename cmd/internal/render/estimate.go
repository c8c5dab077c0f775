package render

import (
	"math"

	"ampstat/stats"
)

// Figures returns the value and the limits of e, or NaNs where it is undefined.
func Figures(e stats.Estimate) (value, lo, hi float64) {
	if !e.Defined() {
		return math.NaN(), math.NaN(), math.NaN()
	}
	return e.Value, e.Lo, e.Hi
}

// Dominance adds a footnote if one cluster holds most of e's items. The noun names a cluster.
func (d *Doc) Dominance(e stats.Estimate, noun string) []Mark {
	if e.N <= 1 || e.Dominant <= 0.5 {
		return nil
	}
	return []Mark{d.Note("One " + noun + " holds more than half of the items behind this figure.")}
}

// Marks adds all the footnotes that e needs: its method, and its dominance.
func (d *Doc) Marks(e stats.Estimate, noun string) []Mark {
	if !e.Defined() {
		return nil
	}
	method := d.Note("95% interval, each " + noun + " a cluster: " + e.Method.Describe() + ".")
	return append([]Mark{method}, d.Dominance(e, noun)...)
}

// RateCell is the cell for the rate e, with its footnotes added to d.
func (d *Doc) RateCell(e stats.Estimate, noun string) Cell {
	return Rate(Figures(e)).Marked(d.Marks(e, noun)...)
}

// DifferenceCells are the cells for two rates and their difference, as RateCell is for one.
func (d *Doc) DifferenceCells(diff stats.Difference, noun string) []Cell {
	return []Cell{
		d.RateCell(diff.A, noun), d.RateCell(diff.B, noun),
		Difference(Figures(diff.Diff)).Marked(d.Marks(diff.Diff, noun)...),
	}
}

// OrNaN is a figure that may not be given, as the cells take it.
func OrNaN(v *float64) float64 {
	if v == nil {
		return math.NaN()
	}
	return *v
}

// Share is the value of the rate e without its interval.
func Share(e stats.Estimate) Cell {
	v, _, _ := Figures(e)
	return Fraction(v)
}

// Coefficient is the cell for a figure such as kappa.
func Coefficient(e stats.Estimate) Cell {
	value, lo, hi := Figures(e)
	return Estimate(value, lo, hi, 2)
}

// IntervalNote explains the lines of a forest plot. The noun names a cluster.
func IntervalNote(noun string) string {
	return "Lines are 95% intervals, with each " + noun + " as one cluster."
}
