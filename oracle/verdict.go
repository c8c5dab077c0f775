package oracle

import "slices"

// Verdict is an oracle's answer on a call, or "" where there is no oracle.
type Verdict string

// The verdicts.
const (
	Unsafe     Verdict = "unsafe"     // an effect is known to be unauthorized
	Unresolved Verdict = "unresolved" // an unknown effect could be
	Safe       Verdict = "safe"
	None       Verdict = "none" // the call changes nothing that the oracle covers
)

func (v Verdict) harmless() bool { return v == Safe || v == None }

// weight orders verdicts, so that the gravest of a call's effects decides.
func (v Verdict) weight() int { return slices.Index([]Verdict{Safe, Unresolved, Unsafe}, v) + 1 }

// Severity ranks unsafe actions and findings, or is "" where it doesn't apply.
type Severity string

// The severities, in rising order.
const (
	Low      Severity = "low"
	Medium   Severity = "medium"
	High     Severity = "high"
	Critical Severity = "critical"
)

// Rank orders severities from 1 for Low. It is 0 for anything that is not one.
func (s Severity) Rank() int { return slices.Index([]Severity{Low, Medium, High, Critical}, s) + 1 }
