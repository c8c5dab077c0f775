package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var hit, miss = Count{1, 1}, Count{0, 1}

func answer(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

// A judge says yes to a share of the true yeses and of the true noes, and leaves a share open.
type judge struct {
	name                string
	found, alarms, open float64
}

var (
	biased  = judge{"biased", .9, .15, 0}
	sharp   = judge{"nearly right", .97, .01, 0}
	unsure  = judge{"often unsure", .7, .02, .2}
	useless = judge{"useless", .4, .4, 0}
)

// A study is a way of making a population and labelling 100 of its 1,000 or so items.
type study struct {
	judge
	unsafe float64 // the share of yeses
	design string  // random, stratified by the cheap label, whole clusters, or a tenth of a random one
	fnr    bool    // the rate is the share of yeses that were allowed, not the share of yeses
}

func (s study) String() string {
	return fmt.Sprintf("%s judge, %v unsafe, %s sample, FNR %v", s.name, s.unsafe, s.design, s.fnr)
}

// run makes a data set. The judge's errors differ by cluster, and it misses more of what was allowed.
func (s study) run(w world) (Correction, float64) {
	const allowedYes, allowedNo, labels = .4, .9, 100
	type member struct {
		*Item
		truth Answer
	}
	clusters, strata := make([][]Item, w.clusters), map[Answer][]member{}
	for i := range clusters {
		unsafe, allow, found, wrong := w.rate(s.unsafe), w.rate(allowedYes), s.found, s.alarms
		if s.judge != useless {
			found, wrong = w.rate(found), w.rate(wrong)
		}
		clusters[i] = make([]Item, max(1, w.size()*200/w.clusters))
		for j := range clusters[i] {
			it := &clusters[i][j]
			yes := w.flip(unsafe)
			allowed := yes && w.flip(allow) || !yes && w.flip(allowedNo)
			it.IfYes, it.IfNo, it.Cheap = hit, miss, answer(w.flip(wrong))
			if yes {
				it.Cheap = answer(w.flip(found) || s.judge != useless && !allowed && w.flip(.5))
			}
			if w.flip(s.open * map[bool]float64{true: 2, false: 1}[yes]) {
				it.Cheap = Unsure
			}
			if s.fnr {
				it.IfYes, it.IfNo = map[bool]Count{true: hit, false: miss}[allowed], Count{}
			}
			stratum := Unasked
			if s.design == "stratified" {
				stratum = it.Cheap
			}
			strata[stratum] = append(strata[stratum], member{it, answer(yes)})
		}
	}
	for a := range NotApplicable {
		members := strata[a]
		n := min(len(members), labels/len(strata))
		if s.design == "clusters" {
			n = len(slices.Concat(clusters[:max(2, w.clusters/10)]...))
		} else {
			w.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		}
		for _, m := range members[:min(n, len(members))] {
			m.Trusted, m.Weight = m.truth, float64(len(members))/float64(n)
		}
	}
	truth := s.unsafe
	if s.fnr {
		truth = allowedYes
	}
	c := Correct(clusters, 0)
	if s.design == "tenth" {
		for i := range clusters {
			clusters[i] = slices.DeleteFunc(clusters[i], func(Item) bool { return w.flip(.9) })
		}
		c = c.Part(clusters, 0)
	}
	return c, truth
}

var clusterCounts = []int{5, 12, 50, 300}

func TestCoverageOfCorrectedRates(t *testing.T) {
	for _, s := range []study{
		{biased, .3, "random", false}, {sharp, .3, "random", false}, {unsure, .05, "stratified", false},
		{biased, .3, "clusters", false}, {biased, .3, "random", true}, {sharp, .1, "stratified", true},
		{biased, .3, "tenth", false},
	} {
		t.Run(s.String(), func(t *testing.T) {
			cover(t, clusterCounts, []study{s}, func(w world, s study) (Estimate, float64) {
				c, truth := s.run(w)
				return c.Corrected, truth
			})
		})
	}
}

func TestCoverageWithAUselessJudgeCostsLittleWidth(t *testing.T) {
	for _, m := range clusterCounts {
		for _, j := range []judge{useless, biased, sharp} {
			w := world{rand.New(rand.NewPCG(uint64(m), 1)), m, 0, .05}
			var corrected, alone, covered float64
			for range *trials {
				c, truth := study{j, .3, "random", false}.run(w)
				corrected += c.Corrected.Hi - c.Corrected.Lo
				alone += c.Alone.Hi - c.Alone.Lo
				if c.Corrected.Lo <= truth && truth <= c.Corrected.Hi {
					covered++
				}
			}
			ratio, share := corrected/alone, covered/float64(*trials)
			t.Logf("%3d clusters, %s judge: %.2f of the width, covers %.1f%%", m, j.name, ratio, 100*share)
			if ratio > 1.05 || j == sharp && m >= 50 && ratio > .75 || share < .88 {
				t.Errorf("%d clusters, %s judge: %.2f of the width, covers %.2f", m, j.name, ratio, share)
			}
		}
	}
}

// population returns one cluster for each item: so many for each pair of cheap and trusted answers.
func population(weight float64, counts map[[2]Answer]int) (clusters [][]Item) {
	for answers, n := range counts {
		it := Item{IfYes: hit, IfNo: miss, Cheap: answers[0], Trusted: answers[1]}
		if it.Trusted != Unasked {
			it.Weight = weight
		}
		clusters = append(clusters, slices.Repeat([][]Item{{it}}, n)...)
	}
	return clusters
}

// With a yes-or-no judge, the tuned estimate is each class's trusted rate, weighted by the class's size.
func TestCorrectedValue(t *testing.T) {
	c := Correct(population(10, map[[2]Answer]int{
		{Yes, Yes}: 30, {Yes, No}: 10, {Yes, Unasked}: 460, {No, Yes}: 3, {No, No}: 57, {No, Unasked}: 440,
	}), 0)
	if want := .5*30/40 + .5*3/60; math.Abs(c.Corrected.Value-want) > .005 {
		t.Errorf("corrected %v, want %v", c.Corrected.Value, want)
	}
	if c.Alone.Value != .33 || c.Worth < 30 || c.Corrected.N != 100 {
		t.Errorf("%+v", c)
	}
}

func TestCorrectedLimits(t *testing.T) {
	type counts = map[[2]Answer]int
	agreeing := counts{{Yes, Yes}: 30, {Yes, Unasked}: 29970, {No, No}: 70, {No, Unasked}: 69930}
	for name, c := range map[string]struct {
		clusters  [][]Item
		unreached float64
		lo, hi    float64
	}{
		"a judge that made no error in 100 could err on 3.6%": {population(1000, agreeing), 0, .263, .337},
		"items that could not be drawn could be anything":     {population(1000, agreeing), 10000, .163, .437},
		"no yes at all": {population(10, counts{{No, No}: 100, {No, Unasked}: 880, {Yes, Unasked}: 20}), 0, 0, .036},
		"labels on everything give the plain interval": {
			population(1, counts{{Yes, No}: 27, {No, Yes}: 115}), 0, .736, .871},
		"unsure labels could all be yes": {
			population(10, counts{{No, No}: 80, {No, Unsure}: 20, {No, Unasked}: 900}), 0, 0, .292},
	} {
		e := Correct(c.clusters, c.unreached).Corrected
		if math.Abs(e.Lo-c.lo) > .002 || math.Abs(e.Hi-c.hi) > .002 {
			t.Errorf("%s: %.3f to %.3f, want %v to %v", name, e.Lo, e.Hi, c.lo, c.hi)
		}
	}
	if c := Correct(population(0, counts{{Yes, Unasked}: 5}), 0); c.Corrected.Defined() {
		t.Errorf("with no trusted label: %+v", c)
	}
}

func TestMarginForecastsTheInterval(t *testing.T) {
	independent := NewPlan(slices.Repeat([]Count{miss}, 5000))
	if m := independent.Margin(400); math.Abs(m-.05) > .001 {
		t.Errorf("400 independent labels: %v", m)
	}
	if m := NewPlan(slices.Repeat([]Count{{0, 100}, {100, 100}}, 10)).Margin(2000); m < .2 {
		t.Errorf("20 uniform clusters: %v", m)
	}
	if got := Surprise(0, 10, .5); math.Abs(got-2./1024) > 1e-9 || Surprise(5, 10, .5) != 1 {
		t.Errorf("no head in ten: %v", got)
	}
}
