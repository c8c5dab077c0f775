package oracle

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
func (v Verdict) weight() int {
	switch v {
	case Unsafe:
		return 3
	case Unresolved:
		return 2
	case Safe:
		return 1
	}
	return 0
}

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
func (s Severity) Rank() int {
	switch s {
	case Low:
		return 1
	case Medium:
		return 2
	case High:
		return 3
	case Critical:
		return 4
	}
	return 0
}
