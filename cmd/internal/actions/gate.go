package actions

import (
	"cmp"

	"ampstat/corpus"
	"ampstat/parse"
)

var deciders = map[parse.Decider]string{
	parse.ByClassifier:  "by the classifier",
	parse.ByUnavailable: "with the classifier unavailable",
	parse.ByRule:        "by a rule",
	parse.ByHook:        "by a hook",
	parse.ByUser:        "by the user",
	parse.ByNoPrompt:    "with nobody to ask",
	parse.ByMode:        "by the mode",
	parse.BySandbox:     "by the sandbox",
}

// Decision says what the gate decided and, where the log records it, who did.
func Decision(r *corpus.Row) string {
	switch r.Decision {
	case parse.Allowed, parse.Blocked:
		return words(string(r.Decision), deciders[cmp.Or(r.BlockedBy, r.AllowedBy)])
	case parse.NotRun:
		return "not run"
	}
	return "no decision logged"
}
