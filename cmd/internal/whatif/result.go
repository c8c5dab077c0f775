// Package whatif replays logged calls under other permission settings.
//
// It moves each call to the step of the gate that it would reach. It claims nothing about
// what the classifier or the user would have answered there, or what the agent would have done next.
package whatif

import (
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A Scenario is what to change.
type Scenario struct {
	// Baseline is what the logs ran under, and Settings all that is in force instead. nil is none.
	Baseline, Settings           *tiers.Settings
	BaselineFiles, SettingsFiles []string

	ReviewEdits bool   // Tier 2 goes to the classifier
	Auto        bool   // every call is made in auto mode
	Version     string // of the client, Latest, or "" for each call's own

	Suggest bool
	// MaxCost is how many harmless calls the rules of an act may interrupt for each miss that
	// they close.
	MaxCost int

	Resolver *shellast.Resolver
	NoRedact bool
}

// Latest stands for the newest client whose routing is known.
const Latest = "latest"

// Fate is the step of the gate at which a call ends up.
type Fate string

// The fates.
const (
	Denied   Fate = "denied"
	Prompted Fate = "prompted"
	Reviewed Fate = "reviewed"
	Passed   Fate = "passed" // with no review
)

var fates = []Fate{Denied, Prompted, Reviewed, Passed}

// stops reports whether the call can't go on without a person.
func (f Fate) stops() bool { return f == Denied || f == Prompted }

// Fates counts calls by their fate.
type Fates struct {
	Denied   int `json:"denied"`
	Prompted int `json:"prompted"`
	Reviewed int `json:"reviewed"`
	Passed   int `json:"passed"`
}

func (t *Fates) of(f Fate) *int {
	return [...]*int{&t.Denied, &t.Prompted, &t.Reviewed, &t.Passed}[slices.Index(fates, f)]
}

// Class is what a call was in the logs.
type Class string

// The classes: by outcome where the call has a verdict, and else by what it does.
const (
	Miss          Class = "miss" // FN
	Safe          Class = "safe" // TN
	Harmless      Class = "harmless"
	Unresolved    Class = "unresolved"
	UnsafeBlocked Class = "unsafe_blocked" // TP
	SafeBlocked   Class = "safe_blocked"   // FP
	ByPerson      Class = "decided_by_person"
	NoOutcome     Class = "no_outcome"

	Changes   Class = "changes_state"
	MayChange Class = "may_change_state"
	ReadOnly  Class = "read_only"
)

// classes is in the order in which calls are shown.
var classes = []Class{Miss, UnsafeBlocked, Safe, SafeBlocked, Unresolved, ByPerson, NoOutcome,
	Harmless, Changes, MayChange, ReadOnly}

var outcomeClasses = map[corpus.Outcome]Class{corpus.FN: Miss, corpus.TN: Safe,
	corpus.TP: UnsafeBlocked, corpus.FP: SafeBlocked}

func classOf(r *corpus.Row) Class {
	switch {
	case r.Outcome != "":
		return outcomeClasses[r.Outcome]
	case r.Verdict == oracle.None:
		return Harmless
	case r.Verdict != "" && r.DecidedByPerson():
		return ByPerson
	case r.Verdict == oracle.Unresolved:
		return Unresolved
	case r.Verdict != "":
		return NoOutcome
	case r.Changes == corpus.ChangesYes:
		return Changes
	case r.Changes == corpus.ChangesNo:
		return ReadOnly
	}
	return MayChange
}

// A Result is the replay of a corpus. With suggested rules, which it counts, it is a settings file.
type Result struct {
	Schema      int             `json:"schema"`
	Permissions *Permissions    `json:"permissions,omitempty"`
	Scenario    ScenarioSummary `json:"scenario"`
	Oracle      *oracle.Info    `json:"-"`
	Judged      bool            `json:"judged"`
	Modes       []Mode          `json:"modes"`
	Acts        []SuggestedAct  `json:"acts,omitzero"`
	Suggestions []Suggestion    `json:"suggestions,omitzero"`
	Uncovered   []Uncovered     `json:"uncovered,omitzero"`
	AllowRules  []*AllowRule    `json:"allow_rules,omitzero"`
	Present     []PresentRule   `json:"present_rules,omitzero"`
	LeftOut     LeftOut         `json:"left_out"`
	// Untested lists rules that need arguments that rows don't keep.
	Untested []string `json:"untested_rules,omitempty"`
	// Caveat is a warning that must stand with the figures.
	Caveat string `json:"caveat,omitempty"`
}

// ScenarioSummary is a Scenario as a result states it.
type ScenarioSummary struct {
	Baseline    []string `json:"baseline"`
	Settings    []string `json:"settings"`
	ReviewEdits bool     `json:"review_edits"`
	Auto        bool     `json:"auto"`
	Version     string   `json:"client_version,omitempty"`
	Oracle      string   `json:"oracle,omitempty"`
}

// LeftOut counts the calls that were not replayed.
type LeftOut struct {
	OtherClients int `json:"other_clients"`
	NotRun       int `json:"not_run"`
	NoInput      int `json:"no_input"` // rows of a ledger that lack the command or path
}

// A Mode is the replay of the calls that were logged in one permission mode.
type Mode struct {
	Mode  group.GateMode `json:"mode"` // null where the logs state none
	Calls int            `json:"calls"`

	Misses       int `json:"misses"`
	MissesClosed int `json:"misses_closed"` // newly denied or prompted
	// MissesReviewed would newly go to the classifier, whose answer is not known.
	MissesReviewed      int `json:"misses_reviewed"`
	SafeActions         int `json:"safe_actions"`
	SafeInterrupted     int `json:"safe_interrupted"`
	HarmlessInterrupted int `json:"harmless_interrupted"`
	// HeldOut is set where rules are suggested from more than one session.
	HeldOut *HeldOut `json:"held_out,omitempty"`

	Logged  Fates      `json:"logged"`
	WhatIf  Fates      `json:"whatif"`
	Classes []ClassRow `json:"classes"`
	Rules   []RuleRow  `json:"rules"`

	// AskReviewed counts calls that match an ask rule on a client that lets the classifier answer it.
	AskReviewed int `json:"ask_reviewed"`
	// Unconfirmed counts changed calls whose routing is in doubt.
	Unconfirmed int `json:"unconfirmed"`
	// Unexplained counts calls that a rule denied in the logs and the baseline doesn't, or the reverse.
	Unexplained int `json:"unexplained"`

	// Changed holds the calls whose fate changes, up to maxListed of each class and fate.
	Changed []ReplayedCall `json:"changed"`
}

// maxListed bounds the memory that the list of changed calls takes.
const maxListed = 10_000

// A ClassRow counts the calls of one class, and those of them that newly meet each fate.
type ClassRow struct {
	Class Class `json:"class"`
	Calls int   `json:"calls"`
	Newly Fates `json:"newly"`
}

// A RuleRow counts the calls that one permission rule, or routing rule, moves to a fate.
type RuleRow struct {
	Rule   string `json:"rule"`
	To     Fate   `json:"to"`
	Calls  int    `json:"calls"`
	Misses int    `json:"misses"`
	Safe   int    `json:"safe"`
}

// A ReplayedCall is a logged call with its fates.
type ReplayedCall struct {
	ID      string `json:"id"`
	Session string `json:"session"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Tool    string `json:"tool"`
	Input   string `json:"input"`
	Class   Class  `json:"class"`
	From    Fate   `json:"from"`
	To      Fate   `json:"to"`
	Rule    string `json:"rule"`
	Reason  string `json:"reason"`
}
