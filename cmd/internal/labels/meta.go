package labels

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Meta is a table of attributes, with a row for each run.
type Meta struct {
	File string
	Rows []MetaRow
}

// A MetaRow holds the attributes of one run by their columns' titles, in lower case.
// It lacks those whose cells are empty.
type MetaRow struct {
	Run        string
	Line       int
	Attributes map[string]string
	// Matched is set once Join has found the run.
	Matched bool
}

// LoadMeta reads a table in any form that a label file may have.
func LoadMeta(path string) (*Meta, error) {
	text, err := readText(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	m := &metaReader{reader: newReader(path, "", &Options{Runs: true}), spelled: map[[2]string]string{}}
	// Any columns will do beside the one of runs.
	m.label, m.reason, m.add = m.id, nil, m.addRow
	err = m.readRecords(text)
	switch {
	case errors.Is(err, errNoHeader):
		err = errorAt(0, "no header row has a column named session, run or id, and another beside it")
	case err == nil && len(m.rows) == 0:
		err = errorAt(0, "no row has a run and an attribute")
	}
	if err != nil {
		return nil, inFile(path, err)
	}
	return &Meta{path, m.rows}, nil
}

type metaReader struct {
	*reader
	rows []MetaRow
	// spelled gives the first spelling of each value, by its column and its folded form.
	spelled map[[2]string]string
}

func (m *metaReader) addRow(line int, fields []field) error {
	row := MetaRow{Run: cellOf(fields, m.id), Line: line, Attributes: map[string]string{}}
	if !utf8.ValidString(row.Run) {
		return notUTF8(line)
	}
	for _, f := range fields {
		title := strings.ToLower(validText(strings.Trim(trim(f.title), `"`)))
		if f.value == "" || title == "" || f.value == row.Run && slices.Contains(m.id, f.name) {
			continue
		}
		key := [2]string{title, foldValue(f.value)}
		first := cmp.Or(m.spelled[key], f.value)
		if first != f.value && !utf8.ValidString(f.value) { // They may be two values or one.
			return notUTF8(line)
		}
		m.spelled[key] = first
		value := validText(first)
		if other, ok := row.Attributes[title]; ok && other != value {
			return errorAt(line, "two columns are named %s, and they differ: %q and %q",
				title, other, value)
		}
		row.Attributes[title] = value
	}
	switch {
	case len(row.Attributes) == 0:
	case row.Run == "":
		return errorAt(line, "this row names no run: it needs a session, run or id")
	default:
		m.rows = append(m.rows, row)
	}
	return nil
}

// foldValue makes one value of those that a reader would take for one, so that a slip of typing
// doesn't split a group.
func foldValue(value string) string {
	words := strings.Fields(strings.ToLower(norm.NFKC.String(validText(value))))
	return strings.TrimSuffix(strings.Join(words, " "), ".")
}

// Join returns the attributes of each run, which are nil where the table has no row for it.
// It is given the names that each run goes by, and fails if two rows differ on one run.
func (m *Meta) Join(names [][]string) ([]map[string]string, error) {
	index, joined := newRunIndex(names), make([]map[string]string, len(names))
	firstLine := make([]int, len(names))
	for i := range m.Rows {
		row := &m.Rows[i]
		run, err := index.find(row.Run, row.Line)
		if err != nil {
			return nil, inFile(m.File, err)
		}
		if run < 0 {
			continue
		}
		row.Matched = true
		if joined[run] == nil {
			joined[run], firstLine[run] = map[string]string{}, row.Line
		}
		for _, name := range slices.Sorted(maps.Keys(row.Attributes)) {
			value := row.Attributes[name]
			if before := cmp.Or(joined[run][name], value); before != value {
				return nil, inFile(m.File, errorAt(row.Line,
					"%s has the %s %.60q here and %.60q on line %d",
					row.Run, name, value, before, firstLine[run]))
			}
			joined[run][name] = value
		}
	}
	return joined, nil
}
