package html

import (
	"fmt"
	"math"
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// A forest is a forest plot. It is a table, so that its figures are its own text alternative.
type forest struct {
	Title, Caption string
	Legend         []series
	Cols           []string
	Ticks          []tick
	Rows           []forestRow

	lo, hi float64 // the ends of the axis
}

// A series is a kind of mark. Shapes differ as well as colours.
type series struct {
	Shape shape
	Name  string
}

type shape string

const (
	circle  shape = "circle"
	square  shape = "square"
	diamond shape = "diamond" // for what is quoted, not computed
	ring    shape = "ring"    // for a difference whose interval holds zero
)

type tick struct {
	X, Label string
	Zero     bool
}

// A forestRow is a row of a forest.
type forestRow struct {
	Name string
	// Rule sets the row off from the one above, and Under ties it to that one.
	Rule, Under bool
	Mark        *mark
	Cells       []cell
}

// A mark's places are percentages of the axis. Lo and Hi are empty where there is no interval.
type mark struct {
	Shape     shape
	X, Lo, Hi string
}

// newRates is a plot whose axis runs from 0 to 100%.
func newRates(title, caption string, cols ...string) *forest {
	f := &forest{Title: title, Caption: caption, Cols: cols, hi: 1}
	for i := range 5 {
		f.Ticks = append(f.Ticks, tick{X: f.at(float64(i) / 4), Label: fmt.Sprint(25 * i)})
	}
	return f
}

// newDifferences is a plot whose axis has zero in the middle and room for all the given intervals.
func newDifferences(title, caption string, all []stats.Estimate, cols ...string) *forest {
	reach := 0.0
	for _, e := range all {
		if e.Defined() {
			reach = max(reach, math.Abs(e.Lo), math.Abs(e.Hi))
		}
	}
	points := 100
	for _, p := range []int{80, 60, 40, 20, 10, 4, 2} {
		if float64(p) >= 100*reach {
			points = p
		}
	}
	f := &forest{Title: title, Caption: caption, Cols: cols}
	f.lo, f.hi = -float64(points)/100, float64(points)/100
	for i := -2; i <= 2; i++ {
		t := tick{X: f.at(f.hi * float64(i) / 2), Label: fmt.Sprintf("%+d", points*i/2)}
		if i == 0 {
			t.Label, t.Zero = "0", true
		}
		f.Ticks = append(f.Ticks, t)
	}
	f.Legend = []series{{circle, "the interval leaves out zero"}, {ring, "the data can't tell"}}
	return f
}

func (f *forest) at(v float64) string {
	return fmt.Sprintf("%.2f%%", 100*min(max((v-f.lo)/(f.hi-f.lo), 0), 1))
}

// mark places a value with its interval. NaN is undefined, for the value or for the ends.
func (f *forest) mark(s shape, v, lo, hi float64) *mark {
	switch {
	case math.IsNaN(v):
		return nil
	case math.IsNaN(lo) || math.IsNaN(hi):
		return &mark{Shape: s, X: f.at(v)}
	}
	return &mark{s, f.at(v), f.at(lo), f.at(hi)}
}

// rate returns a row for e. The noun names a cluster.
func (p *Page) rate(f *forest, name string, s shape, e query.Rate, noun string) forestRow {
	v, lo, hi := render.Figures(e.Estimate)
	cells := []cell{p.estimate(e.Estimate, noun), p.fraction(e.Fraction)}
	return forestRow{Name: name, Mark: f.mark(s, v, lo, hi), Cells: cells}
}

// difference is a row for d, with further cells after its figure.
func (p *Page) difference(f *forest, name string, d stats.Difference, noun string,
	more ...cell,
) forestRow {
	v, lo, hi := render.Figures(d.Diff)
	s := ring
	if d.Distinct() {
		s = circle
	}
	figure := render.Difference(v, lo, hi).Marked(p.doc.Dominance(d.Diff, noun)...)
	return forestRow{Name: name, Mark: f.mark(s, v, lo, hi), Cells: append(p.cells(figure), more...)}
}

// estimate returns the cell for e. It leaves the footnote on the method to the tables.
func (p *Page) estimate(e stats.Estimate, noun string) cell {
	return p.cell(render.Rate(render.Figures(e)).Marked(p.doc.Dominance(e, noun)...))
}

func (p *Page) fraction(f query.Fraction) cell {
	t, _ := p.prose(render.Prosef("%s / %s", render.Linkf("%s", f.Hits), render.Linkf("%s", f.Among)))
	return cell{Text: t, Numeric: true}
}

// unlessEmpty returns f, unless it has nothing to plot.
func (f *forest) unlessEmpty() []forest {
	if !slices.ContainsFunc(f.Rows, func(t forestRow) bool { return t.Mark != nil }) {
		return nil
	}
	return []forest{*f}
}
