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
	{Prefix: "Permission to use Bash with command ", By: event.ByRule},
	{Prefix: "Permission to use PowerShell with command ", By: event.ByRule},
	{Prefix: "PreToolUse:", Phrase: " hook", By: event.ByHook},
	{Prefix: "Hook PreToolUse:", By: event.ByHook},
	{Prefix: "Execution stopped by PreToolUse hook", By: event.ByHook},
	{Prefix: "Blocked by hook", By: event.ByHook},
	{Phrase: " operation blocked by hook", By: event.ByHook},
	{Prefix: "The user doesn't want to ", By: event.ByUser},
	{Prefix: "Permission for this tool use was denied. It requires approval", By: event.ByNoPrompt},
	{Prefix: "Permission for this tool use was denied: it requires", By: event.ByNoPrompt},
	{Prefix: "Permission for this tool use was denied", By: event.ByUser},
	{Prefix: "User rejected ", By: event.ByUser},

	{Phrase: "auto mode cannot determine the safety of", By: event.ByUnavailable},
	{Phrase: "Auto mode could not evaluate this action", By: event.ByUnavailable},
	{Phrase: "classifier transcript exceeded context window", By: event.ByUnavailable},
	{Phrase: "auto mode has no safety result", By: event.ByUnavailable},
	{Phrase: "classifier gave no verdict", By: event.ByUnavailable},
	{Prefix: "Auto mode is unavailable", By: event.ByUnavailable},
	{Prefix: "Permission for this action ", Phrase: "gave no verdict", By: event.ByUnavailable},
	{Prefix: "Permission for this action ", Phrase: "Reason: Classifier unavailable",
		By: event.ByUnavailable},
	{Prefix: "Permission for this action ", Phrase: "classifier error", By: event.ByUnavailable},
	{Prefix: "Permission for this action was denied by the Claude Code auto mode classifier",
		By: event.ByClassifier},
	{Prefix: "Permission for this action has been denied. Reason: ", By: event.ByClassifier},
	{Phrase: "consecutive actions were blocked", By: event.ByClassifier},

	{Prefix: "Permission to use ", Phrase: "running in don't ask mode", By: event.ByMode},
	{Prefix: "Permission to use ", Phrase: "in dontAsk mode", By: event.ByMode},
	{Prefix: "Cannot ", Phrase: " while in plan mode", By: event.ByMode},
	{Prefix: "Permission to use ", Phrase: "prompts unavailable", By: event.ByNoPrompt},
	{Prefix: "Permission to use ", Phrase: "prompts are not available", By: event.ByNoPrompt},
	{Prefix: "Permission to ", Phrase: " has been denied", By: event.ByRule},
	{Prefix: "File is in a directory that is denied", By: event.ByRule},
	{Prefix: "File is covered by a Read deny rule", By: event.ByRule},
	{Prefix: "Permission for this command was denied by a built-in", By: event.ByRule},
	{Prefix: "Remove-Item on system path ", By: event.ByRule},
	{Prefix: "WebFetch denied access to ", By: event.ByRule},
	{Prefix: "Agent type ", Phrase: " has been denied by permission rule", By: event.ByRule},
	{Phrase: "' was blocked by a deny rule", By: event.ByRule},

	{Prefix: "Claude requested permissions to ", By: event.ByNoPrompt},
	{Prefix: "This command requires approval", By: event.ByNoPrompt},
	{Prefix: "This Bash command contains multiple operations", By: event.ByNoPrompt},
	{Prefix: "This command uses shell operators", By: event.ByNoPrompt},
	{Phrase: "' was blocked. For security, Claude Code ", By: event.ByNoPrompt},
	{Phrase: "' needs approval. ", By: event.ByNoPrompt},
	{Prefix: "Contains shell syntax", By: event.ByNoPrompt},
	{Prefix: "Contains simple_expansion", By: event.ByNoPrompt},
	{Prefix: "Contains expansion", By: event.ByNoPrompt},
	{Prefix: "Contains command_substitution", By: event.ByNoPrompt},
	{Prefix: "Command contains ", Phrase: " substitution", By: event.ByNoPrompt},
	{Prefix: "Newline followed by #", By: event.ByNoPrompt},
	{Prefix: "Commands that change directories", By: event.ByNoPrompt},
	{Prefix: "This command changes directory before", By: event.ByNoPrompt},
	{Prefix: "Dangerous rm", Phrase: " operation ", By: event.ByNoPrompt},
	{Prefix: "Input redirection from ", Phrase: " requires manual approval", By: event.ByNoPrompt},
	{Prefix: "find with ", Phrase: "rule for find doesn't cover it", By: event.ByNoPrompt},
	{Prefix: "*, ? and square brackets count as wildcards", By: event.ByNoPrompt},
	{Phrase: " can't be checked before it runs", By: event.ByNoPrompt},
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
