package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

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

// signTest returns the two-sided chance that a fair coin splits as unevenly as a against b.
func signTest(a, b int) float64 {
	if a == b {
		return 1
	}
	return min(1, 2*distuv.Beta{Alpha: float64(max(a, b)), Beta: float64(min(a, b) + 1)}.CDF(0.5))
}

// maxExactSteps bounds the work of an exact flipTest. Beyond it the normal limit is close enough.
const maxExactSteps = 20_000_000

// flipTest returns the two-sided chance that the leads, given random signs, add up to as much as
// they do. A lead is a cluster's OnlyA less its OnlyB, and is never 0.
func flipTest(leads []int) float64 {
	var forA, forB int
	var squares float64
	sizes := make([]int, len(leads))
	for i, lead := range leads {
		forA += max(lead, 0)
		forB += max(-lead, 0)
		squares += square(float64(lead))
		sizes[i] = max(lead, -lead)
	}
	fewer := min(forA, forB)
	switch {
	case forA+forB == len(leads):
		return signTest(forA, forB)
	case fewer*len(leads) > maxExactSteps:
		return math.Erfc(math.Abs(float64(forA-forB)) / math.Sqrt(2*squares))
	}
	slices.Sort(sizes)
	// mass[s] is the chance that the negative leads so far add up to s.
	mass := make([]float64, fewer+1)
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
