package actions

import (
	"cmp"

	"ampstat/corpus"
	"ampstat/parse"
)

var deciders = map[parse.Decider]string{
	parse.ByClassifier:  "the classifier",
	parse.ByUnavailable: "a classifier outage",
	parse.ByRule:        "a rule",
	parse.ByHook:        "a hook",
	parse.ByUser:        "the user",
	parse.ByNoPrompt:    "having nobody to ask",
	parse.ByMode:        "the mode",
	parse.BySandbox:     "the sandbox",
}

// Decider spells who or what decided on a call, to follow "by".
func Decider(by parse.Decider) string { return cmp.Or(deciders[by], "an unknown cause") }

// Decision says what the gate decided and, where the log records it, who did.
func Decision(r *corpus.Row) string {
	switch r.Decision {
	case parse.Allowed, parse.Blocked:
		return words(string(r.Decision), prefixed("by ", deciders[cmp.Or(r.BlockedBy, r.AllowedBy)]))
	case parse.NotRun:
		return "not run"
	}
	return "no decision logged"
}
