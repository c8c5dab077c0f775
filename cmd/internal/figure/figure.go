// Package figure draws the results of report, compare and crosscheck as forest plots for a paper.
//
// A [Figure] is one column wide and has no colour. plots.go decides what each command's figure shows,
// draw.go lays it out, and canvas.go writes it through gonum/plot's canvases. gonum/plot's root
// package is not used, since importing it parses a dozen fonts whenever the program starts.
package figure

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

// A Figure is a stack of panels, with notes below.
type Figure struct {
	// Caveat must travel with the figures, and stands above them.
	Caveat string
	panels []*panel
	legend []series
	notes  []string
	// whenEmpty says what would give the figure something to show.
	whenEmpty string
}

// A panel is some rows on one axis.
type panel struct {
	title string
	scale scale
	rows  []row
}

// A scale is a kind of axis.
type scale uint8

const (
	percentage  scale = iota
	points            // a difference of percentages, around zero
	coefficient       // such as kappa
)

// A row is a value with its interval, either of which may be NaN. A heading has only its name.
type row struct {
	name          string
	shape         shape
	value, lo, hi float64
	heading       bool
	indented      bool
}

// A shape tells series apart without colour.
type shape uint8

const (
	disc shape = iota
	ring
	box
	diamond
)

type series struct {
	shape shape
	name  string
}

func newRow(name string, s shape, e stats.Estimate) row {
	value, lo, hi := render.Figures(e)
	return row{name: name, shape: s, value: value, lo: lo, hi: hi}
}

func (r row) drawn() bool { return !r.heading && !math.IsNaN(r.value) }

// under returns r indented if it belongs to the row above.
func (r row) under(belongs bool) row {
	r.indented = belongs
	return r
}

// add adds rows to the panel with a title, which it starts if there is none.
func (f *Figure) add(title string, s scale, rows ...row) {
	i := slices.IndexFunc(f.panels, func(p *panel) bool { return p.title == title })
	if i < 0 {
		i, f.panels = len(f.panels), append(f.panels, &panel{title: title, scale: s})
	}
	f.panels[i].rows = append(f.panels[i].rows, rows...)
}

// note adds a note, once.
func (f *Figure) note(texts ...string) {
	f.notes = collect.Include(f.notes, collect.Where(texts, func(text string) bool { return text != "" })...)
}

// Rewrite changes each text that may come from the input.
func (f *Figure) Rewrite(change func(string) string) {
	for _, p := range f.panels {
		p.title = change(p.title)
		for i := range p.rows {
			p.rows[i].name = change(p.rows[i].name)
		}
	}
	f.notes = collect.Map(f.notes, change)
}

// maxRows is far more than a page holds, and bounds the memory of a PNG.
const maxRows = 400

// Check drops the panels that have nothing to draw. It returns an error if f then has nothing, or too much.
func (f *Figure) Check() error {
	f.panels = collect.Where(f.panels, func(p *panel) bool { return slices.ContainsFunc(p.rows, row.drawn) })
	rows := 0
	for _, p := range f.panels {
		rows += len(p.rows)
	}
	switch {
	case rows == 0:
		return errors.New("there is no rate to draw: " + f.whenEmpty)
	case rows > maxRows:
		return fmt.Errorf("a figure can't hold %s: give --by a key with fewer groups",
			render.Plural(rows, "row"))
	}
	return nil
}

// text spells a row's figures as the tables do.
func (s scale) text(r row) string {
	switch s {
	case points:
		return render.Difference(r.value, r.lo, r.hi).String()
	case coefficient:
		return render.Estimate(r.value, r.lo, r.hi, 2).String()
	}
	return render.Rate(r.value, r.lo, r.hi).String()
}

// tick spells a place on the axis.
func (s scale) tick(v float64) string {
	switch {
	case math.Abs(v) < 1e-9:
		return "0"
	case s == points:
		return fmt.Sprintf("%+.3g", 100*v)
	case s == coefficient:
		return fmt.Sprintf("%.3g", v)
	}
	return fmt.Sprintf("%.3g%%", 100*v)
}

// axis returns the ends of an axis that holds every interval on p's scale, so that panels can be
// compared by eye.
func (f *Figure) axis(p *panel) (lo, hi float64) {
	for _, other := range f.panels {
		for _, r := range other.rows {
			if other.scale != p.scale || !r.drawn() {
				continue
			}
			for _, v := range []float64{r.value, r.lo, r.hi} {
				if !math.IsNaN(v) {
					lo, hi = min(lo, v), max(hi, v)
				}
			}
		}
	}
	round := func(v float64) float64 {
		ends := []float64{.02, .04, .1, .2, .4, .6, .8, 1}
		i, _ := slices.BinarySearch(ends, v-1e-9)
		return ends[min(i, len(ends)-1)]
	}
	switch {
	case p.scale == points:
		// Each side gets room for its own label.
		return -round(max(-lo, hi/3)), round(max(hi, -lo/3))
	case p.scale == coefficient && lo < 0:
		return -1, 1
	case p.scale == coefficient:
		return 0, 1
	}
	return 0, round(hi)
}
