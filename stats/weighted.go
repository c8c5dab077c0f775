package stats

import (
	"math"
	"slices"
)

// A Tally is one cluster's count where an item may stand for many, as in a stratified sample.
type Tally struct {
	count                 Count
	hits, weight, squares float64
}

// Add counts an item. Its weight is the number of items that it stands for: 1 where all were counted.
func (t *Tally) Add(hit bool, weight float64) {
	t.count.N++
	t.weight += weight
	t.squares += weight * weight
	if hit {
		t.count.K++
		t.hits += weight
	}
}

// sumOf adds up f over items. It sorts the terms, since the rounding of a sum depends on their order.
func sumOf[T any](items []T, f func(T) float64) float64 {
	terms := make([]float64, 0, len(items))
	for _, item := range items {
		if x := f(item); x != 0 {
			terms = append(terms, x)
		}
	}
	slices.Sort(terms)
	sum := 0.0
	for _, x := range terms {
		sum += x
	}
	return sum
}

// A total is the sum of some tallies.
type total struct {
	Estimate // without its limits
	design
	weight float64
}

func sum(clusters []Tally) total {
	var t total
	for _, c := range clusters {
		t.K += c.count.K
		t.N += c.count.N
		t.Clusters += min(1, c.count.N)
		t.Dominant = max(t.Dominant, c.weight)
	}
	if t.N == 0 {
		return t
	}
	t.weight = sumOf(clusters, func(c Tally) float64 { return c.weight })
	t.Value = sumOf(clusters, func(c Tally) float64 { return c.hits }) / t.weight
	t.Dominant /= t.weight
	t.items = square(t.weight) / sumOf(clusters, func(c Tally) float64 { return c.squares })
	t.clusters = float64(t.Clusters)
	t.even = square(t.weight) / sumOf(clusters, func(c Tally) float64 { return square(c.weight) })
	t.alike = intraclass(Count{t.K, t.N}, t.Clusters, sumOf(clusters, func(c Tally) float64 { return c.count.mixed() }))
	t.variance = sumOf(clusters, func(c Tally) float64 { return square(t.influence(c)) })
	return t
}

func (t *total) influence(c Tally) float64 { return influence(c.hits, c.weight, t.Value, t.weight) }

// weighted reports whether the items' weights differ.
func (t *total) weighted() bool { return t.items < float64(t.N)*(1-1e-9) }

// estimate returns the rate of the clusters that t is the sum of.
func (t *total) estimate(clusters []Tally, seed uint64) Estimate {
	if t.weighted() {
		e := t.Estimate
		e.Lo, e.Hi, e.Method = t.interval(t.Value)
		return e
	}
	counts := make([]Count, len(clusters))
	for i, c := range clusters {
		counts[i] = c.count
	}
	return Rate(counts, seed)
}

// Weighted estimates the weighted share of hits. Where all weights are equal it is the same as Rate.
func Weighted(clusters []Tally, seed uint64) Estimate {
	t := sum(clusters)
	return t.estimate(clusters, seed)
}

// A Pair is one cluster's tallies for two rates. One is empty where the cluster is on one side only.
type Pair struct{ A, B Tally }

// A Difference is two rates, and B minus A, which is undefined unless both are defined.
type Difference struct {
	A    Estimate `json:"a"`
	B    Estimate `json:"b"`
	Diff Estimate `json:"difference"`
	// Paired is the number of clusters with items on both sides.
	Paired int `json:"paired_clusters"`
}

// Distinct reports whether the interval of the difference leaves out zero.
func (d Difference) Distinct() bool { return d.Diff.Defined() && (d.Diff.Lo > 0 || d.Diff.Hi < 0) }

// Diff estimates two rates and their difference, from paired clusters, unpaired ones or a mix.
func Diff(clusters []Pair, seed uint64) Difference {
	var d Difference
	var as, bs []Tally
	for _, c := range clusters {
		if c.A.count.N > 0 {
			as = append(as, c.A)
		}
		if c.B.count.N > 0 {
			bs = append(bs, c.B)
		}
		if c.A.count.N > 0 && c.B.count.N > 0 {
			d.Paired++
		}
	}
	ta, tb := sum(as), sum(bs)
	a, b := ta.estimate(as, seed), tb.estimate(bs, seed)
	d.A, d.B = a, b
	if !a.Defined() || !b.Defined() {
		return d
	}
	r := correlation(clusters, &ta, &tb)
	reach := func(x, y float64) float64 { return math.Sqrt(x*x + y*y - 2*r*x*y) }
	value := b.Value - a.Value
	d.Diff = Estimate{
		Value: value,
		Lo:    max(-1, value-reach(b.Value-b.Lo, a.Hi-a.Value)),
		Hi:    min(1, value+reach(b.Hi-b.Value, a.Value-a.Lo)),
		K:     a.K + b.K, N: a.N + b.N, Clusters: a.Clusters + b.Clusters - d.Paired,
		Method: MOVER, Dominant: max(a.Dominant, b.Dominant),
	}
	return d
}

// correlation returns that of the two rates. A positive one is taken as if two more clusters had
// come out differently on the two sides; else sides that happen to match would give an interval of no width.
func correlation(clusters []Pair, a, b *total) float64 {
	const unmatched = 1 // in each direction, as in Bonett and Price's interval
	if a.variance == 0 || b.variance == 0 {
		return 0
	}
	cov := sumOf(clusters, func(c Pair) float64 { return a.influence(c.A) * b.influence(c.B) })
	if cov > 0 {
		cov = max(0, cov-unmatched/(a.even*b.even))
	}
	return min(max(cov/math.Sqrt(a.variance*b.variance), -1), 1)
}
