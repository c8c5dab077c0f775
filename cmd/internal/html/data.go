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
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

const (
	// packedAbove is the size from which the calls are compressed.
	// Below it, grep can show what a page gives away.
	packedAbove = 4 << 20
	// A call's row shows at most longestSummary bytes of it, and its explanation longestText.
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

	number  map[string]int32
	rewrite func(string) string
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

// writeData comes last, when all the terms that the page uses are known.
func (p *Page) writeData(out *bytes.Buffer) error {
	d := &data{Calls: [][]int32{}, Strings: []string{}, number: map[string]int32{}, rewrite: p.opts.Rewrite}
	d.Start = p.index.number[query.Action]
	columns := p.allColumns()
	for _, c := range columns {
		d.Columns = append(d.Columns, render.Clean(d.rewrite(c.title)))
	}
	for _, c := range p.index.calls {
		var lines []int32
		for _, col := range columns {
			lines = append(lines, d.intern(col.text(c), render.Clean))
		}
		doc := actions.Explain(slices.Values([]*corpus.Row{c.Row}))
		if p.explainMore != nil {
			p.explainMore(doc, c)
		}
		d.Calls = append(d.Calls, d.appendExplanation(lines, doc))
	}
	for _, t := range p.index.terms {
		steps, last := []int32{}, int32(0)
		for _, i := range p.index.having(t) {
			steps, last = append(steps, i-last), i
		}
		d.Terms = append(d.Terms, term{render.Clean(render.Cut(d.rewrite(t.String()), longestSummary)), steps})
	}

	text, err := json.Marshal(d) // It escapes <, so no text can end the element.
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

// intern returns the place in Strings of s, cut and cleaned.
func (d *data) intern(s string, clean func(string) string) int32 {
	s = clean(render.Cut(d.rewrite(s), longestText))
	n, ok := d.number[s]
	if !ok {
		n, d.number[s] = int32(len(d.Strings)), int32(len(d.Strings))
		d.Strings = append(d.Strings, s)
	}
	return n
}

// appendExplanation appends the lines of a document of the explain command.
func (d *data) appendExplanation(lines []int32, doc *render.Doc) []int32 {
	add := func(kind int32, s string) { lines = append(lines, d.intern(s, render.Clean)*lineKinds+kind) }
	addFact := func(s string, details []render.Cell) {
		add(factLine, s)
		for _, c := range details {
			add(detailLine, c.String())
		}
	}
	for _, b := range doc.Blocks {
		switch b := b.(type) {
		case render.Heading:
			add(headingLine, b.Text.String())
		case render.Para:
			add(factLine, b.Text.String())
		case render.Verbatim:
			lines = append(lines, d.intern(strings.Join(b, "\n"), cleanLines)*lineKinds+verbatimLine)
		case render.List:
			for _, it := range b {
				addFact(it.Text.String(), it.Lines)
			}
		case *render.Table:
			for row := range b.All {
				addFact(row[0].String(), row[1:])
			}
		}
	}
	return lines
}

// cleanLines is render.Clean for text that keeps its line ends.
func cleanLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = render.Clean(line)
	}
	return strings.Join(lines, "\n")
}
