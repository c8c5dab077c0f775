// Package lists holds the two operations on slices that the standard library lacks.
package lists

import "slices"

// Map returns a new list of what f makes of each element.
func Map[E, R any](list []E, f func(E) R) []R {
	results := make([]R, len(list))
	for i, e := range list {
		results[i] = f(e)
	}
	return results
}

// Filter returns a new list of the elements that pass keep.
func Filter[S ~[]E, E any](list S, keep func(E) bool) S {
	return slices.DeleteFunc(slices.Clone(list), func(e E) bool { return !keep(e) })
}
