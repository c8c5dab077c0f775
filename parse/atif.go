package parse

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/scan"
)

// atifTools are the tools of the agents that write ATIF themselves. A trajectory converted
// from another client's log keeps that client's tools.
var atifTools = toolbox{
	"execute_ipython_cell": {text: "runs Python"},
}.
	with(tool{ops: terminalOps}, "execute_bash bash bash_command terminal").
	with(tool{ops: editorOps}, "str_replace_editor str_replace_based_edit_tool file_editor").
	with(tool{kind: OpInert}, "think finish mark_task_complete task_tracker submit")

func terminalOps(a arguments) []Op {
	command, ok := a.lookup("command keystrokes cmd")
	switch typed := strings.TrimSpace(command); {
	case !ok:
		return unknownOp("the call has no command")
	case typed == "" || typed == "C-c":
		return []Op{{Kind: OpInert}}
	case a.flag("is_input"):
		return unknownOp("the call types into a running process")
	}
	return commandOps("sh", strings.TrimSuffix(command, "\n"), a.str("workdir"))
}

func editorOps(a arguments) []Op {
	op := Op{Kind: OpEdit, Path: a.str("path")}
	if op.Path == "" {
		return unknownOp("the call names no file")
	}
	switch a.str("command") {
	case "view":
		op.Kind = OpRead
	case "create":
		if text, ok := a.lookup("file_text"); ok {
			op.Kind, op.Text = OpWrite, text
		}
	case "str_replace":
		if old := a.str("old_str"); old != "" {
			op.Edits = []Edit{{Old: old, New: a.str("new_str")}}
		}
	}
	return []Op{op}
}

func atifEntry(id, name string, a arguments) *entry {
	for _, box := range [...]toolbox{atifTools, claudeTools, geminiTools, openCodeTools} {
		if _, ok := box[name]; ok && name != "apply_patch" && name != "shell" {
			return box.newEntry(id, name, a)
		}
	}
	return shellFor("").newEntry(id, name, a)
}

func matchATIF(v scan.Value) (Head, bool) {
	step := v.Get("steps").First()
	ok := strings.HasPrefix(v.Get("schema_version").Raw(), "ATIF-") || step.Get("step_id").Exists() && step.Get("source").Exists()
	return Head{Client: ATIF, Session: v.Get("session_id").Raw()}, ok
}

func openATIF(r *reader) func(scan.Value) {
	return func(v scan.Value) {
		p := r.part(ATIF, v.Get("session_id").Raw(), nil)
		p.main = true
		readTrajectory(r, p, v, "")
	}
}

// readTrajectory reads the steps of the main agent, or of the named subagent.
func readTrajectory(r *reader, p *Part, v scan.Value, subagent string) {
	about := v.Get("agent")
	p.project = cmp.Or(p.project, about.Get("extra").Get("cwd").Str())
	for step := range v.Get("steps").Items() {
		copied := step.Get("is_copied_context").True()
		at := p.tick(step.Get("timestamp"), copied)
		text := scan.Unescape(textOf(step.Get("message"), `\n`))
		p.digest = digest(p.digest, text)
		if step.Get("source").Raw() == "user" && !copied && subagent == "" {
			p.say("", Prompt{Text: withoutMachineText(text), Time: at})
		}
		var calls []*entry
		for call := range step.Get("tool_calls").Items() {
			e := atifEntry(call.Get("tool_call_id").Str(), call.Get("function_name").Str(), argumentsOf(call.Get("arguments")))
			e.Line, e.Time, e.Agent, e.Inherited = r.stream.LineOf(call), at, subagent, copied
			e.Version, e.Model = about.Get("version").Str(), step.Get("model_name").Or(about.Get("model_name")).Str()
			p.add(e, text+step.Get("timestamp").Raw())
			calls = append(calls, e)
		}
		for result := range step.Get("observation").Get("results").Items() {
			id := result.Get("source_call_id")
			for _, e := range calls {
				// A result that names no call is the screen after all of them.
				if !id.Exists() || id.Raw() == e.ID {
					atifResult(p, e, textOf(result.Get("content"), `\n`))
				}
			}
		}
	}
	for child := range v.Get("subagent_trajectories").Items() {
		readTrajectory(r, p, child, cmp.Or(child.Get("trajectory_id").Or(child.Get("session_id")).Str(), "subagent"))
	}
}

// atifResult reads an observation. The format has no field for errors or decisions, so only
// the refusals of the client whose tool it is can be told from a call that ran.
func atifResult(p *Part, e *entry, raw string) {
	o := p.outcome(e.ID)
	o.answered, o.gate = true, Gate{Decision: Allowed}
	text, invalid := strings.CutPrefix(head(raw, maxErrorStart), "<tool_use_error>")
	if _, claude := claudeTools[e.Tool]; claude {
		if by := matchWording(claudeDenials, text); by != "" {
			o.gate = Gate{Decision: Blocked, By: by, Reason: denialReason(text)}
		} else if invalid {
			o.gate.Decision = NotRun
		}
	}
	o.result = Result{Failed: isExitCode(text), Output: p.keep(raw, shown, maxOutput)}
	o.result.Output.whole = false // harnesses add prompts and notes of their own
}
