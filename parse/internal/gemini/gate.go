package gemini

import (
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// Errors are the texts of Gemini CLI's errors. A hook's come first, since its own words follow.
var Errors = reader.Errors{
	Denials: reader.Wordings{
		reader.By(event.ByHook, hookBlock, "Agent execution stopped by hook"),
		reader.By(event.ByUser, "[Operation Cancelled]…User did not allow",
			"[Operation Cancelled]…User denied"),
		reader.By(event.ByMode, "Tool execution denied by policy…Plan Mode"),
		reader.By(event.ByRule, "Tool execution …denied by policy"),
		reader.By(event.ByNoPrompt, "Tool execution …requires user confirmation"),
		reader.By(event.ByRule, "Command …is blocked by configuration",
			"Command(s) not in the allowed commands list", "Command substitution using ",
			"Path not in workspace", "File path must be within ", "Command injection detected",
			"Blocked: command substitution"),
	},
	NotRun: []string{
		"[Operation Cancelled]", "params", `Tool "`, "Failed to edit", "Invalid parameters",
		"File not found", "No changes to apply", "File path must be absolute", "File already exists",
	},
	Failures: []string{
		"MCP tool '", "Path is a directory", "Path is not a directory", "Path does not exist",
		"File size exceeds", "Error checking existing file", "Error listing directory", "Error reading ",
		"Error writing to file", "Error executing edit", "Error during ", "Error while processing",
		"Permission denied writing to file", "No space left on device", "Target is a directory",
	},
}

// These start what the user is shown when a hook blocks a call, and when it withholds a result.
const (
	hookBlock      = "Tool execution blocked"
	resultWithheld = "Tool result blocked: "
)

// failed records an error, given with its escapes in place, with what the user was shown of it.
// Where a hook gave the error, that may hold only the hook's own words.
func failed(p *reader.Part, o *reader.Outcome, escaped, shown string) {
	p.Fail(o, escaped, Errors)
	switch {
	case strings.HasPrefix(shown, hookBlock):
		o.Gate = reader.Blocked(event.ByHook, reader.Start(shown, reader.MaxErrorStart))
	case strings.HasPrefix(shown, resultWithheld):
		o.Ran(event.Result{Unfinished: true})
	}
}

// cancelled records a cancelled call. One that was already running has an output.
func cancelled(p *reader.Part, o *reader.Outcome, escaped, output string) {
	p.Fail(o, escaped, Errors)
	switch {
	case o.Gate.Decision == event.Blocked:
	case output != "" && !strings.HasPrefix(output, "Command was cancelled by user before it could start"):
		o.Ran(event.Result{Unfinished: true, Output: p.Output(output, reader.MaxOutput)})
	case escaped == "":
		o.Gate.Decision = event.NotRun
	}
}

// refusedCommand reports whether an output is the shell tool's own refusal, which counts as a success.
func refusedCommand(e *reader.Entry, escaped string) bool {
	refusals := []string{"Command injection detected: ", "Blocked: command substitution detected"}
	return e.RunsCommand() && reader.HasAnyPrefix(escaped, refusals)
}
