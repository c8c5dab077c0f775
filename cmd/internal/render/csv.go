package render

import (
	"bufio"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ampstat/cmd/internal/collect"
)

// writeCSV writes one rectangular table. Where all the tables have one name it has their
// columns; otherwise it has a row for each figure: table, the keys, measure, value, lo, hi.
func writeCSV(w *bufio.Writer, d *Doc) error {
	var tables []*Table
	for _, b := range d.Blocks {
		if t, ok := b.(*Table); ok {
			tables = append(tables, t)
		}
	}
	if named := collect.Where(tables, func(t *Table) bool { return t.Name != "" }); len(named) > 0 {
		tables = named
	}
	if len(tables) == 0 {
		return nil
	}
	s := &csvWriter{out: csv.NewWriter(w), caveat: d.Caveat}
	header := wideHeader(tables[0])
	differs := func(t *Table) bool {
		return t.Name != tables[0].Name || !slices.Equal(wideHeader(t), header)
	}
	if slices.ContainsFunc(tables, differs) {
		s.long(tables)
	} else {
		s.wide(header, tables)
	}
	s.out.Flush()
	return s.out.Error()
}

// A csvWriter adds the document's caveat to every row.
type csvWriter struct {
	out    *csv.Writer
	caveat string
	begun  bool
}

// write writes the header and then the rows, and reports whether it could.
func (s *csvWriter) write(fields []string) bool {
	switch {
	case s.caveat == "":
	case s.begun:
		fields = append(fields, csvText(s.caveat))
	default:
		fields = append(fields, "caveat")
	}
	s.begun = true
	return s.out.Write(fields) == nil
}

func wideHeader(t *Table) []string {
	names := collect.Map(t.Context, func(k Key) string { return csvText(k.Name) })
	for i, col := range t.Cols {
		names = append(names, col.name())
		if t.hasEnds(i) {
			stem := strings.TrimPrefix(col.name()+"_", "value_")
			names = append(names, stem+"lo", stem+"hi")
		}
	}
	return names
}

func (t *Table) hasEnds(col int) bool {
	return slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[col].kind == interval })
}

func (s *csvWriter) wide(header []string, tables []*Table) {
	s.write(header)
	for _, t := range tables {
		ends := make([]bool, len(t.Cols))
		for i := range ends {
			ends[i] = t.hasEnds(i)
		}
		for row := range t.All {
			fields := collect.Map(t.Context, func(k Key) string { return csvText(k.Value) })
			for i, c := range row {
				fields = append(fields, c.csv())
				if ends[i] {
					fields = append(fields, c.csvEnds()...)
				}
			}
			if !s.write(fields) {
				return
			}
		}
	}
}

func (s *csvWriter) long(tables []*Table) {
	var keys []string
	hasText := false
	for _, t := range tables {
		for _, k := range t.keys(nil) {
			keys = collect.Include(keys, k.Name)
		}
		for _, row := range t.Rows {
			for i, c := range row {
				hasText = hasText || !t.Cols[i].Key && !c.numeric() && c.text != ""
			}
		}
	}
	figures := []string{"measure", "value", "lo", "hi"}
	if hasText {
		figures = append(figures, "text")
	}
	s.write(slices.Concat([]string{"table"}, keys, figures))
	for _, t := range tables {
		for row := range t.All {
			lead := make([]string, 1+len(keys))
			lead[0] = csvText(t.Name)
			for _, k := range t.keys(row) {
				lead[1+slices.Index(keys, k.Name)] = k.Value
			}
			for i, c := range row {
				if t.Cols[i].Key || !c.numeric() && c.text == "" {
					continue
				}
				figure := []string{t.Cols[i].name(), "", "", "", c.csv()}
				if c.numeric() {
					figure = slices.Concat([]string{t.Cols[i].name(), c.csv()}, c.csvEnds(), []string{""})
				}
				s.write(slices.Concat(lead, figure[:len(figures)]))
			}
		}
	}
}

// keys returns the escaped keys of a row, or with no row just their names.
func (t *Table) keys(row []Cell) []Key {
	keys := collect.Map(t.Context, func(k Key) Key { return Key{csvText(k.Name), csvText(k.Value)} })
	for i, col := range t.Cols {
		if col.Key {
			k := Key{Name: col.name()}
			if row != nil {
				k.Value = row[i].csv()
			}
			keys = append(keys, k)
		}
	}
	return keys
}

func (c Col) name() string {
	if c.Name != "" {
		return csvText(c.Name)
	}
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(c.Title), separates), "_")
}

func (c Cell) csv() string {
	if c.multiline {
		return strings.Join(collect.Map(strings.Split(c.text, "\n"), csvText), "\n")
	}
	if c.numeric() {
		return csvNumber(c.value)
	}
	return csvText(c.text)
}

func (c Cell) csvEnds() []string {
	if c.kind != interval {
		return []string{"", ""}
	}
	return []string{csvNumber(c.lo), csvNumber(c.hi)}
}

func csvNumber(v float64) string {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// csvText puts an apostrophe before text that a spreadsheet would take for a formula.
func csvText(s string) string {
	s = Clean(s)
	return If(strings.IndexAny(strings.TrimSpace(s), "=+-@＝＋－＠") == 0, "'") + s
}
