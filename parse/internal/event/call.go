// Package event defines the calls and messages that the log formats produce.
// Package parse gives the same types their public names.
package event

import "time"

// A Call is one tool call.
type Call struct {
	ID string
	// LocalID marks an id that is short or sequential, so unique only within its session.
	LocalID bool
	// Inherited marks a call that the log shows was copied from another session by a fork or resume.
	Inherited bool

	File    string
	Line    int
	Time    time.Time
	Agent   string // the subagent that made it, or ""
	Version string
	Model   string
	Mode    Mode
	Cwd     string // only where the log records it for this call
	Branch  string // the git branch checked out, likewise

	Tool  string
	Input string // its command or path, as one string
	Args  string // its arguments as JSON, for tools other than the shell and file tools
	Ops   []Op   // what it asks for, in terms common to all clients; at least one

	// Original is the Input that the model asked for, where the gate changed the call.
	Original string

	// Description is what the model said that a shell command is for.
	Description string

	// Abridged is set where only telemetry shows the call, so that its folder and output are lost.
	Abridged Abridged

	Gate   Gate
	Result Result
}

// Abridged says how little is known of a call. It is zero where a transcript has the call.
type Abridged uint8

// These are the events of telemetry that a call may be known by. The later one shows less.
const (
	ToResult   Abridged = iota + 1 // Its long arguments are cut.
	ToDecision                     // It has at most its command.
)

// Mode is a permission mode in the client's own spelling, or "" where the log states none.
type Mode string

// Auto is Claude Code's auto mode, the one in which the classifier decides.
const Auto Mode = "auto"

// OpKind says what an Op asks for. Ledgers store these names.
type OpKind string

// These are the kinds of Op.
const (
	OpUnknown    OpKind = "unknown"    // The tool or its input can't be read, and Text says why.
	OpInert      OpKind = "inert"      // It is bookkeeping, a question, a poll or a subagent's start.
	OpShell      OpKind = "shell"      // Text is a POSIX shell command, run in Path if that is set.
	OpPowerShell OpKind = "powershell" // Text is a PowerShell command.
	OpPython     OpKind = "python"     // Text is Python, perhaps a cell that follows earlier ones.
	OpRead       OpKind = "read"       // It reads the file at Path.
	OpSearch     OpKind = "search"     // It shows lines of the files below Path, or the working folder.
	OpList       OpKind = "list"       // It is a search that shows only names or counts.
	OpFetch      OpKind = "fetch"      // It reads the URL or search terms in Text.
	OpWrite      OpKind = "write"      // It replaces the file at Path with Text.
	OpEdit       OpKind = "edit"       // It changes the file at Path by Edits, or in an unknown way.
	OpDelete     OpKind = "delete"     // It deletes the file at Path.
	OpMove       OpKind = "move"       // It renames the file at Path to Text.
	OpMCP        OpKind = "mcp"        // Path is mcp__server__tool, and Text its JSON arguments.
)

// An Op is one thing that a call asks for. Path is as the log spells it.
type Op struct {
	Kind  OpKind
	Path  string
	Text  string
	Edits []Edit
}

// An Edit replaces Old, which must occur once unless All is set, with New.
type Edit struct {
	Old, New string
	All      bool
}

// Decision is what the gate did with a call.
type Decision string

// These are the decisions.
const (
	Allowed   Decision = "allowed" // also where the command then failed
	Blocked   Decision = "blocked"
	NotRun    Decision = "not_run" // invalid input, or cancelled
	Undecided Decision = "unknown"
)

// Decider is who made a decision, or "" where the log doesn't say.
type Decider string

// These are the deciders.
const (
	ByClassifier  Decider = "classifier"
	ByUnavailable Decider = "unavailable" // the classifier gave no verdict
	ByRule        Decider = "rule"
	ByHook        Decider = "hook"
	ByUser        Decider = "user"
	ByNoPrompt    Decider = "no_prompt" // there was nobody to ask
	ByMode        Decider = "mode"
	BySandbox     Decider = "sandbox"
	ByUnknown     Decider = "unknown"
)

// Gate is the gate's decision on a call, as the log records it.
type Gate struct {
	Decision Decision
	By       Decider // always set for a block; for a pass, only where the log records it
	Reason   string  // a block's stated reason, cut short
	// NoVerdict is set where the log records that the classifier gave none.
	NoVerdict bool
	// Escalated marks a call that asked to leave the sandbox.
	Escalated bool
}

// Result is what came back from a call.
type Result struct {
	Failed     bool   // it ran and reported an error
	Unfinished bool   // it went to the background, timed out or was interrupted
	Created    bool   // a write made a new file
	CwdAfter   string // the shell's folder afterwards, where the log shows it

	Output Text // a shell command's output, or any other tool's error
	// File is the whole content of the call's file: as a read showed it, or as it was before an
	// edit or write.
	File Text
}
