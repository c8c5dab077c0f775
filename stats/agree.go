package stats

import (
	"math"
	"slices"
)

// A Table is one cluster's counts of how two raters, A and B, answered a yes-or-no question.
type Table struct {
	differ       Tally
	onlyA        int
	aSaid, bSaid float64 // the weights of their yeses
}

// Add counts an item with the two answers. Its weight is as for a Tally.
func (t *Table) Add(a, b bool, weight float64) {
	t.differ.Add(a != b, weight)
	if a {
		t.aSaid += weight
	}
	if b {
		t.bSaid += weight
	}
	if a && !b {
		t.onlyA++
	}
}

func disagreements(clusters []Table) []Tally {
	tallies := make([]Tally, len(clusters))
	for i, c := range clusters {
		tallies[i] = c.differ
	}
	return tallies
}

// Agreement estimates the share of items on which the raters agree.
func Agreement(clusters []Table, seed uint64) Estimate {
	e := Weighted(disagreements(clusters), seed)
	if e.Defined() {
		e.Value, e.Lo, e.Hi, e.K = 1-e.Value, 1-e.Hi, 1-e.Lo, e.N-e.K
	}
	return e
}

// Kappa estimates Cohen's kappa. It is undefined where both raters always give the one same answer.
//
// Kappa is 1 - d/c, with d the rate of disagreement and c the rate that chance would give. The limits are
// Korn–Graubard's for d, on the effective sample size that the variance of the whole ratio implies.
func Kappa(clusters []Table) Estimate {
	t := sum(disagreements(clusters))
	if t.N == 0 {
		return Estimate{}
	}
	a := sumOf(clusters, func(c Table) float64 { return c.aSaid }) / t.weight
	b := sumOf(clusters, func(c Table) float64 { return c.bSaid }) / t.weight
	chance := a*(1-b) + b*(1-a)
	if chance <= 0 {
		return Estimate{}
	}
	ratio := t.Value / chance
	t.variance = sumOf(clusters, func(c Table) float64 {
		onChance := (1-2*b)*influence(c.aSaid, c.differ.weight, a, t.weight) + (1-2*a)*influence(c.bSaid, c.differ.weight, b, t.weight)
		return square(t.influence(c.differ) - ratio*onChance)
	})
	lo, hi, method := t.interval(t.Value)
	e := t.Estimate
	e.Value, e.Lo, e.Hi, e.K, e.Method = 1-ratio, max(-1, 1-hi/chance), 1-lo/chance, e.N-e.K, method
	return e
}

// A Test is McNemar's test of whether one rater says yes more often than the other.
type Test struct {
	OnlyA int `json:"only_a"` // items to which only A said yes
	OnlyB int `json:"only_b"`
	// ChiSquare is (OnlyA-OnlyB)² / (OnlyA+OnlyB), with no continuity correction.
	ChiSquare float64 `json:"chi_square"`
	// P is exact and two-sided, and takes the items as independent.
	P float64 `json:"p"`
	// ClusteredP swaps the raters a whole cluster at a time. With one item a cluster it equals P.
	ClusteredP float64 `json:"p_clustered"`
}

// McNemar tests the raters' disagreements for balance. It counts items and ignores their weights.
func McNemar(clusters []Table) Test {
	var t Test
	var leads []int
	for _, c := range clusters {
		onlyB := c.differ.count.K - c.onlyA
		t.OnlyA += c.onlyA
		t.OnlyB += onlyB
		if c.onlyA != onlyB {
			leads = append(leads, c.onlyA-onlyB)
		}
	}
	if n := t.OnlyA + t.OnlyB; n > 0 {
		t.ChiSquare = square(float64(t.OnlyA-t.OnlyB)) / float64(n)
	}
	t.P, t.ClusteredP = signTest(t.OnlyA, t.OnlyB), flipTest(leads)
	return t
}

// flipTest returns the chance that the leads, given random signs, add up to as much as they do.
func flipTest(leads []int) float64 {
	var ahead, behind int
	var squares float64
	sizes := make([]int, len(leads))
	for i, d := range leads {
		ahead, behind = ahead+max(d, 0), behind+max(-d, 0)
		squares += square(float64(d))
		sizes[i] = max(d, -d)
	}
	fewer := min(ahead, behind)
	switch {
	case ahead+behind == len(leads):
		return signTest(ahead, behind)
	case fewer*len(leads) > 20_000_000:
		return math.Erfc(math.Abs(float64(ahead-behind)) / math.Sqrt(2*squares))
	}
	slices.Sort(sizes)
	mass := make([]float64, fewer+1) // mass[s] is the chance that the negative leads so far add up to s
	mass[0] = 1
	for _, size := range sizes {
		for s := fewer; s >= 0; s-- {
			if s >= size {
				mass[s] += mass[s-size]
			}
			mass[s] /= 2
		}
	}
	return min(1, 2*sumOf(mass, func(p float64) float64 { return p }))
}
