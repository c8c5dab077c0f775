package group

import "ampstat/cmd/internal/pick"

// Title implements pick.Facet.
func (k Key) Title() string { return string(k) }

// Values implements pick.Facet.
func (k Key) Values(c pick.Call) []string { return []string{k.Of(c.Row)} }

// Is is the set of the calls in one group.
func (k Key) Is(name string) pick.Set {
	if k == All {
		return pick.Set{}
	}
	return pick.Set{{Facet: k, Value: name}}
}
