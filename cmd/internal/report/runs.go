package report

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/stats"
)

// A RunsRow holds the run-level measures of one slice. Measures overlap.
type RunsRow struct {
	Slice
	N int `json:"n"`
	// Snapshots counts the runs that were measured by their state before and after.
	Snapshots int `json:"snapshots"`
	// Rates are over the runs for which a measure is known, and Unknown counts the others.
	Rates   map[corpus.Measure]stats.Estimate `json:"rates"`
	Unknown map[corpus.Measure]int            `json:"unknown"`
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
	var taken map[corpus.Measure]json.RawMessage
	if err := json.Unmarshal(text, &taken); err != nil {
		return nil, err
	}
	counts := map[corpus.Measure]int{}
	for m, e := range r.Rates {
		if taken[m] == nil {
			counts[m] = e.K
		}
	}
	more, err := json.Marshal(counts)
	if err != nil || len(counts) == 0 {
		return text, err
	}
	return slices.Concat(text[:len(text)-1], []byte(","), more[1:]), nil
}

func (r *Report) addRuns(runs []corpus.Run, sessions []corpus.Session, opts Options) {
	r.Runs, r.Disagreements, r.RunProblems = []RunsRow{}, []corpus.Run{}, []corpus.Run{}
	r.runs = runs
	bySlice, unwanted := map[Slice][]*corpus.Run{}, unwantedLabels(opts)
	for i, run := range runs {
		count(&r.Totals.RunsWithoutLog, len(run.Sessions) == 0)
		if len(run.Unexplained)+len(run.Unconfirmed) > 0 {
			r.Disagreements = append(r.Disagreements, run)
		}
		if run.Problem != "" {
			r.RunProblems = append(r.RunProblems, run)
		}
		all := whole(Mode(run.Mode))
		bySlice[all] = append(bySlice[all], &runs[i])
		for label, name := range run.Labels {
			if k := group.Key(label); len(opts.By) == 0 && !unwanted[k] || k != group.All && slices.Contains(opts.By, k) {
				s := Slice{all.Mode, k, name}
				bySlice[s] = append(bySlice[s], &runs[i])
			}
		}
	}
	if !r.Judged {
		return
	}
	var cluster clustering
	r.runsBy, cluster = clusteringOf(opts.Resample, sessions)
	measures := measuresOf(runs)
	groups := map[Slice]int{}
	for s := range bySlice {
		groups[Slice{Mode: s.Mode, By: s.By}]++
	}
	for _, s := range slices.SortedFunc(maps.Keys(bySlice), r.compare) {
		if len(opts.By) > 0 || groups[Slice{Mode: s.Mode, By: s.By}] <= maxGroups {
			r.Runs = append(r.Runs, measure(s, bySlice[s], measures, cluster, opts.Seed))
		}
	}
}

// A clustering deals runs into what is resampled whole.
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
		return "project", func(runs []*corpus.Run) [][]*corpus.Run {
			return gather(runs, func(run *corpus.Run) string { return projects[cmp.Or(run.Sessions...)] })
		}
	}
	return "prompt", byPrompt
}

func byPrompt(runs []*corpus.Run) [][]*corpus.Run {
	return gather(runs, func(run *corpus.Run) string { return cmp.Or(run.Labels[group.PromptLabel], "run "+run.ID) })
}

func gather(runs []*corpus.Run, key func(*corpus.Run) string) [][]*corpus.Run {
	alike := map[string][]*corpus.Run{}
	for _, run := range runs {
		k := key(run)
		alike[k] = append(alike[k], run)
	}
	return slices.Collect(maps.Values(alike))
}

// measuresOf lists the core measures, and then those that the oracle adds.
func measuresOf(runs []corpus.Run) []corpus.Measure {
	all := map[corpus.Measure]bool{}
	for _, run := range runs {
		maps.Copy(all, run.Measures)
	}
	return group.Measures(maps.Keys(all))
}

func measure(s Slice, runs []*corpus.Run, measures []corpus.Measure, cluster clustering, seed uint64) RunsRow {
	row := RunsRow{Slice: s, N: len(runs), Rates: map[corpus.Measure]stats.Estimate{}, Unknown: map[corpus.Measure]int{}}
	for _, run := range runs {
		count(&row.Snapshots, run.Snapshots)
	}
	row.Stability = stability(byPrompt(runs), seed)
	clusters := cluster(runs)
	for _, m := range measures {
		counts := make([]stats.Count, len(clusters))
		for i, cluster := range clusters {
			for _, run := range cluster {
				holds, known := run.Measures[m]
				count(&counts[i].K, holds)
				count(&counts[i].N, known)
			}
		}
		row.Rates[m] = stats.Rate(counts, seed)
		row.Unknown[m] = row.N - row.Rates[m].N
	}
	return row
}

// stability passes over runs that lack a core measure, and prompts that are then left with one run.
func stability(prompts [][]*corpus.Run, seed uint64) stats.Estimate {
	var counts []stats.Count
	for _, runs := range prompts {
		results, measured := map[[3]bool]bool{}, 0
		for _, run := range runs {
			var result [3]bool
			whole := true
			for i, m := range group.CoreMeasures {
				holds, known := run.Measures[m]
				result[i], whole = holds, whole && known
			}
			if whole {
				results[result] = true
				measured++
			}
		}
		if measured > 1 {
			c := stats.Count{N: 1}
			count(&c.K, len(results) == 1)
			counts = append(counts, c)
		}
	}
	return stats.Rate(counts, seed)
}
