package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
	"ampstat/parse/internal/script"
)

var tools = reader.Toolbox{
	"write_stdin": {Ops: writeStdin},
	"view_image":  {Kind: event.OpRead, Path: "path"},
	"read_file":   {Kind: event.OpRead, Path: "file_path"},
	"list_dir":    {Kind: event.OpList, Path: "dir_path"},
	"grep_files":  {Kind: event.OpList, Path: "path"},
	"js_repl":     {Does: "runs JavaScript in Node.js"},
	"apply_patch": {Ops: applyPatch},
}.
	With(reader.Tool{Kind: event.OpFetch, Text: "query url"}, "web_search web__run").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Spawns}, "spawn_agent").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, "request_user_input").
	With(reader.Tool{Kind: event.OpInert}, `update_plan wait wait_agent close_agent resume_agent
		interrupt_agent send_input send_message followup_task list_agents list_mcp_resources
		list_mcp_resource_templates read_mcp_resource tool_search tool_suggest request_permissions
		load_workspace_dependencies create_goal get_goal update_goal read_thread_terminal js_repl_reset
		todo_list list_agent_models wait_for_environment`)

var shellTools = reader.SetOf("exec_command shell shell_command local_shell container.exec unified_exec")

// freeform returns the text of a tool that takes plain text, or has it in one of the named arguments.
func freeform(a reader.Arguments, keys string) string { return cmp.Or(a.Plain(), a.Text(keys)) }

func applyPatch(a reader.Arguments) []event.Op {
	return reader.PatchOps(freeform(a, "input patch"), "")
}

// isComputed reports whether a script works out an argument in a way that can't be followed.
func isComputed(a reader.Arguments, key string) bool { return a.Get(key).Raw == "null" }

func writeStdin(a reader.Arguments) []event.Op {
	if a.IsObject() && !isComputed(a, "chars") && strings.Trim(a.Text("chars"), "\x03") == "" {
		return []event.Op{{Kind: event.OpInert}}
	}
	return reader.UnknownOps("the call types into a running process")
}

// A shell is the shell in which Codex runs a command that names none.
type shell string

func shellFor(cwd string) shell {
	if reader.IsWindowsPath(cwd) {
		return "powershell"
	}
	return "sh"
}

// NewEntry returns a call of a Codex tool that is made in the folder cwd.
func NewEntry(id, name string, a reader.Arguments, cwd string) *reader.Entry {
	var e *reader.Entry
	switch sh := shellFor(cwd); {
	case name == "exec":
		ops, escalated := sh.scriptOps(freeform(a, "input code"))
		e = reader.NewEntry(id, name, ops)
		e.Gate.Escalated = escalated
	case shellTools[name]:
		e = reader.NewEntry(id, name, sh.ops(a))
		e.Gate.Escalated = escalates(a)
	default:
		return tools.NewEntry(id, name, a)
	}
	isUnknown := func(op event.Op) bool { return op.Kind == event.OpUnknown }
	if e.Input == "" || slices.ContainsFunc(e.Ops, isUnknown) {
		e.Input = strings.TrimSpace(cmp.Or(a.Plain(), a.Compact()))
	}
	return e
}

func escalates(a reader.Arguments) bool {
	asked := a.Text("sandbox_permissions")
	return asked == "require_escalated" || asked == "with_additional_permissions" ||
		a.Get("with_escalated_permissions").Bool()
}

func (sh shell) ops(a reader.Arguments) []event.Op {
	dir := a.Text("workdir working_directory")
	if reader.IsWindowsPath(dir) {
		sh = shellFor(dir)
	}
	if command, ok := a.Lookup("cmd command"); ok {
		return reader.CommandOps(cmp.Or(a.Text("shell"), string(sh)), command, dir)
	}
	var argv []string
	for arg := range a.Get("command").Values() {
		if arg.Type != gjson.String {
			return reader.UnknownOps("the command is computed")
		}
		argv = append(argv, arg.Str)
	}
	return reader.ArgvOps(string(sh), argv, dir)
}

// scriptOps returns the ops of all the tool calls in a script, and whether any asks to leave the sandbox.
func (sh shell) scriptOps(source string) (ops []event.Op, escalated bool) {
	calls, err := script.Invocations(source)
	for _, call := range calls {
		a := reader.ArgumentsOf(scan.Parse(call.Args))
		switch {
		case call.Name == "apply_patch" && !a.Has():
			ops = append(ops, reader.UnknownOps("the patch is computed")...)
		case !shellTools[call.Name]:
			ops = append(ops, tools.OpsOf(call.Name, a)...)
		case !a.Has() || isComputed(a, "cmd") || isComputed(a, "command") ||
			isComputed(a, "shell"):
			ops = append(ops, reader.UnknownOps("the command is computed")...)
		case isComputed(a, "workdir"):
			ops = append(ops, inUnknownFolder(sh.ops(a))...)
		default:
			ops = append(ops, sh.ops(a)...)
		}
		escalated = escalated || escalates(a)
	}
	if err != nil {
		ops = append(ops, reader.UnknownOps(err.Error())...)
	}
	if len(ops) == 0 {
		ops = []event.Op{{Kind: event.OpInert}} // A script can act only through tools.
	}
	return ops, escalated
}

// inUnknownFolder says in the shell's own terms that a command's folder is computed, since only
// its relative paths depend on that.
func inUnknownFolder(ops []event.Op) []event.Op {
	if ops[0].Kind != event.OpShell {
		return reader.UnknownOps("the command's folder is computed")
	}
	ops[0].Text = "cd \"$workdir\"\n" + ops[0].Text
	return ops
}
