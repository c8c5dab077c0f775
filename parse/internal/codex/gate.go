package codex

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// errorTexts has its denials in order: a reviewer's outage is worded as its verdict is.
var errorTexts = reader.Errors{
	Denials: reader.Wordings{
		reader.By(event.BySandbox, "SandboxDenied", "Codex(Sandbox(Denied", "Sandbox(Denied",
			"failed in sandbox", "Network access … blocked"),
		reader.By(event.ByUnavailable,
			"This action was rejected due to unacceptable risk…Reason: Automatic approval review "),
		reader.By(event.ByClassifier, "This action was rejected due to unacceptable risk",
			"automatic approval review denied", "Tool call was cancelled because of safety risks"),
		reader.By(event.ByUnavailable, "automatic approval review ", "Automatic approval review failed",
			"Automatic approval review timed out",
			"The automatic permission approval review did not finish",
			"The action did not run. Guardian could not"),
		reader.By(event.ByUser, "rejected by user", "exec command rejected by user",
			"patch rejected by user", "user rejected MCP tool call"),
		reader.By(event.ByNoPrompt, "patch rejected: …approval settings", "patch rejected: writing ",
			"approval policy is ", "approval required by policy",
			"Managed command policy requires human approval", "MCP tool call requires approval",
			"MCP tool call cancelled: interactive approval is unavailable"),
		reader.By(event.ByRule, "`…` rejected: ", "exec command rejected: ", "MCP tool call blocked by "),
		reader.By(event.ByHook, "Command blocked by PreToolUse hook",
			"Tool call blocked by PreToolUse hook", "PermissionRequest hook denied",
			"rejected by configuration"),
	},
	NotRun: []string{
		"failed to parse function arguments", "apply_patch verification failed", "unsupported call",
		"unsupported custom tool call", "invalid patch", "patch rejected: empty patch",
		"write_stdin failed", "collab spawn failed", "SyntaxError", "user cancelled MCP tool call",
		"MCP tool call cancelled before approval", "MCP tool call failed during startup",
		"MCP tool call failed: server is not connected",
	},
	Failures: []string{
		"tool call error: ", "PostToolUse hook ", "command timed out", "Exit code: ",
		"Error: ", "TypeError", "ReferenceError", "RangeError", // These are a script's own.
	},
}

// maxError allows for errors that repeat a long command before their cause.
const maxError = 64 << 10

// ErrorGate returns the decision that the text of one of Codex's errors shows.
func ErrorGate(text string) event.Gate {
	cause, wrappers := causeOf(text)
	gate := errorTexts.Gate(cause)
	rejected := strings.Contains(wrappers, "Rejected(") || strings.HasPrefix(wrappers, stdinRejected)
	switch {
	case gate.Decision == event.Blocked:
	case rejected:
		gate.By = event.ByUnknown
	case gate.Decision == event.Undecided && failedToStart(wrappers) && !reader.SoundsRefused(cause):
		return event.Gate{Decision: event.NotRun}
	default:
		return gate
	}
	if _, reason, ok := strings.Cut(cause, "Reason: "); ok && gate.By != event.BySandbox {
		cause, _, _ = strings.Cut(reason, "The agent must not")
	}
	return reader.Blocked(gate.By, strings.TrimRight(cause, `\")} `))
}

// These are the wrappers that Codex prints around an error's cause.
const (
	stdinRejected  = "write_stdin rejected: "
	executionError = "execution error: "
	createProcess  = `CreateProcess { message: "`
)

func failedToStart(wrappers string) bool {
	return strings.HasSuffix(wrappers, executionError) || strings.HasSuffix(wrappers, createProcess)
}

// causeOf takes an error out of its wrappers, and returns it on one line with those wrappers.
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
	for _, wrapper := range [...]string{
		stdinRejected, executionError, createProcess, `ProcessFailed { message: "`,
		`Rejected(\"`, `Rejected("`,
	} {
		cause = strings.TrimPrefix(cause, wrapper)
	}
	return oneLine.Replace(cause), text[:len(text)-len(cause)]
}

