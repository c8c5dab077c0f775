package figure

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg/recorder"

	"ampstat/cmd/internal/render"
	"ampstat/stats"
)

func awkward() *Figure {
	f := &Figure{Caveat: "SCRIPTED DATA", legend: []series{{disc, "one"}, {diamond, "other"}}}
	rate := stats.Estimate{Value: 1, Lo: .93, Hi: 1, N: 5}
	f.add("Rates <&>", percentage,
		row{name: "a heading", heading: true},
		newRow(strings.Repeat("long", 500), disc, rate), newRow("модель\x1b[0m\n日本", box, rate),
		newRow("undefined", ring, stats.Estimate{}), row{name: "bare", value: .5, lo: math.NaN(), hi: math.NaN()},
	)
	f.add("Differences", points, newRow("d", ring, stats.Estimate{Value: -.5, Lo: -1, Hi: .01, N: 5}))
	f.note(strings.Repeat("A note. ", 40))
	return f
}

func TestFormats(t *testing.T) {
	written := map[render.Format][]byte{}
	for _, format := range []render.Format{render.SVG, render.PDF, render.PNG} {
		var first, second bytes.Buffer
		for _, out := range []*bytes.Buffer{&first, &second} {
			if err := awkward().Write(out, format); err != nil {
				t.Fatal(err)
			}
		}
		if written[format] = first.Bytes(); !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Errorf("%s: one figure gave two files", format)
		}
	}
	var svg struct {
		Text []string `xml:"g>text"`
	}
	err := xml.Unmarshal(written[render.SVG], &svg)
	if err != nil || svg.Text[0] != "SCRIPTED DATA" || bytes.Contains(written[render.SVG], []byte("NaN")) {
		t.Errorf("%v, %q", err, svg.Text)
	}
	if !bytes.Contains(written[render.PDF], []byte("/CreationDate (D:1970")) {
		t.Error("the PDF bears the time at which it was made")
	}
	picture, err := png.Decode(bytes.NewReader(written[render.PNG]))
	if _, grey := picture.(*image.Gray); err != nil || !grey || picture.Bounds().Dx() != 1980 {
		t.Errorf("%v, %T", err, picture)
	}
}

func TestTextStaysOnThePage(t *testing.T) {
	faces, err := loadFaces()
	if err != nil {
		t.Fatal(err)
	}
	var c recorder.Canvas
	height := awkward().draw(&c, faces, 0)
	for _, action := range c.Actions {
		s, ok := action.(*recorder.FillString)
		if ok && (s.Point.X < 0 || s.Point.X+faces.regular.Width(s.String) > width || s.Point.Y < -height) {
			t.Errorf("%q is at %v", s.String, s.Point)
		}
	}
}

func TestNothingToDraw(t *testing.T) {
	f := &Figure{whenEmpty: "give --oracle"}
	f.add("Rates", percentage, newRow("undefined", disc, stats.Estimate{}))
	if err := f.Check(); err == nil || !strings.HasSuffix(err.Error(), "give --oracle") {
		t.Error(err)
	}
}
