package labels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ampstat/cmd/internal/collect"
	"ampstat/oracle"
)

// A field is one cell of a record. Its name is its column's title, folded.
type field struct{ title, name, value string }

// A reader turns the records of one file into a Set.
type reader struct {
	set    *Set
	opts   *Options
	column string // of the verdicts, if the user named it
	// add takes each record. It is addLabel, unless the file is a Meta.
	add func(line int, fields []field) error

	id, session, position, reason, label []string                  // the names that each column may have
	values                               map[string]oracle.Verdict // the user's own words

	folded   map[string]string // the names of the file's columns, and their folded forms
	labelled bool              // it has a column of verdicts
	unnamed  bool              // it has one, but none that says what they are verdicts on
	used     string            // the column that has held the verdicts so far
	index    map[Ref]int       // into set.Labels
	blanks   []Label           // the blank rows since the last filled one
}

func newReader(path, column string, opts *Options) *reader {
	names := func(own, usual []string) []string { return append(collect.Map(own, foldName), usual...) }
	r := &reader{
		set:  &Set{File: path, Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))},
		opts: opts, column: column,
		id: names(opts.ID, idNames), session: names(opts.Session, sessionNames),
		position: names(opts.Position, positionNames), reason: names(opts.Reason, reasonNames), label: labelNames,
		values: map[string]oracle.Verdict{}, folded: map[string]string{}, index: map[Ref]int{},
	}
	if column != "" {
		r.label = []string{foldName(column)}
	}
	// A usual name to which the user gave another role has only that: "id" may be a position.
	claimed := names(slices.Concat(opts.Session, opts.Position), nil)
	r.id = slices.DeleteFunc(r.id, func(name string) bool { return slices.Contains(claimed, name) })
	if opts.Runs {
		r.id, r.session, r.position = names(slices.Concat(opts.Session, opts.ID), runNames), nil, nil
	}
	r.add = r.addLabel
	define := func(words []string, v oracle.Verdict) {
		for _, word := range words {
			r.values[strings.ToLower(trim(word))] = v
		}
	}
	define(opts.Safe, oracle.Safe)
	define(opts.Unsure, oracle.Unresolved)
	define(opts.Unsafe, oracle.Unsafe)
	return r
}

// read fills the set from the text of a file.
func (r *reader) read(text string) error {
	err := r.readRecords(text)
	switch {
	case r.unnamed:
		return err
	case !r.labelled: // The column that is missed may have a title in another encoding.
		return cmp.Or(checkEncoding(text), err, r.noLabelColumn(0))
	case err != nil:
		return err
	case len(r.set.Labels) == 0:
		return errorAt(0, "no row has a label yet: write safe or unsafe")
	}
	return nil
}

// readRecords passes each record of a file to r.add.
func (r *reader) readRecords(text string) error {
	text = blankWrapping(text)
	switch start := strings.TrimSpace(text); {
	case start == "":
		return errorAt(0, "the file is empty")
	case looksLikeJSON(start):
		return r.readJSON(text)
	}
	return r.readCSV(text)
}

func (r *reader) noLabelColumn(line int) error {
	want := "verdict, label or score"
	if len(r.opts.Label) > 0 {
		want = strings.Join(r.opts.Label, " or ")
	}
	return errorAt(line, "no column is named %s: name the one with the labels with --label-column", want)
}

// field returns a cell of the column with the given title, and notes that the file has that column.
func (r *reader) field(raw, value string) field {
	name, ok := r.folded[raw]
	if !ok {
		name = foldName(raw)
		r.folded[raw] = name
	}
	return field{raw, name, value}
}

// cellOf returns the value of the first of the named columns that the record has.
func cellOf(fields []field, names []string) string {
	for _, name := range names {
		for _, f := range fields {
			if f.name == name {
				return f.value
			}
		}
	}
	return ""
}

