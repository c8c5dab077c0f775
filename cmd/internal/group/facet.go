package group

import "ampstat/cmd/internal/query"

// Title implements query.Facet.
func (k Key) Title() string { return string(k) }

// Values implements query.Facet.
func (k Key) Values(c query.Call) []string { return []string{k.Of(c.Row)} }

// Is is the set of the calls in one group.
func (k Key) Is(name string) query.Set {
	if k == All {
		return query.Set{}
	}
	return query.Set{{Facet: k, Value: name}}
}
