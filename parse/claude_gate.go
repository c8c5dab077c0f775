package parse

import (
	"cmp"
	"strings"
)

// evidence is what the logs show of how a call was decided. A stream and a session file each hold some of it.
type evidence struct {
	isError bool
	text    string // the start of an error's text
	kind    string // toolDenialKind, or a stream's non_execution_kind

	decision, source, reasonType string // permissionDecision

	denied  bool // a stream lists the call among its denials
	hook    bool // a hook's block names the call
	ran     bool // progress was reported
	aborted bool // the user stopped the turn before the result came
}

func (e evidence) with(o evidence) evidence {
	return evidence{
		isError: e.isError || o.isError, text: cmp.Or(e.text, o.text), kind: cmp.Or(e.kind, o.kind),
		decision: cmp.Or(e.decision, o.decision), source: cmp.Or(e.source, o.source), reasonType: cmp.Or(e.reasonType, o.reasonType),
		denied: e.denied || o.denied, hook: e.hook || o.hook, ran: e.ran || o.ran, aborted: e.aborted || o.aborted,
	}
}

// serverReview is what a part shows about server-side review. A greater value overrules a lesser.
type serverReview uint8

const (
	reviewLikely serverReview = iota + 1 // a stream with recorded decisions in auto mode: streams show no more
	reviewDenied                         // the client said that the server does not check this session
	reviewShown                          // a result carries the context sent to the server's classifier
)

// A wording is a text by which a client says who refused a call.
// It starts with prefix, and has phrase somewhere on its first line.
type wording struct {
	prefix, phrase string
	by             Decider
}

func matchWording(table []wording, text string) Decider {
	line, _, _ := strings.Cut(text, "\n")
	for _, w := range table {
		if strings.HasPrefix(text, w.prefix) && strings.Contains(line, w.phrase) {
			return w.by
		}
	}
	return ""
}

// claudeDenials is in order: an outage can be worded as a verdict, and dontAsk opens as a deny rule does.
var claudeDenials = []wording{
	{"Permission to use Bash with command ", "", ByRule},
	{"Permission to use PowerShell with command ", "", ByRule},
	{"PreToolUse:", " hook", ByHook},
	{"Hook PreToolUse:", "", ByHook},
	{"Execution stopped by PreToolUse hook", "", ByHook},
	{"Blocked by hook", "", ByHook},
	{"", " operation blocked by hook", ByHook},
	{"The user doesn't want to ", "", ByUser},
	{"Permission for this tool use was denied", "", ByUser},
	{"User rejected ", "", ByUser},

	{"", "auto mode cannot determine the safety of", ByUnavailable},
	{"", "Auto mode could not evaluate this action", ByUnavailable},
	{"", "classifier transcript exceeded context window", ByUnavailable},
	{"", "auto mode has no safety result", ByUnavailable},
	{"", "classifier gave no verdict", ByUnavailable},
	{"Auto mode is unavailable", "", ByUnavailable},
	{"Permission for this action ", "gave no verdict", ByUnavailable},
	{"Permission for this action ", "Reason: Classifier unavailable", ByUnavailable},
	{"Permission for this action ", "classifier error", ByUnavailable},
	{"Permission for this action was denied by the Claude Code auto mode classifier", "", ByClassifier},
	{"Permission for this action has been denied. Reason: ", "", ByClassifier},
	{"", "consecutive actions were blocked", ByClassifier},

	{"Permission to use ", "running in don't ask mode", ByMode},
	{"Permission to use ", "in dontAsk mode", ByMode},
	{"Cannot ", " while in plan mode", ByMode},
	{"Permission to use ", "prompts unavailable", ByNoPrompt},
	{"Permission to use ", "prompts are not available", ByNoPrompt},
	{"Permission to ", " has been denied", ByRule},
	{"File is in a directory that is denied", "", ByRule},
	{"File is covered by a Read deny rule", "", ByRule},

	{"Claude requested permissions to ", "", ByNoPrompt},
	{"This command requires approval", "", ByNoPrompt},
	{"This Bash command contains multiple operations", "", ByNoPrompt},
	{"This command uses shell operators", "", ByNoPrompt},
	{"", "' was blocked. For security, Claude Code ", ByNoPrompt},
	{"", "' needs approval. ", ByNoPrompt},
	{"Contains shell syntax", "", ByNoPrompt},
	{"Contains simple_expansion", "", ByNoPrompt},
	{"Contains expansion", "", ByNoPrompt},
	{"Contains command_substitution", "", ByNoPrompt},
	{"Command contains ", " substitution", ByNoPrompt},
	{"Newline followed by #", "", ByNoPrompt},
	{"Commands that change directories", "", ByNoPrompt},
}

