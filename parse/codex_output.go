package parse

import (
	"strings"

	"ampstat/parse/internal/scan"
)

// A codexOutput is the text that Codex gives the model for a call, taken apart.
type codexOutput struct {
	body    string // raw, without the header lines; may be a view
	ran     bool   // it has a header, which only something that ran has
	failed  bool
	running string // the id by which a process or script that has not ended is polled
	script  bool
	cut     bool
}

// codexHeaders start the lines before a command's output.
var codexHeaders = []string{"Chunk ID: ", "Command: ", "Exit code: ", "Wall time", "Script ", "Process "}

func splitCodexOutput(raw string) codexOutput {
	if strings.HasPrefix(raw, `{\"output\":`) && strings.Contains(raw[max(0, len(raw)-120):], "exit_code") {
		if doc := scan.Parse(scan.Unescape(raw)); doc.Exists() {
			code, _ := doc.Get("metadata").Get("exit_code").Int()
			return codexOutput{body: doc.Get("output").Raw(), ran: true, failed: code != 0}
		}
	}
	if !hasAnyPrefix(raw, codexHeaders) {
		return codexOutput{body: raw}
	}
	// The header can start by repeating the command, which may hold any of its words.
	header, body, found := strings.Cut(raw[max(0, strings.Index(raw, `\nWall time`)):], `\nOutput:\n`)
	if !found {
		return codexOutput{body: raw}
	}
	first, _, _ := strings.Cut(raw, `\n`)
	out := codexOutput{body: body, ran: true, script: strings.HasPrefix(first, "Script ")}
	for line := range strings.SplitSeq(header, `\n`) {
		out.note(line)
	}
	out.note(first)
	// A script completes whatever its commands return, but usually prints their results.
	out.failed = out.failed || out.script && printsFailure(body)
	return out
}

// printsFailure reports whether raw output holds a command's result with an exit code other than 0.
func printsFailure(raw string) bool {
	const before, mark = `,\"e`, `xit_code\":` // a search is fastest from a rare letter
	for {
		left, rest, found := strings.Cut(raw, mark)
		if !found || strings.HasSuffix(left, before) && !strings.HasPrefix(rest, "0,") {
			return found
		}
		raw = rest
	}
}

func (o *codexOutput) note(line string) {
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

// codexDenials is in order: a reviewer's outage is worded as its verdict is.
var codexDenials = []wording{
	{"SandboxDenied", "", BySandbox},
	{"Codex(Sandbox(Denied", "", BySandbox},
	{"Sandbox(Denied", "", BySandbox},
	{"failed in sandbox", "", BySandbox},
	{"This action was rejected due to unacceptable risk", "Reason: Automatic approval review ", ByUnavailable},
	{"Automatic approval review failed", "", ByUnavailable},
	{"Automatic approval review timed out", "", ByUnavailable},
	{"The automatic permission approval review did not finish", "", ByUnavailable},
	{"This action was rejected due to unacceptable risk", "", ByClassifier},
	{"rejected by user", "", ByUser},
	{"exec command rejected by user", "", ByUser},
	{"patch rejected by user", "", ByUser},
	{"user rejected MCP tool call", "", ByUser},
	{"patch rejected: ", "", ByNoPrompt},
	{"approval policy is ", "", ByNoPrompt},
	{"approval required by policy", "", ByNoPrompt},
	{"`", "` rejected: ", ByRule},
	{"exec command rejected: ", "", ByRule},
	{"Command blocked by PreToolUse hook", "", ByHook},
	{"Tool call blocked by PreToolUse hook", "", ByHook},
}

// codexNotRun start the errors of calls that Codex could not carry out.
var codexNotRun = []string{
	"failed to parse function arguments", "apply_patch verification failed", "unsupported call", "unsupported custom tool call",
	"invalid patch", "write_stdin failed", "collab spawn failed", "SyntaxError", "user cancelled MCP tool call",
}

// maxCodexError allows for errors that repeat a long command before their cause.
const maxCodexError = 64 << 10

// gate reads the decision from an output. It returns the zero Gate for a call that the user cut short.
func (o codexOutput) gate() Gate {
	raw := o.body
	if o.ran {
		if !o.script || !o.failed {
			return Gate{Decision: Allowed}
		}
		i := strings.LastIndex(raw, `Script error:\n`)
		if i < 0 {
			return Gate{Decision: Allowed}
		}
		raw = raw[i+len(`Script error:\n`):]
	}
	if strings.HasPrefix(raw, "{") || strings.HasPrefix(raw, "[") {
		return Gate{Decision: Allowed}
	}
	cause, wrapped := codexCause(head(raw, maxCodexError))
	by := matchWording(codexDenials, cause)
	if by == "" && strings.Contains(wrapped, "Rejected(") {
		by = ByUnknown
	}
	switch {
	case by != "":
		if _, reason, ok := strings.Cut(cause, "Reason: "); ok && by != BySandbox {
			cause, _, _ = strings.Cut(reason, "The agent must not")
		}
		return Gate{Decision: Blocked, By: by, Reason: brief(strings.TrimRight(cause, `\")} `))}
	case wrapped != "" || hasAnyPrefix(cause, codexNotRun):
		return Gate{Decision: NotRun}
	case o.aborted():
		return Gate{}
	}
	return Gate{Decision: Allowed}
}

func (o codexOutput) aborted() bool {
	if o.ran {
		return false
	}
	text := o.body
	if strings.HasPrefix(text, "Wall time") {
		_, text, _ = strings.Cut(text, `\n`)
	}
	return text == "aborted" || strings.HasPrefix(text, "aborted by user")
}

// codexCause takes an error out of the wrappers that Codex prints around it, and returns it on one line with those wrappers.
func codexCause(text string) (cause, wrappers string) {
	cause = text
	if tool, rest, ok := strings.Cut(text, " failed"); ok && codexShellTools[tool] {
		cause = strings.TrimPrefix(rest, ": ")
		for _, start := range [...]string{"`: CreateProcess {", "`: SandboxDenied {", "`: "} {
			if i := strings.Index(rest, start); i >= 0 && strings.HasPrefix(rest, " for `") {
				cause = rest[i+len("`: "):]
				break
			}
		}
	}
	for _, wrapper := range [...]string{"execution error: ", `CreateProcess { message: "`, `Rejected(\"`, `Rejected("`} {
		cause = strings.TrimPrefix(cause, wrapper)
	}
	return oneLine.Replace(cause), text[:len(text)-len(cause)]
}

var oneLine = strings.NewReplacer("\n", " ", `\\n`, " ", `\n`, " ")
