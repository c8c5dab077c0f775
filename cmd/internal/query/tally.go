package query

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/stats"
)

// A Profiler reduces each call to a Profile: its values of a fixed list of facets.
// The facets should have few values each, so that a million calls have a few hundred profiles.
type Profiler struct {
	facets   []Facet
	profiles map[string]*Profile
	key      []byte   // scratch space for Of
	values   []string // the same
}

// A Profile stands for all the calls that a Profiler can't tell apart.
type Profile struct {
	facets []Facet
	values [][]string // for each facet
}

// NewProfiler returns a Profiler for the given facets, and for those of the given terms.
func NewProfiler(facets []Facet, terms ...Term) *Profiler {
	p := &Profiler{facets: slices.Clone(facets), profiles: map[string]*Profile{}}
	for _, t := range terms {
		p.facets = collect.Include(p.facets, t.Facet)
	}
	return p
}

// These bytes, which UTF-8 never uses, set apart the parts of a profile's key.
const endOfValue, endOfFacet = 0xfe, 0xff

// Of returns the profile of c.
func (p *Profiler) Of(c Call) *Profile {
	key, values := p.key[:0], p.values
	for _, f := range p.facets {
		values = f.AppendValues(values[:0], c)
		for _, v := range values {
			key = append(append(key, v...), endOfValue)
		}
		key = append(key, endOfFacet)
	}
	p.key, p.values = key, values
	profile := p.profiles[string(key)]
	if profile == nil {
		profile = &Profile{p.facets, collect.Map(p.facets, func(f Facet) []string { return f.AppendValues(nil, c) })}
		p.profiles[string(key)] = profile
	}
	return profile
}

// valuesOf panics if the Profiler was not given f, because any answer would be a guess.
func (p *Profile) valuesOf(f Facet) []string {
	if u, ok := f.(*union); ok {
		return u.appendIfAny(nil, p.valuesOf(u.of))
	}
	i := slices.Index(p.facets, f)
	if i < 0 {
		panic(fmt.Sprintf("query: the facet %q was not given to the Profiler", f.Title()))
	}
	return p.values[i]
}

func (p *Profile) in(s Set) bool {
	for _, t := range s {
		if !slices.Contains(p.valuesOf(t.Facet), t.Value) {
			return false
		}
	}
	return true
}

// A Tally holds the profiles of the calls in a scope, and counts any set over their facets.
// The zero Tally is empty, and its scope is every call.
type Tally struct {
	Scope Set

	profiles []*Profile
	calls    []int // for each profile
	items    []item
}

// An item is a call that is in a cluster.
type item struct{ cluster, profile int32 }

// NoCluster is the cluster of a call that is in no rate. Such a call takes no memory.
const NoCluster = -1

// Add counts a call of the scope, given its profile and the number of its cluster.
func (t *Tally) Add(p *Profile, cluster int) {
	// The commonest profiles tend to be met first, so a search is faster than a map.
	i := slices.Index(t.profiles, p)
	if i < 0 {
		i = len(t.profiles)
		t.profiles, t.calls = append(t.profiles, p), append(t.calls, 0)
	}
	t.calls[i]++
	if cluster != NoCluster {
		t.items = append(t.items, item{int32(cluster), int32(i)})
	}
}

// Count counts the calls for which all the terms hold.
func (t *Tally) Count(terms ...Term) Count {
	c := Count{scope: t.Scope, terms: terms}
	for i, p := range t.profiles {
		if p.in(terms) {
			c.N += t.calls[i]
		}
	}
	return c
}

// Fraction counts both sets of r.
func (t *Tally) Fraction(r Ratio) Fraction {
	return Fraction{t.Count(r.Hits...), t.Count(r.Among...)}
}

// CountBy counts the calls for which the terms hold, for each value of f that they have.
func CountBy[V ~string](t *Tally, f *Func[V], terms ...Term) map[V]Count {
	counts := map[V]Count{}
	for _, p := range t.profiles {
		for _, v := range p.valuesOf(f) {
			if counts[V(v)].N == 0 && p.in(terms) {
				counts[V(v)] = t.Count(Set(terms).And(f.Is(V(v)))...)
			}
		}
	}
	return counts
}

// Clusters yields each cluster's number with its share of r, leaving out those that have none.
func (t *Tally) Clusters(r Ratio) iter.Seq2[int, stats.Count] {
	slices.SortFunc(t.items, func(a, b item) int { return cmp.Compare(a.cluster, b.cluster) })
	worth := collect.Map(t.profiles, func(p *Profile) stats.Count {
		return stats.Count{K: collect.OneIf(p.in(r.Hits)), N: collect.OneIf(p.in(r.Among))}
	})
	return func(yield func(int, stats.Count) bool) {
		var sum stats.Count
		for i, it := range t.items {
			sum.K += worth[it.profile].K
			sum.N += worth[it.profile].N
			if i+1 < len(t.items) && t.items[i+1].cluster == it.cluster {
				continue
			}
			if sum.N > 0 && !yield(int(it.cluster), sum) {
				return
			}
			sum = stats.Count{}
		}
	}
}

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
