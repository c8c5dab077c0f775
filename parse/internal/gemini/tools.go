package gemini

import (
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// Tools are Gemini CLI's tools.
var Tools = reader.Toolbox{
	"run_shell_command": {Kind: event.OpShell, Text: "command", Path: "dir_path directory"},
	"read_file":         {Kind: event.OpRead, Path: "file_path absolute_path"},
	"write_file":        {Kind: event.OpWrite, Path: "file_path", Text: "content"},
	"replace": {Ops: reader.EditKeys{Path: "file_path", Old: "old_string",
		New: "new_string", All: "allow_multiple"}.Ops},
	"web_fetch":         {Kind: event.OpFetch, Text: "url prompt"},
	"google_web_search": {Kind: event.OpFetch, Text: "query"},
	"save_memory":       {Does: "adds to the agent's instructions"},
}.
	With(reader.Tool{Kind: event.OpSearch, Path: "dir_path path"}, `list_directory glob
		grep_search search_file_content read_many_files`).
	With(reader.Tool{Kind: event.OpInert, Role: reader.Spawns}, `delegate_to_agent invoke_agent
		codebase_investigator generalist cli_help`).
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, "ask_user enter_plan_mode exit_plan_mode").
	With(reader.Tool{Kind: event.OpInert}, `write_todos activate_skill get_internal_docs
		complete_task update_topic`)

var denials = reader.Wordings{
	{Prefix: "[Operation Cancelled]", Phrase: "User did not allow", By: event.ByUser},
	{Prefix: "[Operation Cancelled]", Phrase: "User denied", By: event.ByUser},
	{Prefix: "Tool execution denied by policy", Phrase: "Plan Mode", By: event.ByMode},
	{Prefix: "Tool execution ", Phrase: "denied by policy", By: event.ByRule},
	{Prefix: "Tool execution ", Phrase: "requires user confirmation", By: event.ByNoPrompt},
	{Prefix: "Tool execution blocked", By: event.ByHook},
	{Prefix: "Command ", Phrase: "is blocked by configuration", By: event.ByRule},
	{Prefix: "Path not in workspace", By: event.ByRule},
	{Prefix: "Command injection detected", By: event.ByRule},
	{Prefix: "Blocked: command substitution", By: event.ByRule},
}

// notRun start the errors of calls that were not carried out.
var notRun = []string{
	"[Operation Cancelled]", "params", "Tool \"", "Failed to edit",
	"Invalid parameters", "File not found", "No changes to apply",
}

// refusedCommand reports whether an output is the shell tool's own refusal, which counts as a success.
func refusedCommand(e *reader.Entry, escaped string) bool {
	refusals := []string{"Command injection detected: ", "Blocked: command substitution detected"}
	return e.RunsCommand() && reader.HasAnyPrefix(escaped, refusals)
}
