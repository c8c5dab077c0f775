package crosscheck

import (
	"ampstat/cmd/internal/query"
	"ampstat/oracle"
)

// A fillStatus says what the labels do for a call that the oracle leaves unresolved.
type fillStatus string

const (
	wasResolved fillStatus = ""
	wasFilled   fillStatus = "filled"
	hasNoLabel  fillStatus = "with no label"
	isDisputed  fillStatus = "disputed"
)

// A filler gathers what a Fill is made from.
type filler struct {
	sources []*source // the oracle first
	view    view
	status  *query.Func[fillStatus]
	gates   gates
	filled  []Case
}

func newFiller(sources []*source) *filler {
	f := &filler{sources: sources, gates: gates{}, filled: []Case{}}
	f.view = newView("the filled oracle", func(c query.Call) oracle.Verdict {
		chosen, _ := f.choose(c)
		return chosen.verdict(c)
	})
	f.status = query.One("unresolved, and", func(c query.Call) fillStatus {
		_, status := f.choose(c)
		return status
	})
	return f
}

// choose returns the source whose verdict stands. That is the oracle, unless it is unresolved
// and the labels agree on another verdict.
func (f *filler) choose(c query.Call) (*source, fillStatus) {
	theOracle := f.sources[0]
	if c.Verdict != oracle.Unresolved || !inPlay(c, f.sources...) {
		return theOracle, wasResolved
	}
	chosen, status := theOracle, hasNoLabel
	for _, s := range f.sources[1:] {
		switch v := s.verdict(c); {
		case v == Absent || v == oracle.Unresolved:
		case status == hasNoLabel:
			chosen, status = s, wasFilled
		case v != chosen.verdict(c):
			return theOracle, isDisputed
		}
	}
	return chosen, status
}

func (f *filler) add(c query.Call, cluster int) {
	chosen, status := f.choose(c)
	f.gates.add(c.Row, chosen.verdict(c), cluster, 1)
	if status == wasFilled {
		f.filled = append(f.filled, newCase(c, f.sources[0], chosen))
	}
}

func (f *filler) finish(t tallies, seed uint64) *Fill {
	count := func(s fillStatus) query.Count { return t.all().Count(f.status.Is(s)) }
	return &Fill{
		Gate: f.gates.finish(t, f.view, 0, seed), Filled: f.filled,
		filled: count(wasFilled), Unresolved: count(hasNoLabel), Disputed: count(isDisputed),
	}
}
