package otel

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// This file recovers a call's arguments. What may have been cut is left out, and so is unknown.

// cutMark is what the client puts in place of the rest of a string, a list or a nested value.
var cutMark = regexp.MustCompile(`(?:…|\.\.\.)\s?\[(?:\d+ \w+|truncated)[^]]*]|"<nested>"`)

// The client keeps a string up to longestValue whole, and cuts a longer one to about keptOfValue.
const longestValue, keptOfValue = 512, 128

// An input is those of a call's arguments that an event shows in full.
type input struct {
	reader.Arguments
	whole bool // They are all that the call had.
}

// input reads tool_input, which only a result has. A command also comes whole among the parameters.
func (e logRecord) input() input {
	text := e.text("tool_input")
	all, limit := scan.Parse(text).Get(), longestValue
	if e.get("tool_input_size_bytes").Int() > int64(len(text)) && !cutMark.MatchString(text) {
		limit = keptOfValue // Something is missing, and no mark says where.
	}
	whole := all.IsObject() && limit == longestValue
	var kept []string
	parameters := e.parameters()
	if command := parameters.Get("full_command"); command.Type == gjson.String {
		kept = append(kept, `"command":`+command.Raw) // Of two arguments, the first counts.
		if !all.IsObject() {
			all = parameters.Get()
		}
	}
	for name, value := range all.All() {
		if name.Type != gjson.String || cutMark.MatchString(value.Raw) || length(value.String()) >= limit {
			whole = false
		} else {
			kept = append(kept, name.Raw+":"+value.Raw)
		}
	}
	return input{reader.ArgumentsOf(scan.Parse("{" + strings.Join(kept, ",") + "}")), whole}
}

func (e logRecord) parameters() scan.Record { return scan.Parse(e.text("tool_parameters")) }

// tool returns the name that the transcript gives the call's tool, if the event shows it.
func (e logRecord) tool() string {
	name := e.text("tool_name")
	if name != "mcp_tool" {
		return name
	}
	parameters := e.parameters()
	server, tool := parameters.Get("mcp_server_name").Str, parameters.Get("mcp_tool_name").Str
	if server == "" || tool == "" {
		return name
	}
	return "mcp__" + server + "__" + tool
}

// entry returns the call, which is as vague as the event leaves it.
func (e logRecord) entry(id string, in input) *reader.Entry {
	name := e.tool()
	call := claude.Tools.NewEntry(id, name, in.Arguments)
	call.Gate.Escalated = in.Get("dangerouslyDisableSandbox").Bool()
	if in.whole {
		return call
	}
	if call.Input == "{}" {
		call.Input, call.Args = "", ""
	}
	kind := claude.Tools[name].Kind
	switch op := call.Ops[0]; {
	case op.Kind == event.OpInert, call.RunsCommand(), op.Kind == event.OpFetch && op.Text != "":
	case kind == event.OpRead || op.Kind == event.OpSearch || op.Kind == event.OpList:
		call.Ops = []event.Op{{Kind: event.OpRead, Path: op.Path}}
	case editors[name]:
		call.Ops = []event.Op{{Kind: event.OpEdit, Path: op.Path}}
	default:
		call.Ops = reader.UnknownOps("the events don't show all of the input of " + cmp.Or(name, "the call"))
	}
	return call
}

// editors are the tools that are known to write a file, even where the events don't say which.
var editors = reader.SetOf("Write Edit MultiEdit NotebookEdit")
