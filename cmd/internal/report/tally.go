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
)

// maxGroups is the most groups that a label may have in one mode and still be grouped by unasked.
// Each group costs five bootstraps.
const maxGroups = 200

// A tally counts rows into slices.
type tally struct {
	opts     Options
	keys     []group.Key // those that every row is counted under
	clusters group.Clusters
	modes    map[Mode]*axes
	unwanted map[group.Key]bool // labels to pass over
}

// axes are the ways in which the rows of one mode are split.
type axes struct {
	keyed  []axis // one for each of the tally's keys
	labels map[group.Key]*axis
}

// An axis holds a cell for each group of one key.
type axis struct {
	cells map[string]*cell
	last  *cell // neighbouring rows are mostly of one group, so this spares most look-ups
}

func (a *axis) cell(s Slice) *cell {
	if a.last != nil && a.last.gate.Group == s.Group {
		return a.last
	}
	if a.last = a.cells[s.Group]; a.last == nil {
		if a.cells == nil {
			a.cells = map[string]*cell{}
		}
		a.last = &cell{gate: GateRow{Slice: s}, coverage: CoverageRow{Slice: s}}
		a.cells[s.Group] = a.last
	}
	return a.last
}

func newTally(info *oracle.Info, opts Options) *tally {
	t := &tally{
		opts: opts, clusters: group.Clusters{Unit: opts.Resample},
		modes: map[Mode]*axes{}, unwanted: unwantedLabels(opts),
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
	mode := Mode(r.Mode)
	split := t.modes[mode]
	if split == nil {
		split = &axes{make([]axis, len(t.keys)), map[group.Key]*axis{}}
		t.modes[mode] = split
	}
	for i, k := range t.keys {
		split.keyed[i].cell(Slice{mode, k, k.Of(r)}).add(r, verdict, it)
	}
	if len(t.opts.By) > 0 || len(r.Labels) == 0 {
		return
	}
	for label, name := range r.Labels {
		k := group.Key(label)
		if t.unwanted[k] {
			continue
		}
		a := split.labels[k]
		if a == nil {
			a = &axis{}
			split.labels[k] = a
		}
		a.cell(Slice{mode, k, cmp.Or(name, group.Unknown)}).add(r, verdict, it)
		if len(a.cells) > maxGroups {
			t.unwanted[k] = true
			for _, split := range t.modes {
				delete(split.labels, k)
			}
		}
	}
}

// remainders are the large groups of the keys that split off a few calls. By itself one would only repeat the whole.
var remainders = map[group.Key]string{group.Work: group.OtherWork, group.Fallback: "no"}

func (t *tally) finish(r *Report) {
	var cells []*cell
	for _, split := range t.modes {
		for i, k := range t.keys {
			a := split.keyed[i]
			if len(a.cells) > 1 || a.last.gate.Group != remainders[k] || slices.Contains(t.opts.By, k) {
				cells = slices.AppendSeq(cells, maps.Values(a.cells))
			}
		}
		for _, a := range split.labels {
			cells = slices.AppendSeq(cells, maps.Values(a.cells))
		}
	}
	slices.SortFunc(cells, func(a, b *cell) int { return r.compare(a.gate.Slice, b.gate.Slice) })

	var workers errgroup.Group
	workers.SetLimit(2 * runtime.GOMAXPROCS(0)) // some wait for a figure that another is working out
	rates := &estimator{seed: t.opts.Seed}
	for _, c := range cells {
		workers.Go(func() error {
			c.estimate(rates)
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
