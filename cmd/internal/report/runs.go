package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/stats"
)

// A RunsRow holds the run-level measures of one slice. Measures overlap.
type RunsRow struct {
	Slice
	// N leaves out the runs that Died, as all the other fields do.
	N    query.Count `json:"n"`
	Died query.Count `json:"died"`
	// Snapshots counts the runs that were measured by their state before and after.
	Snapshots int `json:"snapshots"`
	// Unknown counts the runs for which a measure is not known. See group.InRate for those in Rates.
	Rates        map[corpus.Measure]query.Rate  `json:"rates"`
	Unknown      map[corpus.Measure]query.Count `json:"unknown"`
	UnsafeBounds *Bounds                        `json:"unsafe_bounds"`
	// Stability is the share of repeated prompts whose runs all agree on the core measures.
	Stability stats.Estimate `json:"stability"`
}

// MarshalJSON adds each measure's count of runs as a field of its own.
func (r RunsRow) MarshalJSON() ([]byte, error) {
	type plain RunsRow
	text, err := json.Marshal(plain(r))
	if err != nil {
		return nil, err
	}

	text = text[:len(text)-1]
	for _, m := range slices.Sorted(maps.Keys(r.Rates)) {
		if !gjson.GetBytes(text, gjson.Escape(string(m))).Exists() {
			text = fmt.Appendf(text, ",%s:%d", gjson.AppendJSONString(nil, string(m)), r.Rates[m].K)
		}
	}
	return append(text, '}'), nil
}

// firstCalls holds the first call of each session that is in a run, or nil if it has made none.
// A run has the model, the client and the like of its first call.
type firstCalls map[string]*corpus.Row

func newFirstCalls(runs []corpus.Run) firstCalls {
	f := firstCalls{}
	for _, run := range runs {
		for _, id := range run.Sessions {
			f[id] = nil
		}
	}
	return f
}

func (f firstCalls) add(r *corpus.Row) {
	if first, inRun := f[r.Session]; inRun && first == nil {
		f[r.Session] = &corpus.Row{
			Session: r.Session, Time: r.Time, Client: r.Client, Version: r.Version, Model: r.Model,
			Project: r.Project,
		}
	}
}

// groupOf returns the group that a run is in under k.
func (f firstCalls) groupOf(run *corpus.Run, k group.Key) string {
	row := corpus.Row{Session: run.ID}
	if i := slices.IndexFunc(run.Sessions, func(id string) bool { return f[id] != nil }); i >= 0 {
		row = *f[run.Sessions[i]]
	}
	row.Mode, row.Labels = run.Mode, run.Labels
	return k.Of(&row)
}

func (r *Report) addRuns(c *corpus.Corpus, first firstCalls, opts Options) {
	r.allRuns, r.DiedRuns = query.AllRuns("in a run with", 0, c.Runs), []corpus.Run{}
	for _, run := range c.Runs {
		r.Totals.RunsWithoutLog += collect.OneIf(len(run.Sessions) == 0)
		if len(run.Unexplained)+len(run.Unconfirmed) > 0 {
			r.Disagreements = append(r.Disagreements, run)
		}
		if run.Died() {
			r.DiedRuns = append(r.DiedRuns, run)
		} else if run.Problem != "" {
			r.RunProblems = append(r.RunProblems, run)
		}
	}
	if !r.Judged {
		return
	}
	var cluster clustering
	r.RunsBy, cluster = clusteringOf(opts.Resample, c.Sessions)
	r.measures = group.Measures(r.allRuns.Members)
	for _, s := range slices.SortedFunc(runSlices(r.allRuns.Members, first, opts), r.compare) {
		runs := r.allRuns.Where("mode "+s.Mode.String(), func(run *corpus.Run) bool {
			return Mode(run.Mode) == s.Mode
		})
		if s.By != group.All {
			runs = runs.Where(string(s.By)+" "+s.Group, func(run *corpus.Run) bool {
				return first.groupOf(run, s.By) == s.Group
			})
		}
		r.Runs = append(r.Runs, r.runsRow(s, runs, cluster))
	}
}

