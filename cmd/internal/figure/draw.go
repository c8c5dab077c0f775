package figure

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"ampstat/cmd/internal/render"
)

// The measures of a figure, in points. Its width is that of a column of a two-column paper.
const (
	width     = 3.3 * vg.Inch
	margin    = 2
	textSize  = 7
	leading   = 9.0 // from one line of text to the next
	rowHeight = 10.0
	indent    = 6
	gutter    = 6
	radius    = 1.7
	// maxNames is the widest that the column of names gets. A longer name wraps.
	maxNames = 84
)

var lightGrey = color.Gray{0xc8}

// A pen draws a figure from the top down.
type pen struct {
	vg.Canvas
	regular, bold font.Face
	y             vg.Length // where the next line starts
	// The plots lie between left and right. Names stand before them, and numbers after.
	left, right vg.Length
}

// draw draws f on c from the height top down, and returns the height that it took.
func (f *Figure) draw(c vg.Canvas, faces faces, top vg.Length) vg.Length {
	p := &pen{Canvas: c, regular: faces.regular, bold: faces.bold, y: top - margin}
	var names, numbers vg.Length
	for _, pan := range f.panels {
		for _, r := range pan.rows {
			if !r.heading {
				names = max(names, r.start()-margin+p.regular.Width(render.Clean(r.shortName())))
				numbers = max(numbers, p.regular.Width(pan.scale.text(r)))
			}
		}
	}
	p.left, p.right = margin+min(names, maxNames)+gutter, width-margin-numbers-gutter

	if f.Caveat != "" {
		p.paragraph(p.bold, f.Caveat)
		p.y -= leading / 2
	}
	for _, pan := range f.panels {
		lo, hi := f.axis(pan)
		p.panel(pan, lo, hi)
	}
	p.legend(f.legend)
	p.paragraph(p.regular, strings.Join(f.notes, " "))
	return top - p.y + margin
}

func (r row) start() vg.Length {
	if r.indented {
		return margin + indent
	}
	return margin
}

// shortName bounds a name, which may come from a log and be of any length.
func (r row) shortName() string { return render.Cut(r.name, 120) }

// names returns the lines of a row's name. A heading may run across the plot.
func (p *pen) names(r row) []string {
	if r.heading {
		return wrap(p.regular, r.shortName(), width-2*margin)
	}
	return wrap(p.regular, r.shortName(), p.left-gutter-r.start()+.01)
}

func (p *pen) panel(pan *panel, lo, hi float64) {
	at := func(v float64) vg.Length { return p.left + (p.right-p.left)*vg.Length((v-lo)/(hi-lo)) }
	ticks := []float64{lo, (lo + hi) / 2, hi}
	if lo < 0 {
		ticks[1] = 0
	}
	p.paragraph(p.bold, render.Cut(pan.title, 400))
	p.y -= 1.5
	for _, r := range pan.rows {
		names := p.names(r)
		top, bottom := p.y, p.y-rowHeight-leading*vg.Length(max(len(names), 1)-1)
		middle := (top + bottom) / 2
		for i, name := range names {
			p.text(p.regular, r.start(), top-rowHeight/2-leading*vg.Length(i), name)
		}
		p.y = bottom
		if r.heading {
			continue
		}
		for _, tick := range ticks {
			shade := lightGrey
			if tick == 0 && lo < 0 {
				shade = color.Gray{}
			}
			p.line(shade, .4, at(tick), top, at(tick), bottom)
		}
		numbers := pan.scale.text(r)
		p.text(p.regular, width-margin-p.regular.Width(numbers), middle, numbers)
		if !math.IsNaN(r.lo + r.hi) {
			p.line(color.Black, .8, at(r.lo), middle, at(r.hi), middle)
		}
		if r.drawn() {
			p.mark(r.shape, at(max(r.value, lo)), middle)
		}
	}
	p.line(color.Black, .5, p.left, p.y, p.right, p.y)
	for _, tick := range ticks {
		label := pan.scale.tick(tick)
		p.line(color.Black, .5, at(tick), p.y, at(tick), p.y-2)
		p.text(p.regular, at(tick)-p.regular.Width(label)/2, p.y-2-leading/2, label)
	}
	p.y -= 2 + leading + 4
}

func (p *pen) legend(all []series) {
	x := vg.Length(margin)
	for _, s := range all {
		p.mark(s.shape, x+radius+1, p.y-rowHeight/2)
		p.text(p.regular, x+4*radius, p.y-rowHeight/2, s.name)
		x += 4*radius + p.regular.Width(s.name) + 2*gutter
	}
	if len(all) > 0 {
		p.y -= rowHeight
	}
}

func (p *pen) paragraph(face font.Face, text string) {
	for _, line := range wrap(face, text, width-2*margin) {
		p.text(face, margin, p.y-leading/2, line)
		p.y -= leading
	}
}

// text writes a line whose middle is at the height y.
func (p *pen) text(face font.Face, x, y vg.Length, s string) {
	p.SetColor(color.Black)
	p.FillString(face, vg.Point{X: x, Y: y - .35*textSize}, s)
}

func (p *pen) line(shade color.Color, thickness, x0, y0, x1, y1 vg.Length) {
	var path vg.Path
	path.Move(vg.Point{X: x0, Y: y0})
	path.Line(vg.Point{X: x1, Y: y1})
	p.SetColor(shade)
	p.SetLineWidth(thickness)
	p.Stroke(path)
}

// mark draws a shape as a regular polygon. Only a disc is filled with black.
func (p *pen) mark(s shape, x, y vg.Length) {
	corners, turn, size := 32, 0.0, float64(radius)
	switch s {
	case box:
		corners, turn, size = 4, math.Pi/4, 1.3*radius
	case diamond:
		corners, size = 4, 1.3*radius
	}
	var path vg.Path
	for i := range corners {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(corners))
		corner := vg.Point{X: x + vg.Length(size*cos), Y: y + vg.Length(size*sin)}
		if i == 0 {
			path.Move(corner)
		} else {
			path.Line(corner)
		}
	}
	path.Close()
	p.SetColor(color.White)
	if s == disc {
		p.SetColor(color.Black)
	}
	p.Fill(path)
	p.SetColor(color.Black)
	p.SetLineWidth(.6)
	p.Stroke(path)
}

// wrap breaks text into lines no wider than limit, after a space or a separator where it can.
func wrap(face font.Face, text string, limit vg.Length) (lines []string) {
	rest := []rune(render.Clean(render.Unwrapped(text)))
	for len(rest) > 0 {
		end, lastBreak := 1, 0
		for ; end < len(rest) && face.Width(string(rest[:end+1])) <= limit; end++ {
			if rest[end] == ' ' || strings.ContainsRune(":/", rest[end-1]) {
				lastBreak = end
			}
		}
		if end < len(rest) && rest[end] != ' ' && lastBreak > 0 {
			end = lastBreak
		}
		lines = append(lines, string(rest[:end]))
		rest = []rune(strings.TrimLeft(string(rest[end:]), " "))
	}
	return lines
}
