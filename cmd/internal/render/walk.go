package render

import (
	"iter"
	"slices"

	"ampstat/cmd/internal/pick"
)

// A Link leads from a count to the calls behind it. Only HTML shows links.
type Link struct {
	// Phrase is the words that spell the count, in a paragraph, a heading or an item. With none, the link follows the text.
	Phrase string
	N      int
	Calls  pick.Set
	// Runs is set where N counts runs, and Calls are those that the runs made.
	Runs bool
}

// Of returns the count c with the calls that it counts.
func (c Cell) Of(calls pick.Set) Cell {
	c.link = &Link{N: int(c.value), Calls: calls}
	return c
}

// OfRuns returns the count of runs c with the calls that those runs made.
func (c Cell) OfRuns(calls pick.Set) Cell {
	c.link = &Link{N: int(c.value), Calls: calls, Runs: true}
	return c
}

// Link adds links to the last paragraph or heading, in the order of their phrases.
func (d *Doc) Link(links ...Link) {
	if d.links == nil {
		d.links = map[int][]Link{}
	}
	last := len(d.blocks) - 1
	d.links[last] = append(d.links[last], links...)
}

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