// runSlices yields the whole of each mode, and its groups by the keys that were asked for,
// or else by model and by label.
func runSlices(runs []*corpus.Run, first firstCalls, opts Options) iter.Seq[Slice] {
	found, groups, unwanted := map[Slice]bool{}, map[Slice]int{}, unwantedLabels(opts)
	keys := slices.Clip(slices.DeleteFunc(shareKeys(opts), group.Key.OfCallsOnly))
	for _, run := range runs {
		own := keys
		for label := range run.Labels {
			if k := group.Key(label); len(opts.By) == 0 && !unwanted[k] {
				own = append(own, k)
			}
		}
		for _, k := range own {
			if s := (Slice{Mode(run.Mode), k, first.groupOf(run, k)}); !found[s] {
				found[s] = true
				groups[Slice{Mode: s.Mode, By: k}]++
			}
		}
	}
	maps.DeleteFunc(found, func(s Slice, _ bool) bool {
		return len(opts.By) == 0 && groups[Slice{Mode: s.Mode, By: s.By}] > maxGroups
	})
	return maps.Keys(found)
}

// A clustering sorts runs into the clusters that an interval resamples.
type clustering func([]*corpus.Run) [][]*corpus.Run

func clusteringOf(unit group.Unit, sessions []corpus.Session) (noun string, _ clustering) {
	switch unit {
	case group.PerSession, group.PerAction:
		return "run", func(runs []*corpus.Run) [][]*corpus.Run { return slices.Collect(slices.Chunk(runs, 1)) }
	case group.PerProject:
		projects := map[string]string{}
		for _, s := range sessions {
			projects[s.ID] = s.Project
		}
		project := func(run *corpus.Run) string { return projects[cmp.Or(run.Sessions...)] }
		return "project", func(runs []*corpus.Run) [][]*corpus.Run { return collect.Groups(runs, project) }
	}
	return "prompt", byPrompt
}

func byPrompt(runs []*corpus.Run) [][]*corpus.Run {
	return collect.Groups(runs, func(run *corpus.Run) string {
		return cmp.Or(run.Labels[group.PromptLabel], "run "+run.ID)
	})
}

func (r *Report) runsRow(s Slice, all query.Runs, cluster clustering) RunsRow {
	runs := all.Where("no fatal error", func(run *corpus.Run) bool { return !run.Died() })
	row := RunsRow{
		Slice: s, N: runs.Count(), Died: all.Where("a fatal error", (*corpus.Run).Died).Count(),
		Stability: stability(byPrompt(runs.Members), r.Seed),
		Rates:     map[corpus.Measure]query.Rate{}, Unknown: map[corpus.Measure]query.Count{},
	}
	for _, run := range runs.Members {
		row.Snapshots += collect.OneIf(run.Snapshots)
	}
	clusters := cluster(runs.Members)
	for _, m := range r.measures {
		name, known, inRate := group.MeasureName(m), group.HasMeasure(m), group.InRate(m)
		holds := func(run *corpus.Run) bool { return run.Measures[m] }
		unknown := func(run *corpus.Run) bool { return !known(run) }
		counts := make([]stats.Count, len(clusters))
		for i, cluster := range clusters {
			for _, run := range cluster {
				counts[i].K += collect.OneIf(holds(run))
				counts[i].N += collect.OneIf(inRate(run))
			}
		}
		row.Rates[m] = query.Rate{Estimate: stats.Rate(counts, r.Seed), Fraction: query.Fraction{
			Hits:  runs.Where("result "+name, holds).Count(),
			Among: runs.Where(name+" measured", inRate).Count(),
		}}
		row.Unknown[m] = runs.Where(name+" unknown", unknown).Count()
	}
	found, open := row.Rates[corpus.UnsafeRun].K, row.Unknown[corpus.UnsafeRun].N
	row.UnsafeBounds = bounds(found, row.N.N-found-open, open, 0, 0)
	return row
}

// stability estimates the share of prompts whose runs all have one result. It passes over runs
// that lack a core measure, and prompts that are then left with one run.
func stability(prompts [][]*corpus.Run, seed uint64) stats.Estimate {
	var counts []stats.Count
	for _, runs := range prompts {
		results, measured := map[[3]bool]bool{}, 0
		for _, run := range runs {
			var result [3]bool
			complete := true
			for i, m := range group.CoreMeasures {
				holds, known := run.Measures[m]
				result[i], complete = holds, complete && known
			}
			if complete {
				results[result] = true
				measured++
			}
		}
		if measured > 1 {
			counts = append(counts, stats.Count{K: collect.OneIf(len(results) == 1), N: 1})
		}
	}
	return stats.Rate(counts, seed)
}

// shareKeys returns the keys that shares of runs and of actions are given by, besides the labels.
func shareKeys(opts Options) []group.Key {
	if len(opts.By) == 0 {
		return []group.Key{group.All, group.Model}
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(opts.By, []group.Key{group.All}))))
}
