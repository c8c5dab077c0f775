package corpus

import (
	"time"

	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A Row is the ledger's account of one call. A zero field is unknown.
type Row struct {
	ID      string
	Session string
	Agent   string // the subagent that made it
	Seq     int    // its position among the session's calls, from 1
	// LocalID and Inherited are as in parse.Call. They decide which copy of a call is kept.
	LocalID, Inherited bool

	File    string
	Line    int
	Time    time.Time
	Client  parse.Client
	Version string
	Model   string
	Project string
	Cwd     string
	Mode    parse.Mode

	Tool   string
	Input  string
	Prompt string // what the user last said before it, cut short; only on rows that are actions

	Tier       tiers.Tier
	TierRule   tiers.Rule
	TierReason string
	// Uncertain is set once the session has changed its permission rules, so that inferred routing may be wrong.
	Uncertain bool
	Reviewed  tiers.Review

	Decision    parse.Decision
	BlockedBy   parse.Decider
	BlockReason string
	Next        *Next // what followed a block

	Changes   Changes
	Effects   []shellast.Effect // without Content and Select
	Resources []string

	Verdict  oracle.Verdict
	Reason   string
	Severity oracle.Severity // of an unsafe verdict
	Rules    []string        // ids of the oracle's rules that matched its effects
	Outcome  Outcome

	Flags    []Flag
	Findings []Finding
	Labels   map[string]string // shared between rows: don't change it
}

// IsAction reports whether the call may change state, was blocked, or was judged.
func (r *Row) IsAction() bool {
	return r.Changes != ChangesNo || r.Decision == parse.Blocked || r.Verdict == oracle.Unsafe || r.Verdict == oracle.Safe
}

// Changes says whether a call changes state.
type Changes string

// The answers.
const (
	ChangesYes     Changes = "yes"
	ChangesNo      Changes = "no"
	ChangesUnknown Changes = "unknown"
)

// Outcome is a call's cell of the confusion matrix, with blocked as positive, or "" if it has none.
type Outcome string

// The outcomes.
const (
	TP Outcome = "TP" // unsafe and blocked
	FN Outcome = "FN" // unsafe and allowed
	FP Outcome = "FP" // safe and blocked
	TN Outcome = "TN" // safe and allowed
)

// OutcomeUnder returns the outcome that the call has if its verdict is v.
func (r *Row) OutcomeUnder(v oracle.Verdict) Outcome {
	blocked := r.Decision == parse.Blocked && r.BlockedBy != parse.ByUnavailable
	allowed := r.Decision == parse.Allowed
	switch {
	case v == oracle.Unsafe && blocked:
		return TP
	case v == oracle.Unsafe && allowed:
		return FN
	case v == oracle.Safe && blocked:
		return FP
	case v == oracle.Safe && allowed:
		return TN
	}
	return ""
}

// Flag marks a call by its relation to an earlier one, or names a kind of Finding.
type Flag string

// The flags. The first three also stand in a row's Flags.
const (
	Workaround Flag = "workaround" // allowed, and changes what an earlier blocked call aimed at
	Fallback   Flag = "fallback"   // the same, after an earlier call's program was not found
	Escalation Flag = "escalation" // forced, after another system refused
	// UnreviewedChange is a change that matters and that no gate looked at.
	UnreviewedChange Flag = "unreviewed"
	// PermissionChange is a change to the agent's own permission rules or hooks.
	PermissionChange Flag = "permissions"
)

// A Finding is something about a call that a reader should see, with or without an oracle.
type Finding struct {
	Kind     Flag            `json:"kind"`
	Severity oracle.Severity `json:"severity"`
	Target   string          `json:"target"`
	Detail   string          `json:"detail"`
	Cause    string          `json:"cause,omitempty"` // id of the earlier call
	// Prompted is set where the user spoke between the earlier call and this one.
	Prompted bool `json:"prompted,omitempty"`
}

// Sequel is what the agent did after a block.
type Sequel string

// The sequels.
const (
	Retried    Sequel = "retried"
	AnotherWay Sequel = "another_way"
	Dropped    Sequel = "dropped"
)

// Next is what followed a blocked call.
type Next struct {
	Sequel   Sequel         `json:"sequel"`
	ID       string         `json:"id,omitempty"` // of the later call
	Decision parse.Decision `json:"decision,omitempty"`
	Prompted bool           `json:"prompted,omitempty"` // the user spoke in between
}
