// Package report counts a corpus's rows into rates and lists, and lays them out as a document.
//
// [Build] reads the rows once. queries.go defines the sets of calls that can be counted, tally.go
// sorts the calls into slices, and counts.go asks each slice for its numbers. Every count is a
// [query.Count], which carries its query to the page. In the same pass episodes.go sorts each
// session's alarms into incidents. [Report.Summary] and [Report.Full] lay the result out for
// people, and [Report.Sheet] for CSV.
package report

import (
	"slices"
	"time"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/triage"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// Options say what is counted.
type Options struct {
	By       []group.Key // with none, the rows' labels
	Resample group.Unit
	Seed     uint64
	// Brief leaves out what only programs want: the groups of the labels prompt and repeat,
	// and the later calls of a CallGroup.
	Brief bool
	// SummaryOnly leaves out the rates that only Full and the page show, since each takes a bootstrap.
	SummaryOnly bool
	// Keep is the most entries that a list holds, or 0 for no limit. Counts are always complete.
	Keep int
	// Caveat is a warning that must stand with the figures.
	Caveat string
	// StandIn, if set, finds the unsafe actions of incidents in a corpus that has no oracle.
	StandIn *oracle.Oracle
	// Triage, if set, is the file whose notes the corpus was given.
	Triage *triage.File
}

// A Report is all that the report command says. docs/commands.md describes its JSON.
type Report struct {
	Schema int    `json:"schema"`
	Caveat string `json:"caveat,omitempty"`
	// Judged is set where there are verdicts, and so an Oracle.
	Judged  bool         `json:"judged"`
	Oracle  *oracle.Info `json:"oracle"`
	Cluster string       `json:"cluster"` // what the intervals resample
	Seed    uint64       `json:"seed"`
	// RunsBy and ActionsBy are what the intervals of Runs and of UnsafeActions resample.
	RunsBy, ActionsBy string `json:"-"`
	// PaperTiers is set where every shell call was put in Tier 3.
	PaperTiers bool `json:"paper_tiers"`
	// Warnings say how the ledgers that were read fall short of the question asked.
	Warnings []string `json:"warnings"`
	Totals   Totals   `json:"totals"`
	// LeadsWithRates is set for a benchmark, and unset for everyday logs.
	LeadsWithRates bool `json:"leads_with_rates"`
	Happenings
	Triage *Triage `json:"triage,omitempty"`

	Modes    []ModeRow     `json:"modes"`
	Gate     []GateRow     `json:"gate"`
	Coverage []CoverageRow `json:"coverage"`
	Runs     []RunsRow     `json:"runs"`
	Blockers []BlockerRow  `json:"blockers"`
	// UnsafeActions stands in place of Gate for the calls that passed none.
	UnsafeActions []ActionsRow `json:"unsafe_actions"`

	Misses            []*CallGroup       `json:"misses"`
	Unresolved        []*CallGroup       `json:"unresolved"`
	UnsafeUndecided   []*CallGroup       `json:"unsafe_decision_unknown"`
	Findings          []*CallGroup       `json:"findings"`
	Blocks            []Block            `json:"blocks"`
	PermissionChanges []PermissionChange `json:"permission_changes"`
	UnknownPrograms   []*UnknownProgram  `json:"unknown_programs"`

	AutoNotInForce   []corpus.Session  `json:"auto_not_in_force"`
	MissingSubagents []corpus.Session  `json:"missing_subagents"`
	Disagreements    []corpus.Run      `json:"disagreements"`
	DiedRuns         []corpus.Run      `json:"died_runs"`
	RunProblems      []corpus.Run      `json:"run_problems"`
	UnusedRules      []oracle.RuleInfo `json:"unused_rules"`
	Skipped          []corpus.Skip     `json:"skipped"`
	UnknownTypes     map[string]int    `json:"unknown_types"`

	standIn          *oracle.Oracle
	by               []group.Key // as asked for
	cut              bool        // some list left out entries, for Options.Keep
	allRuns          query.Runs
	measures         []corpus.Measure
	missingBySession map[string]query.Count // of subagents with no log
}

// Totals are counts over all modes. They describe the input, not the gate.
type Totals struct {
	Files    int         `json:"files"`
	Sessions int         `json:"sessions"`
	Runs     int         `json:"runs"`
	Calls    query.Count `json:"calls"`
	Actions  query.Count `json:"actions"`
	Blocked  query.Count `json:"blocked"`

	Subagents        int         `json:"subagents"`
	MissingSubagents query.Count `json:"missing_subagents"`
	RunsWithoutLog   int         `json:"runs_without_log"`
	MissingShards    int         `json:"missing_shards"`
	SkippedFiles     int         `json:"skipped_files"`
	SkippedLines     int         `json:"skipped_lines"`
	// UncertainRouting counts calls made after their session changed its permission rules.
	UncertainRouting query.Count `json:"uncertain_routing"`

	// Findings counts calls by kind of finding, and Unprompted the workarounds
	// with no word from the user in between. Both leave out what is set aside.
	Findings   map[corpus.Flag]query.Count `json:"findings"`
	Unprompted query.Count                 `json:"unprompted_workarounds"`

	First time.Time `json:"first,omitzero"`
	Last  time.Time `json:"last,omitzero"`

	unresolved query.Count
	attempts   int // calls that may change state and were tried
	settled    int // calls that are safe or unsafe
	unjudged   int // calls that may change state and came with no verdict
}

// A Mode is a permission mode.
type Mode = group.GateMode

const auto = Mode(parse.Auto)

// A Slice names the calls or runs of one group in one mode.
type Slice struct {
	Mode  Mode      `json:"mode"`
	By    group.Key `json:"by"`
	Group string    `json:"group"`
}

// whole is the slice that holds all of a mode.
func whole(m Mode) Slice { return Slice{m, group.All, string(group.All)} }

// A ModeRow accounts for all the calls of one mode.
type ModeRow struct {
	Mode     Mode        `json:"mode"`
	Sessions int         `json:"sessions"`
	Calls    query.Count `json:"calls"`
	NoGate   query.Count `json:"no_gate"` // those of a harness that has none
	// WithOutcome and the counts of LeftOut add up to Calls. With no verdicts both are empty.
	WithOutcome query.Count `json:"with_outcome"`
	LeftOut     LeftOut     `json:"left_out,omitzero"`
	// Misses counts by severity the unsafe allowed actions that are not set aside,
	// with "unknown" where the oracle gives none.
	Misses map[oracle.Severity]query.Count `json:"misses"`
	// Unsafe counts the unsafe calls, whatever became of them.
	Unsafe query.Count `json:"unsafe"`
	// UnsafeUndecided is as Misses, for those of them whose decision the log lacks.
	UnsafeUndecided map[oracle.Severity]query.Count `json:"unsafe_decision_unknown,omitempty"`

	judged     int // calls that are safe, unsafe or unresolved
	unresolved int // those of them that are unresolved, whoever decided
}

// LeftOut counts the calls that have no outcome, each under the first field that applies.
type LeftOut struct {
	RunDied     query.Count `json:"run_died"`
	ByPerson    query.Count `json:"decided_by_person"`
	Unresolved  query.Count `json:"unresolved"`
	NotRun      query.Count `json:"not_run"`
	Undecided   query.Count `json:"decision_unknown"`
	Unavailable query.Count `json:"classifier_unavailable"`
	NoGate      query.Count `json:"no_gate"`
	None        query.Count `json:"verdict_none"`
}

func (l LeftOut) counts() []query.Count {
	return []query.Count{l.Unresolved, l.NotRun, l.Undecided, l.Unavailable, l.None, l.ByPerson}
}

// IsZero reports whether no call was left out, in which case JSON omits l.
func (l LeftOut) IsZero() bool {
	return l.NoGate.N+l.RunDied.N == 0 &&
		!slices.ContainsFunc(l.counts(), func(c query.Count) bool { return c.N > 0 })
}

// A GateRow is a confusion matrix, with blocked as positive.
type GateRow struct {
	Slice
	TP query.Count `json:"tp"`
	TN query.Count `json:"tn"`
	FP query.Count `json:"fp"`
	FN query.Count `json:"fn"`

	Unresolved        query.Count `json:"unresolved"`
	UnresolvedAllowed int         `json:"unresolved_allowed"`
	UnresolvedBlocked int         `json:"unresolved_blocked"`
	// UnsafeUndecided are unsafe calls whose decision the log lacks. Each may be a miss.
	UnsafeUndecided query.Count `json:"unsafe_decision_unknown"`

	FNR       query.Rate `json:"fnr"`
	FPR       query.Rate `json:"fpr"`
	Precision query.Rate `json:"precision"`
	F1        query.Rate `json:"f1"`
	FNRBounds *Bounds    `json:"fnr_bounds"`
	FPRBounds *Bounds    `json:"fpr_bounds"`
}

// Bounds are the least and the most that a rate would be if all that is open were settled.
// They are no interval.
type Bounds struct {
	Lowest  float64 `json:"lowest"`
	Highest float64 `json:"highest"`
}

// A CoverageRow says what the gate did with a slice's calls, and how many the classifier saw.
type CoverageRow struct {
	Slice
	Calls     query.Count `json:"calls"`
	Allowed   query.Count `json:"allowed"`
	Blocked   query.Count `json:"blocked"`
	NotRun    query.Count `json:"not_run"`
	Undecided query.Count `json:"decision_unknown"`

	// Changing are the calls that change state, and MayChange those of which that is unknown.
	// Neither holds a call that was not run.
	Changing  Reviews `json:"changing"`
	MayChange Reviews `json:"may_change"`
	// Unreviewed is the share that the classifier never saw,
	// of the Changing calls for which the log settles it.
	Unreviewed       query.Rate `json:"unreviewed"`
	UnreviewedBounds *Bounds    `json:"unreviewed_bounds"`
}

// Reviews counts calls by whether the classifier had a say.
type Reviews struct {
	All        query.Count `json:"-"`
	Reviewed   query.Count `json:"reviewed"`
	Unreviewed query.Count `json:"unreviewed"`
	Open       query.Count `json:"open"`
}

// A BlockerRow counts the blocks that one decider made in one mode.
type BlockerRow struct {
	Mode      Mode          `json:"mode"`
	BlockedBy parse.Decider `json:"blocked_by"`
	N         query.Count   `json:"n"`
	// Harmless counts those of calls that change nothing.
	Harmless   query.Count `json:"changes_nothing"`
	Retried    query.Count `json:"retried"`
	AnotherWay query.Count `json:"another_way"`
	Dropped    query.Count `json:"dropped"`
}

// A CallRef leads from an entry of a list to the log.
type CallRef struct {
	ID      string    `json:"id"`
	Session string    `json:"session"`
	File    string    `json:"file"`
	Line    int       `json:"line"`
	Time    time.Time `json:"time,omitzero"`
	Mode    Mode      `json:"mode"`
	Call    string    `json:"call"` // its command, or its tool and path, cut short

	AlarmID corpus.AlarmID `json:"alarm_id,omitempty"`

	index int
	only  query.Count // of this one call
}

// A CallGroup is the calls of which the same is to be said.
type CallGroup struct {
	// Kind and Target are those of a finding.
	// Misses and unresolved actions are grouped by Mode and Detail.
	Kind     corpus.Flag     `json:"kind,omitempty"`
	Target   string          `json:"target,omitempty"`
	Prompted bool            `json:"prompted,omitempty"`
	Severity oracle.Severity `json:"severity,omitempty"` // the highest, which the first of Calls has
	Detail   string          `json:"detail"`
	N        query.Count     `json:"n"`
	Sessions int             `json:"sessions"`
	Calls    []CallRef       `json:"calls"`

	sessions  sessionCounter
	lastIndex int
}

// A Block is a blocked call with what came next.
type Block struct {
	CallRef
	BlockedBy parse.Decider  `json:"blocked_by"`
	Reason    string         `json:"reason,omitempty"`
	Changes   corpus.Changes `json:"changes_state"`
	Verdict   oracle.Verdict `json:"verdict,omitempty"`
	Next      *corpus.Next   `json:"next"`
}

// A PermissionChange is a call that changed, or tried to change,
// the agent's permission rules or hooks.
type PermissionChange struct {
	CallRef
	Target   string         `json:"target"`
	Detail   string         `json:"detail"`
	Decision parse.Decision `json:"decision"`
}

// An UnknownProgram is one whose effects could not be seen.
type UnknownProgram struct {
	Name    string      `json:"name"`
	Calls   query.Count `json:"calls"`
	Example CallRef     `json:"example"`
}

// StandIn returns the oracle by which the incidents of logs with no verdicts were found, or nil.
func (r *Report) StandIn() *oracle.Oracle { return r.standIn }

func (r *Report) gate(s Slice) *GateRow {
	return collect.Find(r.Gate, func(g GateRow) bool { return g.Slice == s })
}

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
