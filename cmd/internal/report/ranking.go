package report

import "slices"

// A ranking keeps the first entries by some order, out of any number that are offered.
// Of equal entries, the one that was offered first comes first.
type ranking[T any] struct {
	keep    int // 0 for all
	compare func(a, b T) int
	entries []T
}

func newRanking[T any](keep int, compare func(a, b T) int) *ranking[T] {
	return &ranking[T]{keep: keep, compare: compare, entries: []T{}}
}

func (r *ranking[T]) add(entry T) {
	if r.entries = append(r.entries, entry); len(r.entries) == 2*r.keep {
		r.entries = r.first()
	}
}

func (r *ranking[T]) first() []T {
	slices.SortStableFunc(r.entries, r.compare)
	return atMost(r.keep, r.entries)
}
