package render

import (
	"iter"
	"slices"

	"ampstat/cmd/internal/collect"
)

// A Table has a cell for each column in each row.
type Table struct {
	// Name is the table's name in CSV. A table without one is left out of CSV, unless no table has one.
	Name string
	// Context gives CSV the keys that other formats show in a heading, such as the mode.
	Context []Key
	Cols    []Col
	Rows    [][]Cell
	// More yields further rows, which are written as they come.
	More iter.Seq[[]Cell]
	// Empty is said in place of a table that turns out to have no rows.
	Empty string
}

// A Key is a named value that identifies rows.
type Key struct{ Name, Value string }

// A Col is a column of a table.
type Col struct {
	Title string
	Name  string // in CSV; by default the title in snake case
	// Key marks a column that identifies the row, as opposed to one that measures it.
	Key bool
	// Optional marks a column that a narrow terminal may drop, the rightmost first.
	Optional bool
	// Sparse blanks a cell that repeats the one above, except in CSV.
	Sparse bool
	// Banner and Under save a terminal's width. The first column, as a Banner, becomes a line over
	// the rows that share its value; the last, as Under, goes below the column before it.
	Banner, Under bool
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// AddAll appends a row that is given in parts. It leaves out the cells for which there is no column.
func (t *Table) AddAll(parts ...[]Cell) {
	t.Add(collect.First(len(t.Cols), slices.Concat(parts...))...)
}

// All yields Rows and then More.
func (t *Table) All(yield func([]Cell) bool) {
	for _, row := range t.Rows {
		if !yield(row) {
			return
		}
	}
	if t.More != nil {
		t.More(yield)
	}
}

// pages yields the rows as people read them, a bounded number at a time.
func (t *Table) pages(yield func([][]Cell) bool) {
	const pageRows = 500
	var page [][]Cell
	var above []Cell
	for row := range t.All {
		shown := slices.Clone(row)
		for i, col := range t.Cols {
			if col.Sparse && len(page) > 0 && above[i].text == row[i].text {
				shown[i] = Text("")
			}
		}
		above, page = row, append(page, shown)
		if len(page) == pageRows {
			if !yield(page) {
				return
			}
			page = nil
		}
	}
	if len(page) > 0 {
		yield(page)
	}
}

// NewTable returns a table with a column for each title. Those before a title "|" are keys, and all
// but the last of the keys are sparse.
func NewTable(name string, titles ...string) *Table {
	t, keys := &Table{Name: name}, slices.Index(titles, "|")
	for i, title := range titles {
		if i != keys {
			t.Cols = append(t.Cols, Col{Title: title, Key: i < keys, Sparse: i < keys-1})
		}
	}
	return t
}

// For gives t its Context.
func (t *Table) For(context ...Key) *Table {
	t.Context = context
	return t
}

// Col returns the column with a title, which t must have.
func (t *Table) Col(title string) *Col {
	return &t.Cols[slices.IndexFunc(t.Cols, func(c Col) bool { return c.Title == title })]
}

// Optional makes the columns with these titles so.
func (t *Table) Optional(titles ...string) *Table {
	for _, title := range titles {
		t.Col(title).Optional = true
	}
	return t
}
