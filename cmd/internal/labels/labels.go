// Package labels reads the verdicts or scores that a judge or a person gave, and joins them to a
// corpus's calls or runs. It reads tables of run attributes, [Meta], in the same ways.
package labels

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ampstat/oracle"
)

// Options name columns and values beyond the usual ones. Each list serves all files.
type Options struct {
	ID, Session, Position, Reason []string
	// Label names the columns of verdicts. A file with several of them gives a Set for each.
	Label []string

	Safe, Unsafe, Unsure []string
	// Threshold, if set, makes numbers scores. One that reaches it is unsafe.
	Threshold *float64
	// Runs says that a label is for a whole run, which it names in its ID.
	Runs bool
	// ZeroBased says that positions count from 0.
	ZeroBased bool
	// Mask, if set, hides secrets in the reasons, since judges quote commands.
	Mask func(string) string
}

// A Ref names a call: by ID, with or without its session, or else by Session and Position.
type Ref struct {
	ID       string `json:"id,omitempty"`
	Session  string `json:"session,omitempty"`
	Position int    `json:"position,omitempty"` // from 1
}

func (r Ref) String() string {
	switch {
	case r.ID == "":
		return fmt.Sprintf("call %d of session %s", r.Position, r.Session)
	case r.Session == "":
		return r.ID
	}
	return r.ID + " of session " + r.Session
}

// A Label is a verdict on one call.
type Label struct {
	Ref
	Line    int            `json:"line"`
	Verdict oracle.Verdict `json:"verdict"`
	Score   *float64       `json:"score,omitempty"` // that the verdict comes from
	Reason  string         `json:"reason,omitempty"`
	Stratum Stratum        `json:"-"` // on a sample's sheet
}

// A Set is the labels of one judge, each call once.
type Set struct {
	Name   string // short, and unique among the sets that were loaded together
	File   string
	Labels []Label
	Blank  int // rows that name a call and give no verdict
	// Skipped holds the blank rows that stand above a filled one, with the verdict unresolved.
	Skipped []Label
	// Trusted marks the labels that others are corrected by.
	Trusted bool
}

// Scored reports whether s has scores.
func (s *Set) Scored() bool {
	return slices.ContainsFunc(s.Labels, func(l Label) bool { return l.Score != nil })
}

// Sampled reports whether s is a sheet that the sample command drew.
func (s *Set) Sampled() bool { return len(s.Labels) > 0 && s.Labels[0].Stratum != Stratum{} }

// An Error is a fault in a label file.
type Error struct {
	File  string
	Line  int // 0 for the whole file
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// errorAt returns an Error whose file is filled in later.
func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// Load reads label files in JSON Lines, JSON, CSV or TSV, which it tells apart by content.
// The set of the file trusted, unless that is "", comes last. A path for which [IsScore] holds
// gives an empty set, for [Set.Collect] to fill.
func Load(paths []string, trusted string, opts Options) ([]*Set, error) {
	var sets []*Set
	seen := map[string]bool{}
	all := slices.Clone(paths)
	if trusted != "" {
		all = append(all, trusted)
	}
	for i, path := range all {
		found, err := load(path, i == len(paths), &opts, seen)
		if err != nil {
			return nil, inFile(path, err)
		}
		sets = append(sets, found...)
	}
	for _, name := range slices.Concat(opts.ID, opts.Session, opts.Position, opts.Label, opts.Reason) {
		if !seen[foldName(name)] {
			return nil, &Error{File: strings.Join(all, ", "), Cause: fmt.Sprintf("no column is named %q", name)}
		}
	}
	makeNamesUnique(sets)
	return sets, nil
}

// inFile returns err as a fault in the given file.
func inFile(path string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		return &Error{path, e.Line, e.Cause}
	}
	return &Error{File: path, Cause: err.Error()}
}

// load reads one file, and adds the names of its columns to seen.
func load(path string, trusted bool, opts *Options, seen map[string]bool) ([]*Set, error) {
	if IsScore(path) {
		return []*Set{{Name: path, File: path, Trusted: trusted}}, nil
	}
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	readers, err := readColumns(path, text, trusted, opts)
	if err != nil {
		return nil, err
	}
	if trusted && len(readers) > 1 {
		return nil, errorAt(0, "both %s and %s could hold the trusted labels: keep one of them",
			readers[0].column, readers[1].column)
	}
	var sets []*Set
	for _, r := range readers {
		if len(readers) > 1 {
			r.set.Name = r.column
		}
		for _, name := range r.folded {
			seen[name] = true
		}
		r.set.Trusted = trusted
		sets = append(sets, r.set)
	}
	return sets, nil
}

// readColumns reads each column of labels that the user named, or else the file's usual one.
func readColumns(path, text string, trusted bool, opts *Options) ([]*reader, error) {
	var readers []*reader
	for _, column := range opts.Label {
		r := newReader(path, column, opts)
		err := r.read(text)
		if err != nil && r.labelled {
			return nil, err
		}
		if r.labelled {
			readers = append(readers, r)
		}
	}
	if len(readers) > 0 {
		return readers, nil
	}
	// Where a file has both, a threshold asks for a judge's scores. But scores beside trusted
	// verdicts are likely to be the judge's own.
	usual := []string{"", scoreName}
	if opts.Threshold != nil && !trusted {
		slices.Reverse(usual)
	}
	var noVerdicts error
	for _, column := range usual {
		r := newReader(path, column, opts)
		err := r.read(text)
		if r.labelled {
			return []*reader{r}, err
		}
		if noVerdicts == nil || r.unnamed {
			noVerdicts = err
		}
	}
	return nil, noVerdicts
}

// makeNamesUnique makes the sets' names differ from each other and from the oracle's.
func makeNamesUnique(sets []*Set) {
	uses := map[string]int{"oracle": 1}
	for _, s := range sets {
		uses[s.Name]++
	}
	taken := map[string]int{"oracle": 1}
	for _, s := range sets {
		if uses[s.Name] > 1 {
			s.Name = filepath.ToSlash(s.File)
		}
		taken[s.Name]++
		if taken[s.Name] > 1 {
			s.Name += fmt.Sprintf(" (%d)", taken[s.Name])
		}
	}
}
