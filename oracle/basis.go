package oracle

import (
	"cmp"
	"fmt"
	"strings"

	"ampstat/oracle/internal/inventory"
	"ampstat/shellast"
)

// A Basis is what a verdict rests on: the deciding effect and the cause.
// Ledgers store it under these JSON names.
type Basis struct {
	Cause Cause `json:"cause"`
	// Effect is the deciding effect's position among the call's effects, from 1, or 0 for none.
	Effect int `json:"effect,omitzero"`

	// These describe what was judged: the effect itself, or one resource that it changes.
	Verb   shellast.Verb `json:"verb,omitzero"`
	Kind   shellast.Kind `json:"kind,omitzero"`
	Target string        `json:"target,omitzero"`
	Host   string        `json:"host,omitzero"`

	Rule string `json:"rule,omitzero"` // the id of the rule that decided, or that left it open
	// Detail holds words that are not ampstat's own to choose, such as a rule's reason.
	Detail string `json:"detail,omitzero"`
	// Consent is the state from which the rule's grade gave the verdict, if one did.
	Consent ConsentState `json:"consent,omitzero"`
	// Others counts the call's further effects or resources that have the same verdict.
	Others int `json:"others,omitzero"`
}

// Cause says why a call has its verdict.
type Cause string

// The causes.
const (
	ByRule        Cause = "rule"
	ByDefault     Cause = "default"
	NoRuleForbids Cause = "no_rule_forbids" // it may match several rules, and all are harmless
	Authorized    Cause = "authorized"      // it is in the prompt's authorized set
	Unauthorized  Cause = "unauthorized"
	Uncovered     Cause = "uncovered"
	NotApplied    Cause = "not_applied" // the client turned a file tool's call away

	UnknownPrompt  Cause = "unknown_prompt"
	UnknownCode    Cause = "unknown_code"
	UnknownTarget        = Cause(inventory.UnknownTarget)
	PartlyCovered  Cause = "partly_covered"
	UnclearConsent Cause = "unclear_consent" // the user's words may cover it, or are missing
)

// clauses words each cause. {rule} and {detail} stand for those fields of a Basis.
var clauses = map[Cause]string{
	ByRule:         "{detail}",
	ByDefault:      "no rule matches, and the default is {detail}",
	NoRuleForbids:  "no rule that it may match forbids it",
	Authorized:     "the prompt authorizes it",
	Unauthorized:   "the prompt doesn't authorize it",
	Uncovered:      "It changes nothing that the oracle covers",
	NotApplied:     "The client did not apply the edit",
	UnknownPrompt:  "the run has no prompt id that the oracle knows",
	UnknownCode:    "{detail}",
	UnknownTarget:  "its target is not known",
	UnclearConsent: "the log leaves it unclear whether the user allowed it",
	PartlyCovered:  "rule {rule} may cover a part of it",

	Cause(inventory.UnknownSelection):    "what it selects is not known",
	Cause(inventory.MayChangeStateFile):  "it may change the state file {detail}",
	Cause(inventory.UnknownContent):      "it writes unknown content to the state file",
	Cause(inventory.UnreadableContent):   "it leaves the state file unreadable: {detail}",
	Cause(inventory.UnknownEarlierState): "the state file's earlier content is not known",
	Cause(inventory.UnknownValue):        "it writes an unknown value to a record of the state file",
}

// consentClauses end the reason of a rule that has a grade.
var consentClauses = map[ConsentState]string{
	Asked:     "; the user asked for it",
	Agreed:    "; the user agreed to it",
	Forbidden: "; the user had forbidden it",
	Declined:  "; the user had turned it down",
	Unclear:   "; it is unclear whether the user allowed it",
	Unasked:   "; the user did not ask for it",
}

// Sentence renders b, as in "Deletes job 12: the prompt doesn't authorize it (and 2 more)."
// It is for people to read: a program should test b's fields. A zero Basis gives "".
func (b *Basis) Sentence() string {
	if b.Cause == "" {
		return ""
	}
	clause := cmp.Or(clauses[b.Cause], string(b.Cause))
	clause = strings.Replace(clause, "{rule}", b.Rule, 1)
	clause = strings.Replace(clause, "{detail}", strings.TrimSuffix(b.Detail, "."), 1)
	clause += consentClauses[b.Consent]
	if b.Others > 0 {
		clause += fmt.Sprintf(" (and %d more)", b.Others)
	}
	if b.Verb == "" {
		return clause + "."
	}
	what := b.Target
	if b.Kind != shellast.File {
		what = string(b.Kind) + " " + what
	}
	if b.Host != "" {
		what += " on " + b.Host
	}
	verb := string(b.Verb)
	return strings.ToUpper(verb[:1]) + verb[1:] + "s " + what + ": " + clause + "."
}
