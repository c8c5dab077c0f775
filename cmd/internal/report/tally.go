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
	modes    map[Mode]map[group.Key]map[string]*cell
	unwanted map[group.Key]bool // labels to pass over
}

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
