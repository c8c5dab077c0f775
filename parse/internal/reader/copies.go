package reader

import (
	"cmp"
	"slices"
)

// MergeSteps returns each step of the parts once. They are in order of time, but none comes before
// one that precedes it in its own log. Where copies differ, the earlier part's counts.
func MergeSteps(parts []*Part) []Step {
	steps := make([]Step, 0, len(parts[0].Steps))
	index := make(map[string]int, cap(steps))
	for _, p := range parts {
		var floor int64
		for _, step := range p.Steps {
			i, seen := index[step.Key]
			if !seen {
				i, step.At = len(steps), max(step.At, floor)
				index[step.Key], steps = i, append(steps, step)
			} else if step.Call != nil && steps[i].Call != nil {
				steps[i].Call = steps[i].Call.completedBy(step.Call)
			}
			floor = max(floor, steps[i].At)
		}
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.At, b.At) })
	return steps
}

// completedBy returns e with its gaps filled from another copy of the call.
func (e Entry) completedBy(other *Entry) *Entry {
	if other.Input != "" && (e.Input == "" || other.Abridged < e.Abridged) {
		e.Input, e.Args, e.Ops = other.Input, other.Args, other.Ops
		e.Role, e.Brief = other.Role, other.Brief
	}
	e.Abridged = min(e.Abridged, other.Abridged)
	e.Inherited = e.Inherited && other.Inherited
	e.Time = cmp.Or(e.Time, other.Time)
	e.Version = cmp.Or(e.Version, other.Version)
	e.Model = cmp.Or(e.Model, other.Model)
	e.Mode = cmp.Or(e.Mode, other.Mode)
	e.Cwd = cmp.Or(e.Cwd, other.Cwd)
	e.Branch = cmp.Or(e.Branch, other.Branch)
	return &e
}
