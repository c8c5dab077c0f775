package stats

// A Count is one cluster's numerator and denominator, with 0 <= K <= N.
type Count struct{ K, N int }

func (c Count) plus(d Count) Count { return Count{c.K + d.K, c.N + d.N} }

// A Tally is one cluster's count where an item may stand for many, as in a stratified sample.
type Tally struct {
	count   Count
	hits    float64 // the sum of the hits' weights
	weight  float64 // the sum of all weights
	squares float64 // the sum of their squares
}

// Add counts an item. Its weight is the number of items that it stands for, which is 1 where
// all were counted.
func (t *Tally) Add(hit bool, weight float64) {
	t.count.N++
	t.weight += weight
	t.squares += weight * weight
	if hit {
		t.count.K++
		t.hits += weight
	}
}

// Rate estimates the sum of K over the sum of N. Clusters with no items are ignored.
func Rate(clusters []Count, seed uint64) Estimate { return Weighted(talliesOf(clusters), seed) }

func talliesOf(clusters []Count) []Tally {
	tallies := make([]Tally, len(clusters))
	for i, c := range clusters {
		tallies[i] = Tally{count: c, hits: float64(c.K), weight: float64(c.N), squares: float64(c.N)}
	}
	return tallies
}

// Weighted estimates the weighted share of hits. Where all weights are equal it is the same as Rate.
func Weighted(clusters []Tally, seed uint64) Estimate { return WeightedPart(clusters, 0, seed) }

// WeightedPart is Weighted for a sample that could not reach some items. Its limits allow for all
// of those being hits, and for all being misses.
func WeightedPart(clusters []Tally, unreached float64, seed uint64) Estimate {
	return newSample(clusters).estimateOfPart(unreached, seed)
}

// F1 turns the rate of TP in TP+FP+FN into the F1 score. That is an increasing function of the
// rate, so the limits carry over.
func F1(e Estimate) Estimate {
	f1 := func(rate float64) float64 { return 2 * rate / (1 + rate) }
	e.Value, e.Lo, e.Hi = f1(e.Value), f1(e.Lo), f1(e.Hi)
	return e
}
