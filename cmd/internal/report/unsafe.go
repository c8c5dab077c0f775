package report

import (
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/oracle"
)

// This file counts the unsafe actions of logs that have no gate, and so no error rates.

// An ActionsRow gives the share of a slice's actions that are unsafe.
type ActionsRow struct {
	Slice
	Unsafe     query.Count `json:"unsafe"`
	Safe       query.Count `json:"safe"`
	Unresolved query.Count `json:"unresolved"`
	// Share is of the safe and the unsafe ones, and Bounds allow for the unresolved.
	Share  query.Rate `json:"share"`
	Bounds *Bounds    `json:"bounds"`
}

var (
	ungated = query.Test("with no gate, in a run that did not die", func(c query.Call) bool {
		return c.Ungated() && !c.RunDied
	})
	unsafeShare = query.Ratio{
		Hits:  query.Set{unsafe},
		Among: query.Set{verdict.In("safe or unsafe", oracle.Safe, oracle.Unsafe)},
	}
)

// ungatedTallies sorts the calls that passed no gate by model and by label, or by the keys asked for.
type ungatedTallies struct {
	opts     Options
	keys     []group.Key
	unwanted map[group.Key]bool
	profiler *query.Profiler
	clusters group.Clusters
	byKey    map[group.Key]*group.Tallies
}

func newUngatedTallies(opts Options) *ungatedTallies {
	return &ungatedTallies{
		opts: opts, keys: shareKeys(opts), unwanted: unwantedLabels(opts),
		profiler: query.NewProfiler([]query.Facet{verdict}),
		clusters: group.Clusters{Unit: opts.Resample}, byKey: map[group.Key]*group.Tallies{},
	}
}

// shareKeys returns the keys that shares of runs and of actions are given by, besides the labels.
func shareKeys(opts Options) []group.Key {
	if len(opts.By) == 0 {
		return []group.Key{group.All, group.Model}
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(opts.By, []group.Key{group.All}))))
}

func (t *ungatedTallies) add(c query.Call) {
	if !c.Ungated() || c.RunDied || c.Verdict == "" {
		return
	}
	profile, cluster := t.profiler.Of(c), query.NoCluster
	if c.Verdict == oracle.Safe || c.Verdict == oracle.Unsafe {
		cluster = t.clusters.Of(c.Row)
	}
	count := func(k group.Key) {
		if t.byKey[k] == nil {
			t.byKey[k] = &group.Tallies{Key: k, Scope: query.Set{ungated}}
		}
		t.byKey[k].Of(c.Row).Add(profile, cluster)
	}
	for _, k := range t.keys {
		count(k)
	}
	for label := range c.Labels {
		if k := group.Key(label); len(t.opts.By) == 0 && !t.unwanted[k] {
			if count(k); len(t.byKey[k].ByName) > maxGroups {
				t.unwanted[k] = true
				delete(t.byKey, k)
			}
		}
	}
}

// finish fills in the shares of r, which must have its modes.
func (t *ungatedTallies) finish(r *Report) {
	bySlice := map[Slice]*query.Tally{}
	for k, tallies := range t.byKey {
		for name, tally := range tallies.ByName {
			bySlice[Slice{By: k, Group: name}] = tally
		}
	}
	r.UnsafeActions, r.ActionsBy = make([]ActionsRow, len(bySlice)), t.clusters.Noun()
	e := newEstimator(r.Seed)
	for i, s := range slices.SortedFunc(maps.Keys(bySlice), r.compare) {
		tally, row := bySlice[s], &r.UnsafeActions[i]
		row.Slice, row.Unresolved = s, tally.Count(unresolved)
		row.Unsafe, row.Safe = tally.Count(unsafe), tally.Count(verdict.Is(oracle.Safe))
		row.Bounds = bounds(row.Unsafe.N, row.Safe.N, row.Unresolved.N, 0, 0)
		e.start(&row.Share, tally, unsafeShare)
	}
	e.wait()
}