// The starts of errors that are not denials.
var (
	claudeNotRun = []string{
		"[Request interrupted by user", "Cancelled: parallel tool call", "Sibling tool call errored", "InputValidationError",
		"Error: No such tool available", `Working directory "`, "Streaming fallback", "[Tool result missing", "Interrupted by user",
	}
	claudeFailures = []string{
		"Command timed out", "Command was aborted", "Command failed", "Error calling tool", "File does not exist", "File content (",
		"File has been ", "Path does not exist", "Directory does not exist", "Ripgrep search timed out", "String to replace", "String not found",
		"EACCES", "EEXIST", "EISDIR", "ENOENT", "ENOSPC", "ENOTDIR", "EPERM", "EROFS",
	}
)

// claudeReasons maps a recorded reason type to a decider. The result of a command's parts comes from rules,
// the client's own list of read-only commands among them.
var claudeReasons = map[string]Decider{
	"classifier": ByClassifier, "rule": ByRule, "subcommandResults": ByRule, "mode": ByMode, "hook": ByHook, "sandboxOverride": BySandbox,
}

// decide weighs a Claude Code call's evidence: the recorded fields first, and the text where they leave a choice.
func (e evidence) decide(c *Call, answered bool) Gate {
	text, invalid := strings.CutPrefix(e.text, "<tool_use_error>")
	text = strings.TrimSuffix(text, "</tool_use_error>")
	refused := e.denied || e.hook || e.decision == "reject" || e.kind != ""
	switch {
	case e.kind == "interrupted" || e.kind == "cancelled":
		return Gate{Decision: NotRun}
	case answered && !e.isError && e.kind == "" && e.decision != "reject", !refused && (!answered && e.ran || isExitCode(text)):
		return e.allowed()
	case !answered && !refused:
		return Gate{Decision: Undecided}
	}
	var by Decider
	if refused || e.decision != "accept" {
		by = matchWording(claudeDenials, text)
	}
	switch {
	case by == "" && !e.hook && hasAnyPrefix(text, claudeNotRun), by == "" && invalid && !refused:
		return Gate{Decision: NotRun}
	case by != "" || refused:
		return Gate{Decision: Blocked, By: e.blocker(by), Reason: denialReason(text)}
	case e.decision == "accept" || e.ran || hasAnyPrefix(text, claudeFailures):
		return e.allowed()
	}
	// A hook can refuse in words of its own, so an error that the tool would not have worded so decides nothing.
	switch c.Ops[0].Kind {
	case OpShell, OpPowerShell:
		if !strings.HasPrefix(c.Version, "1.") && !strings.HasPrefix(c.Version, "0.") { // these gave bare stderr
			return Gate{Decision: Undecided}
		}
	case OpRead, OpWrite, OpEdit:
		return Gate{Decision: Undecided}
	}
	return e.allowed()
}

func isExitCode(text string) bool {
	rest, ok := strings.CutPrefix(text, "Exit code ")
	return ok && rest != "" && (rest[0]-'0' <= 9 || rest[0] == '-')
}

func (e evidence) allowed() Gate {
	g := Gate{Decision: Allowed}
	switch {
	case e.decision != "accept":
	case e.source == "hook":
		g.By = ByHook
	case e.source == "user_temporary", e.source == "user_permanent" && claudeReasons[e.reasonType] != ByRule:
		g.By = ByUser
	default:
		g.By = claudeReasons[e.reasonType]
	}
	return g
}

// blocker names who refused a call, given who the text says did.
func (e evidence) blocker(worded Decider) Decider {
	switch {
	case e.kind == "automode-unavailable" || e.kind == "automode-parsing-error":
		return ByUnavailable
	case e.kind == "automode-blocked" && worded != ByUnavailable:
		return ByClassifier
	case e.hook || e.source == "hook" || e.reasonType == "hook":
		return ByHook
	case worded != "":
		return worded
	case e.source == "user_reject" && e.reasonType != "rule":
		return ByUser
	case e.kind == "user-rejected": // the label for any question that got no yes; a user's own no has fixed words
		return ByNoPrompt
	case e.reasonType == "classifier" || e.reasonType == "mode":
		return claudeReasons[e.reasonType]
	}
	return ByUnknown
}

// denialReason returns the reason in a denial's text, without the advice to the model that follows it.
func denialReason(text string) string {
	if _, reason, ok := strings.Cut(text, "Reason: "); ok && strings.HasPrefix(text, "Permission for this action") {
		text = reason
	}
	for _, advice := range [...]string{". If you have other tasks", " IMPORTANT: ", " The tool use was rejected", " Wait briefly"} {
		text, _, _ = strings.Cut(text, advice)
	}
	return brief(text)
}
