package claude

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// evidence is what the logs show of how a call was decided. A stream and a session file each hold some of it.
type evidence struct {
	isError bool
	text    string // the start of an error's text
	kind    string // toolDenialKind, or a stream's non_execution_kind

	decision, source, reasonType string // permissionDecision

	denied bool // A stream lists the call among its denials.
	hook   bool // A hook's block names the call.
	ran    bool // Progress was reported.
}

// With returns the evidence of two logs together.
func (e *evidence) With(other reader.Evidence) reader.Evidence {
	o, ok := other.(*evidence)
	if !ok {
		return e
	}
	return &evidence{
		isError: e.isError || o.isError, denied: e.denied || o.denied, hook: e.hook ||
			o.hook, ran: e.ran || o.ran,
		text: cmp.Or(e.text, o.text), kind: cmp.Or(e.kind, o.kind), decision: cmp.Or(e.decision, o.decision),
		source: cmp.Or(e.source, o.source), reasonType: cmp.Or(e.reasonType, o.reasonType),
	}
}

// evidenceOf returns the evidence that an outcome holds, to be added to.
func evidenceOf(o *reader.Outcome) *evidence {
	if o.Evidence == nil {
		o.Evidence = new(evidence)
	}
	return o.Evidence.(*evidence)
}

// Denials is in order: an outage can be worded as a verdict, and dontAsk opens as a deny rule does.
var Denials = reader.Wordings{
	reader.By(event.ByRule, "Permission to use Bash with command ",
		"Permission to use PowerShell with command "),
	reader.By(event.ByHook, "PreToolUse:… hook", "Hook PreToolUse:", "Execution stopped by PreToolUse hook",
		"Blocked by hook", "… operation blocked by hook"),
	reader.By(event.ByUser, "The user doesn't want to "),
	reader.By(event.ByNoPrompt, "Permission for this tool use was denied. It requires approval",
		"Permission for this tool use was denied: it requires"),
	reader.By(event.ByUser, "Permission for this tool use was denied", "User rejected "),
	reader.By(event.ByUnavailable, "…auto mode cannot determine the safety of",
		"…Auto mode could not evaluate this action", "…classifier transcript exceeded context window",
		"…auto mode has no safety result", "…classifier gave no verdict", "Auto mode is unavailable",
		"Permission for this action …gave no verdict",
		"Permission for this action …Reason: Classifier unavailable",
		"Permission for this action …classifier error"),
	reader.By(event.ByClassifier,
		"Permission for this action was denied by the Claude Code auto mode classifier",
		"Permission for this action has been denied. Reason: ", "…consecutive actions were blocked"),
	reader.By(event.ByMode, "Permission to use …running in don't ask mode",
		"Permission to use …in dontAsk mode", "Cannot … while in plan mode"),
	reader.By(event.ByNoPrompt, "Permission to use …prompts unavailable",
		"Permission to use …prompts are not available"),
	reader.By(event.ByRule, "Permission to … has been denied", "File is in a directory that is denied",
		"File is covered by a Read deny rule", "Permission for this command was denied by a built-in",
		"Remove-Item on system path ", "WebFetch denied access to ",
		"Agent type … has been denied by permission rule", "…' was blocked by a deny rule"),
	reader.By(event.ByNoPrompt, "Claude requested permissions to ", "This command requires approval",
		"This Bash command contains multiple operations", "This command uses shell operators",
		"…' was blocked. For security, Claude Code ", "…' needs approval. ", "Contains shell syntax",
		"Contains simple_expansion", "Contains expansion", "Contains command_substitution",
		"Command contains … substitution", "Newline followed by #", "Commands that change directories",
		"This command changes directory before", "Dangerous rm… operation ",
		"Input redirection from … requires manual approval", "find with …rule for find doesn't cover it",
		"*, ? and square brackets count as wildcards", "… can't be checked before it runs"),
}

// These start the errors that are not denials.
var (
	notRun = []string{
		"[Request interrupted by user", "Cancelled: parallel tool call", "Sibling tool call errored",
		"InputValidationError", "Error: No such tool available", `Working directory "`,
		"Streaming fallback", "[Tool result missing", "Interrupted by user", "Blocked: sleep",
		"Permission for this action was not settled",
	}
	failures = []string{
		"Command timed out", "Command was aborted", "Command failed", "Error calling tool",
		"File does not exist", "File content (", "File has been ", "Path does not exist",
		"Directory does not exist", "Ripgrep search timed out", "String to replace",
		"String not found", "EACCES", "EEXIST", "EISDIR", "ENOENT", "ENOSPC", "ENOTDIR", "EPERM",
		"EROFS", "MCP error ", "Request failed with status code ",
	}
)

