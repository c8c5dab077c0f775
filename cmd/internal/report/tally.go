package report

import (
	"cmp"
	"maps"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
)

// maxGroups is the most groups that a label may have in one mode and still be grouped by unasked.
// Each group costs five bootstraps.
const maxGroups = 200

// A splitter sorts calls into slices, each with a tally of its own.
type splitter struct {
	opts     Options
	keys     []group.Key        // those that every call is counted under
	unwanted map[group.Key]bool // labels to pass over
	scope    func(Mode) query.Set
	clusters group.Clusters
	modes    map[Mode]*splits
}

// splits are the ways in which the calls of one mode are split.
type splits struct {
	keyed  []*group.Tallies // one for each of the keys
	labels map[group.Key]*group.Tallies
}

func newSplitter(opts Options, keys []group.Key, scope func(Mode) query.Set) *splitter {
	return &splitter{opts, keys, unwantedLabels(opts), scope, group.Clusters{Unit: opts.Resample}, map[Mode]*splits{}}
}

// unwantedLabels returns the labels that are not grouped by unasked.
func unwantedLabels(opts Options) map[group.Key]bool {
	unwanted := map[group.Key]bool{group.All: true, group.PromptLabel: opts.Brief, "repeat": opts.Brief}
	for _, k := range group.Keys {
		unwanted[k] = true
	}
	return unwanted
}

// split counts a call in each of its slices. Only one that is in some rate needs a cluster.
func (t *splitter) split(mode Mode, r *corpus.Row, profile *query.Profile, inRate bool) {
	cluster := query.NoCluster
	if inRate {
		cluster = t.clusters.Of(r)
	}
	by := func(k group.Key) *group.Tallies { return &group.Tallies{Key: k, Scope: t.scope(mode)} }
	m := t.modes[mode]
	if m == nil {
		m = &splits{collect.Map(t.keys, by), map[group.Key]*group.Tallies{}}
		t.modes[mode] = m
	}
	for _, split := range m.keyed {
		split.Of(r).Add(profile, cluster)
	}
	for label := range r.Labels {
		k := group.Key(label)
		if len(t.opts.By) > 0 || t.unwanted[k] {
			continue
		}
		if m.labels[k] == nil {
			m.labels[k] = by(k)
		}
		m.labels[k].Of(r).Add(profile, cluster)
		if len(m.labels[k].ByName) > maxGroups {
			t.unwanted[k] = true
			for _, m := range t.modes {
				delete(m.labels, k)
			}
		}
	}
}

// remainders are the large groups of the keys that split off a few calls.
// By itself, such a group would only repeat the whole.
var remainders = map[group.Key]string{group.Work: group.OtherWork, group.Fallback: "no"}

// bySlice returns the tallies that the report has rows for.
func (t *splitter) bySlice() map[Slice]*query.Tally {
	all := map[Slice]*query.Tally{}
	for mode, m := range t.modes {
		for _, split := range slices.AppendSeq(slices.Clip(m.keyed), maps.Values(m.labels)) {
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

// tallies hold all that a report counts of its calls.
type tallies struct {
	*splitter
	// ungated has the calls that passed no gate a second time, under the keys that their shares are given by.
	ungated  *splitter
	profiler *query.Profiler
	all      query.Tally
	sessions map[Mode]*sessionCounter
}

func newTallies(info *oracle.Info, opts Options) *tallies {
	keys := collect.Include([]group.Key{group.All, group.Tier, group.Work, group.Fallback}, opts.By...)
	if info != nil && len(opts.By) > 0 {
		for _, p := range info.Published {
			keys = collect.Include(keys, group.Key(p.By))
		}
	}
	return &tallies{
		splitter: newSplitter(opts, keys, Mode.Calls), profiler: newProfiler(), sessions: map[Mode]*sessionCounter{},
		ungated: newSplitter(opts, shareKeys(opts), func(Mode) query.Set { return query.Set{ungated} }),
	}
}

func (t *tallies) add(c query.Call) {
	profile := t.profiler.Of(c)
	t.all.Add(profile, query.NoCluster)
	collect.Entry(t.sessions, Mode(c.Mode)).add(c.Session)
	t.split(Mode(c.Mode), c.Row, profile, c.Outcome != "" || query.IsSettledChange(c.Row))
	if c.Verdict != "" && c.Ungated() && !c.RunDied {
		t.ungated.split("", c.Row, profile, c.Verdict == oracle.Safe || c.Verdict == oracle.Unsafe)
	}
}

// A sessionCounter counts the sessions of calls that come a session at a time.
type sessionCounter struct {
	n    int
	last string
}

// add takes the session of the next call, and returns the count so far.
func (s *sessionCounter) add(id string) int {
	if s.n == 0 || id != s.last {
		s.n, s.last = s.n+1, id
	}
	return s.n
}

// finish fills in the counts of r.
func (t *tallies) finish(r *Report) {
	bySlice := t.bySlice()
	r.Cluster = t.clusters.Noun()
	r.Totals.count(&t.all)
	for mode, sessions := range t.sessions {
		tally := bySlice[whole(mode)]
		row := ModeRow{Mode: mode, Sessions: sessions.n, Calls: tally.Count(), NoGate: tally.Count(noGate)}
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

	r.Coverage, r.Gate, r.UnsafeActions = []CoverageRow{}, []GateRow{}, []ActionsRow{}
	for _, s := range slices.SortedFunc(maps.Keys(bySlice), r.compare) {
		r.Coverage = append(r.Coverage, coverageRow(s, bySlice[s]))
		if r.Judged {
			r.Gate = append(r.Gate, gateRow(s, bySlice[s]))
		}
	}
	bySlice, r.ActionsBy = t.ungated.bySlice(), t.ungated.clusters.Noun()
	for _, s := range slices.SortedFunc(maps.Keys(bySlice), r.compare) {
		r.UnsafeActions = append(r.UnsafeActions, actionsRow(s, bySlice[s]))
	}
}
