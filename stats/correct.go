package stats

import (
	"math"
	"slices"
)

// An Answer is what a label says to a yes-or-no question about an item.
type Answer uint8

// These are the answers.
const (
	Unasked Answer = iota // the item has no label
	Yes
	No
	Unsure
	NotApplicable // the item counts towards no rate
)

// An Item is one of a population that has cheap labels, of which a sample also has trusted ones.
type Item struct {
	// IfYes and IfNo are what the item adds to the rate under each answer.
	IfYes, IfNo    Count
	Cheap, Trusted Answer
	// Weight is the number of items that a trusted label stands for, its own included. An item
	// with no such label may give the most that one would have stood for.
	Weight float64
}

// under returns what the item adds to the rate under an answer.
func (it Item) under(a Answer) Count {
	switch a {
	case Yes:
		return it.IfYes
	case No:
		return it.IfNo
	}
	return Count{}
}

func (a Answer) settled() bool { return a != Unasked && a != Unsure }

// A Correction is one rate, estimated in two ways.
type Correction struct {
	// Corrected and Alone are the rate under trusted labels, with the cheap ones' help and without.
	// Their K and N count trusted labels.
	Corrected, Alone Estimate
	// Lambda, from 0 to 1, is how far the cheap labels were relied on.
	Lambda float64
	// Worth is the number of further trusted labels that would make Alone as narrow as Corrected.
	Worth int
}

// Correct estimates the rate that trusted labels would give if every item had one, by power-tuned
// prediction-powered inference (PPI++). The cheap labels may be biased in any way, but the trusted
// ones must be a random sample with the given weights.
//
// Unreached is the number of items that the sample had no chance to draw. The limits allow for
// any answer on those, and on the items that an Unsure trusted label stands for.
func Correct(clusters [][]Item, unreached float64) Correction {
	return correctBy((*powered).tune, clusters, unreached)
}

// Part is Correct for some of the items that c was made from. It keeps c's Lambda, since a part
// may have too few trusted labels to tune its own.
func (c Correction) Part(clusters [][]Item, unreached float64) Correction {
	return correctBy(func(*powered) float64 { return c.Lambda }, clusters, unreached)
}

func correctBy(lambda func(*powered) float64, clusters [][]Item, unreached float64) Correction {
	c := correctSettled(lambda, clusters, unreached)
	isUnsure := func(it Item) bool { return it.Trusted == Unsure }
	hasUnsure := func(items []Item) bool { return slices.ContainsFunc(items, isUnsure) }
	if !c.Corrected.Defined() || !slices.ContainsFunc(clusters, hasUnsure) {
		return c
	}
	// A label may be missing because its item is hard, and hard items may differ in any way.
	for _, d := range []direction{down, up} {
		extreme := correctSettled(lambda, settle(clusters, d), unreached)
		c.Corrected.include(extreme.Corrected)
		c.Alone.include(extreme.Alone)
	}
	return c
}

// include widens e's interval to hold another's.
func (e *Estimate) include(other Estimate) { e.Lo, e.Hi = min(e.Lo, other.Lo), max(e.Hi, other.Hi) }

// settle returns a copy in which each Unsure trusted label has the answer that moves the rate one way.
func settle(clusters [][]Item, d direction) [][]Item {
	settled := make([][]Item, len(clusters))
	pull := func(c Count) float64 { return float64(d) * float64(2*c.K-c.N) }
	for i, c := range clusters {
		for _, it := range c {
			switch {
			case it.Trusted != Unsure:
			case pull(it.IfYes) > pull(it.IfNo):
				it.Trusted = Yes
			default:
				it.Trusted = No
			}
			settled[i] = append(settled[i], it)
		}
	}
	return settled
}

// correctSettled leaves out the Unsure labels.
func correctSettled(lambda func(*powered) float64, clusters [][]Item, unreached float64) Correction {
	trusted := make([]Tally, len(clusters))
	labels := 0
	for i, c := range clusters {
		for _, it := range c {
			if n := it.under(it.Trusted); n.N > 0 {
				trusted[i].Add(n.K > 0, it.Weight)
			}
			if it.Trusted.settled() {
				labels++
			}
		}
	}
	p := &powered{clusters: clusters, trusted: newSample(trusted), cheap: cheapSample(clusters)}
	var c Correction
	if !p.trusted.point.Defined() {
		return c
	}
	p.predict()
	c.Lambda = lambda(p)
	unknown := newUnlabelled(clusters, unreached)
	c.Alone, c.Corrected = p.estimate(0, unknown), p.estimate(c.Lambda, unknown)
	c.Alone.Method = TrustedSample
	gain := square((c.Alone.Hi - c.Alone.Lo) / (c.Corrected.Hi - c.Corrected.Lo))
	c.Worth = int(max(0, math.Round(float64(labels)*(gain-1))))
	return c
}

// Uncorrected takes the cheap labels at their word, and leaves out the items that they leave open.
func Uncorrected(clusters [][]Item, seed uint64) Estimate {
	return cheapSample(clusters).estimate(seed)
}

func cheapSample(clusters [][]Item) *sample {
	counts := make([]Count, len(clusters))
	for i, c := range clusters {
		for _, it := range c {
			counts[i] = counts[i].plus(it.under(it.Cheap))
		}
	}
	return newSample(talliesOf(counts))
}

