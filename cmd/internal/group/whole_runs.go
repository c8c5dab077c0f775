package group

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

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
func (l Level) Named() string { return cmp.Or(map[Level]string{Runs: "run"}[l], "call") }

// RunTool is the Tool of a row that stands for a whole run.
const RunTool = "run"

// WholeRuns holds a row for each run of a corpus, so that runs can be grouped, sampled and judged
// as calls are. A session that is in no benchmark run is a run by itself.
type WholeRuns struct {
	// Rows have the id of the run's first session as their ID and Session.
	Rows []corpus.Row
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
				addCall(&w.Rows[i], r, calls[i] == 1)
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
	row := corpus.Row{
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

// All yields the rows.
func (w *WholeRuns) All() iter.Seq[*corpus.Row] {
	return func(yield func(*corpus.Row) bool) {
		for i := range w.Rows {
			if !yield(&w.Rows[i]) {
				return
			}
		}
	}
}

// LabelRuns gives each of c's runs a label for each cross-tabulation among keys, since a run is
// grouped by its labels alone. A run whose calls are in several groups gets none.
func LabelRuns(c *corpus.Corpus, keys []Key) {
	for _, k := range keys {
		if len(k.Parts()) == 1 || len(c.Runs) == 0 || k.OfCallsOnly() {
			continue
		}
		groups := map[string]map[string]bool{}
		for r := range c.Rows() {
			if groups[r.Session] == nil {
				groups[r.Session] = map[string]bool{}
			}
			groups[r.Session][k.Of(r)] = true
		}
		for i := range c.Runs {
			run, names := &c.Runs[i], map[string]bool{}
			for _, id := range run.Sessions {
				maps.Copy(names, groups[id])
			}
			name := k.Of(&corpus.Row{Mode: run.Mode, Labels: run.Labels})
			if len(names) == 1 {
				name = Sorted(names)[0]
			}
			if len(names) <= 1 {
				labels := map[string]string{string(k): name}
				maps.Copy(labels, run.Labels)
				run.Labels = labels
			}
		}
	}
}
