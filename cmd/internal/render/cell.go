package render

import (
	"math"
	"slices"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/stats"
)

// Dash stands for a figure that is undefined, such as 0/0.
const Dash = "–"

// A kind says how a cell is made to fit its column.
type kind uint8

const (
	prose    kind = iota // wraps
	code                 // is cut at its end
	path                 // is cut at its start
	number               // is never cut
	interval             // a number with its ends
)

// A Cell is a typed value. The zero Cell is empty text.
type Cell struct {
	kind          kind
	text, span    string // as people read the value and the interval
	value, lo, hi float64
	label         string // see Labelled
	marks         []Mark
	under         *Cell // see Col.Under
	whole         bool  // it is a count
	multiline     bool  // see Lines
	count         *query.Count
}

// Text is prose, which wraps to fit.
func Text[S ~string](s S) Cell { return Cell{text: string(s)} }

// Lines is Text that keeps its line breaks in CSV, for a person to read in a spreadsheet.
func Lines(s string) Cell { return Cell{text: s, multiline: true} }

// Texts returns a Text cell for each string.
func Texts(texts ...string) []Cell { return collect.Map(texts, Text[string]) }

// Code is a command or a name from a log. A terminal cuts off its end to fit.
func Code(s string) Cell { return Cell{kind: code, text: s} }

// Path is a path or a target. A terminal cuts off its start to fit.
func Path(s string) Cell { return Cell{kind: path, text: s} }

// Place is a file and, unless it is 0, a line.
func Place(file string, line int) Cell {
	return Path(file + If(file != "" && line != 0, ":"+strconv.Itoa(line)))
}

// Int is a count that leads to no calls.
func Int(n int) Cell { return Cell{kind: number, text: Count(n), value: float64(n), whole: true} }

// Ints returns an Int cell for each number.
func Ints(numbers ...int) []Cell { return collect.Map(numbers, Int) }

// Counts returns a cell for each count, which on a page leads to its calls.
func Counts(counts ...query.Count) []Cell {
	return collect.Map(counts, func(c query.Count) Cell { return Int(c.N).Linked(c) })
}

// None is a figure that is undefined or not given.
func None() Cell { return Cell{kind: number, text: Dash, value: math.NaN()} }

// Number is a figure with so many decimals. NaN is undefined.
func Number(v float64, decimals int) Cell {
	return Cell{kind: number, text: fixed(v, decimals), value: v}
}

// Fraction is shown as a percentage. NaN is undefined.
func Fraction(v float64) Cell { return Cell{kind: number, text: Percent(v), value: v} }

// Rate is a fraction with its interval, shown as percentages.
// NaN is undefined, for the value or for the ends.
func Rate(v, lo, hi float64) Cell {
	// An end may round outwards to 0 or 100, but a low end never up to 100, nor a high one to 0.
	low, high := fixed(100*lo, 1), fixed(100*hi, 1)
	if low == "100.0" {
		low = percent(lo)
	}
	if high == "0.0" {
		high = percent(hi)
	}
	return withEnds(Percent(v), low+"–"+high, v, lo, hi)
}

// Difference is a difference of fractions with its interval, shown in signed percentage points.
func Difference(v, lo, hi float64) Cell {
	signed := func(x float64) string { return If(x > 0, "+") + percent(x) }
	return withEnds(signed(v), signed(lo)+" to "+signed(hi), v, lo, hi)
}

// Estimate is a plain figure with its interval, such as kappa.
func Estimate(v, lo, hi float64, decimals int) Cell {
	return withEnds(fixed(v, decimals), fixed(lo, decimals)+" to "+fixed(hi, decimals), v, lo, hi)
}

func withEnds(text, span string, v, lo, hi float64) Cell {
	if math.IsNaN(v) || math.IsNaN(lo) || math.IsNaN(hi) {
		span, lo, hi = "", math.NaN(), math.NaN()
	}
	return Cell{kind: interval, text: text, span: span, value: v, lo: lo, hi: hi}
}

// Marked returns c with references to footnotes.
func (c Cell) Marked(marks ...Mark) Cell {
	c.marks = slices.Concat(c.marks, marks)
	return c
}

// Labelled returns c with a word to stand before it, as one of an Item's Lines.
func (c Cell) Labelled(label string) Cell {
	c.label = label
	return c
}

// Linked returns c as words that on a page lead to the calls of count.
func (c Cell) Linked(count query.Count) Cell {
	c.count = &count
	return c
}

// line is c as one of an Item's Lines, not yet escaped.
func (c Cell) line() string { return Join(": ", c.label, c.String()) }

// String is c on one line, without its marks and not yet escaped, for use in a sentence.
func (c Cell) String() string {
	if c.span == "" {
		return c.text
	}
	return c.text + " (" + c.span + ")"
}

func (c Cell) numeric() bool { return c.kind >= number }

// refs spells the cell's marks.
func (c Cell) refs() string { return Join("", c.marks...) }

// Parts are what a format that is written outside this package needs of a cell.
type Parts struct {
	Label         string
	Text          Prose
	Interval      string
	Numeric, Code bool
	Nothing       bool // it is a count of zero, or a figure that is undefined
	Marks         []Mark
}

// Parts takes c apart.
func (c Cell) Parts() Parts {
	return Parts{
		Label: c.label, Text: Prose{{Text: c.text, Count: c.count}}, Interval: c.span, Marks: c.marks,
		Numeric: c.numeric(), Code: c.kind == code || c.kind == path,
		Nothing: c.whole && c.value == 0 || math.IsNaN(c.value),
	}
}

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
