package html

import (
	"slices"
	"strings"

	"ampstat/cmd/internal/render"
)

// A line of an explanation is its text's number times lineKinds, plus its kind.
const (
	factLine = iota
	headingLine
	verbatimLine
	detailLine
	lineKinds
)

// explanation returns the lines of a document of the explain command.
func (d *data) explanation(doc *render.Doc) (lines []int32) {
	add := func(kind int32, s string) {
		if s != "" {
			lines = append(lines, d.intern(s, render.Clean)*lineKinds+kind)
		}
	}
	addFact := func(s string, details []render.Cell) {
		add(factLine, s)
		for _, c := range details {
			add(detailLine, c.String())
		}
	}
	for _, b := range doc.Blocks {
		switch b := b.(type) {
		case render.Heading:
			add(headingLine, withoutHints(b.Text))
		case render.Para:
			add(factLine, withoutHints(b.Text))
		case render.Verbatim:
			lines = append(lines, d.intern(strings.Join(b, "\n"), cleanLines)*lineKinds+verbatimLine)
		case render.List:
			for _, it := range b {
				addFact(withoutHints(it.Text), it.Lines)
			}
		case *render.Table:
			for row := range b.All {
				addFact(row[0].String(), row[1:])
			}
		}
	}
	return lines
}

func withoutHints(p render.Prose) string {
	return slices.DeleteFunc(slices.Clone(p), func(s render.Span) bool { return s.Hint }).String()
}
