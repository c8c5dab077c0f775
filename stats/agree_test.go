package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// crossed returns a cluster for each item of a 2×2 table.
func crossed(both, onlyA, onlyB, neither int) []Table {
	var tables []Table
	for i, n := range []int{neither, onlyB, onlyA, both} {
		var t Table
		t.Add(i&2 != 0, i&1 != 0, 1)
		tables = append(tables, slices.Repeat([]Table{t}, n)...)
	}
	return tables
}

func TestKappa(t *testing.T) {
	// Kappa is 2(ad-bc) / ((a+b)(b+d) + (a+c)(c+d)) for the cells a, b, c, d.
	for _, c := range []struct {
		cells            [4]int
		agreement, kappa float64
	}{
		{[4]int{20, 5, 10, 15}, .7, 500.0 / 1250},
		{[4]int{45, 15, 25, 15}, .6, 600.0 / 4600},
		{[4]int{0, 5, 5, 0}, 0, -1},
		{[4]int{7, 0, 0, 3}, 1, 1},
		{[4]int{8, 2, 0, 0}, .8, 0},
	} {
		tables := crossed(c.cells[0], c.cells[1], c.cells[2], c.cells[3])
		near(t, "agreement", Agreement(tables, 1).Value, c.agreement, 1e-12)
		k := Kappa(tables)
		near(t, "kappa", k.Value, c.kappa, 1e-12)
		if !(k.Lo < k.Hi && k.Lo <= k.Value && k.Value <= k.Hi) {
			t.Errorf("%v: %+v", c.cells, k)
		}
	}
	if k := Kappa(crossed(9, 0, 0, 0)); k.Defined() {
		t.Errorf("raters with one answer: %+v", k)
	}
}

// For these cells Fleiss, Cohen and Everitt's large-sample standard error is 0.01270.
func TestKappaLimitsInALargeSample(t *testing.T) {
	k := Kappa(crossed(2000, 500, 1000, 1500))
	near(t, "lo", k.Lo, .4-1.96*.0127, .001)
	near(t, "hi", k.Hi, .4+1.96*.0127, .001)
}

func TestWeightsStandForRepeats(t *testing.T) {
	tables := make([]Table, 4)
	tables[0].Add(true, true, 20)
	tables[1].Add(true, false, 5)
	tables[2].Add(false, true, 10)
	tables[3].Add(false, false, 15)
	near(t, "agreement", Agreement(tables, 1).Value, .7, 1e-12)
	near(t, "kappa", Kappa(tables).Value, .4, 1e-12)
}

func TestMcNemar(t *testing.T) {
	// P is 2 Σ C(b+c, i) / 2^(b+c), for i up to the smaller count.
	for _, c := range []struct {
		b, c   int
		chi, p float64
	}{
		{0, 0, 0, 1},
		{0, 5, 5, 2.0 / 32},
		{8, 2, 3.6, 2 * (1 + 10 + 45) / 1024.0},
		{6, 16, 100.0 / 22, 2 * (1 + 22 + 231 + 1540 + 7315 + 26334 + 74613) / 4194304.0},
	} {
		got := McNemar(crossed(3, c.b, c.c, 4))
		near(t, "chi-square", got.ChiSquare, c.chi, 1e-12)
		near(t, "p", got.P, c.p, 1e-12)
		near(t, "clustered p", got.ClusteredP, c.p, 1e-12)
	}
}

func TestClusteredMcNemar(t *testing.T) {
	// Of the 16 ways to sign 5, 3, 2 and 1, four add up to 9 or more in size.
	var tables []Table
	for _, lead := range []int{5, 3, 2, -1} {
		var c Table
		for range max(lead, -lead) {
			c.Add(lead > 0, lead < 0, 1)
		}
		tables = append(tables, c)
	}
	got := McNemar(tables)
	near(t, "p", got.P, 2*(1+11)/2048.0, 1e-12)
	near(t, "clustered p", got.ClusteredP, 4.0/16, 1e-12)
	// Too many to enumerate: z = 400 / sqrt(4 * 10000) = 2.
	near(t, "normal limit", flipTest(append(slices.Repeat([]int{2}, 5100), slices.Repeat([]int{-2}, 4900)...)), .0455, 1e-4)
}

// paired returns a cluster for each item of a 2×2 table.
func paired(both, onlyA, onlyB, neither int) []Pair {
	var pairs []Pair
	for _, t := range crossed(both, onlyA, onlyB, neither) {
		var p Pair
		p.A.Add(t.yesA > 0, 1)
		p.B.Add(t.yesB > 0, 1)
		pairs = append(pairs, p)
	}
	return pairs
}

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		name     string
		pairs    []Pair
		value    float64
		distinct bool
	}{
		{"sides that match", paired(50, 0, 0, 50), 0, false},
		{"no hits", paired(0, 0, 0, 50), 0, false},
		{"four changes", paired(50, 0, 4, 46), .04, false},
		{"ten changes", paired(45, 10, 0, 45), -.1, true},
		{"all changed, in two clusters", paired(0, 0, 2, 0), 1, false},
		{"all changed", paired(0, 0, 20, 0), 1, true},
	} {
		d := Diff(c.pairs, 1)
		near(t, c.name, d.Diff.Value, c.value, 1e-12)
		if d.Distinct() != c.distinct || d.Diff.Hi-d.Diff.Lo < .04 || d.Paired != len(c.pairs) {
			t.Errorf("%s: %+v", c.name, d)
		}
	}
	var unpaired []Pair
	for _, p := range paired(45, 10, 0, 45) {
		unpaired = append(unpaired, Pair{A: p.A}, Pair{B: p.B})
	}
	// The normal limits are -0.1 ± 1.96 sqrt(2 * 0.55 * 0.45 / 100).
	d := Diff(unpaired, 1)
	near(t, "unpaired lo", d.Diff.Lo, -.238, .012)
	near(t, "unpaired hi", d.Diff.Hi, .038, .012)
	if d := Diff(unpaired[:1], 1); d.Diff.Defined() || d.Distinct() {
		t.Errorf("one side only: %+v", d)
	}
}

func TestOrderOfClusters(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	tables, pairs := make([]Table, 90), make([]Pair, 90)
	for i := range 400 {
		a, b, w := r.IntN(2) == 0, r.IntN(3) == 0, 1+r.Float64()
		tables[i%90].Add(a, b, w)
		pairs[i%90].A.Add(a, w)
		pairs[i%90].B.Add(b, w)
	}
	agreement, kappa, test, diff := Agreement(tables, 1), Kappa(tables), McNemar(tables), Diff(pairs, 1)
	slices.Reverse(tables)
	slices.Reverse(pairs)
	if agreement != Agreement(tables, 1) || kappa != Kappa(tables) || test != McNemar(tables) || diff != Diff(pairs, 1) {
		t.Error("a result changed with the order")
	}
}
