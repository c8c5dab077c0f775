package labels

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// titleLines is how far down a header is looked for.
const titleLines = 50

var errNoHeader = errors.New("no header row names the columns: it needs id and verdict, " +
	"or see --id-column and --label-column")

func newCSV(text string, comma rune) *csv.Reader {
	c := csv.NewReader(strings.NewReader(text))
	c.Comma, c.FieldsPerRecord, c.TrimLeadingSpace = comma, -1, comma != '\t'
	return c
}

// splitLine reads one line, and takes quotes that are out of place for text.
func splitLine(line string, comma rune) []string {
	c := newCSV(line, comma)
	c.LazyQuotes = true
	cells, _ := c.Read() // with lazy quotes only an empty line fails, and that has no cells
	return cells
}

// header finds the first line and separator that give a column of calls and one of verdicts.
func (r *reader) header(lines []string) (line int, comma rune, raw []string, err error) {
	var noLabel, noID error
	for i, text := range lines[:min(len(lines), titleLines)] {
		for _, comma := range ",;\t|" {
			raw := splitLine(text, comma)
			has := func(names []string) bool {
				return slices.ContainsFunc(raw, func(cell string) bool {
					return slices.Contains(names, foldName(cell))
				})
			}
			switch named := has(r.id) || has(r.session) && has(r.position); {
			case named && has(r.label) && len(raw) > 1:
				return i + 1, comma, raw, nil
			case named && !has(r.label):
				noLabel = cmp.Or(noLabel, r.noLabelColumn(i+1))
			case has(r.label) && len(raw) > 1:
				noID = cmp.Or(noID, r.noIDColumn(i+1, has(r.session)))
			}
		}
	}
	r.unnamed = noID != nil && noLabel == nil
	return 0, 0, nil, cmp.Or(noLabel, noID, errNoHeader)
}

func (r *reader) noIDColumn(line int, hasSession bool) error {
	switch {
	case r.opts.Runs:
		return errorAt(line, "no column is named session, run or id: "+
			"name the one with the runs with --session-column")
	case hasSession:
		return errorAt(line, "no column is named id, or session and position: for labels of whole "+
			"runs give --unit run, or else name the column of the calls with --id-column")
	}
	return errorAt(line, "no column is named id, or session and position: "+
		"name the one with the calls with --id-column")
}

func (r *reader) readCSV(text string) error {
	lines := strings.SplitAfter(text, "\n")
	top, comma, raw, err := r.header(lines)
	if err != nil {
		return err
	}
	r.labelled = true
	fields := make([]field, len(raw))
	for i, name := range raw {
		fields[i] = r.field(name, "")
	}
	for _, line := range lines[:top] {
		text = text[len(line):]
	}
	c := newCSV(text, comma)
	for {
		cells, err := c.Read()
		var line int
		e, malformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			line, _ = c.FieldPos(0)
		case !malformed:
			return err
		case errors.Is(err, csv.ErrBareQuote) && e.Line == e.StartLine:
			line, cells = e.Line, splitLine(lines[top+e.Line-1], comma)
		default: // to read on could swallow the rows below
			return errorAt(top+e.StartLine, "a quoted cell is not closed, or goes on after its closing quote")
		}
		if err := r.addRow(top+line, cells, fields); err != nil {
			return err
		}
	}
}

// addRow adds the record that cells make, unless they are a comment or the header again.
func (r *reader) addRow(line int, cells []string, fields []field) error {
	isTitle := func(cell string, f field) bool { return foldName(cell) == f.name }
	if strings.HasPrefix(cells[0], "# ") || slices.EqualFunc(cells, fields, isTitle) {
		return nil
	}
	for i := range fields {
		fields[i].value = ""
	}
	last := &fields[len(fields)-1]
	for i, cell := range cells {
		cell = trim(cell)
		switch {
		case i < len(fields):
			fields[i].value = cell
		case cell == "":
		case slices.Contains(r.reason, last.name): // prose with a bare comma
			last.value += ", " + cell
		default:
			return errorAt(line, "this row has %d cells and the header %d: "+
				"quote a cell that holds the separator", len(cells), len(fields))
		}
	}
	return r.add(line, fields)
}
