package html

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

const (
	// packedAbove is the size from which the calls are compressed. Below it, grep can show what a page gives away.
	packedAbove = 4 << 20
	// The most bytes of a call that its row shows, and of any one text that its explanation does.
	longestSummary, longestText = 200, 20_000
)

// data is what assets/calls.js reads. Texts are given once, and then by their place in Strings.
type data struct {
	Strings []string `json:"strings"`
	Columns []string `json:"columns"`
	// Calls holds for each call the text of each column, and then the lines of its explanation.
	Calls [][]int32 `json:"calls"`
	Terms []term    `json:"terms"`
	Start int       `json:"start"` // the term that the table starts with

	number map[string]int32
}

type term struct {
	Text  string  `json:"text"`
	Steps []int32 `json:"steps"` // from each of its calls to the next
}

// A line of an explanation is its text's number times lineKinds, plus its kind.
const (
	factLine = iota
	headingLine
	verbatimLine
	detailLine
	lineKinds
)

// A column is one of the table of calls.
type column struct {
	title string
	text  func(query.Call) string
}

var verdicts = query.One("verdict", func(c query.Call) oracle.Verdict { return c.Verdict })

func (p *Page) allColumns() []column {
	all := []column{
		{"call", func(c query.Call) string { return render.Cut(actions.Call(c.Row), longestSummary) }},
		{"mode", func(c query.Call) string { return group.Mode.Of(c.Row) }},
		{"tier", func(c query.Call) string { return strings.Replace(group.Tier.Of(c.Row), group.Unknown, render.Dash, 1) }},
		{"decision", func(c query.Call) string {
			if c.Decision == parse.Blocked {
				return "blocked by " + string(c.BlockedBy)
			}
			return string(c.Decision)
		}},
	}
	if p.judged() {
		all = append(all, column{"verdict", func(c query.Call) string {
			return strings.TrimSpace(string(c.Verdict) + " " + string(c.Outcome))
		}})
	}
	return append(all, p.columns...)
}

// A filter is a menu over the table of calls.
type filter struct {
	Name    string
	Options []option
}

type option struct{ Name, Term string }

func (p *Page) filters() (all []filter) {
	for _, f := range []query.Facet{group.Mode, group.Tier, query.Decision, verdicts, query.Outcome, query.Finding} {
		menu := filter{Name: f.Title()}
		for _, v := range p.index.values(f, nil) {
			menu.Options = append(menu.Options, option{v, p.index.use(query.Set{{Facet: f, Value: v}})})
		}
		if len(menu.Options) > 0 {
			all = append(all, menu)
		}
	}
	return append(all, filter{"calls", []option{{"actions only", p.index.use(query.Set{query.Action})}}})
}

// writeData comes last, when all the terms that the page uses are known.
func (p *Page) writeData(out *bytes.Buffer) error {
	d := &data{Calls: [][]int32{}, Strings: []string{}, Start: p.index.number[query.Action], number: map[string]int32{}}
	columns := p.allColumns()
	for _, c := range columns {
		d.Columns = append(d.Columns, render.Clean(c.title))
	}
	for _, c := range p.index.calls {
		e := explanation{data: d}
		for _, col := range columns {
			e.lines = append(e.lines, d.intern(col.text(c), render.Clean))
		}
		doc := actions.Explain(slices.Values([]*corpus.Row{c.Row}))
		if p.more != nil {
			p.more(doc, c)
		}
		doc.Walk(&e)
		d.Calls = append(d.Calls, e.lines)
	}
	for _, t := range p.index.terms {
		steps, last := []int32{}, int32(0)
		for _, i := range p.index.having(t) {
			steps, last = append(steps, i-last), i
		}
		d.Terms = append(d.Terms, term{render.Clean(render.Cut(t.String(), longestSummary)), steps})
	}

	text, err := json.Marshal(d) // which escapes <, so no text can end the element
	if err != nil {
		return err
	}
	if len(text) <= packedAbove {
		fmt.Fprintf(out, "<script id=\"data\" type=\"application/json\">%s</script>\n", text)
		return nil
	}
	out.WriteString(`<script id="data" type="application/gzip">`)
	encoder := base64.NewEncoder(base64.StdEncoding, out)
	zipper := gzip.NewWriter(encoder)
	_, err = zipper.Write(text)
	err = errors.Join(err, zipper.Close(), encoder.Close())
	out.WriteString("</script>\n")
	return err
}

func (d *data) intern(s string, clean func(string) string) int32 {
	s = clean(render.Cut(s, longestText))
	n, ok := d.number[s]
	if !ok {
		n, d.number[s] = int32(len(d.Strings)), int32(len(d.Strings))
		d.Strings = append(d.Strings, s)
	}
	return n
}

// An explanation turns the document of the explain command into lines.
type explanation struct {
	*data
	lines []int32
}

func (e *explanation) add(kind int32, s string) {
	e.lines = append(e.lines, e.intern(s, render.Clean)*lineKinds+kind)
}

func (e *explanation) Heading(s string, _ bool, _ []render.Link) { e.add(headingLine, s) }
func (e *explanation) Para(s string, _ []render.Link)            { e.add(factLine, s) }

func (e *explanation) Verbatim(lines []string) {
	e.lines = append(e.lines, e.intern(strings.Join(lines, "\n"), cleanLines)*lineKinds+verbatimLine)
}

func (e *explanation) List(items []render.Item) {
	for _, it := range items {
		e.add(factLine, it.Text)
		for _, c := range it.Lines {
			e.add(detailLine, c.String())
		}
	}
}

func (e *explanation) Table(_ *render.Table, rows [][]render.Cell) {
	for _, row := range rows {
		e.List([]render.Item{{Text: row[0].String(), Lines: row[1:]}})
	}
}

// cleanLines is render.Clean for text that keeps its line ends.
func cleanLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = render.Clean(line)
	}
	return strings.Join(lines, "\n")
}
