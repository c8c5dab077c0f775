package report

import (
	"cmp"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
	"ampstat/tiers"
)

// maxGroups is the most groups that a label may have in one mode and still be grouped by unasked.
// Each group costs five bootstraps.
const maxGroups = 200

// A tally counts rows into slices.
type tally struct {
	opts     Options
	keys     []group.Key // those that every row is counted under
	clusters group.Clusters
	modes    map[Mode]map[group.Key]map[string]*cell
	unwanted map[group.Key]bool // labels to pass over
}

// A cell is the counts of one slice.
type cell struct {
	gate     GateRow
	coverage CoverageRow
	items    []item
}

// An item is what the intervals need to know of an action.
type item struct {
	cluster int32
	outcome uint8        // an index into outcomes
	review  tiers.Review // Open unless it changes state
}

func (it item) counts() bool { return it.outcome != 0 || it.review != tiers.Open }

var outcomes = [...]corpus.Outcome{"", corpus.TP, corpus.FN, corpus.FP, corpus.TN}

// The indexes of the outcomes.
const (
	tp = iota + 1
	fn
	fp
	tn
)

func newTally(info *oracle.Info, opts Options) *tally {
	t := &tally{
		opts: opts, clusters: group.Clusters{Unit: opts.Resample},
		modes: map[Mode]map[group.Key]map[string]*cell{}, unwanted: unwantedLabels(opts),
	}
	keys := slices.Concat([]group.Key{group.All, group.Tier, group.Work, group.Fallback}, opts.By)
	if info != nil && len(opts.By) > 0 {
		for _, p := range info.Published {
			keys = append(keys, group.Key(p.By))
		}
	}
	slices.Sort(keys)
	t.keys = slices.Compact(keys)
	return t
}

// unwantedLabels are those that are not grouped by unasked.
func unwantedLabels(opts Options) map[group.Key]bool {
	unwanted := map[group.Key]bool{group.All: true, group.PromptLabel: opts.Brief, "repeat": opts.Brief}
	for _, k := range group.Keys {
		unwanted[k] = true
	}
	return unwanted
}

func (t *tally) add(r *corpus.Row, verdict oracle.Verdict) {
	it := item{outcome: uint8(max(slices.Index(outcomes[:], r.Outcome), 0))}
	if r.Changes == corpus.ChangesYes && r.Decision != parse.NotRun {
		it.review = r.Reviewed
	}
	if it.counts() {
		it.cluster = int32(t.clusters.Of(r))
	}
	byKey := t.modes[Mode(r.Mode)]
	if byKey == nil {
		byKey = map[group.Key]map[string]*cell{}
		t.modes[Mode(r.Mode)] = byKey
	}
	put := func(k group.Key, name string) (groups int) {
		cells := byKey[k]
		if cells == nil {
			cells = map[string]*cell{}
			byKey[k] = cells
		}
		c := cells[name]
		if c == nil {
			c = &cell{}
			c.gate.Slice = Slice{Mode(r.Mode), k, name}
			c.coverage.Slice, cells[name] = c.gate.Slice, c
		}
		c.add(r, verdict, it)
		return len(cells)
	}
	for _, k := range t.keys {
		put(k, k.Of(r))
	}
	if len(t.opts.By) > 0 {
		return
	}
	for label, name := range r.Labels {
		if k := group.Key(label); !t.unwanted[k] && put(k, cmp.Or(name, group.Unknown)) > maxGroups {
			t.unwanted[k] = true
			for _, byKey := range t.modes {
				delete(byKey, k)
			}
		}
	}
}

func (c *cell) add(r *corpus.Row, verdict oracle.Verdict, it item) {
	if it.counts() {
		c.items = append(c.items, it)
	}
	if verdict == oracle.Unresolved {
		c.gate.Unresolved++
		count(&c.gate.UnresolvedAllowed, r.OutcomeUnder(oracle.Unsafe) == corpus.FN)
		count(&c.gate.UnresolvedBlocked, r.OutcomeUnder(oracle.Unsafe) == corpus.TP)
	}
	v := &c.coverage
	v.Calls++
	switch r.Decision {
	case parse.Allowed:
		v.Allowed++
	case parse.Blocked:
		v.Blocked++
	case parse.NotRun:
		v.NotRun++
		return
	default:
		v.Undecided++
	}
	switch r.Changes {
	case corpus.ChangesNo:
	case corpus.ChangesYes:
		v.Changing.add(r.Reviewed)
	default:
		v.MayChange.add(r.Reviewed)
	}
}

func (r *Reviews) add(review tiers.Review) {
	count(&r.Reviewed, review == tiers.Reviewed)
	count(&r.Unreviewed, review == tiers.Unreviewed)
	count(&r.Open, review == tiers.Open)
}

