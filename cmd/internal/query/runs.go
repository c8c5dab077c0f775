package query

import (
	"ampstat/cmd/internal/collect"
	"ampstat/corpus"
)

// Runs is a set of runs, together with the set of the calls that they made.
type Runs struct {
	Members []*corpus.Run

	calls Set
	facet *runFacet
}

// A runFacet gives each call the conditions that its run meets, of those that Where was asked.
type runFacet struct {
	title     string
	side      int
	all       []*corpus.Run
	asked     map[string]bool
	bySession map[string][]string
}

func (f *runFacet) Title() string { return f.title }

func (f *runFacet) AppendValues(values []string, c Call) []string {
	if c.Side != f.side {
		return values
	}
	return append(values, f.bySession[c.Session]...)
}

// AllRuns returns the set of the runs of one side, for Where to narrow.
// The title stands before the words of each condition.
func AllRuns(title string, side int, runs []corpus.Run) Runs {
	f := &runFacet{title, side, nil, map[string]bool{}, map[string][]string{}}
	for i := range runs {
		f.all = append(f.all, &runs[i])
	}
	return Runs{Members: f.all, facet: f}
}

// Where returns the runs of s that pass test. The same words must always come with the same test.
func (s Runs) Where(words string, test func(*corpus.Run) bool) Runs {
	f := s.facet
	if !f.asked[words] {
		f.asked[words] = true
		for _, run := range f.all {
			if test(run) {
				for _, id := range run.Sessions {
					f.bySession[id] = append(f.bySession[id], words)
				}
			}
		}
	}
	return Runs{collect.Where(s.Members, test), s.calls.And(Term{Facet: f, Value: words}), f}
}

// Count returns the number of runs in s.
func (s Runs) Count() Count { return Count{N: len(s.Members), Unit: OfRuns, terms: s.calls} }
