package harness

import (
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// Errors are the familiar words of one harness's errors.
type Errors struct {
	Denials reader.Wordings
	NotRun  []string // These start the error of a call that was invalid or cancelled.
	Failed  []string // These start the error of a call that ran.
}

// Answer is the package's Answer for a harness whose words are known.
func (known Errors) Answer(p *reader.Part, e *reader.Entry, escaped string, isError bool) {
	Answer(p, e, escaped, isError)
	o, text := p.Outcome(e.ID), strings.TrimSpace(reader.Start(escaped, reader.MaxErrorStart))
	switch by := known.Denials.Who(text); {
	case by != "":
		o.Gate = reader.Blocked(by, text)
	case reader.HasAnyPrefix(text, known.NotRun):
		o.Gate = event.Gate{Decision: event.NotRun}
	case reader.HasAnyPrefix(text, known.Failed):
		o.Gate, o.Result.Failed = event.Gate{Decision: event.Allowed}, true
	}
}

// Ran records the result of a call that the log shows to have run, whatever its words.
func Ran(p *reader.Part, e *reader.Entry, escaped string, failed bool) *reader.Outcome {
	o := p.Outcome(e.ID)
	// An output is never whole, since harnesses cut it and add notes of their own.
	o.Ran(event.Result{Failed: failed, Output: p.Output(escaped, reader.MaxOutput).Partial()})
	return o
}

// EditorErrors are those of the editor that SWE-agent and OpenHands have from Anthropic.
var EditorErrors = []string{
	"No replacement was performed", "Invalid `", "Parameter `", "File already exists at",
	"The path ", "No edit history found", "Unrecognized command", "usage: str_replace_editor",
}