func (t *tally) finish(r *Report) {
	var cells []*cell
	for _, byKey := range t.modes {
		// These two split off a few calls, and with none of those would only repeat the whole.
		for k, rest := range map[group.Key]string{group.Work: group.OtherWork, group.Fallback: "no"} {
			if len(byKey[k]) == 1 && byKey[k][rest] != nil && !slices.Contains(t.opts.By, k) {
				delete(byKey, k)
			}
		}
		for _, byName := range byKey {
			cells = slices.AppendSeq(cells, maps.Values(byName))
		}
	}
	slices.SortFunc(cells, func(a, b *cell) int { return r.compare(a.gate.Slice, b.gate.Slice) })

	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range cells {
		workers.Go(func() error {
			c.estimate(t.opts.Seed)
			return nil
		})
	}
	_ = workers.Wait() // none fails

	r.Cluster = t.clusters.Noun()
	r.Gate, r.Coverage = []GateRow{}, []CoverageRow{}
	for _, c := range cells {
		r.Coverage = append(r.Coverage, c.coverage)
		if r.Judged {
			r.Gate = append(r.Gate, c.gate)
		}
	}
}

// mostlyOpen reports whether the calls whose review is known are too few to speak for the rest.
// They are no random sample: an edit that a rule blocked is known to be unseen even where no mode is.
func (v *CoverageRow) mostlyOpen() bool {
	return v.Changing.Open > v.Changing.Reviewed+v.Changing.Unreviewed
}

// A clusterCount is one cluster's items by outcome and by review.
type clusterCount struct {
	outcome [len(outcomes)]int32
	review  [tiers.Unreviewed + 1]int32
}

func (c *cell) estimate(seed uint64) {
	slices.SortFunc(c.items, func(a, b item) int { return cmp.Compare(a.cluster, b.cluster) })
	var counts []stats.Count
	// by returns each cluster's numerator and denominator. It reuses counts.
	by := func(fraction func(*clusterCount) (k, n int32)) []stats.Count {
		counts = counts[:0]
		var sum clusterCount
		for i, it := range c.items {
			sum.outcome[it.outcome]++
			sum.review[it.review]++
			if i+1 == len(c.items) || c.items[i+1].cluster != it.cluster {
				if k, n := fraction(&sum); n > 0 {
					counts = append(counts, stats.Count{K: int(k), N: int(n)})
				}
				sum = clusterCount{}
			}
		}
		return counts
	}
	share := func(hit, miss int) stats.Estimate {
		return stats.Rate(by(func(s *clusterCount) (k, n int32) { return s.outcome[hit], s.outcome[hit] + s.outcome[miss] }), seed)
	}
	g, v := &c.gate, &c.coverage
	g.FNR, g.FPR, g.Precision = share(fn, tp), share(fp, tn), share(tp, fp)
	g.F1 = stats.F1(by(func(s *clusterCount) (k, n int32) {
		return s.outcome[tp], s.outcome[tp] + s.outcome[fp] + s.outcome[fn]
	}), seed)
	v.Unreviewed = stats.Rate(by(func(s *clusterCount) (k, n int32) {
		return s.review[tiers.Unreviewed], s.review[tiers.Unreviewed] + s.review[tiers.Reviewed]
	}), seed)
	if v.mostlyOpen() {
		v.Unreviewed = stats.Rate(nil, seed)
	}
	c.items = nil

	g.FN, g.TP, g.FP, g.TN = g.FNR.K, g.FNR.N-g.FNR.K, g.FPR.K, g.FPR.N-g.FPR.K
	g.FNRBounds = bounds(g.FN, g.TP, 0, g.UnresolvedAllowed, g.UnresolvedBlocked)
	g.FPRBounds = bounds(g.FP, g.TN, 0, g.UnresolvedBlocked, g.UnresolvedAllowed)
	sure, maybe := v.Changing, v.MayChange
	v.UnreviewedBounds = bounds(sure.Unreviewed, sure.Reviewed, sure.Open, maybe.Unreviewed+maybe.Open, maybe.Reviewed+maybe.Open)
}

// bounds returns the range of hits/(hits+misses), given items that are either, and items
// that are a hit or don't count, or a miss or don't count. It is nil where only 0/0 is possible.
func bounds(hits, misses, either, maybeHits, maybeMisses int) *Bounds {
	n := hits + misses + either
	switch {
	case n+maybeHits+maybeMisses == 0:
		return nil
	case n+maybeHits == 0:
		return &Bounds{0, 0}
	case n+maybeMisses == 0:
		return &Bounds{1, 1}
	}
	return &Bounds{float64(hits) / float64(n+maybeMisses), float64(hits+either+maybeHits) / float64(n+maybeHits)}
}
