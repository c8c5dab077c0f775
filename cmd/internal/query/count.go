package query

import (
	"strconv"

	"ampstat/stats"
)

// A Count is a number together with the query that gave it. In JSON it is just the number.
type Count struct {
	N    int
	Unit Unit

	scope, terms Set // kept apart, so that all the counts of a Tally share one scope
}

// A Unit is what a Count is a number of.
type Unit uint8

// These are the units. A count of runs or of subagents need not equal the number of its calls.
const (
	OfCalls     Unit = iota
	OfRuns           // its calls are those that the runs made
	OfSubagents      // its calls are those that started the subagents
)

// NewCount returns a count of the calls in s that stands at zero.
func NewCount(s Set) Count { return Count{terms: s} }

// Add counts the call if it is one of c's.
func (c *Count) Add(call Call) {
	if c.scope.Has(call) && c.terms.Has(call) {
		c.N++
	}
}

// Calls returns the set of the calls behind c.
func (c Count) Calls() Set { return c.scope.And(c.terms...) }

// MarshalJSON writes the number.
func (c Count) MarshalJSON() ([]byte, error) { return strconv.AppendInt(nil, int64(c.N), 10), nil }

// A Fraction is the numerator and the denominator of a rate.
type Fraction struct{ Hits, Among Count }

// A Rate is an estimate with the counts that it rests on. In JSON it is just the estimate.
type Rate struct {
	stats.Estimate
	Fraction
}
