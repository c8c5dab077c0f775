package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A direction is the way in which a limit lies from its rate.
type direction float64

const (
	down direction = -1
	up   direction = 1
)

// unlabelled describes the items that have no trusted label, to bound what they could do to a rate.
// A variance can't: a judge that happens to be right on the whole sample has none.
type unlabelled struct {
	kinds     []*kind
	unreached float64
	heaviest  float64 // the largest weight of any label
	// clumping is how many times fewer clusters have a label than items drawn one by one would
	// reach. A sample of whole sessions can miss that many times more.
	clumping float64
}

// A kind is the items that have the same cheap label, and the same part in the rate.
type kind struct {
	ifYes, ifNo Count
	cheap       Answer

	left     float64 // the items with no trusted label
	heaviest float64
	seen     map[Answer]bool // among the trusted labels
}

func newUnlabelled(clusters [][]Item, unreached float64) *unlabelled {
	u, kinds := &unlabelled{unreached: unreached}, map[Item]*kind{}
	var items, labels, labelledClusters float64
	for _, c := range clusters {
		for _, it := range c {
			key := Item{IfYes: it.IfYes, IfNo: it.IfNo, Cheap: it.Cheap}
			if kinds[key] == nil {
				kinds[key] = &kind{ifYes: it.IfYes, ifNo: it.IfNo, cheap: it.Cheap, seen: map[Answer]bool{}}
			}
			kinds[key].add(it)
			u.heaviest = max(u.heaviest, it.Weight)
			labels += min(1, it.sampled())
		}
		items += float64(len(c))
		if slices.ContainsFunc(c, func(it Item) bool { return it.Trusted.settled() }) {
			labelledClusters++
		}
	}
	reached := func(c []Item) float64 { return 1 - math.Pow(1-labels/items, float64(len(c))) }
	u.clumping = max(1, sumOf(clusters, reached)/labelledClusters)
	u.kinds = slices.SortedFunc(maps.Values(kinds), func(a, b *kind) int {
		return cmp.Or(a.ifYes.K-b.ifYes.K, a.ifYes.N-b.ifYes.N, a.ifNo.K-b.ifNo.K, a.ifNo.N-b.ifNo.N,
			cmp.Compare(a.cheap, b.cheap))
	})
	return u
}

func (k *kind) add(it Item) {
	k.heaviest = max(k.heaviest, it.Weight)
	if it.Trusted.settled() {
		k.seen[it.Trusted] = true
	} else {
		k.left++
	}
}

// hidden returns the farthest that the rate could be moved by items of one kind that are unlike
// the sample, and few enough for it to have missed them all. Total is the rate's denominator.
func (u *unlabelled) hidden(rate, total, lambda float64, d direction) float64 {
	farthest := rate
	for _, k := range u.kinds {
		n := -math.Log(tail) * (cmp.Or(k.heaviest, u.heaviest) - 1)
		n = min(n*(1+lambda*(u.clumping-1)), k.left)
		for _, to := range []Answer{Yes, No} {
			if len(k.seen) != 1 || !k.seen[to] {
				moved, _ := k.move(rate, total, n, to)
				farthest = d.farther(farthest, moved)
			}
		}
	}
	return farthest
}

// worstCase moves a limit as far as the unreached items could move it.
func (u *unlabelled) worstCase(limit, total float64, d direction) float64 {
	worst := func(k *kind, n float64) (rate, newTotal float64) {
		rate, newTotal = limit, total
		for _, to := range []Answer{Yes, No} {
			if r, t := k.move(limit, total, min(n, k.left), to); d.farther(rate, r) != rate {
				rate, newTotal = r, t
			}
		}
		return rate, newTotal
	}
	// They could be of any kinds, so the worst kind is used up first.
	kinds := slices.Clone(u.kinds)
	for left := u.unreached; left > 0 && len(kinds) > 0; {
		next := slices.MaxFunc(kinds, func(a, b *kind) int {
			x, _ := worst(a, 1)
			y, _ := worst(b, 1)
			return cmp.Compare(float64(d)*x, float64(d)*y)
		})
		limit, total = worst(next, left)
		left -= next.left
		kinds = slices.DeleteFunc(kinds, func(k *kind) bool { return k == next })
	}
	return limit
}

// move returns a rate and its denominator after n items of the kind have changed to an answer.
func (k *kind) move(rate, total, n float64, to Answer) (newRate, newTotal float64) {
	if n == 0 {
		return rate, total
	}
	if to == No {
		n = -n
	}
	moreHits := k.ifYes.K - k.ifNo.K
	hits := max(0, rate*total+n*float64(moreHits))
	misses := max(0, (1-rate)*total+n*float64(k.ifYes.N-k.ifNo.N-moreHits))
	if hits+misses == 0 {
		return rate, total
	}
	return hits / (hits + misses), hits + misses
}

func (d direction) farther(a, b float64) float64 {
	if d == up {
		return max(a, b)
	}
	return min(a, b)
}
