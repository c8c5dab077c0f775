// Package collect holds the operations on lists that package slices lacks.
package collect

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// Map returns what f gives for each element, or nil if there is none.
func Map[T, U any](all []T, f func(T) U) (out []U) {
	for _, e := range all {
		out = append(out, f(e))
	}
	return out
}

// Where returns a copy of all with the elements that keep accepts.
func Where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(e T) bool { return !keep(e) })
}

// Only is Where for a sequence.
func Only[T any](all iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		all(func(e T) bool { return !keep(e) || yield(e) })
	}
}

// Groups sorts all by a key. The groups come in the order in which their keys are met.
func Groups[T any, K comparable](all []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, e := range all {
		k := key(e)
		if _, met := places[k]; !met {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], e)
	}
	return groups
}

// Find returns the first element that test accepts, or nil.
func Find[T any](all []T, test func(T) bool) *T {
	if i := slices.IndexFunc(all, test); i >= 0 {
		return &all[i]
	}
	return nil
}

// First returns the first n of all, or with 0 all.
func First[T any](n int, all []T) []T {
	if n > 0 && len(all) > n {
		return all[:n:n]
	}
	return all
}

// Include appends those of more that all doesn't hold yet.
func Include[T comparable](all []T, more ...T) []T {
	for _, e := range more {
		if !slices.Contains(all, e) {
			all = append(all, e)
		}
	}
	return all
}

// Commonest returns the keys of counts from the highest count down, and equal ones in their own order.
func Commonest[K cmp.Ordered, N cmp.Ordered](counts map[K]N) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
}

// Entry returns the value of a key in m, and first makes a zero one if there is none.
func Entry[K comparable, T any](m map[K]*T, key K) *T {
	if m[key] == nil {
		m[key] = new(T)
	}
	return m[key]
}

// OneIf counts a condition.
func OneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Sum adds up counts.
func Sum[K comparable](counts map[K]int) (n int) {
	for _, count := range counts {
		n += count
	}
	return n
}
