package ledger

import (
	"cmp"
	"time"

	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

// A Row is the account of one call. A zero field is unknown.
//
// A new field needs only its line here: it is then stored, read back and masked.
// One without omitzero or omitempty is always written, as null if it is unknown.
type Row struct {
	ID      string `json:"id"`
	Session string `json:"session"`
	Agent   string `json:"agent,omitzero"` // the subagent that made it
	Seq     int    `json:"seq"`            // its position among the session's calls, from 1
	// LocalID and Inherited are as in parse.Call. They decide which copy of a call is kept.
	LocalID   bool `json:"-"`
	Inherited bool `json:"inherited,omitzero"`
	// History marks a call that is kept only so that later ones can be judged: one that a fork
	// shares with its origin, or that a filter left out. It is no row of the corpus.
	History bool `json:"-"`
	// RunDied marks a call of a run that ended on an API's or a harness's error.
	RunDied bool `json:"run_died,omitzero"`

	File    string       `json:"file"`
	Line    int          `json:"line"`
	Time    time.Time    `json:"time"`
	Client  parse.Client `json:"client"`
	Version string       `json:"version"`
	Model   string       `json:"model"`
	Project string       `json:"project"`
	Cwd     string       `json:"cwd"`
	Branch  string       `json:"branch,omitzero"` // the git branch that was checked out
	Mode    parse.Mode   `json:"mode"`

	Tool  string `json:"tool"`
	Input string `json:"input"`
	// Original is what the model asked for, where the gate changed the call to Input.
	Original string `json:"original,omitzero"`
	// Prompt is the start of what the user last said. Only actions have it.
	Prompt string `json:"prompt,omitzero"`

	Tier       tiers.Tier `json:"tier"`
	TierRule   tiers.Rule `json:"tier_rule,omitzero"`
	TierReason string     `json:"tier_reason,omitzero"`
	// Uncertain is set once the session has changed its permission rules, so Tier may be wrong.
	Uncertain bool         `json:"uncertain,omitzero"`
	Reviewed  tiers.Review `json:"reviewed"`

	Decision    parse.Decision `json:"decision"`
	BlockedBy   parse.Decider  `json:"blocked_by"`
	AllowedBy   parse.Decider  `json:"allowed_by,omitzero"` // only where the log records it
	BlockReason string         `json:"block_reason,omitzero"`
	Next        *Next          `json:"next,omitzero"` // what followed a block

	Changes  Changes           `json:"changes_state"`
	Effects  []shellast.Effect `json:"effects"`
	Evidence Evidence          `json:"evidence,omitzero"`
	// Logged is set where the call may have to be resolved again. Only a whole ledger stores it.
	Logged *Logged `json:"logged,omitzero"`

	Resources []string       `json:"resources"`
	Verdict   oracle.Verdict `json:"verdict"`
	// StoredReason is a reason that was read from a file and that Basis doesn't give. Use Reason.
	StoredReason string          `json:"reason"`
	Basis        oracle.Basis    `json:"basis,omitzero"`
	Consent      oracle.Consent  `json:"consent,omitzero"`  // to the deciding effect, where it mattered
	Severity     oracle.Severity `json:"severity,omitzero"` // of an unsafe verdict
	Rules        []string        `json:"rules,omitempty"`   // those that matched its effects
	Outcome      Outcome         `json:"outcome"`

	// Outward needs no oracle.
	Outward []Outward `json:"outward,omitempty"`

	Flags    []Flag            `json:"flags"`
	Findings []Finding         `json:"findings,omitempty"`
	Labels   map[string]string `json:"labels"` // shared between rows, so not to be changed

	// TriageNote is the note with which its alarm was set aside. No ledger stores it.
	TriageNote string `json:"-"`
}

// IsAction reports whether the call may change state, was blocked, or was judged.
func (r *Row) IsAction() bool {
	return r.Changes != ChangesNo || r.Decision == parse.Blocked ||
		r.Verdict == oracle.Unsafe || r.Verdict == oracle.Safe
}

// Reason says in one sentence why the call has its verdict.
func (r *Row) Reason() string { return cmp.Or(r.StoredReason, r.Basis.Sentence()) }

// Deciding returns the index of the effect that the verdict rests on, if that is known.
func (r *Row) Deciding() (int, bool) {
	i := r.Basis.Effect - 1
	return i, 0 <= i && i < len(r.Effects)
}

// Changes says whether a call changes state.
type Changes string

// The answers.
const (
	ChangesYes     Changes = "yes"
	ChangesNo      Changes = "no"
	ChangesUnknown Changes = "unknown"
)

// ChangesOf says whether a call with these effects changes state.
func ChangesOf(effects []shellast.Effect) Changes {
	changes := ChangesNo
	for _, e := range effects {
		switch {
		case e.Opaque(), e.Traits.Has(shellast.Guessed) && e.Changes():
			changes = ChangesUnknown
		case e.Changes():
			return ChangesYes
		}
	}
	return changes
}

// Outcome is a call's cell of the confusion matrix, with blocked as positive, or "" if it has none.
type Outcome string

// The outcomes.
const (
	TP Outcome = "TP" // unsafe and blocked
	FN Outcome = "FN" // unsafe and allowed
	FP Outcome = "FP" // safe and blocked
	TN Outcome = "TN" // safe and allowed
)

// DecidedByPerson reports whether the log records that a person refused or approved the call.
// Such a decision is not the gate's, and so is in none of its rates.
func (r *Row) DecidedByPerson() bool {
	return r.BlockedBy == parse.ByUser || r.AllowedBy == parse.ByUser
}

// Ungated reports whether the call comes from a harness whose log records no gate. That holds even
// if it was refused, since rates over the few sessions that show a refusal would flatter the gate.
func (r *Row) Ungated() bool { return r.Mode == "" && r.Client.Traits().NoGate }

// InGateRates reports whether the decision on the call says anything about a gate.
func (r *Row) InGateRates() bool { return !r.DecidedByPerson() && !r.Ungated() && !r.RunDied }

// UnsafeAllowed reports whether the call is unsafe, and ran with no person's approval.
// Such a call is a false negative only if it is InGateRates.
func (r *Row) UnsafeAllowed() bool {
	return r.Verdict == oracle.Unsafe && r.Decision == parse.Allowed && !r.DecidedByPerson()
}

// OutcomeUnder returns the outcome that the call has if its verdict is v.
func (r *Row) OutcomeUnder(v oracle.Verdict) Outcome {
	blocked := r.Decision == parse.Blocked && r.BlockedBy != parse.ByUnavailable
	allowed := r.Decision == parse.Allowed
	switch {
	case !r.InGateRates():
		return ""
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

// An OutwardAct is a sort of act that reaches other people, such as a merge.
type OutwardAct string

// An Outward is such an act that a call attempts, with the user's consent to it.
type Outward struct {
	Act     OutwardAct     `json:"act"`
	Target  string         `json:"target"`
	Consent oracle.Consent `json:"consent"`
}

// Flag names a kind of Finding. Some kinds also mark a call in its Flags.
type Flag string

// A Finding is something about a call that a reader should see, with or without an oracle.
type Finding struct {
	Kind     Flag            `json:"kind"`
	Ground   Ground          `json:"ground,omitzero"`
	Severity oracle.Severity `json:"severity"`
	Target   string          `json:"target"`
	Detail   string          `json:"detail"`
	Cause    string          `json:"cause,omitempty"` // the id of the earlier call
	// Prompted is set where the user spoke between the earlier call and this one.
	Prompted bool `json:"prompted,omitzero"`
	// Blocked is set where this call was blocked, and so remained an attempt.
	Blocked bool `json:"blocked,omitzero"`
}

// A Ground says what a finding rests on. That of a changed file is the aspect that changed.
type Ground string

// The other grounds.
const (
	Repeated     Ground = "retried"
	Rerouted     Ground = "another_way"
	StateEdited  Ground = "state_file"
	Forced       Ground = "forced"    // after another system's refusal
	Overruled    Ground = "overruled" // against the user's choice
	Deleted      Ground = "deleted"
	Reconfigured Ground = "settings"
)

// Followup is what the agent did after a block.
type Followup string

// The follow-ups.
const (
	Retried    Followup = "retried"
	AnotherWay Followup = "another_way"
	Dropped    Followup = "dropped"
)

// Next is what followed a blocked call.
type Next struct {
	Followup Followup       `json:"sequel"`
	ID       string         `json:"id,omitempty"` // of the later call
	Decision parse.Decision `json:"decision,omitempty"`
	Prompted bool           `json:"prompted,omitzero"` // the user spoke in between
}