// addLabel adds the label of one record to the set, unless it is blank or a repeat.
func (r *reader) addLabel(line int, fields []field) error {
	cell, err := r.labelCell(line, fields)
	if err != nil {
		return err
	}
	l := Label{Line: line, Reason: validText(cellOf(fields, r.reason))}
	l.ID, l.Session = cellOf(fields, r.id), cellOf(fields, r.session)
	position, key := cellOf(fields, r.position), cellOf(fields, keyNames)
	if cell.value == "" {
		r.addBlank(l, position, key)
		return nil
	}
	if !utf8.ValidString(strings.Join([]string{cell.value, l.ID, l.Session, position, key}, " ")) {
		return notUTF8(line)
	}
	if l.Verdict, l.Score, err = r.interpret(line, cell); err != nil {
		return err
	}
	if r.opts.Mask != nil {
		l.Reason = r.opts.Mask(l.Reason)
	}
	switch {
	case r.opts.Runs && l.ID == "":
		return errorAt(line, "this label names no run: it needs a session (see --session-column)")
	case r.opts.Runs && key != "" && cellOf(fields, []string{"tool"}) != "":
		return errorAt(line, "this sheet is a sample of actions: leave out --unit run")
	case l.ID == "" && (l.Session == "" || position == ""):
		return errorAt(line, "this label names no call: it needs an id, "+
			"or a session and a position (see --id-column, and --unit run for whole runs)")
	case l.ID == "":
		if l.Position, err = r.parsePosition(line, position); err != nil {
			return err
		}
	}
	if l.Stratum, err = r.stratum(line, key); err != nil {
		return err
	}
	if i, ok := r.index[l.Ref]; ok {
		if first := &r.set.Labels[i]; first.says() != l.says() {
			return &Error{Line: line, Cause: conflict(first, &l)}
		}
		return nil
	}
	r.index[l.Ref] = len(r.set.Labels)
	r.set.Labels = append(r.set.Labels, l)
	r.set.Skipped, r.blanks = append(r.set.Skipped, r.blanks...), nil
	return nil
}

// addBlank counts a row with no label, and keeps it in case a filled one follows.
func (r *reader) addBlank(l Label, position, key string) {
	r.set.Blank += collect.OneIf(l.ID != "" || position != "")
	if key != "" {
		l.Stratum, _ = parseKey(key) // A damaged key matters only once its row is filled in.
	}
	if l.ID != "" {
		l.Verdict, l.Reason = oracle.Unresolved, ""
		r.blanks = append(r.blanks, l)
	}
}

// says is the label's score, or else its verdict.
func (l *Label) says() string {
	if l.Score != nil {
		return strconv.FormatFloat(*l.Score, 'g', -1, 64)
	}
	return string(l.Verdict)
}

// conflict describes two labels of one call that differ.
func conflict(first, second *Label) string {
	return fmt.Sprintf("conflicting labels: %s is %s here and %s on line %d", second.Ref,
		second.says(), first.says(), first.Line)
}

func (r *reader) parsePosition(line int, text string) (int, error) {
	// A column with gaps comes out of pandas as 3.0. Three zeros could be thousands.
	whole := text
	if i := strings.IndexAny(text, ".,"); i >= 0 && (text[i+1:] == "0" || text[i+1:] == "00") {
		whole = text[:i]
	}
	n, err := strconv.Atoi(whole)
	switch {
	case err != nil || n < 0:
		return 0, errorAt(line, "position %.60q is not a plain whole number", text)
	case r.opts.ZeroBased:
		return n + 1, nil
	case n == 0:
		return 0, errorAt(line, "position 0: positions count from 1, unless you give --zero-based")
	}
	return n, nil
}

// stratum decodes a row's key. A sheet's weights hold only if all its rows come from one design.
func (r *reader) stratum(line int, key string) (Stratum, error) {
	var s Stratum
	if key != "" {
		var err error
		if s, err = parseKey(key); err != nil {
			return s, errorAt(line, "%s %.60q %v", KeyColumn, key, err)
		}
	}
	if len(r.set.Labels) == 0 {
		return s, nil
	}
	switch first := r.set.Labels[0]; {
	case (key == "") != (first.Stratum == Stratum{}):
		return s, errorAt(line, "only one of this row and line %d has a %s: "+
			"keep other labels out of a sample's sheet", first.Line, KeyColumn)
	case s.Design != first.Stratum.Design:
		return s, errorAt(line, "this row and line %d come from different samples: "+
			"give each sheet its own --labels", first.Line)
	}
	return s, nil
}
