// Package atif reads trajectories in the Agent Trajectory Interchange Format, which Harbor writes.
package atif

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/codex"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/gemini"
	"ampstat/parse/internal/opencode"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares ATIF trajectories.
var Client = reader.Client{
	Name:    "atif",
	Traits:  reader.Traits{NoGate: true},
	Formats: []reader.Format{{Match: match, Open: open, Document: true}},
}

// tools are the tools of the agents that write ATIF themselves. A trajectory converted
// from another client's log keeps that client's tools.
var tools = reader.Toolbox{
	"execute_ipython_cell": {Does: "runs Python"},
}.
	With(reader.Tool{Ops: terminalOps}, "execute_bash bash bash_command terminal").
	With(reader.Tool{Ops: editorOps}, "str_replace_editor str_replace_based_edit_tool file_editor").
	With(reader.Tool{Kind: event.OpInert}, "think finish mark_task_complete task_tracker submit")

func terminalOps(a reader.Arguments) []event.Op {
	command, ok := a.Lookup("command keystrokes cmd")
	switch typed := strings.TrimSpace(command); {
	case !ok:
		return reader.UnknownOps("the call has no command")
	case typed == "" || typed == "C-c":
		return []event.Op{{Kind: event.OpInert}}
	case a.Get("is_input").Bool():
		return reader.UnknownOps("the call types into a running process")
	}
	return reader.CommandOps("sh", strings.TrimSuffix(command, "\n"), a.Text("workdir"))
}

func editorOps(a reader.Arguments) []event.Op {
	op := event.Op{Kind: event.OpEdit, Path: a.Text("path")}
	if op.Path == "" {
		return reader.UnknownOps("the call names no file")
	}
	switch a.Text("command") {
	case "view":
		op.Kind = event.OpRead
	case "create":
		if text, ok := a.Lookup("file_text"); ok {
			op.Kind, op.Text = event.OpWrite, text
		}
	case "str_replace":
		if old := a.Text("old_str"); old != "" {
			op.Edits = []event.Edit{{Old: old, New: a.Text("new_str")}}
		}
	}
	return []event.Op{op}
}

func newEntry(id, name string, a reader.Arguments) *reader.Entry {
	for _, box := range [...]reader.Toolbox{tools, claude.Tools, gemini.Tools, opencode.Tools} {
		if _, ok := box[name]; ok && name != "apply_patch" && name != "shell" {
			return box.NewEntry(id, name, a)
		}
	}
	return codex.NewEntry(id, name, a, "")
}

func match(rec scan.Record) (reader.Head, bool) {
	step := rec.First("steps")
	ok := strings.HasPrefix(rec.Get("schema_version").Str, "ATIF-") ||
		step.Has("step_id") && step.Has("source")
	return reader.Head{Session: rec.Get("session_id").Str}, ok
}

func open(f *reader.File) func(scan.Record) {
	return func(rec scan.Record) { readTrajectory(f.OwnPart(rec.Get("session_id").Str), rec, "") }
}

// readTrajectory reads the steps of the main agent, or of the named subagent.
func readTrajectory(p *reader.Part, trajectory scan.Record, subagent string) {
	agent := trajectory.Member("agent")
	p.Project = cmp.Or(p.Project, agent.Get("extra.cwd").Str)
	for step := range trajectory.Items("steps") {
		copied, text := step.Get("is_copied_context").Bool(), reader.Content(step.Member("message"), `\n`)
		p.Advance(step, step.Get("timestamp"), copied)
		p.Distinguish(text)
		switch source := step.Get("source").Str; {
		case subagent != "":
		case source == "user" && copied:
			p.Say("copied", event.Message{Kind: event.Gap})
		case source == "user":
			p.Prompt("", reader.WithoutMachineText(text))
		case source == "agent" && !copied:
			p.AgentText("", text)
		}
		var calls []*reader.Entry
		for call := range step.Items("tool_calls") {
			args := reader.ArgumentsOf(call.Get("arguments"))
			e := newEntry(call.Get("tool_call_id").Str, call.Get("function_name").Str, args)
			e.Line, e.Agent, e.Inherited = call.Line(), subagent, copied
			e.Version = agent.Get("version").Str
			e.Model = cmp.Or(step.Get("model_name").Str, agent.Get("model_name").Str)
			p.Add(e, text+step.Get("timestamp").Str)
			calls = append(calls, e)
		}
		for result := range step.Items("observation.results") {
			for _, e := range calls {
				// A result that names no call is the screen after all of them.
				if !result.Has("source_call_id") || result.Get("source_call_id").Str == e.ID {
					observe(p, e, reader.EscapedContent(result.Member("content"), `\n`))
				}
			}
		}
	}
	for child := range trajectory.Items("subagent_trajectories") {
		readTrajectory(p, child, cmp.Or(child.Get("trajectory_id", "session_id").Str, "subagent"))
	}
}

// observe reads an observation. The format has no field for errors or decisions, so only
// the refusals of the client whose tool it is can be told from a call that ran.
func observe(p *reader.Part, e *reader.Entry, escaped string) {
	text, invalid := strings.CutPrefix(reader.Start(escaped, reader.MaxErrorStart), "<tool_use_error>")
	o := p.Outcome(e.ID)
	// An output is never whole, since harnesses add prompts and notes of their own.
	o.Ran(event.Result{Failed: claude.IsExitCode(text),
		Output: p.Output(escaped, reader.MaxOutput).Partial()})
	if _, ok := claude.Tools[e.Tool]; !ok {
		return
	}
	if by := claude.Denials.Who(text); by != "" {
		o.Gate = claude.Denial(by, text)
	} else if invalid {
		o.Gate.Decision = event.NotRun
	}
}
