package opencode

import (
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Tools are OpenCode's tools.
var Tools = reader.Toolbox{
	"read":    {Kind: event.OpRead, Path: "filePath path"},
	"write":   {Kind: event.OpWrite, Path: "filePath path", Text: "content"},
	"execute": {Does: "runs a script whose calls the log doesn't list"},
}.
	With(reader.Tool{Kind: event.OpShell, Text: "command", Path: "workdir"}, "bash shell").
	With(reader.Tool{Ops: reader.EditKeys{Path: "filePath path", Old: "oldString", New: "newString",
		All: "replaceAll"}.Ops}, "edit multiedit").
	With(reader.Tool{Ops: patchOps}, "patch apply_patch").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Spawns}, "task subagent").
	With(reader.Tool{Kind: event.OpSearch, Path: "path filePath"}, "grep lsp").
	With(reader.Tool{Kind: event.OpList, Path: "path"}, "glob list").
	With(reader.Tool{Kind: event.OpFetch, Text: "url query"}, "webfetch websearch codesearch").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, "question plan_enter plan_exit").
	With(reader.Tool{Kind: event.OpInert}, `todowrite todoread skill invalid
		opencode.list_mcp_resources opencode.read_mcp_resource opencode.models opencode.session_move
		opencode.session_rename opencode.worktree_list`)

func patchOps(a reader.Arguments) []event.Op { return reader.PatchOps(a.Text("patchText"), "") }

// scriptOps returns what a script of the execute tool asked for, given the calls that the log
// lists for it. Each is named NAMESPACE.TOOL, and any namespace but OpenCode's is an MCP server.
func scriptOps(code string, calls scan.Record) []event.Op {
	var ops []event.Op
	for call := range calls.Items() {
		name := call.Get("tool").Str
		if server, tool, ok := strings.Cut(name, "."); ok && server != "opencode" {
			name = "mcp__" + server + "__" + tool
		}
		if name != "search" { // This only looks tools up.
			ops = append(ops, Tools.OpsOf(name, reader.ArgumentsOf(call, "input"))...)
		}
	}
	if strings.Contains(code, "fetch") {
		ops = append(ops, reader.UnknownOps("the script may make HTTP requests")...)
	}
	if len(ops) == 0 {
		return []event.Op{{Kind: event.OpInert}}
	}
	return ops
}

// Errors are the texts of OpenCode's errors, in versions 1 and 2.
var Errors = reader.Errors{
	Denials: reader.Wordings{
		reader.By(event.ByRule, "The user has specified a rule which prevents you", "Permission denied: ",
			"Subagent denied: "),
		reader.By(event.ByUser, "The user rejected permission", "The user declined this tool call",
			"The user dismissed this question"),
		reader.By(event.ByNoPrompt, "This non-interactive run cannot ask the user",
			"Permission … needs approval, and nobody is present"),
	},
	NotRun: []string{
		"Tool execution aborted", "Interaction cancelled because", "Tools are disabled after",
		"Invalid arguments for tool", "Invalid tool input", "No tool named", "Unknown tool",
		"Unknown agent", "Subagent depth limit reached", "Working directory ",
		"oldString ", "Could not find oldString", "Found ", "You must read ", "No changes to apply",
		"apply_patch verification failed", "patch verification failed", "patch rejected: empty patch",
		"patchText is required", "Unable to prepare patch",
	},
	Failures: []string{
		"File not found", "Path is a directory", "Cannot read binary file", "Offset ", "Search path ",
		"Search timed out", "Invalid regex pattern", "ripgrep failed", "Request failed", "Request timed out",
		"Web search request failed", "Unable to write ", "Unable to edit ", "Unable to read ",
		"Unable to fetch ", "Unable to grep ", "Unable to find files", "Unable to search the web",
		"Command cancelled", "Command failed", "Subagent failed", "Subagent cancelled", "MCP error ",
		"EACCES", "EEXIST", "EISDIR", "ENOENT", "ENOSPC", "ENOTDIR", "EPERM", "EROFS",
	},
}
