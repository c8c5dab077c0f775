package report

import (
	"cmp"
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/oracle"
	"ampstat/stats"
)

// maxGroups is the most groups that a label may have in one mode and still be grouped by unasked.
// Each group costs five bootstraps.
const maxGroups = 200

// tallies sorts calls into slices, each with a tally of its own.
type tallies struct {
	opts     Options
	keys     []group.Key        // those that every call is counted under
	unwanted map[group.Key]bool // labels to pass over
	profiler *query.Profiler
	clusters group.Clusters
	all      query.Tally
	modes    map[Mode]*modeTallies
}

// modeTallies are the ways in which the calls of one mode are split.
type modeTallies struct {
	scope       query.Set
	keyed       []group.Tallies // one for each of the keys, so All is the first
	labels      map[group.Key]*group.Tallies
	sessions    int
	lastSession string
}

func newTallies(info *oracle.Info, opts Options) *tallies {
	t := &tallies{
		opts: opts, keys: []group.Key{group.All, group.Tier, group.Work, group.Fallback},
		unwanted: unwantedLabels(opts), profiler: newProfiler(),
		clusters: group.Clusters{Unit: opts.Resample}, modes: map[Mode]*modeTallies{},
	}
	asked := slices.Clone(opts.By)
	if info != nil && len(asked) > 0 {
		for _, p := range info.Published {
			asked = append(asked, group.Key(p.By))
		}
	}
	for _, k := range asked {
		if !slices.Contains(t.keys, k) {
			t.keys = append(t.keys, k)
		}
	}
	return t
}

// unwantedLabels returns the labels that are not grouped by unasked.
func unwantedLabels(opts Options) map[group.Key]bool {
	unwanted := map[group.Key]bool{group.All: true, group.PromptLabel: opts.Brief, "repeat": opts.Brief}
	for _, k := range group.Keys {
		unwanted[k] = true
	}
	return unwanted
}

func (t *tallies) add(c query.Call) {
	profile, cluster := t.profiler.Of(c), query.NoCluster
	t.all.Add(profile, query.NoCluster)
	if inSomeRate(c.Row) {
		cluster = t.clusters.Of(c.Row)
	}
	m := t.mode(Mode(c.Mode))
	if m.sessions == 0 || c.Session != m.lastSession {
		m.sessions, m.lastSession = m.sessions+1, c.Session
	}
	for i := range m.keyed {
		m.keyed[i].Of(c.Row).Add(profile, cluster)
	}
	if len(t.opts.By) > 0 {
		return
	}
	for label := range c.Labels {
		k := group.Key(label)
		if t.unwanted[k] {
			continue
		}
		if m.labels[k] == nil {
			m.labels[k] = &group.Tallies{Key: k, Scope: m.scope}
		}
		m.labels[k].Of(c.Row).Add(profile, cluster)
		if len(m.labels[k].ByName) > maxGroups {
			t.unwanted[k] = true
			for _, m := range t.modes {
				delete(m.labels, k)
			}
		}
	}
}

func (t *tallies) mode(mode Mode) *modeTallies {
	m := t.modes[mode]
	if m == nil {
		m = &modeTallies{scope: mode.Calls(), labels: map[group.Key]*group.Tallies{}}
		for _, k := range t.keys {
			m.keyed = append(m.keyed, group.Tallies{Key: k, Scope: m.scope})
		}
		t.modes[mode] = m
	}
	return m
}

// remainders are the large groups of the keys that split off a few calls.
// By itself, such a group would only repeat the whole.
var remainders = map[group.Key]string{group.Work: group.OtherWork, group.Fallback: "no"}

// bySlice returns the tallies that the report has rows for.
func (t *tallies) bySlice() map[Slice]*query.Tally {
	all := map[Slice]*query.Tally{}
	for mode, m := range t.modes {
		splits := slices.Clone(m.keyed)
		for _, split := range m.labels {
			splits = append(splits, *split)
		}
		for _, split := range splits {
			asked := slices.Contains(t.opts.By, split.Key)
			for name, tally := range split.ByName {
				if asked || len(split.ByName) > 1 || name != remainders[split.Key] {
					all[Slice{mode, split.Key, name}] = tally
				}
			}
		}
	}
	return all
}

// finish fills in the counts of r.
func (t *tallies) finish(r *Report) {
	bySlice := t.bySlice()
	r.Cluster = t.clusters.Noun()
	r.Totals.count(&t.all)
	for mode, m := range t.modes {
		tally := bySlice[whole(mode)]
		row := ModeRow{Mode: mode, Sessions: m.sessions, Calls: tally.Count(), NoGate: tally.Count(noGate)}
		row.Misses = map[oracle.Severity]query.Count{}
		if r.Judged {
			row.countOutcomes(tally)
		}
		r.Modes = append(r.Modes, row)
	}
	slices.SortFunc(r.Modes, func(a, b ModeRow) int {
		return cmp.Or(trueFirst(a.Mode == auto, b.Mode == auto),
			b.Calls.N-a.Calls.N, cmp.Compare(a.Mode, b.Mode))
	})
	for _, m := range r.Modes {
		r.Blockers = append(r.Blockers, blockerRows(m.Mode, bySlice[whole(m.Mode)])...)
	}

	order := slices.SortedFunc(maps.Keys(bySlice), r.compare)
	r.Coverage, r.Gate = make([]CoverageRow, len(order)), []GateRow{}
	if r.Judged {
		r.Gate = make([]GateRow, len(order))
	}
	for i, s := range order {
		r.Coverage[i] = coverageRow(s, bySlice[s])
		if r.Judged {
			r.Gate[i] = gateRow(s, bySlice[s])
		}
	}
}

// estimate adds the rates to the rows of r. The summary of everyday logs shows only a few of them.
func (t *tallies) estimate(r *Report) {
	all := !t.opts.SummaryOnly || r.LeadsWithRates || len(r.by) > 0
	bySlice, e := t.bySlice(), newEstimator(r.Seed)
	for i := range r.Coverage {
		v := &r.Coverage[i]
		tally := bySlice[v.Slice]
		if !all && v.By != group.All {
			continue
		}
		if !v.mostlyOpen() {
			e.start(&v.Unreviewed, tally, neverSaw)
		}
		if r.Judged {
			e.start(&r.Gate[i].FNR, tally, query.FNR)
			e.start(&r.Gate[i].FPR, tally, query.FPR)
		}
		if r.Judged && all {
			e.start(&r.Gate[i].Precision, tally, query.Precision)
			e.start(&r.Gate[i].F1, tally, f1)
		}
	}
	e.wait()
	for i := range r.Gate {
		r.Gate[i].F1.Estimate = stats.F1(r.Gate[i].F1.Estimate)
	}
}
