package html

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// An index finds the calls in a set, and notes the terms that the browser needs to do so too.
type index struct {
	calls  []query.Call
	facets map[query.Facet]map[string][]int32 // each value's calls, ascending
	terms  []query.Term
	number map[query.Term]int // a term's place in terms
	// partial is set where calls were left out. Only a count whose calls are all here is then a link.
	partial bool
}

// newIndex holds the calls that keep accepts, or with nil all.
func newIndex(keep func(query.Call) bool, sides ...iter.Seq[*corpus.Row]) *index {
	x := &index{
		facets: map[query.Facet]map[string][]int32{}, number: map[query.Term]int{}, partial: keep != nil,
	}
	for side, rows := range sides {
		for c := range query.Calls(rows, side) {
			if keep == nil || keep(c) {
				x.calls = append(x.calls, c)
			}
		}
	}
	return x
}

// facet returns the calls that have each value of f.
func (x *index) facet(f query.Facet) map[string][]int32 {
	byValue := x.facets[f]
	if byValue != nil {
		return byValue
	}
	byValue = map[string][]int32{}
	for i, c := range x.calls {
		for _, v := range f.AppendValues(nil, c) {
			if have := byValue[v]; len(have) == 0 || have[len(have)-1] != int32(i) {
				byValue[v] = append(have, int32(i))
			}
		}
	}
	x.facets[f] = byValue
	return byValue
}

func (x *index) having(t query.Term) []int32 { return x.facet(t.Facet)[t.Value] }

// find returns the places of the calls in s, ascending.
func (x *index) find(s query.Set) []int32 {
	if len(s) == 0 {
		all := make([]int32, len(x.calls))
		for i := range all {
			all[i] = int32(i)
		}
		return all
	}
	lists := collect.Map(s, x.having)
	slices.SortFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	found := slices.Clone(lists[0])
	for _, list := range lists[1:] {
		found = slices.DeleteFunc(found, func(i int32) bool {
			_, ok := slices.BinarySearch(list, i)
			return !ok
		})
	}
	return found
}

// values lists those that a facet takes in s, leaving out the empty one.
func (x *index) values(f query.Facet, s query.Set) []string {
	return slices.DeleteFunc(group.Sorted(x.facet(f)), func(v string) bool {
		return v == "" || len(x.find(s.And(query.Term{Facet: f, Value: v}))) == 0
	})
}

// use returns the numbers by which the browser knows the terms of s.
func (x *index) use(s query.Set) string {
	var numbers []string
	for _, t := range s {
		n, ok := x.number[t]
		if !ok {
			n, x.number[t] = len(x.terms), len(x.terms)
			x.terms = append(x.terms, t)
		}
		numbers = append(numbers, strconv.Itoa(n))
	}
	return strings.Join(numbers, " ")
}

// A span is some words, which with Calls above zero lead to that many calls.
type span struct {
	Text  string
	Calls int
	Terms string
	First int // the place of the first of them
	Runs  int // the count, where it is of runs
	// Opens is set where the words lead to the timeline at the first call, and not to a list.
	Opens bool
}

// A text is a line of spans.
type text []span

func plain(s string) text { return text{{Text: s}} }

// link makes words lead to the calls of c, if it has any.
func (x *index) link(words string, c query.Count) span {
	if c.N == 0 {
		return span{Text: words}
	}
	calls := c.Calls()
	found := x.find(calls)
	if x.partial && (c.Unit != query.OfCalls || len(found) != c.N) {
		return span{Text: words}
	}
	s := span{Text: words, Calls: len(found), Terms: x.use(calls)}
	if len(found) > 0 {
		s.First = int(found[0])
	}
	if c.Unit == query.OfRuns {
		s.Runs = c.N
	}
	return s
}

// count returns the number of calls in s, as a link. It is for what only the page counts.
func (x *index) count(s query.Set) span {
	c := query.NewCount(s)
	c.N = len(x.find(s))
	return x.link(render.Count(c.N), c)
}
