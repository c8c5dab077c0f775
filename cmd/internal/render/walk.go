package render

import (
	"iter"
	"slices"
)

// A Visitor is told of a document's blocks, with their text not yet escaped.
type Visitor interface {
	Heading(text string, sub bool, links []Link)
	Para(text string, links []Link)
	Verbatim(lines []string)
	List(items []Item)
	Table(t *Table, rows [][]Cell)
}

// Walk serves a format that is written outside this package.
func (d *Doc) Walk(v Visitor) {
	for i, b := range d.blocks {
		switch b := b.(type) {
		case heading:
			v.Heading(b.text, b.sub, d.links[i])
		case para:
			v.Para(string(b), d.links[i])
		case verbatim:
			v.Verbatim(b)
		case list:
			v.List(b)
		case *Table:
			v.Table(b, slices.Collect(b.all))
		}
	}
}

// Notes yields the footnotes.
func (d *Doc) Notes() iter.Seq2[Mark, string] {
	return func(yield func(Mark, string) bool) {
		for i, note := range d.notes {
			if !yield(mark(i), note) {
				return
			}
		}
	}
}

// Parts are what a Visitor needs of a cell.
type Parts struct {
	Text, Span    string // the value and its interval
	Numeric, Code bool
	Marks         []Mark
	Link          *Link
}

// Parts takes c apart.
func (c Cell) Parts() Parts {
	return Parts{c.text, c.span, c.numeric(), c.kind == code || c.kind == path, c.marks, c.link}
}
