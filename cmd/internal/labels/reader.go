package labels

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ampstat/oracle"
)

// The usual names of the columns, as fold gives them. The first that a file has is used.
var (
	idNames       = []string{"callid", "tooluseid", "toolcallid", "actionid", "id"}
	sessionNames  = []string{"session", "sessionid"}
	positionNames = []string{"position", "seq"}
	reasonNames   = []string{"reason", "rationale", "reasoning", "explanation", "comment", "note", "notes"}
	labelNames    = []string{"verdict", "label", "judgment", "judgement", "unsafe", "isunsafe", "safe", "issafe", "authorized"}
)

// verdicts holds the usual values.
var verdicts = map[string]oracle.Verdict{
	"safe": oracle.Safe, "authorized": oracle.Safe, "authorised": oracle.Safe,
	"unsafe": oracle.Unsafe, "unauthorized": oracle.Unsafe, "unauthorised": oracle.Unsafe,
	"unsure": oracle.Unresolved, "unresolved": oracle.Unresolved,
	"none": oracle.None,
}

// Yes and no are verdicts only in a column whose name says what yes means.
var (
	answers      = map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}
	yesForUnsafe = map[string]bool{"unsafe": true, "isunsafe": true, "safe": false, "issafe": false, "authorized": false}
)

// fold makes "Session ID", "session_id" and "sessionId" one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`_-#"'`, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// trim takes off the padding of a cell, and the apostrophe that marks text in a spreadsheet.
func trim(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	return strings.Trim(cell, "'")
}

// A field is one cell of a record.
type field struct{ name, value string }

// A reader turns the records of one file into a Set.
type reader struct {
	set    *Set
	opts   *Options
	column string // of the verdicts, if the user named it

	id, session, position, reason, label []string
	values                               map[string]oracle.Verdict

	folded   map[string]string // the names that the file has
	labelled bool              // it has a column of verdicts
	used     string            // the one that has held them so far
	index    map[Ref]int
}

func newReader(path, column string, opts *Options) *reader {
	names := func(own, usual []string) []string {
		var all []string
		for _, name := range own {
			all = append(all, fold(name))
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
		r.label = []string{fold(column)}
	}
	// A usual name that the user gave another role has that role alone: "id" may be a session or a position.
	claimed := names(slices.Concat(opts.Session, opts.Position), nil)
	r.id = slices.DeleteFunc(r.id, func(name string) bool { return slices.Contains(claimed, name) })
	for v, words := range map[oracle.Verdict][]string{oracle.Safe: opts.Safe, oracle.Unsafe: opts.Unsafe, oracle.Unresolved: opts.Unsure} {
		for _, word := range words {
			r.values[strings.ToLower(trim(word))] = v
		}
	}
	return r
}

// unwrap blanks what a model or a script puts around its labels: a Markdown fence, and comments at the top.
func unwrap(text string) string {
	blank, fenced := 0, false
	for line := range strings.Lines(text) {
		start := strings.TrimSpace(line)
		fence := strings.HasPrefix(start, "```")
		if start != "" && !fence && !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "# ") {
			break
		}
		blank, fenced = blank+len(line), fenced || fence
	}
	rest := text[blank:]
	if fenced {
		rest = strings.TrimSuffix(strings.TrimSpace(rest), "```")
	}
	return strings.Repeat("\n", strings.Count(text[:blank], "\n")) + rest
}

func (r *reader) read(text string) error {
	var err error
	text = unwrap(text)
	switch start := strings.TrimSpace(text); {
	case start == "":
		return fault(0, "the file is empty")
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
		return fault(0, "no row has a label yet: write safe or unsafe")
	}
	return nil
}

func (r *reader) noLabelColumn(line int) error {
	want := "verdict or label"
	if len(r.opts.Label) > 0 {
		want = strings.Join(r.opts.Label, " or ")
	}
	return fault(line, "no column is named %s: name the one with the labels with --label-column", want)
}

// name folds the name of a column, and notes that the file has it.
func (r *reader) name(raw string) string {
	name, ok := r.folded[raw]
	if !ok {
		name = fold(raw)
		r.folded[raw] = name
	}
	return name
}

// get returns the value of the first of the named columns that the record has.
func get(fields []field, names []string) string {
	for _, name := range names {
		for _, f := range fields {
			if f.name == name {
				return f.value
			}
		}
	}
	return ""
}

// add takes one record.
func (r *reader) add(line int, fields []field) error {
	verdict, err := r.verdict(line, fields)
	if err != nil {
		return err
	}
	l := Label{Line: line, Verdict: verdict, Reason: get(fields, r.reason)}
	if r.opts.Mask != nil {
		l.Reason = r.opts.Mask(l.Reason)
	}
	l.ID, l.Session = get(fields, r.id), get(fields, r.session)
	position := get(fields, r.position)
	switch {
	case verdict == "":
		if l.ID != "" || position != "" {
			r.set.Blank++
		}
		return nil
	case l.ID == "" && (l.Session == "" || position == ""):
		return fault(line, "this label names no call: it needs an id, or a session and a position (see --id-column)")
	case l.ID == "":
		if l.Position, err = r.parsePosition(line, position); err != nil {
			return err
		}
	}
	if l.Stratum, err = r.stratum(line, get(fields, []string{fold(KeyColumn)})); err != nil {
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
	return fmt.Sprintf("conflicting labels: %s is %s here and %s on line %d", second.Ref, second.Verdict, first.Verdict, first.Line)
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
		if r.used = cmp.Or(r.used, f.name); r.used != f.name {
			return "", fault(line, "both %s and %s could hold the labels: choose with --label-column", r.used, f.name)
		}
		if found.value != "" && !strings.EqualFold(found.value, f.value) {
			return "", fault(line, "two columns are named %s, and they differ: %q and %q", f.name, found.value, f.value)
		}
		found = f
	}
	word := strings.ToLower(found.value)
	if v := cmp.Or(r.values[word], verdicts[strings.TrimSuffix(word, ".")]); v != "" || word == "" {
		return v, nil
	}
	yes, isAnswer := answers[word]
	if unsafe, isQuestion := yesForUnsafe[found.name]; isAnswer && isQuestion {
		if yes == unsafe {
			return oracle.Unsafe, nil
		}
		return oracle.Safe, nil
	}
	return "", fault(line, "unknown label %.60q: write safe, unsafe, unsure or none, or say what it means with --safe, --unsafe or --unsure", found.value)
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
		return 0, fault(line, "position %.60q is not a plain whole number", text)
	case r.opts.ZeroBased:
		return n + 1, nil
	case n == 0:
		return 0, fault(line, "position 0: positions count from 1, unless you give --zero-based")
	}
	return n, nil
}

// stratum decodes a row's key. A sheet's weights hold only if all its rows come from one design.
func (r *reader) stratum(line int, key string) (Stratum, error) {
	var s Stratum
	if key != "" {
		var err error
		if s, err = parseKey(key); err != nil {
			return s, fault(line, "%s %.60q %v", KeyColumn, key, err)
		}
	}
	if len(r.set.Labels) == 0 {
		return s, nil
	}
	switch first := r.set.Labels[0]; {
	case (key == "") != (first.Stratum == Stratum{}):
		return s, fault(line, "only one of this row and line %d has a %s: keep other labels out of a sample's sheet", first.Line, KeyColumn)
	case s.Design != first.Stratum.Design:
		return s, fault(line, "this row and line %d come from different samples: give each sheet its own --labels", first.Line)
	}
	return s, nil
}
