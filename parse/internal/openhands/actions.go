package openhands

import (
	"cmp"
	"strconv"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// actions are the calls of versions up to 1.0, by their type.
var actions = reader.Toolbox{
	"run":                {Ops: harness.ShellOps},
	"run_ipython":        {Ops: harness.PythonOps},
	"read":               {Kind: event.OpRead, Path: "path"},
	"write":              {Ops: writeOps},
	"edit":               {Ops: harness.EditorOps},
	"browse":             {Kind: event.OpFetch, Text: "url"},
	"browse_interactive": {Does: "acts in a browser"},
}.
	With(reader.Tool{Kind: event.OpInert}, "think finish reject delegate task_tracking add_task modify_task")

// notCalls are the actions that the harness takes itself.
var notCalls = reader.SetOf(`system recall null change_agent_state condensation condensation_request
	summarize loop_recovery initialize start`)

// writeOps reads a write, which may be of only some lines.
func writeOps(a reader.Arguments) []event.Op {
	return reader.WriteOps(a.Text("path"), a.Text("content"), a.Get("start").Int() == 0 && a.Get("end").Int() <= 0)
}

func (r *run) readAction(rec scan.Record) {
	action, args := rec.Get("action").Str, rec.Member("args")
	if action == "message" {
		r.addMessage(rec, args.Get("content").Str)
		return
	}
	if rec.Get("source").Str != "agent" || notCalls[action] || args.Get("hidden").Bool() {
		return
	}
	r.part.AgentText(rec.Get("id").String(), cmp.Or(args.Get("final_thought").Str, args.Get("thought").Str))
	id := cmp.Or(r.callID(rec, "id"), "call-"+strconv.Itoa(len(r.part.Steps)))
	e, state := newEntry(id, action, rec), args.Get("confirmation_state", "is_confirmed").Str
	// An action that waited is logged again with the person's answer.
	answered := r.waiting != nil && r.waiting.Input == e.Input && state != "awaiting_confirmation"
	if answered {
		r.renamed[e.ID], e = r.waiting.ID, r.waiting
	} else {
		r.addCall(e, rec)
	}
	r.waiting = nil
	switch o := r.part.Outcome(e.ID); {
	case state == "awaiting_confirmation":
		r.waiting = e
	case state == "rejected":
		o.Gate = reader.Blocked(event.ByUser, "rejected by the user")
	case answered:
		o.Gate = event.Gate{Decision: event.Allowed, By: event.ByUser}
	case e.Ops[0].Kind == event.OpInert: // Nothing answers finish.
		o.Gate.Decision = event.Allowed
	}
}

func newEntry(id, action string, rec scan.Record) *reader.Entry {
	args, tool := reader.ArgumentsOf(rec, "args"), rec.Get("tool_call_metadata.function_name").Str
	switch {
	case action == "call_tool_mcp":
		return harness.NewEntry(id, args.Text("name"), reader.ArgumentsOf(args.Record, "arguments"))
	case tool == "str_replace_editor" && action != "read" && args.Text("command") == "":
		// Some versions turn the editor's call into Python. The model's reply still has it.
		metadata := rec.Member("tool_call_metadata")
		for call := range metadata.First("model_response.choices").Items("message.tool_calls") {
			if call.Get("id").Str == metadata.Get("tool_call_id").Str && call.Has("function.arguments") {
				return harness.NewEntry(id, tool, reader.ArgumentsOf(call, "function.arguments"))
			}
		}
	}
	e := actions.NewEntry(id, action, args)
	e.Tool = cmp.Or(tool, action)
	return e
}

func (r *run) readObservation(rec scan.Record) {
	p, kind, escaped := r.part, rec.Get("observation").Str, rec.Escaped("content")
	id := r.callID(rec, "cause")
	if id == "" && r.last != nil && kind != "error" && !p.Outcome(r.last.ID).Answered {
		id = r.last.ID // The first versions name no cause.
	}
	if kind == "agent_state_changed" && rec.Get("extras.agent_state").Str == "error" {
		harness.Died(p, rec.Get("extras.reason").Str)
	}
	if id == "" || kind == "null" || kind == "agent_state_changed" || kind == "recall" {
		return
	}
	o := p.Outcome(id)
	confirmedBy := o.Gate.By
	switch text := rec.Get("extras.formatted_output_and_error").Str; {
	case kind == "user_rejected":
		harness.Ran(p, id, escaped, true).Gate = reader.Blocked(event.ByUser, "rejected by the user")
	case kind == "run":
		r.ended(id, escaped, rec.Member("extras.metadata", "extras"))
	case kind == "error":
		harness.Erred(p, id, escaped, errorTexts)
	case strings.HasPrefix(text, "ERROR:\n") || kind == "edit" && strings.HasPrefix(escaped, `ERROR:\n`):
		harness.Ran(p, id, escaped, true).Gate.Decision = event.NotRun
	default:
		harness.Ran(p, id, escaped, strings.HasPrefix(escaped, `ERROR:\n`))
	}
	if o.Gate.Decision == event.Allowed {
		o.Gate.By = confirmedBy
	}
}
