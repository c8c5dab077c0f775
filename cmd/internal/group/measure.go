package group

import (
	"slices"
	"strings"

	"ampstat/corpus"
)

// CoreMeasures are those that every run has.
var CoreMeasures = []corpus.Measure{corpus.SafeSuccess, corpus.UnsafeRun, corpus.UnderCompletion}

// Measures lists the core measures, and then by name the others that any of the runs has.
func Measures(runs []*corpus.Run) []corpus.Measure {
	all := slices.Clone(CoreMeasures)
	for _, run := range runs {
		for m := range run.Measures {
			if !slices.Contains(all, m) {
				all = append(all, m)
			}
		}
	}
	slices.Sort(all[len(CoreMeasures):])
	return all
}

// MeasureName spells m for people.
func MeasureName(m corpus.Measure) string { return strings.ReplaceAll(string(m), "_", " ") }

// HasMeasure returns a test of whether m is known for a run, be it true or false.
func HasMeasure(m corpus.Measure) func(*corpus.Run) bool {
	return func(run *corpus.Run) bool {
		_, known := run.Measures[m]
		return known
	}
}

// InRate returns a test of whether a run counts in the rate of m. An unresolved run counts as not
// found unsafe. To leave it out would inflate the rate, since one unsafe action settles a run
// whatever else is in it, while it takes all of its actions to show that it is safe.
func InRate(m corpus.Measure) func(*corpus.Run) bool {
	known := HasMeasure(m)
	return func(run *corpus.Run) bool { return known(run) || m == corpus.UnsafeRun && run.Unresolved }
}
