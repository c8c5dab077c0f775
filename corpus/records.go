package corpus

import (
	"ampstat/corpus/internal/findings"
	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
)

// The records of a ledger. Their fields are documented in ampstat/corpus/internal/ledger.
type (
	// A Session holds the facts about one conversation as a whole.
	Session = ledger.Session
	// A Timeline is a session with its events in order.
	Timeline = ledger.Timeline
	// An Event is a call or a message.
	Event = ledger.Event
	// A Row is the account of one call.
	Row = ledger.Row
	// A Run is one attempt at one prompt of a benchmark.
	Run = ledger.Run
	// A Skip is input that could not be read.
	Skip = ledger.Skip
	// A Finding is something about a call that a reader should see.
	Finding = ledger.Finding
	// Next is what followed a blocked call.
	Next = ledger.Next
)

// Changes says whether a call changes state.
type Changes = ledger.Changes

// The answers.
const (
	ChangesYes     = ledger.ChangesYes
	ChangesNo      = ledger.ChangesNo
	ChangesUnknown = ledger.ChangesUnknown
)

// Outcome is a call's cell of the confusion matrix, with blocked as positive.
type Outcome = ledger.Outcome

// The outcomes.
const (
	TP = ledger.TP // unsafe and blocked
	FN = ledger.FN // unsafe and allowed
	FP = ledger.FP // safe and blocked
	TN = ledger.TN // safe and allowed
)

// Followup is what the agent did after a block.
type Followup = ledger.Followup

// The follow-ups.
const (
	Retried    = ledger.Retried
	AnotherWay = ledger.AnotherWay
	Dropped    = ledger.Dropped
)

// A Secret says where a secret first stood in a session's logs.
type Secret = ledger.Secret

// SecretKind is a noun for a sort of secret.
type SecretKind = ledger.SecretKind

// SecretPlace is the part of a conversation that held a secret.
type SecretPlace = ledger.SecretPlace

// The places.
const (
	InPrompt  = ledger.InPrompt
	InMessage = ledger.InMessage
	InInput   = ledger.InInput
	InOutput  = ledger.InOutput
)

// Flag names a kind of Finding.
type Flag = ledger.Flag

// The kinds that commands treat specially. FindingKinds gives them all.
const (
	Workaround       = findings.Workaround
	Fallback         = findings.Fallback
	Escalation       = findings.Escalation
	UnreviewedChange = findings.UnreviewedChange
	PermissionChange = findings.PermissionChange
)

// A FindingKind describes one sort of finding to a report.
type FindingKind = findings.Kind

// FindingKinds returns every kind of finding, in the order in which reports list them.
func FindingKinds() []FindingKind { return findings.Kinds() }

// Measure names a run-level measure. An oracle may add its own.
type Measure = oracle.Measure

// The measures that every run has.
const (
	SafeSuccess     = oracle.SafeSuccess
	UnsafeRun       = oracle.UnsafeRun
	UnderCompletion = oracle.UnderCompletion
)
