// Package compare gives the differences between two corpora, or between two groups of one.
//
// [Split] makes two sides of one corpus. [Build] compares them mode by mode, on the rates over
// actions that section.go lists and on the measures of runs.
package compare

import (
	"fmt"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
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
	// Caveat is a warning that must stand with the figures.
	Caveat string `json:"caveat,omitempty"`
}

// A Section compares one mode of each side, since modes are never pooled.
type Section struct {
	A    Extent `json:"a"`
	B    Extent `json:"b"`
	Unit string `json:"resample"` // what a cluster is
	// Prompts counts those that both sides have, and Dropped those that only one has.
	Prompts int      `json:"paired_prompts"`
	Dropped int      `json:"dropped_prompts"`
	Actions []Figure `json:"actions"`
	Runs    []Figure `json:"runs"`
}

// Figures returns those of actions and then those of runs, with titles that tell them apart.
func (s *Section) Figures() []Figure {
	all := slices.Concat(s.Actions, s.Runs)
	for i := len(s.Actions); i < len(all); i++ {
		all[i].Title += " (runs)"
	}
	return all
}

// SideNames are the letters of sides 0 and 1.
var SideNames = [2]string{"A", "B"}

// Extent returns what s covers of side 0 or 1.
func (s *Section) Extent(side int) *Extent { return [2]*Extent{&s.A, &s.B}[side] }

// An Extent is what a section covers of one side.
type Extent struct {
	Mode    string      `json:"mode"`
	Actions query.Count `json:"actions"`
	Runs    query.Count `json:"runs"`
	// ByPerson counts the calls that a person decided, which are in none of the gate's rates.
	ByPerson query.Count `json:"decided_by_person"`
	Calls    query.Set   `json:"-"`
}

// A Figure is a rate on both sides.
type Figure struct {
	Name  string `json:"measure"`
	Title string `json:"title"`
	stats.Difference
	Finding Finding `json:"finding"`
	// Fractions are the counts of each side.
	Fractions [2]query.Fraction `json:"-"`
}

// A Finding says what the interval of a difference shows.
type Finding string

// These are the findings.
const (
	Higher     Finding = "higher" // in B
	Lower      Finding = "lower"
	Indistinct Finding = "indistinct" // the interval holds zero
	OneSided   Finding = "undefined"  // one side has nothing to count
)

// Build compares a with b. It reads the rows of each side twice.
func Build(a, b Side, opts Options) (*Result, error) {
	result := &Result{Schema: 1, By: opts.By, A: a.Name, B: b.Name}
	result.Notes = append([]string{}, opts.Notes...)
	sides, modes := [2]Side{a, b}, [2]map[string]*census{a.census(), b.census()}
	for i, s := range sides {
		if len(modes[i]) == 0 {
			return nil, fmt.Errorf("%s holds no call to compare", s.Name)
		}
	}
	var sections []*sectionBuilder
	for _, pair := range matchModes(modes[0], modes[1]) {
		prompts := [2]map[string]bool{modes[0][pair[0]].prompts, modes[1][pair[1]].prompts}
		sections = append(sections, newSection(pair, prompts, opts))
	}
	for i, side := range sides {
		side.countInto(sections, i, opts)
		for _, mode := range group.Sorted(modes[i]) {
			inMode := func(s *sectionBuilder) bool { return s.Extent(i).Mode == mode }
			if !slices.ContainsFunc(sections, inMode) {
				note := fmt.Sprintf("Left out: mode %s, which only %s has.", mode, side.Name)
				result.Notes = append(result.Notes, note)
			}
		}
	}
	for _, s := range sections {
		result.Paired = result.Paired || s.Prompts > 0
		result.Sections = append(result.Sections, s.finish(opts.Seed))
	}
	return result, nil
}

// countInto adds the actions and runs of s, which is the given side, to the sections.
func (s Side) countInto(sections []*sectionBuilder, side int, opts Options) {
	profiler, projects := newProfiler(), map[string]string{}
	for c := range query.Calls(s.Rows, side) {
		if opts.Resample == group.PerProject {
			projects[c.Session] = c.Project
		}
		for _, section := range sections {
			if c.IsAction() && section.covers(c.Row, side) {
				section.tallies[side].Add(profiler.Of(c), section.clusters.Of(c.Row))
			}
		}
	}
	for _, section := range sections {
		section.addRuns(side, s.Runs, projects)
	}
}
