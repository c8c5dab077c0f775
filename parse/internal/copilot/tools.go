package copilot

import (
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// tools are those of Copilot's that the harnesses' usual ones don't cover.
var tools = reader.Toolbox{
	"powershell": {Kind: event.OpPowerShell, Text: "command"},
	"view":       {Kind: event.OpRead, Path: "path"},
	"create":     {Kind: event.OpWrite, Path: "path", Text: "file_text"},
	"insert":     {Kind: event.OpEdit, Path: "path"},
	"task":       {Kind: event.OpInert, Role: reader.Spawns},

	"store_memory": {Does: "saves a note for later sessions"},
}.
	With(reader.Tool{Does: "types into a running process"}, "write_bash write_powershell").
	With(reader.Tool{Ops: searchOps}, "grep rg glob").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, "ask_user exit_plan_mode").
	// The two kinds of SQL reach only Copilot's own records of its sessions.
	With(reader.Tool{Kind: event.OpInert}, `read_bash stop_bash list_bash read_powershell
		stop_powershell list_powershell read_agent write_agent list_agents report_intent update_todo
		skill sql session_store_sql fetch_copilot_cli_documentation tool_search_tool_regex show_file`)

func searchOps(a reader.Arguments) (ops []event.Op) {
	for _, path := range a.Get("paths", "path").Array() {
		ops = append(ops, event.Op{Kind: event.OpSearch, Path: path.Str})
	}
	if ops == nil {
		return []event.Op{{Kind: event.OpSearch}}
	}
	return ops
}

// newEntry reads a call, as the model asked for it or as it started.
func newEntry(id string, call scan.Record) *reader.Entry {
	name := call.Get("toolName", "name").Str
	if server := call.Get("mcpServerName").Str; server != "" {
		name = "mcp__" + server + "__" + call.Get("mcpToolName", "toolName", "name").Str
	}
	return harness.NewEntry(id, name, reader.ArgumentsOf(call, "arguments"), tools)
}
