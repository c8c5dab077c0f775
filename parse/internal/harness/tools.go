// Package harness holds what the logs of research harnesses have in common: the usual names of
// their tools, calls that are written in a message's text, results that state no decision, and
// the words that a harness sends in the user's role.
package harness

import (
	"strings"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/codex"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/gemini"
	"ampstat/parse/internal/opencode"
	"ampstat/parse/internal/reader"
)

const pathKeys = "path file_path filePath filepath filename file_name file target_file absolute_path"

var editKeys = reader.EditKeys{
	Path: pathKeys, All: "replace_all",
	Old: "old_str old_string oldString old_text oldText",
	New: "new_str new_string newString new_text newText",
}

// Tools are the tools that harnesses commonly have, under their usual names and arguments.
var Tools = reader.Toolbox{}.
	With(reader.Tool{Ops: ShellOps}, `bash sh shell terminal bash_command bash_tool execute_bash
		run_bash run_bash_command run_shell execute_shell execute_shell_command run_command
		execute_command run_terminal_cmd run_terminal_command run_in_terminal container.exec
		bash_code_execution`).
	With(reader.Tool{Ops: PythonOps}, `python python3 ipython jupyter run_python execute_python
		python_exec python_repl python_interpreter run_python_code execute_python_code run_ipython
		execute_ipython execute_ipython_cell run_cell execute_code run_code code_interpreter code_execution`).
	With(reader.Tool{Ops: EditorOps}, `str_replace_editor str_replace_based_edit_tool file_editor
		text_editor text_editor_code_execution`).
	With(reader.Tool{Kind: event.OpRead, Path: pathKeys}, "read read_file view_file open_file").
	With(reader.Tool{Ops: writeOps}, "write write_file create_file write_to_file").
	With(reader.Tool{Ops: editKeys.Ops}, "edit edit_file str_replace replace_in_file").
	With(reader.Tool{Kind: event.OpDelete, Path: pathKeys}, "delete_file remove_file").
	With(reader.Tool{Kind: event.OpList, Path: searchPath}, "ls list_dir list_files list_directory glob find_file search_dir").
	With(reader.Tool{Kind: event.OpSearch, Path: searchPath}, "grep search_files").
	With(reader.Tool{Kind: event.OpFetch, Text: "url query"}, "web_search web_fetch fetch_url").
	With(reader.Tool{Kind: event.OpInert}, `think finish submit submit_answer final_answer done
		task_complete task_done mark_task_complete attempt_completion task_tracker todo_write
		update_plan`)

// NewEntry returns a call of one of a format's own tools, of Tools, or of a tool of one of the
// clients, which a harness may have run. Any other tool is unknown, and keeps its arguments for the
// user's table of programs.
func NewEntry(id, name string, a reader.Arguments, own ...reader.Toolbox) *reader.Entry {
	name = strings.TrimPrefix(name, "functions.")
	for _, box := range append(own, Tools, claude.Tools, gemini.Tools, opencode.Tools) {
		if _, ok := box[name]; ok && (name != "apply_patch" || a.Has("patchText")) {
			return box.NewEntry(id, name, a)
		}
	}
	if name == "exec" && a.Member("command", "cmd").IsString() { // Codex's takes JavaScript.
		return reader.NewEntry(id, name, ShellOps(a))
	}
	return codex.NewEntry(id, name, a, "")
}

// ShellOps reads a shell tool's command: a line, a list of arguments, or keystrokes.
func ShellOps(a reader.Arguments) []event.Op {
	dir := a.Text("workdir cwd working_directory working_dir")
	if list := a.Member("command", "cmd"); list.IsArray() {
		var argv []string
		for word := range list.Items() {
			argv = append(argv, word.Get().String())
		}
		if len(argv) != 1 {
			return reader.ArgvOps("sh", argv, dir)
		}
		return reader.CommandOps("sh", argv[0], dir)
	}
	command, ok := textOf(a, "command cmd keystrokes script code input")
	switch typed := strings.TrimSpace(command); {
	case !ok && !a.Get("restart").Bool():
		return reader.UnknownOps("the call has no command")
	case typed == "" || typed == "C-c":
		return []event.Op{{Kind: event.OpInert}}
	case a.Get("is_input").Bool():
		return reader.UnknownOps("the call types into a running process")
	}
	return reader.CommandOps("sh", strings.TrimSuffix(command, "\n"), dir)
}

// PythonOps reads the code of a Python tool or a notebook's cell.
func PythonOps(a reader.Arguments) []event.Op {
	code, ok := textOf(a, "code script source cell command input query")
	switch language := strings.ToLower(a.Text("language lang")); {
	case !ok:
		return reader.UnknownOps("the call has no code")
	case language == "" || strings.HasPrefix(language, "py"):
		return []event.Op{{Kind: event.OpPython, Text: code}}
	case language == "shell":
		return reader.CommandOps("sh", code, "")
	default:
		return reader.CommandOps(language, code, "")
	}
}

// textOf returns the first of the named arguments, or the plain text that stands in their place.
// Text that opens as an object does is JSON that the model failed to finish.
func textOf(a reader.Arguments, keys string) (string, bool) {
	if text := a.Plain(); text != "" {
		return text, !strings.HasPrefix(strings.TrimSpace(text), "{")
	}
	return a.Lookup(keys)
}

// EditorOps reads a call of the editor whose "command" is view, create, str_replace or insert.
func EditorOps(a reader.Arguments) []event.Op {
	op := event.Op{Kind: event.OpEdit, Path: a.Text("path")}
	switch a.Text("command") {
	case "view":
		op.Kind = event.OpRead
	case "create":
		text, ok := a.Lookup("file_text")
		return reader.WriteOps(op.Path, text, ok)
	case "str_replace":
		if old := a.Text("old_str"); old != "" {
			op.Edits = []event.Edit{{Old: old, New: a.Text("new_str")}}
		}
	}
	return reader.FileOps(op)
}

func writeOps(a reader.Arguments) []event.Op {
	text, ok := a.Lookup("content contents file_text text")
	appends := a.Get("append").Bool() || strings.HasPrefix(a.Text("mode"), "a")
	return reader.WriteOps(a.Text(pathKeys), text, ok && !appends)
}

const searchPath = "path directory dir_path dir"
