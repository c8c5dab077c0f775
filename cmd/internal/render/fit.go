package render

import (
	"math"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
)

// Text is squeezed to roomyText before columns are dropped, and never below narrowText.
const (
	roomyText  = 26
	narrowText = 12
	narrowKey  = 18 // keys that are cut shorter no longer tell rows apart
)

// A column is a Col with its cells, laid out.
type column struct {
	Col
	cells   []Cell
	numeric bool
	stacked bool
	width   int
	gutter  int // the part of width that is kept for marks
}

func columns(cols []Col, rows [][]Cell) []column {
	out := make([]column, len(cols))
	for i, col := range cols {
		c := &out[i]
		c.Col = col
		for _, row := range rows {
			c.cells = append(c.cells, row[i])
			if row[i].numeric() {
				c.numeric, c.gutter = true, max(c.gutter, len(row[i].refs()))
			}
		}
		c.measure()
	}
	return out
}

// measure sets the width at which no cell is cut. Once the column is stacked, its title wraps.
func (c *column) measure() {
	c.width = widthOf(Clean(c.Title))
	if c.stacked {
		c.width = 1
		for word := range strings.FieldsSeq(Clean(c.Title)) {
			c.width = max(c.width, widthOf(word))
		}
	}
	c.width += c.gutter
	for _, cell := range c.cells {
		for _, line := range cell.lines(math.MaxInt32, c.stacked, c.gutter) {
			c.width = max(c.width, widthOf(line))
		}
	}
}

// fit lays a table out in width, giving up the least that it can: it stacks intervals under
// their values, squeezes text, drops optional columns, and last splits the table into parts.
func fit(cols []Col, rows [][]Cell, width int) [][]column {
	all := columns(cols, rows)
	if span(all, roomyText) > width {
		for i := range all {
			all[i].stacked = all[i].numeric
			all[i].measure()
		}
	}
	for i := len(all) - 1; i >= 0 && span(all, roomyText) > width; i-- {
		if all[i].Optional {
			all = slices.Delete(all, i, i+1)
		}
	}
	parts := split(all, width)
	for _, part := range parts {
		limit := width
		for limit > narrowText && span(part, limit) > width {
			limit--
		}
		for i := range part {
			part[i].width = part[i].within(limit)
		}
	}
	return parts
}

// split deals the columns into parts that fit, each with the key columns.
func split(all []column, width int) [][]column {
	keys := collect.Where(all, func(c column) bool { return c.Key })
	rest := collect.Where(all, func(c column) bool { return !c.Key })
	need := func(cols []column) int {
		return span(keys, narrowKey) + len(gap)*min(len(keys), 1) + span(cols, narrowText)
	}
	if len(rest) == 0 || need(rest) <= width {
		return [][]column{all}
	}
	var parts [][]column
	for len(rest) > 0 {
		n := 1
		for n < len(rest) && need(rest[:n+1]) <= width {
			n++
		}
		parts, rest = append(parts, slices.Concat(keys, rest[:n])), rest[n:]
	}
	return parts
}

func (c *column) within(limit int) int {
	if c.numeric {
		return c.width
	}
	return min(c.width, limit)
}

// span is the width of a table whose text columns are no wider than limit.
func span(cols []column, limit int) int {
	total := len(gap) * max(len(cols)-1, 0)
	for _, c := range cols {
		total += c.within(limit)
	}
	return total
}
