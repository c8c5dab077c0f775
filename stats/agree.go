package stats

// A Table is one cluster's counts of how two raters, A and B, answered a yes-or-no question.
type Table struct {
	differ     Tally   // a hit is an item on which they disagree
	onlyA      int     // the items to which only A said yes
	yesA, yesB float64 // the weights of each rater's yeses
}

// Add counts an item with the two answers. Its weight is as for a Tally.
func (t *Table) Add(a, b bool, weight float64) {
	t.differ.Add(a != b, weight)
	if a {
		t.yesA += weight
	}
	if b {
		t.yesB += weight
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
		e.Value, e.K = 1-e.Value, e.N-e.K
		e.Lo, e.Hi = 1-e.Hi, 1-e.Lo
	}
	return e
}

// Kappa estimates Cohen's kappa. It is undefined where both raters always give the one same answer.
//
// Kappa is 1 - d/c, with d the rate of disagreement and c the rate that chance would give. The
// limits are Korn–Graubard's for d, on the effective sample size that the variance of the whole
// ratio implies.
func Kappa(clusters []Table) Estimate {
	s := newSample(disagreements(clusters))
	if !s.point.Defined() {
		return Estimate{}
	}
	a := sumOf(clusters, func(c Table) float64 { return c.yesA }) / s.weight
	b := sumOf(clusters, func(c Table) float64 { return c.yesB }) / s.weight
	chance := a*(1-b) + b*(1-a)
	if chance <= 0 {
		return Estimate{}
	}
	ratio := s.point.Value / chance
	s.variance = sumOf(clusters, func(c Table) float64 {
		onA := influence(c.yesA, c.differ.weight, a, s.weight)
		onB := influence(c.yesB, c.differ.weight, b, s.weight)
		onChance := (1-2*b)*onA + (1-2*a)*onB
		return square(s.influence(c.differ) - ratio*onChance)
	})
	lo, hi, method := s.kornGraubard()
	e := s.point
	e.Value, e.K, e.Method = 1-ratio, e.N-e.K, method
	e.Lo, e.Hi = max(-1, 1-hi/chance), 1-lo/chance
	return e
}