// A powered holds what the estimates of one Correction share.
type powered struct {
	clusters       [][]Item
	trusted, cheap *sample

	unsettledYes float64 // the predicted chance of a yes where the cheap label settles nothing
	predicted    float64 // the population's rate by the predictions
}

// predict fits the predictions. Items that the cheap labels leave open get the share of yeses that
// the trusted labels found among such items.
func (p *powered) predict() {
	open := func(a Answer) float64 {
		return p.sum(func(it Item) float64 {
			if it.Cheap.settled() || it.Trusted != a {
				return 0
			}
			return it.Weight
		})
	}
	yes, no := open(Yes), open(No)
	p.unsettledYes = (yes + .5) / (yes + no + 1)
	k := p.sum(func(it Item) float64 { k, _ := p.prediction(it); return k })
	n := p.sum(func(it Item) float64 { _, n := p.prediction(it); return n })
	if n > 0 {
		p.predicted = k / n
	}
}

// prediction is what the item is expected to add to the rate's numerator and denominator.
func (p *powered) prediction(it Item) (k, n float64) {
	if it.Cheap.settled() {
		c := it.under(it.Cheap)
		return float64(c.K), float64(c.N)
	}
	mix := func(yes, no int) float64 { return float64(no) + p.unsettledYes*float64(yes-no) }
	return mix(it.IfYes.K, it.IfNo.K), mix(it.IfYes.N, it.IfNo.N)
}

// control is the item's residual by its prediction. Over the population these add up to zero, so
// their weighted sum over the sample shows how far the sample is off.
func (p *powered) control(it Item) float64 {
	k, n := p.prediction(it)
	return k - p.predicted*n
}

// residual is the item's distance from a rate by its trusted label.
func (it Item) residual(rate float64) float64 {
	c := it.under(it.Trusted)
	return float64(c.K) - rate*float64(c.N)
}

// sampled is the item's weight in the sample, which is 0 unless a trusted label settles it.
func (it Item) sampled() float64 {
	if !it.Trusted.settled() {
		return 0
	}
	return it.Weight
}

// tune returns the weight of the predictions that gives the least sampling variance.
func (p *powered) tune() float64 {
	// An item adds to that variance by w(w-1), which is nothing where it stands only for itself.
	moment := func(f func(Item) float64) float64 {
		return p.sum(func(it Item) float64 {
			return it.sampled() * (it.sampled() - 1) * p.control(it) * f(it)
		})
	}
	spread := moment(p.control)
	if spread <= 1e-12 {
		return 0
	}
	shared := moment(func(it Item) float64 { return it.residual(p.trusted.point.Value) })
	return min(max(shared/spread, 0), 1)
}

// estimate returns the rate with the predictions given the weight lambda.
func (p *powered) estimate(lambda float64, unknown *unlabelled) Estimate {
	s, e := p.trusted, p.trusted.point
	offset := p.sum(func(it Item) float64 { return it.sampled() * p.control(it) }) / s.weight
	e.Value, e.Method = snap(e.Value-lambda*offset), PredictionPowered

	size := s.independent()
	if 0 < s.point.Value && s.point.Value < 1 {
		size = p.effectiveSize(lambda, e.Value)
	}
	lo, hi := exactLimits(e.Value, size, s.independent())
	if e.Value == 0 || e.Value == 1 {
		// The correction overshot, which says that the rate is near that end but not how near.
		aloneLo, aloneHi, _ := s.kornGraubard()
		lo, hi = min(lo, aloneLo), max(hi, aloneHi)
	}
	// Those limits already leave room for a share unseen(size) that is unlike the sample.
	widen := func(limit float64, d direction) float64 {
		hidden := unknown.hidden(e.Value, s.weight, lambda, d) - e.Value
		margin := math.Sqrt(square(limit-e.Value) + max(0, square(hidden)-square(unseen(size))))
		return unknown.worstCase(snap(e.Value+float64(d)*margin), s.weight, d)
	}
	e.Lo, e.Hi = widen(lo, down), widen(hi, up)
	return e
}

// effectiveSize is the trusted sample's own, with all its guards, scaled by the variance that the
// predictions remove. They can't make it larger than it would be if they were all right.
func (p *powered) effectiveSize(lambda, rate float64) float64 {
	s := p.trusted
	size := s.effectiveSize()
	alone, helped := p.variance(0, s.point.Value), p.variance(lambda, rate)
	if lambda == 0 || alone == 0 || rate == 0 || rate == 1 {
		return size
	}
	most := size
	if c := p.cheap.point.Value; 0 < c && c < 1 {
		most = max(most, p.cheap.effectiveSize())
	}
	perItem := func(rate float64) float64 { return rate * (1 - rate) }
	gain := perItem(rate) / perItem(s.point.Value) * alone / helped
	return max(1, min(size*gain, most))
}

// variance adds up the squares of the clusters' parts in the estimate's error. A cluster has a part
// through its predictions even if it holds no trusted label.
func (p *powered) variance(lambda, rate float64) float64 {
	return sumOf(p.clusters, func(c []Item) float64 {
		part := 0.0
		for _, it := range c {
			predicted := lambda * p.control(it)
			part += predicted + it.sampled()*(it.residual(rate)-predicted)
		}
		return square(part)
	})
}

func (p *powered) sum(f func(Item) float64) float64 {
	return sumOf(p.clusters, func(c []Item) (sum float64) {
		for _, it := range c {
			sum += f(it)
		}
		return sum
	})
}
