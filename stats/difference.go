package stats

import "math"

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
func (d Difference) Distinct() bool {
	return d.Diff.Defined() && (d.Diff.Lo > 0 || d.Diff.Hi < 0)
}

// Diff estimates two rates and their difference, from paired clusters, unpaired ones or a mix.
func Diff(clusters []Pair, seed uint64) Difference { return DiffOfPart(clusters, 0, seed) }

// DiffOfPart is Diff for a sample that could not reach some items, as in [WeightedPart].
func DiffOfPart(clusters []Pair, unreached float64, seed uint64) Difference {
	var sideA, sideB []Tally
	paired := 0
	for _, c := range clusters {
		sideA, sideB = append(sideA, c.A), append(sideB, c.B)
		if c.A.count.N > 0 && c.B.count.N > 0 {
			paired++
		}
	}
	sampleA, sampleB := newSample(sideA), newSample(sideB)
	a, b := sampleA.estimateOfPart(unreached, seed), sampleB.estimateOfPart(unreached, seed)
	d := Difference{A: a, B: b, Paired: paired}
	if !a.Defined() || !b.Defined() {
		return d
	}
	r := correlation(clusters, sampleA, sampleB)
	margin := func(x, y float64) float64 { return math.Sqrt(x*x + y*y - 2*r*x*y) }
	value := b.Value - a.Value
	d.Diff = Estimate{
		Value:    value,
		Lo:       max(-1, value-margin(b.Value-b.Lo, a.Hi-a.Value)),
		Hi:       min(1, value+margin(b.Hi-b.Value, a.Value-a.Lo)),
		K:        a.K + b.K,
		N:        a.N + b.N,
		Clusters: a.Clusters + b.Clusters - paired,
		Method:   MOVER,
		Dominant: max(a.Dominant, b.Dominant),
	}
	return d
}

// correlation returns that of the two rates. A positive one is lowered as if two more clusters had
// come out differently on the two sides, one each way, as in Bonett and Price's interval.
// Otherwise sides that happen to match would give an interval of no width.
func correlation(clusters []Pair, a, b *sample) float64 {
	if a.variance == 0 || b.variance == 0 {
		return 0
	}
	covariance := sumOf(clusters, func(c Pair) float64 { return a.influence(c.A) * b.influence(c.B) })
	if covariance > 0 {
		covariance = max(0, covariance-1/(a.effectiveClusters*b.effectiveClusters))
	}
	return min(max(covariance/math.Sqrt(a.variance*b.variance), -1), 1)
}
