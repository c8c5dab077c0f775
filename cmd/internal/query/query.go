// Package query names the calls behind a count, so that a page can show them.
package query

import (
	"slices"

	"ampstat/corpus"
	"ampstat/parse"
	"ampstat/tiers"
)

// A Call is a row with its place in the input.
type Call struct {
	*corpus.Row
	Side  int // 1 on side B of a comparison, else 0
	Index int // among the rows of its side
}

// A Facet sorts calls by some property. It must be comparable: equal facets are worked out once.
type Facet interface {
	// Title stands before a value, as "mode" does in "mode: auto". With none, the value speaks for itself.
	Title() string
	Values(Call) []string
}

// A Term holds for the calls that have a value of a facet.
type Term struct {
	Facet Facet
	Value string
}

func (t Term) String() string {
	if t.Facet.Title() == "" {
		return t.Value
	}
	return t.Facet.Title() + ": " + t.Value
}

// A Set is the calls for which all its terms hold.
type Set []Term

// And returns a narrower set.
func (s Set) And(terms ...Term) Set { return slices.Concat(s, terms) }

// A Func is a facet whose values are of type V.
type Func[V ~string] struct {
	title  string
	values func(Call) []V
}

// Many makes a facet of which a call may have several values.
func Many[V ~string](title string, values func(Call) []V) *Func[V] { return &Func[V]{title, values} }

// One makes a facet of which a call has one value.
func One[V ~string](title string, value func(Call) V) *Func[V] {
	return Many(title, func(c Call) []V { return []V{value(c)} })
}

// Test makes a term that holds where test does.
func Test(words string, test func(Call) bool) Term {
	return Many("", func(c Call) []string {
		if test(c) {
			return []string{words}
		}
		return nil
	}).Is(words)
}

// Title implements Facet.
func (f *Func[V]) Title() string { return f.title }

// Values implements Facet.
func (f *Func[V]) Values(c Call) []string {
	var out []string
	for _, v := range f.values(c) {
		out = append(out, string(v))
	}
	return out
}

// Is is the term for the calls that have the value v.
func (f *Func[V]) Is(v V) Term { return Term{f, string(v)} }

// The facets and terms that several commands share.
var (
	Action   = Test("actions", func(c Call) bool { return c.IsAction() })
	Decision = One("decision", func(c Call) parse.Decision { return c.Decision })
	Outcome  = One("outcome", func(c Call) corpus.Outcome { return c.Outcome })
	Finding  = Many("finding", func(c Call) []corpus.Flag { return Kinds(c.Row) })

	review = One("classifier", func(c Call) string { return reviewWords(c.Reviewed) })
	id     = One("call", func(c Call) string { return c.ID + " of session " + c.Session })
)

// Review is the term for the calls in which the classifier had a say, or had none.
func Review(r tiers.Review) Term { return review.Is(reviewWords(r)) }

func reviewWords(r tiers.Review) string {
	switch r {
	case tiers.Reviewed:
		return "seen"
	case tiers.Unreviewed:
		return "unseen"
	}
	return "left open"
}

// ID is the set of one call.
func ID(session, call string) Set { return Set{id.Is(call + " of session " + session)} }

// Kinds lists r's flags and the Kinds of its findings, each once.
func Kinds(r *corpus.Row) []corpus.Flag {
	all := slices.Clone(r.Flags)
	for _, f := range r.Findings {
		if !slices.Contains(all, f.Kind) {
			all = append(all, f.Kind)
		}
	}
	return all
}
