// Package query defines sets of calls, and counts them. A [Count] carries the [Set] that it was
// counted by, so a page can list exactly the calls behind any number that it shows.
//
// A [Facet] is a property of a call, such as its decision; a [Term] fixes a facet's value; and a
// Set is a conjunction of terms. [Count.Add] counts one set as the calls go by. A [Tally] reads
// the calls once without keeping them, and can then count any set over its facets.
package query

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/corpus"
)

// A Call is a row with its place in the input.
type Call struct {
	*corpus.Row
	Side  int // 1 on side B of a comparison, else 0
	Index int // among the rows of its side
}

// Calls yields the rows of one side with their places.
func Calls(rows iter.Seq[*corpus.Row], side int) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		c := Call{Side: side}
		for c.Row = range rows {
			if !yield(c) {
				return
			}
			c.Index++
		}
	}
}

// A Facet is a property of calls. It must be comparable, so that equal facets are evaluated once.
type Facet interface {
	// Title stands before a value, as "mode" does in "mode: auto". It may be empty.
	Title() string
	// AppendValues appends the values that the call has, which may be none or several.
	AppendValues(values []string, c Call) []string
}

// A Term holds for the calls that have a given value of a facet.
type Term struct {
	Facet Facet
	Value string

	words string // shown in place of a Value that would mean nothing to a reader
}

func (t Term) String() string {
	if t.Facet.Title() == "" {
		return t.Value
	}
	return t.Facet.Title() + ": " + t.Words()
}

// Words spells the term's value for a reader.
func (t Term) Words() string {
	if f, ok := t.Facet.(interface{ spell(string) string }); ok && t.words == "" {
		return f.spell(t.Value)
	}
	return cmp.Or(t.words, t.Value)
}

// A Set is the calls for which all its terms hold. The empty Set is every call.
type Set []Term

// And returns a narrower set.
func (s Set) And(terms ...Term) Set { return slices.Concat(s, terms) }

// Has reports whether c is in s.
func (s Set) Has(c Call) bool {
	var values []string
	for _, t := range s {
		values = t.Facet.AppendValues(values[:0], c)
		if !slices.Contains(values, t.Value) {
			return false
		}
	}
	return true
}

// A Func is a facet that a function computes, with values of type V.
type Func[V ~string] struct {
	title        string
	appendValues func([]string, Call) []string
}

// One makes a facet of which every call has one value.
func One[V ~string](title string, value func(Call) V) *Func[V] {
	return &Func[V]{title, func(out []string, c Call) []string {
		return append(out, string(value(c)))
	}}
}

// Many makes a facet of which a call may have any number of values.
func Many[V ~string](title string, values func(Call) []V) *Func[V] {
	return &Func[V]{title, func(out []string, c Call) []string {
		for _, v := range values(c) {
			out = append(out, string(v))
		}
		return out
	}}
}

// Test makes a term that holds where test does, and that a page shows as words.
func Test(words string, test func(Call) bool) Term {
	facet := &Func[string]{"", func(out []string, c Call) []string {
		if test(c) {
			return append(out, words)
		}
		return out
	}}
	return facet.Is(words)
}

// Title implements Facet.
func (f *Func[V]) Title() string { return f.title }

// AppendValues implements Facet.
func (f *Func[V]) AppendValues(out []string, c Call) []string { return f.appendValues(out, c) }

// spell leaves plain text as it is. A value of any other type is a constant, such as not_run.
func (f *Func[V]) spell(value string) string {
	switch v := any(V(value)).(type) {
	case string:
		return v
	case corpus.Flag:
		return FindingNoun(v)
	}
	return strings.ReplaceAll(value, "_", " ")
}

// Is returns the term for the calls that have the value v.
func (f *Func[V]) Is(v V) Term { return Term{Facet: f, Value: string(v)} }

// In returns a term that holds where f has one of the values, and that a page shows as words.
// A Tally that can count by f can count by the term too, at no cost for each call.
func (f *Func[V]) In(words string, values ...V) Term {
	u := &union{f, collect.Map(values, func(v V) string { return string(v) }), words}
	return Term{Facet: u, Value: words}
}

// A union is a facet that has one value, its words, where another facet has any of some values.
type union struct {
	of     Facet
	values []string
	words  string
}

func (u *union) Title() string { return "" }

func (u *union) AppendValues(out []string, c Call) []string {
	return u.appendIfAny(out, u.of.AppendValues(nil, c))
}

func (u *union) appendIfAny(out, values []string) []string {
	if slices.ContainsFunc(values, func(v string) bool { return slices.Contains(u.values, v) }) {
		return append(out, u.words)
	}
	return out
}
