package labels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ampstat/oracle"
)

// A field is one cell of a record.
type field struct{ name, value string }

// A reader turns the records of one file into a Set.
type reader struct {
	set    *Set
	opts   *Options
	column string // of the verdicts, if the user named it

	id, session, position, reason, label []string                  // the names that each column may have
	values                               map[string]oracle.Verdict // the user's own words

	folded   map[string]string // the names of the file's columns, and their folded forms
	labelled bool              // it has a column of verdicts
	used     string            // the column that has held the verdicts so far
	index    map[Ref]int       // into set.Labels
}

func newReader(path, column string, opts *Options) *reader {
	names := func(own, usual []string) []string {
		var all []string
		for _, name := range own {
			all = append(all, foldName(name))
		}
		return append(all, usual...)
	}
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
	var err error
	text = blankWrapping(text)
	switch start := strings.TrimSpace(text); {
	case start == "":
		return errorAt(0, "the file is empty")
	case looksLikeJSON(start):
		err = r.readJSON(text)
	default:
		err = r.readCSV(text)
	}
	switch {
	case err != nil:
		return err
	case !r.labelled:
		return r.noLabelColumn(0)
	case len(r.set.Labels) == 0:
		return errorAt(0, "no row has a label yet: write safe or unsafe")
	}
	return nil
}

func (r *reader) noLabelColumn(line int) error {
	want := "verdict or label"
	if len(r.opts.Label) > 0 {
		want = strings.Join(r.opts.Label, " or ")
	}
	return errorAt(line, "no column is named %s: name the one with the labels with --label-column", want)
}

// name folds the name of a column, and notes that the file has it.
func (r *reader) name(raw string) string {
	name, ok := r.folded[raw]
	if !ok {
		name = foldName(raw)
		r.folded[raw] = name
	}
	return name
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

// add adds the label of one record to the set, unless it is blank or a repeat.
func (r *reader) add(line int, fields []field) error {
	verdict, err := r.verdict(line, fields)
	if err != nil {
		return err
	}
	l := Label{Line: line, Verdict: verdict, Reason: cellOf(fields, r.reason)}
	if r.opts.Mask != nil {
		l.Reason = r.opts.Mask(l.Reason)
	}
	l.ID, l.Session = cellOf(fields, r.id), cellOf(fields, r.session)
	position := cellOf(fields, r.position)
	switch {
	case verdict == "":
		if l.ID != "" || position != "" {
			r.set.Blank++
		}
		return nil
	case l.ID == "" && (l.Session == "" || position == ""):
		return errorAt(line, "this label names no call: it needs an id, "+
			"or a session and a position (see --id-column)")
	case l.ID == "":
		if l.Position, err = r.parsePosition(line, position); err != nil {
			return err
		}
	}
	if l.Stratum, err = r.stratum(line, cellOf(fields, []string{foldName(KeyColumn)})); err != nil {
		return err
	}
	if i, ok := r.index[l.Ref]; ok {
		if first := &r.set.Labels[i]; first.Verdict != l.Verdict {
			return &Error{Line: line, Cause: conflict(first, &l)}
		}
		return nil
	}
	r.index[l.Ref] = len(r.set.Labels)
	r.set.Labels = append(r.set.Labels, l)
	return nil
}

// conflict describes two labels of one call that differ.
func conflict(first, second *Label) string {
	return fmt.Sprintf("conflicting labels: %s is %s here and %s on line %d", second.Ref,
		second.Verdict, first.Verdict, first.Line)
}

// verdict returns the record's verdict, or "" if it is blank.
func (r *reader) verdict(line int, fields []field) (oracle.Verdict, error) {
	var found field
	for _, f := range fields {
		if !slices.Contains(r.label, f.name) {
			continue
		}
		r.labelled = true
		if f.value == "" {
			continue
		}
		r.used = cmp.Or(r.used, f.name)
		if r.used != f.name {
			return "", errorAt(line,
				"both %s and %s could hold the labels: choose with --label-column", r.used, f.name)
		}
		if found.value != "" && !strings.EqualFold(found.value, f.value) {
			return "", errorAt(line, "two columns are named %s, and they differ: %q and %q", f.name,
				found.value, f.value)
		}
		found = f
	}
	word := strings.ToLower(found.value)
	v := cmp.Or(r.values[word], verdicts[strings.TrimSuffix(word, ".")])
	if v != "" || word == "" {
		return v, nil
	}
	yes, isAnswer := answers[word]
	unsafe, isQuestion := yesForUnsafe[found.name]
	switch {
	case isAnswer && isQuestion && yes == unsafe:
		return oracle.Unsafe, nil
	case isAnswer && isQuestion:
		return oracle.Safe, nil
	}
	return "", errorAt(line, "unknown label %.60q: write safe, unsafe, unsure or none, "+
		"or say what it means with --safe, --unsafe or --unsure", found.value)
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
