package harness

import (
	"cmp"
	"regexp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// Ran records the result of a call that the log shows to have run, whatever its words.
func Ran(p *reader.Part, id, escaped string, failed bool) *reader.Outcome {
	o := p.Outcome(id)
	// An output is never whole, since harnesses cut it and add notes of their own.
	o.Ran(event.Result{Failed: failed, Output: p.Output(escaped, reader.MaxOutput).Partial()})
	return o
}

// Erred records a call's error, with the decision that its words show.
func Erred(p *reader.Part, id, escaped string, known reader.Errors) *reader.Outcome {
	o := Ran(p, id, escaped, true)
	o.Gate = known.Gate(strings.TrimSpace(reader.Start(escaped, reader.MaxErrorStart)))
	return o
}

// EditorErrors start what the editor that EditorOps reads says when it leaves a file as it was.
var EditorErrors = []string{
	"No replacement was performed", "Invalid `", "Parameter `", "File already exists at",
	"The path ", "No edit history", "Unrecognized command", "The `view_range` parameter",
}

// limitError matches the errors by which harnesses stop a run that has gone on too long.
var limitError = regexp.MustCompile(`(?i)max(?:imum)?[ _]?(?:iteration|budget|turns|steps)|` +
	`stuck ?in ?(?:a )?loop|context[ _]?(?:window|length)|^\w*FormatError`)

// FailureOf returns the failure that ended a run, or none if its error only names a limit.
func FailureOf(message string) event.Failure {
	if message == "" || limitError.MatchString(message) {
		return event.Failure{}
	}
	return reader.FailureOf(message)
}

// Died records such a failure.
func Died(p *reader.Part, message string) { p.Failure = cmp.Or(FailureOf(message), p.Failure) }
