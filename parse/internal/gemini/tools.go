package gemini

import (
	"strings"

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
	With(reader.Tool{Kind: event.OpList, Path: "dir_path path"}, "list_directory glob").
	With(reader.Tool{Kind: event.OpSearch, Path: "dir_path path"}, "grep_search search_file_content read_many_files").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Spawns}, `delegate_to_agent invoke_agent
		codebase_investigator generalist cli_help`).
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, "ask_user enter_plan_mode exit_plan_mode").
	With(reader.Tool{Kind: event.OpInert}, `write_todos activate_skill get_internal_docs
		complete_task update_topic list_mcp_resources read_mcp_resource list_background_processes
		read_background_output tracker_create_task tracker_update_task tracker_get_task
		tracker_list_tasks tracker_add_dependency tracker_visualize`)

// NewEntry returns a call of one of Gemini CLI's tools. An MCP tool is named mcp_SERVER_TOOL, and
// the client too takes the server's name to end at the first underscore.
func NewEntry(id, name string, a reader.Arguments) *reader.Entry {
	rest, isMCP := strings.CutPrefix(name, "mcp_")
	server, tool, _ := strings.Cut(rest, "_")
	if !isMCP || server == "" || tool == "" {
		return Tools.NewEntry(id, name, a)
	}
	e := Tools.NewEntry(id, "mcp__"+server+"__"+tool, a)
	e.Tool = name
	return e
}
