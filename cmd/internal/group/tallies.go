package group

import (
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
)

// Title implements query.Facet.
func (k Key) Title() string { return string(k) }

// AppendValues implements query.Facet.
func (k Key) AppendValues(out []string, c query.Call) []string { return append(out, k.Of(c.Row)) }

// Is returns the set of the calls in one group.
func (k Key) Is(name string) query.Set {
	if k == All {
		return nil
	}
	return query.Set{{Facet: k, Value: name}}
}

// Tallies holds a tally for each group of one key, among the calls of a scope.
type Tallies struct {
	Key    Key
	Scope  query.Set
	ByName map[string]*query.Tally

	// Neighbouring rows are mostly of one group, so remembering it spares most look-ups.
	last     *query.Tally
	lastName string
}

// Of returns the tally of r's group.
func (t *Tallies) Of(r *corpus.Row) *query.Tally {
	name := t.Key.Of(r)
	if name == t.lastName {
		return t.last
	}
	if t.ByName == nil {
		t.ByName = map[string]*query.Tally{}
	}
	if t.ByName[name] == nil {
		t.ByName[name] = &query.Tally{Scope: t.Scope.And(t.Key.Is(name)...)}
	}
	t.last, t.lastName = t.ByName[name], name
	return t.last
}
