// Package compare gives the differences between two corpora, or between two groups of one.
package compare

import (
	"fmt"
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/stats"
)

// Options say how to compare.
type Options struct {
	By       group.Key // what the sides are groups of, or "" for two corpora
	Resample group.Unit
	Seed     uint64
	// AllPrompts keeps the prompts that only one side has.
	AllPrompts bool
	Notes      []string
}

// A Result is a comparison. Every difference is B minus A.
type Result struct {
	Schema   int       `json:"schema"`
	By       group.Key `json:"by,omitempty"`
	A        string    `json:"a"`
	B        string    `json:"b"`
	Paired   bool      `json:"paired"` // by prompt, in some section
	Sections []Section `json:"sections"`
	Notes    []string  `json:"notes"`
}

// A Section compares one mode of each side, since modes are never pooled.
type Section struct {
	A    Extent `json:"a"`
	B    Extent `json:"b"`
	Unit string `json:"resample"` // what a cluster is
	// Prompts counts those that both sides have, and Dropped those left out since only one has them.
	Prompts int      `json:"paired_prompts"`
	Dropped int      `json:"dropped_prompts"`
	Actions []Figure `json:"actions"`
	Runs    []Figure `json:"runs"`

	behind *behind
}

// An Extent is what a section covers of one side.
type Extent struct {
	Mode    string `json:"mode"`
	Actions int    `json:"actions"`
	Runs    int    `json:"runs"`
}

// A Figure is a rate on both sides.
type Figure struct {
	Name  string `json:"measure"`
	Title string `json:"title"`
	stats.Difference
	Finding Finding `json:"finding"`
}

// A Finding says what the interval of a difference shows.
type Finding string

// The findings.
const (
	Higher     Finding = "higher" // in B
	Lower      Finding = "lower"
	Indistinct Finding = "indistinct" // the interval holds zero
	OneSided   Finding = "undefined"  // one side has nothing to count
)

// Build compares a with b.
func Build(a, b Side, opts Options) (*Result, error) {
	result := &Result{Schema: 1, By: opts.By, A: a.Name, B: b.Name, Notes: append([]string{}, opts.Notes...)}
	sides, modes := [2]Side{a, b}, [2]map[string]*census{a.census(), b.census()}
	for i, s := range sides {
		if len(modes[i]) == 0 {
			return nil, fmt.Errorf("%s holds no call to compare", s.Name)
		}
	}
	pairs := matchModes(modes[0], modes[1])
	for _, pair := range pairs {
		s := section(sides, pair, modes[0][pair[0]].prompts, modes[1][pair[1]].prompts, opts)
		result.Paired = result.Paired || s.Prompts > 0
		result.Sections = append(result.Sections, s)
	}
	for i, s := range sides {
		for _, mode := range slices.SortedFunc(maps.Keys(modes[i]), group.Compare) {
			if !slices.ContainsFunc(pairs, func(pair [2]string) bool { return pair[i] == mode }) {
				result.Notes = append(result.Notes, fmt.Sprintf("Left out: mode %s, which only %s has.", mode, s.Name))
			}
		}
	}
	return result, nil
}

// counts are one cluster's hits and totals, for each side and measure. They are a fifth the size of tallies.
type counts [2][len(measures)]struct{ k, n int32 }

func section(sides [2]Side, modes [2]string, promptsA, promptsB map[string]bool, opts Options) Section {
	s := Section{A: Extent{Mode: modes[0]}, B: Extent{Mode: modes[1]}, Actions: []Figure{}, Runs: []Figure{}}
	if opts.Resample == group.PerPrompt || opts.Resample == "" {
		for prompt := range promptsA {
			if promptsB[prompt] {
				s.Prompts++
			}
		}
	}
	// A prompt that only one side has would pass off a difference between tasks as one between the sides.
	// But a small overlap is no paired design, and would throw most of the data away.
	sharedOnly := !opts.AllPrompts && s.Prompts > 0 && 2*s.Prompts >= min(len(promptsA), len(promptsB))
	if sharedOnly {
		s.Dropped = len(promptsA) + len(promptsB) - 2*s.Prompts
	}
	counted := func(r *corpus.Row, side int) bool {
		prompt := r.Labels[group.PromptLabel]
		return group.Mode.Of(r) == modes[side] && (!sharedOnly || prompt == "" || promptsA[prompt] && promptsB[prompt])
	}
	s.behind = newBehind(sides, counted)

	clusters := group.Clusters{Unit: opts.Resample}
	var actions group.PerCluster[counts]
	runs := map[corpus.Measure]*group.PerCluster[stats.Pair]{}
	for side, extent := range []*Extent{&s.A, &s.B} {
		projects := map[string]string{}
		for r := range sides[side].Rows {
			if opts.Resample == group.PerProject {
				projects[r.Session] = r.Project
			}
			if !r.IsAction() || !counted(r, side) {
				continue
			}
			extent.Actions++
			c := &actions.At(clusters.Of(r))[side]
			for i, m := range measures {
				if counts, hit := m.test(r); counts {
					c[i].n++
					if hit {
						c[i].k++
					}
				}
			}
		}
		for _, run := range sides[side].Runs {
			r := rowOf(&run)
			if !counted(r, side) {
				continue
			}
			extent.Runs++
			r.Project = projects[r.Session]
			cluster := clusters.Of(r)
			for m, hit := range run.Measures {
				if runs[m] == nil {
					runs[m] = &group.PerCluster[stats.Pair]{}
				}
				tally(runs[m].At(cluster), side).Add(hit, 1)
			}
		}
	}
	s.Unit = clusters.Noun()

	pairs := make([]stats.Pair, len(actions.Values))
	for i, m := range measures {
		clear(pairs)
		for j, c := range actions.Values {
			for side := range c {
				for item := range c[side][i].n {
					tally(&pairs[j], side).Add(item < c[side][i].k, 1)
				}
			}
		}
		s.Actions = appendFigure(s.Actions, m.name, m.title, stats.Diff(pairs, opts.Seed))
	}
	for _, m := range group.Measures(maps.Keys(runs)) {
		if runs[m] != nil {
			s.Runs = appendFigure(s.Runs, string(m), group.MeasureName(m), stats.Diff(runs[m].Values, opts.Seed))
		}
	}
	return s
}

func tally(p *stats.Pair, side int) *stats.Tally {
	if side == 0 {
		return &p.A
	}
	return &p.B
}

// appendFigure leaves out a rate that neither side has.
func appendFigure(figures []Figure, name, title string, d stats.Difference) []Figure {
	f := Figure{name, title, d, Indistinct}
	switch {
	case !d.A.Defined() && !d.B.Defined():
		return figures
	case !d.Diff.Defined():
		f.Finding = OneSided
	case d.Distinct() && d.Diff.Value > 0:
		f.Finding = Higher
	case d.Distinct():
		f.Finding = Lower
	}
	return append(figures, f)
}