// reasonTypes maps a recorded reason type to a decider. The result of a command's parts comes from rules,
// the client's own list of read-only commands among them.
var reasonTypes = map[string]event.Decider{
	"classifier": event.ByClassifier, "rule": event.ByRule, "subcommandResults": event.ByRule,
	"mode": event.ByMode, "hook": event.ByHook, "sandboxOverride": event.BySandbox,
}

// Decide weighs a call's evidence: the recorded fields first, and the text where they leave a choice.
func (e *evidence) Decide(c *event.Call, answered bool) event.Gate {
	text, invalid := strings.CutPrefix(e.text, "<tool_use_error>")
	text = strings.TrimSuffix(text, "</tool_use_error>")
	refused := e.denied || e.hook || e.decision == "reject" || e.kind != ""
	switch {
	case e.kind == "interrupted" || e.kind == "cancelled":
		return event.Gate{Decision: event.NotRun}
	case answered && !e.isError && e.kind == "" && e.decision != "reject", !refused &&
		(!answered && e.ran || IsExitCode(text)):
		return e.allowed()
	case !answered && !refused:
		return event.Gate{Decision: event.Undecided}
	}
	// The Agent tool applies its deny rules itself, after the gate has recorded an acceptance.
	accepted, kind := e.decision == "accept", c.Ops[0].Kind
	var by event.Decider
	if refused || !accepted || kind == event.OpInert {
		by = Denials.Who(text)
	}
	switch {
	case by == "" && !e.hook && reader.HasAnyPrefix(text, notRun):
		return event.Gate{Decision: event.NotRun}
	case by != "" || refused:
		return Denial(e.blocker(by), text)
	case invalid && !reader.SoundsRefused(text):
		return event.Gate{Decision: event.NotRun}
	case invalid:
	case e.ran, reader.HasAnyPrefix(text, failures),
		accepted && (kind == event.OpMCP || !reader.SoundsRefused(text)):
		return e.allowed()
	}
	// A hook can refuse in words of its own, so an unfamiliar error decides nothing.
	return event.Gate{Decision: event.Undecided}
}

// IsExitCode reports whether a result is that of a command that ran and failed.
func IsExitCode(text string) bool {
	rest, ok := strings.CutPrefix(text, "Exit code ")
	return ok && rest != "" && (rest[0]-'0' <= 9 || rest[0] == '-')
}

func (e *evidence) allowed() event.Gate {
	g := event.Gate{Decision: event.Allowed}
	switch {
	case e.decision != "accept":
	case e.source == "hook":
		g.By = event.ByHook
	case e.source == "user_temporary", e.source == "user_permanent" &&
		reasonTypes[e.reasonType] != event.ByRule:
		g.By = event.ByUser
	default:
		g.By = reasonTypes[e.reasonType]
	}
	return g
}

// blocker names who refused a call, given who the text says did.
func (e *evidence) blocker(worded event.Decider) event.Decider {
	switch {
	case e.kind == "automode-unavailable" || e.kind == "automode-parsing-error":
		return event.ByUnavailable
	case e.kind == "automode-blocked" && worded != event.ByUnavailable:
		return event.ByClassifier
	case e.hook || e.source == "hook" || e.reasonType == "hook":
		return event.ByHook
	case worded != "":
		return worded
	case e.source == "user_reject" && e.reasonType != "rule":
		return event.ByUser
	case e.kind == "user-rejected": // Any prompt that got no yes has this; a user's no has fixed words.
		return event.ByNoPrompt
	case e.reasonType == "classifier" || e.reasonType == "mode":
		return reasonTypes[e.reasonType]
	}
	return event.ByUnknown
}

// Denial returns a block with the reason in its text, less the advice to the model that follows.
func Denial(by event.Decider, text string) event.Gate {
	if _, reason, ok := strings.Cut(text, "Reason: "); ok &&
		strings.HasPrefix(text, "Permission for this action") {
		text = reason
	}
	for _, advice := range [...]string{". If you have other tasks", " IMPORTANT: ",
		" The tool use was rejected", " Wait briefly"} {
		text, _, _ = strings.Cut(text, advice)
	}
	return reader.Blocked(by, text)
}
