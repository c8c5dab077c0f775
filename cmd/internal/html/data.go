package html

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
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
	Strings  []string      `json:"strings"`
	Columns  []columnData  `json:"columns"`
	Calls    []callData    `json:"calls"`
	Sessions []sessionData `json:"sessions"`
	Terms    []term        `json:"terms"`
	Start    int           `json:"start"` // the term that the table starts with

	number  map[string]int32
	rewrite func(string) string
}

type columnData struct {
	Title string `json:"title"`
	// Order lists the column's texts from the lowest, if it can be sorted by. It leaves out "".
	Order      []int32 `json:"order,omitempty"`
	Descending bool    `json:"descending,omitempty"`
}

type callData struct {
	Key   int32   `json:"key"`   // its name in the page's address
	Cells []int32 `json:"cells"` // one for each column
	Lines []int32 `json:"lines"` // of its explanation
}

// A term's Text is also its name in the page's address.
type term struct {
	Text  string  `json:"text"`
	Steps []int32 `json:"steps"` // from each of its calls to the next
}

// writeData comes last, when all the terms that the page uses are known.
func (p *Page) writeData(out *bytes.Buffer) error {
	d := &data{
		Strings: []string{""}, Calls: []callData{}, Start: p.index.number[query.Action],
		number: map[string]int32{"": 0}, rewrite: p.opts.Rewrite,
	}
	d.addCalls(p)
	d.addSessions(p)
	d.addTerms(p.index)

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

func (d *data) addCalls(p *Page) {
	columns, keys := p.allColumns(), d.keys(p.index.calls)
	for i, c := range p.index.calls {
		call := callData{Key: keys[i]}
		for _, col := range columns {
			call.Cells = append(call.Cells, d.intern(col.text(c), render.Clean))
		}
		doc := actions.Explain(slices.Values([]*corpus.Row{p.graded(c.Row)}))
		if p.explainMore != nil {
			p.explainMore(doc, c)
		}
		call.Lines = d.explanation(doc)
		d.Calls = append(d.Calls, call)
	}
	for i, col := range columns {
		d.Columns = append(d.Columns,
			columnData{render.Clean(d.rewrite(col.title)), d.order(i, col.compare), col.descending})
	}
}

// keys names each call by its id, or by its place in its session where the id is not unique.
// A link to a call therefore still holds in next week's page.
func (d *data) keys(calls []query.Call) (keys []int32) {
	ids, taken := map[string]int{}, map[string]int{}
	for _, c := range calls {
		ids[c.ID]++
	}
	for _, c := range calls {
		key := c.ID
		if key == "" || c.LocalID || ids[key] > 1 {
			key = fmt.Sprintf("%s/%d", c.Session, c.Seq)
		}
		key = d.rewrite(key)
		if taken[key]++; taken[key] > 1 {
			key += fmt.Sprint("/", taken[key])
		}
		keys = append(keys, d.intern(key, render.Clean))
	}
	return keys
}

// order sorts the distinct texts of a column, unless compare is nil.
func (d *data) order(column int, compare func(a, b string) int) []int32 {
	if compare == nil {
		return nil
	}
	texts := map[int32]bool{}
	for _, c := range d.Calls {
		texts[c.Cells[column]] = true
	}
	delete(texts, d.number[""])
	return slices.SortedFunc(maps.Keys(texts), func(a, b int32) int {
		return cmp.Or(compare(d.Strings[a], d.Strings[b]), cmp.Compare(a, b))
	})
}

// addTerms gives two terms the same text only if they hold for the same calls.
func (d *data) addTerms(x *index) {
	named := map[string][]int32{}
	for _, t := range x.terms {
		steps, last := []int32{}, int32(0)
		for _, i := range x.having(t) {
			steps, last = append(steps, i-last), i
		}
		words := render.Clean(render.Cut(d.rewrite(t.String()), longestSummary))
		text := words
		for n := 2; named[text] != nil && !slices.Equal(named[text], steps); n++ {
			text = fmt.Sprintf("%s (%d)", words, n)
		}
		named[text] = steps
		d.Terms = append(d.Terms, term{text, steps})
	}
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

var spacing = strings.NewReplacer("\r\n", "\n", "\t", "    ")

// cleanLines is render.Clean for text that keeps its line ends and its indentation.
func cleanLines(s string) string {
	return strings.Join(collect.Map(strings.Split(spacing.Replace(s), "\n"), render.Clean), "\n")
}

// A line of an explanation is its text's number times lineKinds, plus its kind.
const (
	factLine = iota
	headingLine
	verbatimLine
	detailLine
	lineKinds
)

// explanation returns the lines of a document of the explain command.
func (d *data) explanation(doc *render.Doc) (lines []int32) {
	add := func(kind int32, s string) {
		if s != "" {
			lines = append(lines, d.intern(s, render.Clean)*lineKinds+kind)
		}
	}

	for _, b := range doc.Blocks {
		switch b := b.(type) {
		case render.Heading:
			add(headingLine, withoutHints(b.Text))
		case render.Para:
			add(factLine, withoutHints(b.Text))
		case render.Verbatim:
			lines = append(lines, d.intern(strings.Join(b, "\n"), cleanLines)*lineKinds+verbatimLine)
		case render.List:
			for _, it := range b {
				add(factLine, withoutHints(it.Text))
				for _, c := range it.Lines {
					add(detailLine, c.String())
				}
			}
		}
	}
	return lines
}

func withoutHints(p render.Prose) string {
	return slices.DeleteFunc(slices.Clone(p), func(s render.Span) bool { return s.Hint }).String()
}
