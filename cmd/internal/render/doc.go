// Package render writes one document as a terminal table, Markdown, CSV or LaTeX.
//
// Callers pass text as it stands in the logs: each format escapes it.
package render

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// Format is a way of writing a result.
type Format string

// The formats. Write handles the first four; the rest are written from a command's typed result.
const (
	Terminal Format = "table"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	LaTeX    Format = "latex"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
	Ledger   Format = "ledger"
	HTML     Format = "html"
)

// DefaultWidth is the width of the Terminal format where the output is no terminal.
const DefaultWidth = 100

// A Doc is a title and a series of blocks.
type Doc struct {
	Title string
	// Caveat must travel with the figures: it stands under the title, and in a column of the CSV.
	Caveat string
	// Pasteable keeps a terminal from wrapping verbatim text.
	Pasteable bool

	blocks []block
	notes  []string
	links  map[int][]Link // by block
}

// A block is one of heading, para, verbatim, list and *Table.
type block interface{ isBlock() }

type (
	heading struct {
		text string
		sub  bool
	}
	para     string
	verbatim []string
	list     []Item
)

func (heading) isBlock()  {}
func (para) isBlock()     {}
func (verbatim) isBlock() {}
func (list) isBlock()     {}
func (*Table) isBlock()   {}

// An Item is an entry of a list: a sentence, and lines such as a command and its place in a log.
type Item struct {
	Text  string
	Lines []Cell
	Links []Link
}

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

// all yields Rows and then More.
func (t *Table) all(yield func([]Cell) bool) {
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
	for row := range t.all {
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

// Heading starts a section.
func (d *Doc) Heading(format string, args ...any) {
	d.blocks = append(d.blocks, heading{text: fmt.Sprintf(format, args...)})
}

// Subheading starts a part of a section.
func (d *Doc) Subheading(format string, args ...any) {
	d.blocks = append(d.blocks, heading{text: fmt.Sprintf(format, args...), sub: true})
}

// Para adds a paragraph.
func (d *Doc) Para(format string, args ...any) {
	d.blocks = append(d.blocks, para(fmt.Sprintf(format, args...)))
}

// Verbatim adds text that keeps its lines, such as a script.
func (d *Doc) Verbatim(text string) {
	if text = strings.TrimRight(strings.ReplaceAll(text, "\t", "    "), "\n"); text != "" {
		d.blocks = append(d.blocks, verbatim(strings.Split(text, "\n")))
	}
}

// List adds a list, unless it is empty.
func (d *Doc) List(items ...Item) {
	if len(items) > 0 {
		d.blocks = append(d.blocks, list(items))
	}
}

// Table adds a table. One without rows shows only in CSV, as a header.
func (d *Doc) Table(t *Table) { d.blocks = append(d.blocks, t) }

// Note adds a footnote, once, and returns the mark to give to Cell.Marked.
func (d *Doc) Note(text string) Mark {
	i := slices.Index(d.notes, text)
	if i < 0 {
		i, d.notes = len(d.notes), append(d.notes, text)
	}
	return mark(i)
}

// Mark is the letter of a footnote.
type Mark string

func mark(i int) Mark {
	if i < 26 {
		return Mark(rune('a' + i))
	}
	return Mark(fmt.Sprint(i + 1))
}

// Write renders d. Only the Terminal format uses width.
func Write(w io.Writer, d *Doc, f Format, width int) error {
	out := bufio.NewWriter(w)
	var err error
	switch f {
	case Terminal:
		err = writeTerminal(out, d, width)
	case Markdown:
		err = writeMarkdown(out, d)
	case CSV:
		err = writeCSV(out, d)
	case LaTeX:
		err = writeLaTeX(out, d)
	default:
		err = fmt.Errorf("a document can't be written as %s", f)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
