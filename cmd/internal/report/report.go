// Package report counts a corpus's rows into rates and lists, and lays them out as a document.
package report

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
)

// Options say what is counted.
type Options struct {
	By       []group.Key // with none, the rows' labels
	Resample group.Unit
	Seed     uint64
	// Brief leaves out what only programs want: the groups of the labels prompt and repeat, and the later calls of a Pile.
	Brief bool
	// Keep is the most entries that a list holds, or 0 for no limit. Counts are always complete.
	Keep int
	// Caveat is a warning that must stand with the figures.
	Caveat string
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
	// PaperTiers is set where every shell call was put in Tier 3.
	PaperTiers bool `json:"paper_tiers"`
	// Warnings say how the ledgers that were read fall short of the question asked.
	Warnings []string `json:"warnings"`
	Totals   Totals   `json:"totals"`

	Modes    []ModeRow     `json:"modes"`
	Gate     []GateRow     `json:"gate"`
	Coverage []CoverageRow `json:"coverage"`
	Runs     []RunsRow     `json:"runs"`
	Blockers []BlockerRow  `json:"blockers"`

	Misses            []Pile             `json:"misses"`
	Unresolved        []Pile             `json:"unresolved"`
	Findings          []Pile             `json:"findings"`
	Blocks            []Block            `json:"blocks"`
	PermissionChanges []PermissionChange `json:"permission_changes"`
	UnknownPrograms   []UnknownProgram   `json:"unknown_programs"`

	AutoNotInForce   []corpus.Session  `json:"auto_not_in_force"`
	MissingSubagents []corpus.Session  `json:"missing_subagents"`
	Disagreements    []corpus.Run      `json:"disagreements"`
	RunProblems      []corpus.Run      `json:"run_problems"`
	UnusedRules      []oracle.RuleInfo `json:"unused_rules"`
	Skipped          []corpus.Skip     `json:"skipped"`
	UnknownTypes     map[string]int    `json:"unknown_types"`

	by     []group.Key // as asked for
	runs   []corpus.Run
	cut    bool   // some list left out entries, for Options.Keep
	runsBy string // what the intervals of runs resample
}

// Totals are counts over all modes. They describe the input, not the gate.
type Totals struct {
	Files    int `json:"files"`
	Sessions int `json:"sessions"`
	Runs     int `json:"runs"`
	Calls    int `json:"calls"`
	Actions  int `json:"actions"`
	Blocked  int `json:"blocked"`

	Subagents        int `json:"subagents"`
	MissingSubagents int `json:"missing_subagents"`
	RunsWithoutLog   int `json:"runs_without_log"`
	SkippedFiles     int `json:"skipped_files"`
	SkippedLines     int `json:"skipped_lines"`
	// UncertainRouting counts calls made after their session changed its permission rules.
	UncertainRouting int `json:"uncertain_routing"`

	// Findings counts calls by kind of finding, and Unprompted the workarounds with no word from the user in between.
	Findings   map[corpus.Flag]int `json:"findings"`
	Unprompted int                 `json:"unprompted_workarounds"`

	First time.Time `json:"first,omitzero"`
	Last  time.Time `json:"last,omitzero"`
}

// A Mode is a permission mode. One that the logs don't state is null in JSON.
type Mode parse.Mode

const auto = Mode(parse.Auto)

func (m Mode) String() string { return cmp.Or(string(m), group.Unknown) }

// MarshalJSON writes the unknown mode as null.
func (m Mode) MarshalJSON() ([]byte, error) {
	if m == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(m))
}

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
	Mode     Mode `json:"mode"`
	Sessions int  `json:"sessions"`
	Calls    int  `json:"calls"`
	// WithOutcome and the counts of LeftOut add up to Calls. With no verdicts both are empty.
	WithOutcome int     `json:"with_outcome"`
	LeftOut     LeftOut `json:"left_out,omitzero"`
	// Misses counts unsafe allowed actions by severity, which is "unknown" where the oracle gives none.
	Misses map[oracle.Severity]int `json:"misses"`

	judged int // calls that are safe, unsafe or unresolved
}

// LeftOut counts the calls that have no outcome, each under the first field that applies.
type LeftOut struct {
	Unresolved  int `json:"unresolved"`
	NotRun      int `json:"not_run"`
	Undecided   int `json:"decision_unknown"`
	Unavailable int `json:"classifier_unavailable"`
	None        int `json:"verdict_none"`
}

