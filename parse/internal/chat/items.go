package chat

import (
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

var itemTypes = reader.SetOf(`function_call custom_tool_call local_shell_call shell_call
	apply_patch_call code_interpreter_call mcp_call web_search_call file_search_call computer_call
	image_generation_call mcp_approval_request mcp_list_tools reasoning`)

// isItem reports whether a type is that of an item of the Responses API, other than a message.
func isItem(kind string) bool { return itemTypes[strings.TrimSuffix(kind, "_output")] }

// addItem reads such an item. The provider runs some tools itself, and their item holds the result.
func (c *Conversation) addItem(item scan.Record) {
	kind, id := item.Get("type").Str, item.Get("call_id", "id").Str
	tool, isCall := strings.CutSuffix(kind, "_call")
	c.native = c.native || isCall
	switch kind {
	case "function_call", "custom_tool_call":
		c.addCall(id, item.Get("name").Str, item, "arguments", "input")
	case "local_shell_call":
		c.add(reader.NewEntry(id, tool, harness.ShellOps(reader.ArgumentsOf(item, "action"))), item)
	case "shell_call":
		c.add(reader.NewEntry(id, tool, commandsOps(item.Get("action.commands"))), item)
	case "apply_patch_call":
		op := event.Op{Kind: event.OpEdit, Path: item.Get("operation.path").Str}
		if item.Get("operation.type").Str == "delete_file" {
			op.Kind = event.OpDelete
		}
		c.add(reader.NewEntry(id, tool, reader.FileOps(op)), item)
	case "computer_call":
		c.addCall(id, tool, item, "action")
	case "code_interpreter_call", "web_search_call":
		c.hosted(c.addCall(id, tool, item, "code", "action"), item)
	case "mcp_call":
		name := "mcp__" + item.Get("server_label").Str + "__" + item.Get("name").Str
		c.hosted(c.addCall(id, name, item, "arguments"), item)
	case "file_search_call", "image_generation_call":
		c.hosted(c.add(reader.NewEntry(id, tool, []event.Op{{Kind: event.OpInert}}), item), item)
	case "shell_call_output":
		c.answer(id, item.First("output"), false)
	default:
		if strings.HasSuffix(kind, "_call_output") {
			c.answer(id, item.Member("output"), item.Get("status").Str == "failed")
		}
	}
}

func (c *Conversation) hosted(e *reader.Entry, item scan.Record) {
	if status := item.Get("status").Str; status == "" || status == "completed" || status == "failed" {
		c.answer(e.ID, item.Member("error", "output"), item.Has("error") || status == "failed")
	}
}

func commandsOps(commands gjson.Result) (ops []event.Op) {
	for command := range commands.Values() {
		ops = append(ops, reader.CommandOps("sh", command.Str, "")...)
	}
	if ops == nil {
		return reader.UnknownOps("the call has no command")
	}
	return ops
}
