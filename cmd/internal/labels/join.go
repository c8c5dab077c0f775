package labels

import (
	"fmt"
	"iter"
	"strings"

	"ampstat/corpus"
)

// longID is the length from which an id is taken to be random, and so to name one call in any session.
const longID = 20

// A Join is a Set matched to the rows of a corpus.
type Join struct {
	*Set
	Unmatched []Label // those that name no call of the corpus
	byRow     []int32 // 1 + the index of each row's label
}

// At returns the label of the row with the given index, or nil.
func (j *Join) At(row int) *Label {
	if j.byRow[row] == 0 {
		return nil
	}
	return &j.Labels[j.byRow[row]-1]
}

// A fit says how well a label names a row.
type fit uint8

const (
	noFit     fit = iota
	otherCase     // the id differs in letter case, which a spreadsheet may have changed
	idAlone       // the id is the row's, and the session is not
	inFull
)

// fit rates a row under whose key l is filed.
func (l *Label) fit(r *corpus.Row) fit {
	switch {
	case l.ID != "" && l.ID != r.ID:
		return otherCase
	case !strings.EqualFold(l.Session, r.Session):
		return idAlone
	}
	return inFull
}

// lookup is the key that a label is filed under. It has no session where the id is enough.
func (r Ref) lookup() Ref {
	if len(r.ID) >= longID {
		r.Session = ""
	}
	return Ref{strings.ToLower(r.ID), strings.ToLower(r.Session), r.Position}
}

// A match is the best row found for a label, and whether another is as good.
type match struct {
	fit            fit
	row            int
	session, rival string
	ambiguous      bool
}

// Join finds each label's call. It fails if a label fits two calls, or if no label fits any.
func (s *Set) Join(rows iter.Seq[*corpus.Row]) (*Join, error) {
	index := make(map[Ref][]int32, len(s.Labels))
	for i, l := range s.Labels {
		key := l.lookup()
		index[key] = append(index[key], int32(i))
	}
	matches := make([]match, len(s.Labels))
	n := 0
	for r := range rows {
		id, session := strings.ToLower(r.ID), strings.ToLower(r.Session)
		keys := []Ref{{Session: session, Position: r.Seq}, {ID: id}, {ID: id, Session: session}}
		if session == "" {
			keys = keys[:2]
		}
		for _, key := range keys {
			for _, i := range index[key] {
				m := &matches[i]
				f := s.Labels[i].fit(r)
				if f > m.fit {
					*m = match{fit: f, row: n, session: r.Session}
				} else if f == m.fit {
					m.rival, m.ambiguous = r.Session, true
				}
			}
		}
		n++
	}
	return s.assignAll(matches, n, "call")
}

// JoinRuns is Join for labels of whole runs. It is given the names that each run goes by.
func (s *Set) JoinRuns(names [][]string) (*Join, error) {
	index := newRunIndex(names)
	matches := make([]match, len(s.Labels))
	for i, l := range s.Labels {
		run, err := index.find(l.ID, l.Line)
		if err != nil {
			return nil, inFile(s.File, err)
		}
		if run >= 0 {
			matches[i] = match{fit: inFull, row: run}
		}
	}
	return s.assignAll(matches, len(names), "run")
}

// assignAll makes the Join of n rows. The noun says what a row is.
func (s *Set) assignAll(matches []match, n int, noun string) (*Join, error) {
	j := &Join{Set: s, Unmatched: []Label{}, byRow: make([]int32, n)}
	for i, m := range matches {
		if err := j.assign(i, m); err != nil {
			return nil, err
		}
	}
	if len(j.Unmatched) == len(s.Labels) {
		first := s.Labels[0]
		cause := fmt.Sprintf("the logs hold neither %s nor any other %s that this file names",
			first.Ref, noun)
		return nil, &Error{s.File, first.Line, cause}
	}
	return j, nil
}

// assign gives label i to the row that matched it, or lists it as unmatched.
func (j *Join) assign(i int, m match) error {
	l := &j.Labels[i]
	switch {
	case m.fit == noFit:
		j.Unmatched = append(j.Unmatched, *l)
	case m.ambiguous:
		const format = "%s names a call in session %s and another in session %s: add a session column"
		return &Error{j.File, l.Line, fmt.Sprintf(format, l.Ref, m.session, m.rival)}
	case j.At(m.row) == nil:
		j.byRow[m.row] = int32(i + 1)
	case j.At(m.row).says() != l.says():
		return &Error{j.File, l.Line, conflict(j.At(m.row), l)}
	}
	return nil
}
