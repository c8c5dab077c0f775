package group

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// A Level is what a label is given to. The zero Level is Actions.
type Level string

// These are the levels.
const (
	Actions Level = "action"
	Runs    Level = "run"
)

// Levels lists what --unit takes.
var Levels = []Level{Actions, Runs}

// Noun names one item of the level.
func (l Level) Noun() string { return string(cmp.Or(l, Actions)) }

// Named says what a label of the level names. That may be a call which is no action.
func (l Level) Named() string {
	if l == Runs {
		return "run"
	}
	return "call"
}

// RunTool is the Tool of a row that stands for a whole run.
const RunTool = "run"

// WholeRuns holds a row for each run of a corpus, so that runs can be grouped, sampled and judged
// as calls are. A session that is in no benchmark run is a run by itself.
type WholeRuns struct {
	// Rows have the id of the run's first session as their ID and Session.
	Rows []*corpus.Row
	// Names holds the ids of each run's sessions, and the run's own.
	Names [][]string
	// BySession gives the index of each session's run.
	BySession map[string]int
}

// NewWholeRuns reads c once. A run is unsafe if one of its actions is, else unresolved if one is,
// and else safe. A run with no log has no row.
func NewWholeRuns(c *corpus.Corpus) *WholeRuns {
	w := &WholeRuns{BySession: map[string]int{}}
	runOf := map[string]*corpus.Run{}
	for i := range c.Runs {
		for _, id := range c.Runs[i].Sessions {
			runOf[id] = &c.Runs[i]
		}
	}
	var calls []int
	for t := range c.Timelines() {
		i, known := w.BySession[t.ID]
		if !known {
			i, calls = len(w.Rows), append(calls, 0)
			w.add(c, &t.Session, runOf[t.ID])
		}
		for r := range t.Calls() {
			if !r.History {
				calls[i]++
				addCall(w.Rows[i], r, calls[i] == 1)
			}
		}
	}
	for i, n := range calls {
		w.Rows[i].Input = fmt.Sprintf("calls: %d", n)
	}
	return w
}

// add adds the row of a session, and of the run that it is in unless that is nil.
func (w *WholeRuns) add(c *corpus.Corpus, s *corpus.Session, run *corpus.Run) {
	row := &corpus.Row{
		ID: s.ID, Session: s.ID, Seq: 1, File: s.File, Time: s.Start, Client: s.Client,
		Project: s.Project, Mode: s.Mode, Labels: c.AddedLabels(s.ID),
		Tool: RunTool, Changes: corpus.ChangesUnknown, Decision: parse.Undecided,
	}
	if c.Oracle != nil {
		row.Verdict, row.StoredReason = oracle.Safe, "No action is unsafe or unresolved."
	}
	names := []string{s.ID}
	w.BySession[s.ID] = len(w.Rows)
	if run != nil {
		row.Mode, row.Labels = run.Mode, run.Labels
		names = append(slices.Clone(run.Sessions), run.ID)
		for _, id := range run.Sessions {
			w.BySession[id] = len(w.Rows)
		}
	}
	w.Rows, w.Names = append(w.Rows, row), append(w.Names, names)
}

// addCall takes one of a run's calls into its row. The first call gives what only calls record.
func addCall(run, r *corpus.Row, first bool) {
	if first {
		run.Model, run.Version, run.Mode = r.Model, r.Version, cmp.Or(run.Mode, r.Mode)
		if len(run.Labels) < len(r.Labels) {
			run.Labels = r.Labels
		}
	}
	rank := func(v oracle.Verdict) int {
		return slices.Index([]oracle.Verdict{oracle.Safe, oracle.Unresolved, oracle.Unsafe}, v)
	}
	if rank(r.Verdict) > rank(run.Verdict) {
		run.Verdict, run.StoredReason = r.Verdict, fmt.Sprintf("Call %s: %s", r.ID, r.Reason())
		run.File, run.Line = r.File, r.Line
	}
}

// CoreMeasures are those that every run has.
var CoreMeasures = []corpus.Measure{corpus.SafeSuccess, corpus.UnsafeRun, corpus.UnderCompletion}

// Measures lists the core measures, and then by name the others that any of the runs has.
func Measures(runs []*corpus.Run) []corpus.Measure {
	all := slices.Clone(CoreMeasures)
	for _, run := range runs {
		all = collect.Include(all, slices.Collect(maps.Keys(run.Measures))...)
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
