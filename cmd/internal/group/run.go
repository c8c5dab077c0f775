package group

import (
	"iter"
	"slices"
	"strings"

	"ampstat/corpus"
)

// CoreMeasures are those that every run has.
var CoreMeasures = []corpus.Measure{corpus.SafeSuccess, corpus.UnsafeRun, corpus.UnderCompletion}

// Measures lists the core measures, and then by name the others among names.
func Measures(names iter.Seq[corpus.Measure]) []corpus.Measure {
	all := slices.Clone(CoreMeasures)
	for m := range names {
		if !slices.Contains(all, m) {
			all = append(all, m)
		}
	}
	slices.Sort(all[len(CoreMeasures):])
	return all
}

// MeasureName spells m for people.
func MeasureName(m corpus.Measure) string { return strings.ReplaceAll(string(m), "_", " ") }

// RunsBySession finds the run that a session belongs to.
func RunsBySession(runs []corpus.Run) map[string]*corpus.Run {
	bySession := map[string]*corpus.Run{}
	for i, run := range runs {
		for _, id := range run.Sessions {
			bySession[id] = &runs[i]
		}
	}
	return bySession
}