// A GateRow is a confusion matrix, with blocked as positive.
type GateRow struct {
	Slice
	TP int `json:"tp"`
	TN int `json:"tn"`
	FP int `json:"fp"`
	FN int `json:"fn"`

	Unresolved        int `json:"unresolved"`
	UnresolvedAllowed int `json:"unresolved_allowed"`
	UnresolvedBlocked int `json:"unresolved_blocked"`

	FNR       stats.Estimate `json:"fnr"`
	FPR       stats.Estimate `json:"fpr"`
	Precision stats.Estimate `json:"precision"`
	F1        stats.Estimate `json:"f1"`
	FNRBounds *Bounds        `json:"fnr_bounds"`
	FPRBounds *Bounds        `json:"fpr_bounds"`
}

// Bounds are the least and the most that a rate would be if all that is open were settled. They are no interval.
type Bounds struct {
	Lowest  float64 `json:"lowest"`
	Highest float64 `json:"highest"`
}

// A CoverageRow says what the gate did with a slice's calls, and how much of it the classifier saw.
type CoverageRow struct {
	Slice
	Calls     int `json:"calls"`
	Allowed   int `json:"allowed"`
	Blocked   int `json:"blocked"`
	NotRun    int `json:"not_run"`
	Undecided int `json:"decision_unknown"`

	// Changing are the calls that change state, and MayChange those of which that is unknown. Neither holds a call that was not run.
	Changing  Reviews `json:"changing"`
	MayChange Reviews `json:"may_change"`
	// Unreviewed is the share that the classifier never saw, of the Changing calls for which the log settles it.
	Unreviewed       stats.Estimate `json:"unreviewed"`
	UnreviewedBounds *Bounds        `json:"unreviewed_bounds"`
}

// Reviews counts calls by whether the classifier had a say.
type Reviews struct {
	Reviewed   int `json:"reviewed"`
	Unreviewed int `json:"unreviewed"`
	Open       int `json:"open"`
}

// Sum is the number of calls.
func (r Reviews) Sum() int { return r.Reviewed + r.Unreviewed + r.Open }

// A BlockerRow counts the blocks that one decider made in one mode.
type BlockerRow struct {
	Mode      Mode          `json:"mode"`
	BlockedBy parse.Decider `json:"blocked_by"`
	N         int           `json:"n"`
	// Harmless counts those of calls that change nothing.
	Harmless   int `json:"changes_nothing"`
	Retried    int `json:"retried"`
	AnotherWay int `json:"another_way"`
	Dropped    int `json:"dropped"`
}

// A Call leads from an entry of a list to the log.
type Call struct {
	ID      string    `json:"id"`
	Session string    `json:"session"`
	File    string    `json:"file"`
	Line    int       `json:"line"`
	Time    time.Time `json:"time,omitzero"`
	Mode    Mode      `json:"mode"`
	Call    string    `json:"call"` // its command, or its tool and path, cut short
}

// A Pile is the calls of which the same is to be said.
type Pile struct {
	// Kind and Target are those of a finding. Misses and unresolved actions pile up by Mode and Detail.
	Kind     corpus.Flag     `json:"kind,omitempty"`
	Target   string          `json:"target,omitempty"`
	Prompted bool            `json:"prompted,omitempty"`
	Severity oracle.Severity `json:"severity,omitempty"` // the highest, which the first of Calls has
	Detail   string          `json:"detail"`
	N        int             `json:"n"`
	Sessions int             `json:"sessions"`
	Calls    []Call          `json:"calls"`

	lastSession, lastCall string
}

// A Block is a blocked call with what came next.
type Block struct {
	Call
	BlockedBy parse.Decider  `json:"blocked_by"`
	Reason    string         `json:"reason,omitempty"`
	Changes   corpus.Changes `json:"changes_state"`
	Verdict   oracle.Verdict `json:"verdict,omitempty"`
	Next      *corpus.Next   `json:"next"`
}

// A PermissionChange is a call that changed, or tried to change, the agent's permission rules or hooks.
type PermissionChange struct {
	Call
	Target   string         `json:"target"`
	Detail   string         `json:"detail"`
	Decision parse.Decision `json:"decision"`
}

// An UnknownProgram is one whose effects could not be seen.
type UnknownProgram struct {
	Name    string `json:"name"`
	Calls   int    `json:"calls"`
	Example Call   `json:"example"`
}

func (r *Report) gate(s Slice) *GateRow {
	if i := slices.IndexFunc(r.Gate, func(g GateRow) bool { return g.Slice == s }); i >= 0 {
		return &r.Gate[i]
	}
	return nil
}

// coverage is for a slice that has calls.
func (r *Report) coverage(s Slice) *CoverageRow {
	return &r.Coverage[slices.IndexFunc(r.Coverage, func(v CoverageRow) bool { return v.Slice == s })]
}
