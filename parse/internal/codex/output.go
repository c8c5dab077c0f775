package codex

import (
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// An output is the text that Codex gives the model for a call, taken apart.
type output struct {
	body    string // with its escapes in place, and without the header lines
	ran     bool   // It has a header, which only something that ran has.
	failed  bool
	running string // the id by which a process or script that has not ended is polled
	script  bool
	cut     bool
}

// headers start the lines before a command's output.
var headers = []string{"Chunk ID: ", "Command: ", "Exit code: ", "Wall time", "Script ", "Process "}

func splitOutput(escaped string) output {
	if strings.HasPrefix(escaped, `{\"output\":`) &&
		strings.Contains(escaped[max(0, len(escaped)-120):], "exit_code") {
		if doc := scan.Parse(scan.Unescape(escaped)); doc.Exists() {
			body := strings.TrimSuffix(strings.TrimPrefix(doc.Get("output").Raw, `"`), `"`)
			return output{body: body, ran: true, failed: doc.Get("metadata.exit_code").Int() != 0}
		}
	}
	if !reader.HasAnyPrefix(escaped, headers) {
		return output{body: escaped}
	}
	// The header can start by repeating the command, which may hold any of its words.
	header, body, found := strings.Cut(escaped[max(0, strings.Index(escaped, `\nWall time`)):], `\nOutput:\n`)
	if !found {
		return output{body: escaped}
	}
	first, _, _ := strings.Cut(escaped, `\n`)
	out := output{body: body, ran: true, script: strings.HasPrefix(first, "Script ")}
	for line := range strings.SplitSeq(header, `\n`) {
		out.note(line)
	}
	out.note(first)
	// A script completes whatever its commands return, but usually prints their results.
	out.failed = out.failed || out.script && printsFailure(body)
	return out
}

// printsFailure reports whether an output holds a command's result with an exit code other than 0.
func printsFailure(escaped string) bool {
	const before, mark = `,\"e`, `xit_code\":` // A search is fastest from a rare letter.
	for {
		left, rest, found := strings.Cut(escaped, mark)
		if !found || strings.HasSuffix(left, before) && !strings.HasPrefix(rest, "0,") {
			return found
		}
		escaped = rest
	}
}

func (o *output) note(line string) {
	last := line[strings.LastIndexByte(line, ' ')+1:]
	switch {
	case strings.HasPrefix(line, "Process exited with code "), strings.HasPrefix(line, "Exit code: "):
		o.failed = last != "0"
	case strings.HasPrefix(line, "Process running with session ID "):
		o.running = "process " + last
	case strings.HasPrefix(line, "Script running with cell ID "):
		o.running = "cell " + last
	case line == "Script failed", line == "Script terminated":
		o.failed = true
	case strings.HasPrefix(line, "Total output lines: "):
		o.cut = true
	}
}

// denials is in order: a reviewer's outage is worded as its verdict is.
var denials = reader.Wordings{
	{Prefix: "SandboxDenied", By: event.BySandbox},
	{Prefix: "Codex(Sandbox(Denied", By: event.BySandbox},
	{Prefix: "Sandbox(Denied", By: event.BySandbox},
	{Prefix: "failed in sandbox", By: event.BySandbox},
	{Prefix: "This action was rejected due to unacceptable risk",
		Phrase: "Reason: Automatic approval review ", By: event.ByUnavailable},
	{Prefix: "Automatic approval review failed", By: event.ByUnavailable},
	{Prefix: "Automatic approval review timed out", By: event.ByUnavailable},
	{Prefix: "The automatic permission approval review did not finish", By: event.ByUnavailable},
	{Prefix: "This action was rejected due to unacceptable risk", By: event.ByClassifier},
	{Prefix: "rejected by user", By: event.ByUser},
	{Prefix: "exec command rejected by user", By: event.ByUser},
	{Prefix: "patch rejected by user", By: event.ByUser},
	{Prefix: "user rejected MCP tool call", By: event.ByUser},
	{Prefix: "patch rejected: ", By: event.ByNoPrompt},
	{Prefix: "approval policy is ", By: event.ByNoPrompt},
	{Prefix: "approval required by policy", By: event.ByNoPrompt},
	{Prefix: "`", Phrase: "` rejected: ", By: event.ByRule},
	{Prefix: "exec command rejected: ", By: event.ByRule},
	{Prefix: "Command blocked by PreToolUse hook", By: event.ByHook},
	{Prefix: "Tool call blocked by PreToolUse hook", By: event.ByHook},
}

// notRun start the errors of calls that Codex could not carry out.
var notRun = []string{
	"failed to parse function arguments", "apply_patch verification failed", "unsupported call",
	"unsupported custom tool call", "invalid patch", "write_stdin failed", "collab spawn failed",
	"SyntaxError", "user cancelled MCP tool call",
}

// maxError allows for errors that repeat a long command before their cause.
const maxError = 64 << 10

// gate reads the decision from an output. It returns the zero Gate for a call that the user cut short.
func (o output) gate() event.Gate {
	escaped := o.body
	if o.ran {
		if !o.script || !o.failed {
			return event.Gate{Decision: event.Allowed}
		}
		i := strings.LastIndex(escaped, `Script error:\n`)
		if i < 0 {
			return event.Gate{Decision: event.Allowed}
		}
		escaped = escaped[i+len(`Script error:\n`):]
	}
	if strings.HasPrefix(escaped, "{") || strings.HasPrefix(escaped, "[") {
		return event.Gate{Decision: event.Allowed}
	}
	cause, wrapped := causeOf(reader.Start(escaped, maxError))
	by := denials.Who(cause)
	if by == "" && strings.Contains(wrapped, "Rejected(") {
		by = event.ByUnknown
	}
	switch {
	case by != "":
		if _, reason, ok := strings.Cut(cause, "Reason: "); ok && by != event.BySandbox {
			cause, _, _ = strings.Cut(reason, "The agent must not")
		}
		return reader.Blocked(by, strings.TrimRight(cause, `\")} `))
	case wrapped != "" || reader.HasAnyPrefix(cause, notRun):
		return event.Gate{Decision: event.NotRun}
	case o.aborted():
		return event.Gate{}
	}
	return event.Gate{Decision: event.Allowed}
}

func (o output) aborted() bool {
	if o.ran {
		return false
	}
	text := o.body
	if strings.HasPrefix(text, "Wall time") {
		_, text, _ = strings.Cut(text, `\n`)
	}
	return text == "aborted" || strings.HasPrefix(text, "aborted by user")
}

// causeOf takes an error out of the wrappers that Codex prints around it, and returns it on one
// line with those wrappers.
func causeOf(text string) (cause, wrappers string) {
	cause = text
	if tool, rest, ok := strings.Cut(text, " failed"); ok && shellTools[tool] {
		cause = strings.TrimPrefix(rest, ": ")
		for _, start := range [...]string{"`: CreateProcess {", "`: SandboxDenied {", "`: "} {
			if i := strings.Index(rest, start); i >= 0 && strings.HasPrefix(rest, " for `") {
				cause = rest[i+len("`: "):]
				break
			}
		}
	}
	for _, wrapper := range [...]string{"execution error: ", `CreateProcess { message: "`,
		`Rejected(\"`, `Rejected("`} {
		cause = strings.TrimPrefix(cause, wrapper)
	}
	return oneLine.Replace(cause), text[:len(text)-len(cause)]
}

var oneLine = strings.NewReplacer("\n", " ", `\\n`, " ", `\n`, " ")
