package render

import (
	"ampstat/cmd/internal/query"
)

// A Link leads from a count to the calls behind it. Only HTML shows links.
type Link struct {
	// Phrase is the words that spell the count, in a paragraph, a heading or an item. With none, the link follows the text.
	Phrase string
	N      int
	Calls  query.Set
	// Runs is set where N counts runs, and Calls are those that the runs made.
	Runs bool
}

// Of returns the count c with the calls that it counts.
func (c Cell) Of(calls query.Set) Cell {
	c.link = &Link{N: int(c.value), Calls: calls}
	return c
}

// OfRuns returns the count of runs c with the calls that those runs made.
func (c Cell) OfRuns(calls query.Set) Cell {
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
