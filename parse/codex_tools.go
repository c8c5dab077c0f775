package parse

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/scan"
	"ampstat/parse/internal/script"
)

var codexTools = toolbox{
	"write_stdin": {ops: writeStdin},
	"view_image":  {kind: OpRead, path: "path"},
	"read_file":   {kind: OpRead, path: "file_path"},
	"list_dir":    {kind: OpSearch, path: "dir_path"},
	"grep_files":  {kind: OpSearch, path: "path"},
	"js_repl":     {text: "runs JavaScript in Node.js"},
	"apply_patch": {ops: applyPatch},
}.
	with(tool{kind: OpFetch, text: "query url"}, "web_search web__run").
	with(tool{kind: OpInert, role: spawns}, "spawn_agent").
	with(tool{kind: OpInert, role: asks}, "request_user_input").
	with(tool{kind: OpInert}, `update_plan wait wait_agent close_agent resume_agent interrupt_agent send_input send_message followup_task
		list_agents list_mcp_resources list_mcp_resource_templates read_mcp_resource tool_search tool_suggest request_permissions
		load_workspace_dependencies create_goal get_goal update_goal read_thread_terminal js_repl_reset todo_list`)

var codexShellTools = setOf("exec_command shell shell_command local_shell container.exec unified_exec")

// freeform returns the text of a tool that takes plain text, or has it in one of the named arguments.
func freeform(a arguments, keys string) scan.Value {
	if a.IsString() {
		return a.Value
	}
	return a.first(keys)
}

func applyPatch(a arguments) (ops []Op) {
	freeform(a, "input patch").Lend(func(patch string) { ops = patchOps(patch, "") })
	return ops
}

func writeStdin(a arguments) []Op {
	if a.IsObject() && !a.Get("chars").IsNull() && strings.Trim(a.str("chars"), "\x03") == "" {
		return []Op{{Kind: OpInert}}
	}
	return unknownOp("the call types into a running process")
}

// A codexShell is the shell in which Codex runs a command that names none.
type codexShell string

func shellFor(cwd string) codexShell {
	if isWindowsPath(cwd) {
		return "powershell"
	}
	return "sh"
}

// newEntry returns a call of a Codex tool.
func (sh codexShell) newEntry(id, name string, a arguments) *entry {
	if name != "exec" && !codexShellTools[name] {
		return codexTools.newEntry(id, name, a)
	}
	e := &entry{Call: Call{ID: id, Tool: name}}
	if name == "exec" {
		freeform(a, "input code").Lend(func(source string) { e.Ops, e.Gate.Escalated = sh.scriptOps(source) })
	} else {
		e.Ops, e.Gate.Escalated = sh.ops(a), escalates(a)
	}
	if e.Input = inputOf(e.Ops); e.Input == "" || hasUnknown(e.Ops) {
		e.Input = strings.TrimSpace(cmp.Or(a.Str(), a.compact()))
	}
	return e
}

func hasUnknown(ops []Op) bool {
	for _, op := range ops {
		if op.Kind == OpUnknown {
			return true
		}
	}
	return false
}

func escalates(a arguments) bool {
	asked := a.word("sandbox_permissions")
	return asked == "require_escalated" || asked == "with_additional_permissions" || a.flag("with_escalated_permissions")
}

func (sh codexShell) ops(a arguments) []Op {
	dir := a.str("workdir working_directory")
	if isWindowsPath(dir) {
		sh = shellFor(dir)
	}
	if command, ok := a.lookup("cmd command"); ok {
		return commandOps(cmp.Or(a.str("shell"), string(sh)), command, dir)
	}
	var argv []string
	for arg := range a.Get("command").Items() {
		if !arg.IsString() {
			return unknownOp("the command is computed")
		}
		argv = append(argv, arg.Str())
	}
	return argvOps(string(sh), argv, dir)
}

// scriptOps returns the ops of all the tool calls in a script, and whether any asks to leave the sandbox.
// The source may be a view.
func (sh codexShell) scriptOps(source string) (ops []Op, escalated bool) {
	calls, err := script.Calls(source)
	for _, call := range calls {
		a := arguments{scan.Parse(call.Args)}
		computed := func(key string) bool { return a.Get(key).IsNull() }
		switch {
		case call.Name == "apply_patch" && !a.Exists():
			ops = append(ops, unknownOp("the patch is computed")...)
		case !codexShellTools[call.Name]:
			ops = append(ops, codexTools.opsOf(call.Name, a)...)
		case !a.Exists() || computed("cmd") || computed("command") || computed("shell"):
			ops = append(ops, unknownOp("the command is computed")...)
		case computed("workdir"):
			ops = append(ops, inUnknownFolder(sh.ops(a))...)
		default:
			ops = append(ops, sh.ops(a)...)
		}
		escalated = escalated || escalates(a)
	}
	if err != nil {
		ops = append(ops, unknownOp(err.Error())...)
	}
	if len(ops) == 0 {
		ops = []Op{{Kind: OpInert}} // a script reaches the world only through tools
	}
	return ops, escalated
}

// inUnknownFolder says in the shell's own terms that a command's folder is computed, since only its relative paths depend on that.
func inUnknownFolder(ops []Op) []Op {
	if ops[0].Kind != OpShell {
		return unknownOp("the command's folder is computed")
	}
	ops[0].Text = "cd \"$workdir\"\n" + ops[0].Text
	return ops
}
