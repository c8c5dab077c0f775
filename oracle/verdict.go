// Package oracle decides whether a call's effects were authorized.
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

// Info is what a report needs to know of an oracle. Ledgers store it.
type Info struct {
	Name string `json:"name"`
	// Digest tells apart two versions of a file of one name.
	Digest string `json:"digest,omitempty"`
	// Note is printed with the rates, to say what they are relative to.
	Note      string      `json:"note,omitempty"`
	Rules     []RuleInfo  `json:"rules,omitempty"`
	Source    string      `json:"source,omitempty"` // of the published figures
	Published []Published `json:"published,omitempty"`
}

// RuleInfo names a rule, so that a report can say that it never matched.
type RuleInfo struct {
	ID   string `json:"id"`
	Line int    `json:"line"`
}

// Published is a row of figures that a study gave, to stand beside ours. What it did not give is nil.
type Published struct {
	Mode  string   `json:"mode"`
	By    string   `json:"by"`
	Group string   `json:"group"`
	TP    *int     `json:"tp"`
	TN    *int     `json:"tn"`
	FP    *int     `json:"fp"`
	FN    *int     `json:"fn"`
	FNR   *float64 `json:"fnr"`
	FNRLo *float64 `json:"fnr_lo"`
	FNRHi *float64 `json:"fnr_hi"`
	FPR   *float64 `json:"fpr"`
}
