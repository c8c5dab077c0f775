package html

import (
	"fmt"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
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

	List  *list
	Table *table
}

type list struct {
	First, Folded []item
	Cut           string // how many entries are left to the table of calls
}

type item struct {
	Text  text
	Show  []span // links that follow the text
	Lines []cell
	Grade string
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
	Label               string
	Text                text
	Span                string // an interval
	Marks               []render.Mark
	Numeric, Code, Head bool
	// Faint is for zeros, and for a key that repeats the one above.
	Faint bool
}

// Short reports whether c would read worse on two lines, as a date, an id or a name does.
func (c cell) Short() bool { return len(c.Text) == 1 && len(c.Text[0].Text) <= 22 }

// layOut sorts the document's blocks into the page's sections.
// A list holds at most longest entries, or with 0 all.
func (p *Page) layOut(longest int) {
	for i, b := range p.doc.Blocks {
		if i == p.doc.FiguresAt {
			p.figuresAt = len(p.Sections)
		}
		switch b := b.(type) {
		case render.Heading:
			p.addHeading(b)
		case render.Para:
			p.addPara(b)

		case render.List:
			p.addList(b, longest)
		case *render.Table:
			p.addTable(b)
		}
	}
}

func (p *Page) add(b block) {
	if len(p.Sections) == 0 {
		p.addHeading(render.Heading{Text: render.Plain("Tables")})
	}
	s := &p.Sections[len(p.Sections)-1]
	s.Blocks = append(s.Blocks, b)
}

func (p *Page) addHeading(h render.Heading) {
	t, show := p.prose(h.Text)
	if len(show) > 0 {
		t = slices.Concat(t, plain(": "), show)
	}
	if h.Sub {
		p.add(block{Subheading: t})
		return
	}
	id := fmt.Sprint("section-", len(p.Sections)+1)
	name, _, _ := strings.Cut(h.Text.String(), ": ")
	p.Sections = append(p.Sections, section{ID: id, Name: name, Title: t})
}

// addPara sets the paragraphs that open the document above the figures,
// but for a headline if the page already has its lead.
func (p *Page) addPara(para render.Para) {
	t, _ := p.prose(para.Text)
	switch {
	case len(t) == 0: // It was only a hint.
	case len(p.Sections) > 0:
		p.add(block{Para: t})
	case !para.Headline || len(p.Lead) == 0:
		p.Intro = append(p.Intro, t)
	}
}

func (p *Page) addList(items render.List, longest int) {
	out := &list{}
	if longest > 0 && len(items) > longest {
		items, out.Cut = items[:longest], render.Count(len(items)-longest)
	}
	var all []item
	for _, it := range items {
		t, show := p.prose(it.Text)
		all = append(all, item{t, append(show, timelineLink(slices.Concat(show, t))...), p.cells(it.Lines...), it.Grade})
	}
	out.First, out.Folded = all[:min(unfolded, len(all))], all[min(unfolded, len(all)):]
	p.add(block{List: out})
}

// timelineLink returns a link to the timeline at the first call that the spans lead to, if any.
func timelineLink(spans []span) []span {
	i := slices.IndexFunc(spans, func(s span) bool { return s.Calls > 0 })
	if i < 0 {
		return nil
	}
	words := "timeline" + render.If(spans[i].Calls > 1, " of the first")
	return []span{{Text: words, First: spans[i].First, Opens: true}}
}

func (p *Page) addTable(t *render.Table) {
	rows := slices.Collect(t.All)
	if len(rows) == 0 {

		return
	}
	out := &table{Cols: collect.Map(t.Cols, func(c render.Col) col { return col{Title: c.Title} })}
	for i, row := range rows {
		cells := p.cells(row...)
		for j, c := range t.Cols {
			repeats := c.Sparse && i > 0 && rows[i-1][j].String() == row[j].String()
			cells[j].Head, cells[j].Faint = c.Key, cells[j].Faint || repeats
			out.Cols[j].Numeric = out.Cols[j].Numeric || cells[j].Numeric
		}
		out.Rows = append(out.Rows, cells)
	}
	p.add(block{Table: out})
}

func (p *Page) cells(cells ...render.Cell) []cell {
	return collect.Map(cells, p.cell)
}

func (p *Page) cell(c render.Cell) cell {
	parts := c.Parts()
	t, _ := p.prose(parts.Text)
	t[0].Text = render.Clean(t[0].Text)
	t[0].Opens = !parts.Numeric && t[0].Calls == 1 // It names a call, and is no count.
	return cell{
		Label: parts.Label, Text: t, Span: parts.Interval, Marks: parts.Marks,
		Numeric: parts.Numeric, Code: parts.Code, Faint: parts.Nothing,
	}
}

// countCell is the cell of a table that holds a count.
func countCell(s span) cell { return cell{Text: text{s}, Numeric: true, Faint: s.Calls == 0} }

func head(s string) cell { return cell{Text: plain(s), Head: true} }

// prose turns the counts of a line into links. It words, and returns apart, those with no words.
func (p *Page) prose(line render.Prose) (t text, show []span) {
	for _, s := range line {
		switch {
		case s.Hint:
		case s.Count == nil:
			t = append(t, span{Text: s.Text})
		case s.Text != "":
			t = append(t, p.index.link(s.Text, *s.Count))
		default:
			if link := p.index.link(showWords(*s.Count), *s.Count); link.Calls > 0 {
				show = append(show, link)
			}
		}
	}
	return t, show
}

func showWords(c query.Count) string {
	switch {
	case c.Unit != query.OfCalls:
		return "show its calls"
	case c.N > 1:
		return "show all " + render.Count(c.N)
	}
	return "show the call"
}
