// Package render writes one document as a terminal table, Markdown, CSV or LaTeX.
//
// A command builds a [Doc] out of headings, paragraphs, lists and tables of typed cells. It passes
// text as it stands in the logs, and each format escapes it. Counts in [Prose] and in cells carry
// their queries, which package html turns into links.
package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
)

// Format is a way of writing a result.
type Format string

// Write handles the first four formats. The rest are written from a command's typed result.
const (
	Terminal Format = "table"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	LaTeX    Format = "latex"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
	Ledger   Format = "ledger"
	HTML     Format = "html"
	SVG      Format = "svg"
	PDF      Format = "pdf"
	PNG      Format = "png"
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

	Blocks []Block
	// FiguresAt is the number of blocks that stand before a page's figures.
	FiguresAt int

	notes []string
}

// A Block is a Heading, a Para, a Verbatim, a List or a *Table. Its text is not yet escaped.
type Block interface{ isBlock() }

// A Heading starts a section, or with Sub a part of one.
type Heading struct {
	Text Prose
	Sub  bool
}

// A Para is a paragraph. Headline marks a main result, which a page also sets at its top.
type Para struct {
	Text     Prose
	Headline bool
}

// A Verbatim is text that keeps its lines.
type Verbatim []string

// A List is a bulleted list.
type List []Item

func (Heading) isBlock()  {}
func (Para) isBlock()     {}
func (Verbatim) isBlock() {}
func (List) isBlock()     {}
func (*Table) isBlock()   {}

// An Item is an entry of a list: a sentence, and lines such as a command and its place in a log.
type Item struct {
	Text  Prose
	Lines []Cell
	// Grade, if set, makes the item a card on a page, in the colour of that severity.
	Grade string
}

// Itemf returns an item with the text that Prosef gives.
func Itemf(format string, args ...any) Item { return Item{Text: Prosef(format, args...)} }

// With returns it with further lines, but for those that are empty.
func (it Item) With(lines ...Cell) Item {
	it.Lines = append(it.Lines, collect.Where(lines, func(c Cell) bool { return c.text != "" })...)
	return it
}

// Heading starts a section.
func (d *Doc) Heading(format string, args ...any) {
	d.Blocks = append(d.Blocks, Heading{Text: Prosef(format, args...)})
}

// Subheading starts a part of a section.
func (d *Doc) Subheading(format string, args ...any) {
	d.Blocks = append(d.Blocks, Heading{Text: Prosef(format, args...), Sub: true})
}

// Para adds a paragraph, unless it is empty. Here and in headings, the arguments are as for Prosef.
func (d *Doc) Para(format string, args ...any) {
	if text := Prosef(format, args...); len(text) > 0 {
		d.Blocks = append(d.Blocks, Para{Text: text})
	}
}

// Headline adds a paragraph that states a main result.
func (d *Doc) Headline(text Prose) { d.Blocks = append(d.Blocks, Para{Text: text, Headline: true}) }

// Verbatim adds text that keeps its lines, such as a script.
func (d *Doc) Verbatim(text string) {
	text = strings.TrimRight(strings.ReplaceAll(text, "\t", "    "), "\n")
	if text != "" {
		d.Blocks = append(d.Blocks, Verbatim(strings.Split(text, "\n")))
	}
}

// List adds a list, unless it is empty.
func (d *Doc) List(items ...Item) {
	if len(items) > 0 {
		d.Blocks = append(d.Blocks, List(items))
	}
}

// Table adds a table. One without rows shows only in CSV, as a header.
func (d *Doc) Table(t *Table) { d.Blocks = append(d.Blocks, t) }

// Figures makes this the place of a page's figures, which otherwise come before the first section.
func (d *Doc) Figures() { d.FiguresAt = len(d.Blocks) }

// Note adds a footnote, once, and returns the mark to give to Cell.Marked.
func (d *Doc) Note(text string) Mark {
	i := slices.Index(d.notes, text)
	if i < 0 {
		i, d.notes = len(d.notes), append(d.notes, text)
	}
	return mark(i)
}

// Notes yields the footnotes.
func (d *Doc) Notes(yield func(Mark, string) bool) {
	for i, note := range d.notes {
		if !yield(mark(i), note) {
			return
		}
	}
}

// Mark is the letter of a footnote.
type Mark string

func mark(i int) Mark {
	if i < 26 {
		return Mark(rune('a' + i))
	}
	return Mark(fmt.Sprint(i + 1))
}

// Height returns the number of lines that d takes in a terminal of that width.
func (d *Doc) Height(width int) int {
	var text strings.Builder
	_ = Write(&text, d, Terminal, width) // A Builder takes all that it is given.
	return strings.Count(text.String(), "\n")
}

// Write renders d. Only the Terminal format uses width.
func Write(w io.Writer, d *Doc, f Format, width int) error {
	out := bufio.NewWriter(w)
	if f == Terminal {
		return cmp.Or(writeTerminal(out, d, width), out.Flush())
	}
	write := map[Format]func(*bufio.Writer, *Doc) error{Markdown: writeMarkdown, CSV: writeCSV, LaTeX: writeLaTeX}[f]
	if write == nil {
		return fmt.Errorf("a document can't be written as %s", f)
	}
	return cmp.Or(write(out, d), out.Flush())
}