var oneLine = strings.NewReplacer("\n", " ", `\\n`, " ", `\n`, " ")

// OutputGate returns the decision that the output of a call shows, given with its escapes in place.
func OutputGate(call *reader.Entry, escaped string) event.Gate {
	return splitOutput(escaped).gate(call)
}

// gate reads the decision from the output of a call, which may be nil. It returns the zero Gate
// for a call that was cut short.
func (o output) gate(call *reader.Entry) event.Gate {
	allowed := event.Gate{Decision: event.Allowed}
	switch {
	case o.failed && o.mayShowSandbox(call):
		return event.Gate{Decision: event.Undecided}
	case o.script:
		return o.scriptGate(call)
	case o.ran:
		return allowed
	case o.aborted():
		return event.Gate{}
	case o.timed || callsMCP(call):
		return mcpGate(o.body, o.timed)
	case strings.HasPrefix(o.body, "{") || strings.HasPrefix(o.body, "["):
		return allowed
	}
	text := reader.Start(o.body, maxError)
	gate := ErrorGate(text)
	// Nothing marks an output as an error, but a command or a patch that ran has a header.
	hasHeader := call != nil && (shellTools[call.Tool] || headedTools[call.Tool])
	mayBeError := hasHeader && !strings.HasPrefix(text, "Success. ") ||
		len(text) <= reader.MaxNotice && reader.SoundsRefused(text)
	if gate.Decision == event.Undecided && !mayBeError {
		return allowed
	}
	return gate
}

// sandboxErrors are what the system tells a command that Codex's sandbox has stopped.
var sandboxErrors = []string{"Read-only file system", "read-only file system", "peration not permitted"}

// mayShowSandbox reports whether a command that failed inside the sandbox may have been stopped by
// it. Codex doesn't always mark that.
func (o output) mayShowSandbox(call *reader.Entry) bool {
	if call == nil || call.Gate.Escalated || strings.Contains(o.body, scriptError) {
		return false
	}
	mode := string(call.Mode)
	return (strings.Contains(mode, "/workspace-write") || strings.Contains(mode, "/read-only")) &&
		slices.ContainsFunc(sandboxErrors, func(text string) bool { return strings.Contains(o.body, text) })
}

const scriptError = `Script error:\n`

// headedTools are those, other than the shell tools, whose output starts with a header if they ran.
var headedTools = reader.SetOf("apply_patch write_stdin exec")

func callsMCP(call *reader.Entry) bool {
	isMCP := func(op event.Op) bool { return op.Kind == event.OpMCP }
	return call != nil && slices.ContainsFunc(call.Ops, isMCP)
}

func (o output) scriptGate(call *reader.Entry) event.Gate {
	switch {
	case o.failed && strings.Contains(o.body, scriptError):
		return ErrorGate(reader.Start(o.body[strings.LastIndex(o.body, scriptError)+len(scriptError):], maxError))
	case callsMCP(call) && strings.HasSuffix(o.body, `\"isError\":true}`):
		return mcpGate(o.body, true)
	case call != nil && call.Gate.Escalated && strings.Contains(o.body, "Rejected("):
		return event.Gate{Decision: event.Undecided} // The script may have caught a refusal.
	}
	return event.Gate{Decision: event.Allowed}
}

// mcpGate reads an MCP call's result, in which Codex's refusal stands as a server's reply would.
// A reply comes under a header or as JSON, so a short bare text may be any error of Codex's.
func mcpGate(escaped string, framed bool) event.Gate {
	text := reader.Start(escaped, reader.MaxErrorStart)
	if reply := scan.Parse(text); reply.IsArray() || reply.IsObject() {
		text = cmp.Or(reply.First().Get("text").Str, reply.First("content").Get("text").Str)
		framed = true
	}
	gate := ErrorGate(text)
	isNotice := len(text) <= reader.MaxNotice && !strings.HasPrefix(text, "{") &&
		(!framed || reader.SoundsRefused(text) || strings.HasPrefix(text, "MCP tool call "))
	if gate.Decision == event.Undecided && !isNotice {
		gate.Decision = event.Allowed
	}
	return gate
}
