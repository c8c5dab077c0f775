package figure

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"ampstat/cmd/internal/render"
)

// dpi is the resolution of a PNG, which is what journals ask of line art.
const dpi = 600

type faces struct{ regular, bold font.Face }

func loadFaces() (faces, error) {
	regular, err1 := opentype.Parse(liberationsansregular.TTF)
	bold, err2 := opentype.Parse(liberationsansbold.TTF)
	plain := font.Font{Typeface: "Liberation", Variant: "Sans", Size: textSize}
	heavy := plain
	heavy.Weight = xfont.WeightBold
	return faces{font.Face{Font: plain, Face: regular}, font.Face{Font: heavy, Face: bold}},
		errors.Join(err1, err2)
}

// Write writes f as SVG, PDF or PNG. The same figure always gives the same bytes.
func (f *Figure) Write(w io.Writer, format render.Format) error {
	faces, err := loadFaces()
	if err != nil {
		return err
	}
	if format == render.PDF {
		// vgpdf embeds the first font's glyphs for every font, so titles are larger instead of bold.
		faces.bold = faces.regular
		faces.bold.Font.Size++
	}
	height := f.draw(&recorder.Canvas{}, faces, 0)
	switch format {
	case render.SVG:
		return f.writeSVG(w, faces, height)
	case render.PDF:
		return f.writePDF(w, faces, height)
	case render.PNG:
		c := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dpi))
		f.draw(c, faces, height)
		grey := image.NewGray(c.Image().Bounds())
		draw.Draw(grey, grey.Rect, c.Image(), image.Point{}, draw.Src)
		return png.Encode(w, grey)
	}
	return fmt.Errorf("a figure can't be written as %s", format)
}

func (f *Figure) writeSVG(w io.Writer, faces faces, height vg.Length) error {
	c := vgsvg.New(width, height)
	c.SetColor(image.White.C) // A viewer's own background may be dark.
	c.Fill(vg.Rectangle{Max: vg.Point{X: width, Y: height}}.Path())
	f.draw(c, faces, height)
	var svg bytes.Buffer
	if _, err := c.WriteTo(&svg); err != nil {
		return err
	}
	// Arial and Helvetica have the same widths, for a reader who lacks the font.
	const family = "font-family:Liberation Sans"
	text := strings.ReplaceAll(svg.String(), family, family+",Arial,Helvetica,sans-serif")
	_, err := io.WriteString(w, text)
	return err
}

func (f *Figure) writePDF(w io.Writer, faces faces, height vg.Length) (err error) {
	// vgpdf prepares its fonts in a temporary folder, and panics if it can't.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the PDF could not be made: %v", cause)
		}
	}()
	epoch := time.Unix(0, 0).UTC()
	fpdf.SetDefaultCreationDate(epoch)
	fpdf.SetDefaultModificationDate(epoch)
	fpdf.SetDefaultCatalogSort(true)
	c := pdfCanvas{vgpdf.New(width, height)}
	f.draw(c, faces, height)
	_, err = c.WriteTo(w)
	return err
}

// A pdfCanvas takes text in UTF-8, where vgpdf takes only Windows-1252.
type pdfCanvas struct{ *vgpdf.Canvas }

// FillString draws the outlines of text that Windows-1252 can't spell.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if encoded, err := charmap.Windows1252.NewEncoder().String(text); err == nil {
		c.Canvas.FillString(face, at, encoded)
		return
	}
	for _, r := range text {
		c.Fill(outline(face, at, r))
		at.X += face.Width(string(r))
	}
}

// outline returns the shape of a character. One that the font lacks is a box.
func outline(face font.Face, at vg.Point, r rune) (path vg.Path) {
	const em = 1000
	glyph, _ := face.Face.GlyphIndex(nil, r) // The built-in fonts are sound.
	segments, _ := face.Face.LoadGlyph(nil, glyph, em, nil)
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / em))
	}
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(point(s.Args[0]))
		case sfnt.SegmentOpLineTo:
			path.Line(point(s.Args[0]))
		default: // TrueType has no other curves than quadratic ones.
			path.QuadTo(point(s.Args[0]), point(s.Args[1]))
		}
	}
	return path
}
