package html

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ampstat/cmd/internal/render"
)

// unfolded is the number of a list's entries that show before a click.
const unfolded = 5

// A section is a heading of the document with what follows it.
type section struct {
	ID, Name string
	Title    text
	Blocks   []block
}

// A block has one of its fields set.
type block struct {
	Subheading, Para text
	Verbatim         string
	List             *list
	Table            *table
}

type list struct {
	First, Folded []item
	Cut           string // how many entries are left to the table of calls
}

type item struct {
	Text  text
	Show  []span
	Lines []cell
}

type table struct {
	Caption string
	Cols    []col
	Rows    [][]cell
}

type col struct {
	Title   string
	Numeric bool
}

type cell struct {
	Text                text
	Span                string // an interval
	Marks               []render.Mark
	Numeric, Code, Head bool
	// Faint is for zeros, and for a key that repeats the one above.
	Faint bool
}

// A layout sorts a document's blocks into the page.
type layout struct {
	*Page
	longest int // entries of a list, or 0 for all
}

func (l layout) add(b block) {
	if len(l.Sections) == 0 {
		l.Heading("Tables", false, nil)
	}
	s := &l.Sections[len(l.Sections)-1]
	s.Blocks = append(s.Blocks, b)
}

func (l layout) Heading(s string, sub bool, links []render.Link) {
	t, rest := l.linked(s, links)
	if len(rest) > 0 {
		t = slices.Concat(t, plain(": "), rest)
	}
	if sub {
		l.add(block{Subheading: t})
		return
	}
	l.Sections = append(l.Sections, section{ID: fmt.Sprint("section-", len(l.Sections)+1), Name: s, Title: t})
}

// Para sets the paragraphs that open the document above the figures, but for any that the lead has said.
func (l layout) Para(s string, links []render.Link) {
	t, _ := l.linked(s, links)
	switch {
	case len(l.Sections) > 0:
		l.add(block{Para: t})
	case !slices.ContainsFunc(l.Lead, func(lead text) bool { return strings.HasSuffix(lead.String(), s) }):
		l.Intro = append(l.Intro, t)
	}
}

func (l layout) Verbatim(lines []string) { l.add(block{Verbatim: strings.Join(lines, "\n")}) }

func (l layout) List(items []render.Item) {
	out := &list{}
	if l.longest > 0 && len(items) > l.longest {
		items, out.Cut = items[:l.longest], render.Count(len(items)-l.longest)
	}
	var all []item
	for _, it := range items {
		t, show := l.linked(it.Text, it.Links)
		all = append(all, item{t, show, l.cells(it.Lines...)})
	}
	out.First, out.Folded = all[:min(unfolded, len(all))], all[min(unfolded, len(all)):]
	l.add(block{List: out})
}

func (l layout) Table(t *render.Table, rows [][]render.Cell) {
	if len(rows) == 0 {
		if t.Empty != "" {
			l.Para(t.Empty, nil)
		}
		return
	}
	out := &table{}
	for _, c := range t.Cols {
		out.Cols = append(out.Cols, col{Title: c.Title})
	}
	for i, row := range rows {
		cells := l.cells(row...)
		for j, c := range t.Cols {
			cells[j].Head = c.Key
			cells[j].Faint = cells[j].Faint || c.Sparse && i > 0 && rows[i-1][j].String() == row[j].String()
			out.Cols[j].Numeric = out.Cols[j].Numeric || cells[j].Numeric
		}
		out.Rows = append(out.Rows, cells)
	}
	l.add(block{Table: out})
}

func (p *Page) cells(cells ...render.Cell) []cell {
	var out []cell
	for _, c := range cells {
		out = append(out, p.cell(c))
	}
	return out
}

func (p *Page) cell(c render.Cell) cell {
	parts := c.Parts()
	out := cell{
		Text: plain(render.Clean(parts.Text)), Span: parts.Span, Marks: parts.Marks, Numeric: parts.Numeric, Code: parts.Code,
		Faint: parts.Numeric && (parts.Text == "0" || parts.Text == render.Dash),
	}
	if parts.Link != nil {
		out.Text = text{p.index.link(parts.Text, *parts.Link)}
	}
	return out
}

// countCell is the cell of a table that holds a count.
func countCell(s span) cell { return cell{Text: text{s}, Numeric: true, Faint: s.Calls == 0} }

func head(s string) cell { return cell{Text: plain(s), Head: true} }

// linked cuts s into spans at the phrases of links, and returns apart the links that have no phrase.
func (p *Page) linked(s string, links []render.Link) (t text, rest []span) {
	for _, l := range links {
		if l.Phrase == "" {
			words := "show the call"
			if l.Runs {
				words = "show its calls"
			} else if l.N > 1 {
				words = "show all " + render.Count(l.N)
			}
			if show := p.index.link(words, l); show.Calls > 0 {
				rest = append(rest, show)
			}
		} else if i := findPhrase(s, l.Phrase); i >= 0 && l.N > 0 {
			t, s = append(t, span{Text: s[:i]}, p.index.link(l.Phrase, l)), s[i+len(l.Phrase):]
		}
	}
	return append(t, span{Text: s}), rest
}

// findPhrase returns where phrase stands in s other than inside a word or a number, or -1.
func findPhrase(s, phrase string) int {
	wordy := func(i int) bool {
		return i >= 0 && i < len(s) && (unicode.IsLetter(rune(s[i])) || unicode.IsDigit(rune(s[i])) || s[i] == '%')
	}
	// joins reports whether the byte at i continues a word or a number in the direction of step.
	joins := func(i, step int) bool {
		return wordy(i) || wordy(i+step) && (s[i] == ',' || s[i] == '.')
	}
	for from := 0; ; from++ {
		i := strings.Index(s[from:], phrase)
		if i < 0 {
			return -1
		}
		if from += i; !joins(from-1, -1) && !joins(from+len(phrase), 1) {
			return from
		}
	}
}

func (t text) String() string {
	var b strings.Builder
	for _, s := range t {
		b.WriteString(s.Text)
	}
	return b.String()
}
