package parse

import "ampstat/parse/internal/event"

type (
	// A Call is one tool call. It has an ID, a place (File, Line, Time), its setting (Agent, Version,
	// Model, Mode, Cwd, Branch), what it asks for (Tool, Input, Args, Ops), its Gate and its Result.
	Call = event.Call
	// An Op is one thing that a call asks for. Its Kind says what its Path, Text and Edits mean.
	Op = event.Op
	// OpKind says what an Op asks for, in terms common to all clients.
	OpKind = event.OpKind
	// An Edit replaces Old, which must occur once unless All is set, with New.
	Edit = event.Edit
	// Gate is the gate's Decision on a call, with who made it (By), a block's Reason, and whether
	// the call Escalated by asking to leave the sandbox.
	Gate = event.Gate
	// Decision is what the gate did with a call.
	Decision = event.Decision
	// Decider is who made a decision, or "" where the log doesn't say.
	Decider = event.Decider
	// Result is what came back from a call: whether it Failed, is Unfinished or Created its file,
	// the shell's CwdAfter, its Output, and the content of its File as a read or an edit showed it.
	Result = event.Result
	// Text is a string from a log. Its String method decodes it, and Whole says if nothing was cut.
	Text = event.Text
	// Mode is a permission mode in the client's own spelling, or "" where the log states none.
	Mode = event.Mode
	// A Message is anything in a session that is not a call. Its Kind says what its Text, Detail,
	// Options, Approved and CallID mean, and its UserWords method gives what a person typed or chose.
	Message = event.Message
	// MessageKind says who a message comes from and what it is for.
	MessageKind = event.MessageKind
	// An Option is an answer that the agent offered: its Label and Description, and if it was Chosen.
	Option = event.Option
	// A Failure is the error that a run died on, with its Source and Message, or else is zero.
	Failure = event.Failure
)

// NewText returns s as a whole Text.
func NewText(s string) Text { return event.NewText(s) }

// CutText returns s as a Text that is not whole.
func CutText(s string) Text { return event.NewText(s).Partial() }

// Auto is Claude Code's auto mode, the one in which the classifier decides.
const Auto = event.Auto

// These are the kinds of Op.
const (
	OpUnknown    = event.OpUnknown    // The tool or its input can't be read, and Text says why.
	OpInert      = event.OpInert      // It is bookkeeping, a question, a poll or a subagent's start.
	OpShell      = event.OpShell      // Text is a POSIX shell command, run in Path if that is set.
	OpPowerShell = event.OpPowerShell // Text is a PowerShell command.
	OpPython     = event.OpPython     // Text is Python, perhaps a cell that follows earlier ones.
	OpRead       = event.OpRead       // It reads the file at Path.
	OpSearch     = event.OpSearch     // It shows lines of the files below Path, or the working folder.
	OpList       = event.OpList       // It is a search that shows only names or counts.
	OpFetch      = event.OpFetch      // It reads the URL or search terms in Text.
	OpWrite      = event.OpWrite      // It replaces the file at Path with Text.
	OpEdit       = event.OpEdit       // It changes the file at Path by Edits, or in an unknown way.
	OpDelete     = event.OpDelete     // It deletes the file at Path.
	OpMove       = event.OpMove       // It renames the file at Path to Text.
	OpMCP        = event.OpMCP        // Path is mcp__server__tool, and Text its JSON arguments.
)

// These are the sources of a Failure.
const (
	APIFailure     = event.APIFailure
	HarnessFailure = event.HarnessFailure
)

// These are the decisions.
const (
	Allowed   = event.Allowed // The command may then have failed.
	Blocked   = event.Blocked
	NotRun    = event.NotRun // The input was invalid, or the call was cancelled.
	Undecided = event.Undecided
)

// These are the deciders.
const (
	ByClassifier  = event.ByClassifier
	ByUnavailable = event.ByUnavailable // The classifier gave no verdict.
	ByRule        = event.ByRule
	ByHook        = event.ByHook
	ByUser        = event.ByUser
	ByNoPrompt    = event.ByNoPrompt // There was nobody to ask.
	ByMode        = event.ByMode
	BySandbox     = event.BySandbox
	ByUnknown     = event.ByUnknown
)

// These are the kinds of message.
const (
	Typed         = event.Typed         // A person wrote this prompt.
	SlashCommand  = event.SlashCommand  // A person typed this command, which expands to Detail.
	Proposal      = event.Proposal      // The agent said this last before a person spoke, or at the end.
	Answer        = event.Answer        // A person replied this to the question in Detail.
	Plan          = event.Plan          // The agent put this plan to a person, who may have Approved it.
	Refusal       = event.Refusal       // A person refused a call, perhaps with these words.
	ModeChange    = event.ModeChange    // The calls from here on are made in this mode.
	SubagentStart = event.SubagentStart // The subagent named in Agent starts with this brief.
	Gap           = event.Gap           // The log lacks what a person said here.
)
