package sweagent

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
)

// inertTools neither change a file nor name one.
var inertTools = reader.SetOf("submit skip exit_forfeit goto scroll_up scroll_down set_cursors")

var (
	quoted = regexp.MustCompile(`'[^']*'|"(?:[^"\\$` + "`" + `]|\\.)*"`)
	// lineEdit is an edit whose new lines follow it, and perhaps more commands after them.
	lineEdit = regexp.MustCompile(`(?s)^(edit|insert)\b[^\n'"]*\n(?:.*?\n)??end_of_(?:edit|insert)\b(.*)`)
)

// NewEntry reads an action. All are given to bash, in which SWE-agent's tools are programs. An action
// is read as a call of a tool if it is nothing else.
func NewEntry(id, action, openFile string) *reader.Entry {
	if m := lineEdit.FindStringSubmatch(action); m != nil {
		ops := editOps(openFile)
		if rest := strings.TrimSpace(m[2]); rest != "" {
			ops = append(ops, reader.CommandOps("sh", rest, "")...)
		}
		return reader.NewEntry(id, m[1], ops)
	}
	words, ok := reader.SplitQuoted(action)
	if ok && len(words) > 0 && !strings.ContainsAny(quoted.ReplaceAllString(action, ""), ";&|<>`$\n") {
		if ops := toolOps(words, openFile); ops != nil {
			e := reader.NewEntry(id, words[0], ops)
			if e.Input == "" {
				e.Input = action
			}
			return e
		}
	}
	return reader.NewEntry(id, "bash", reader.CommandOps("sh", action, ""))
}

// toolOps returns what the words of a tool's call ask for, or nil if they are a shell command.
func toolOps(words []string, openFile string) []event.Op {
	word := func(i int) string {
		if i < len(words) {
			return words[i]
		}
		return ""
	}
	op := event.Op{Kind: event.OpInert}
	switch tool := words[0]; {
	case tool == "edit" || tool == "insert":
		return editOps(openFile)
	case tool == "find_file" || tool == "search_dir" || tool == "search_file":
		op = event.Op{Kind: event.OpSearch, Path: word(2)}
	case inertTools[tool]:
	case len(words) == 1:
		return nil
	case tool == "open" || tool == "filemap" || tool == "view_image":
		op = event.Op{Kind: event.OpRead, Path: word(1)}
	case tool == "create":
		op = event.Op{Kind: event.OpWrite, Path: word(1), Text: "\n"}
	case tool == "str_replace_editor":
		arguments := map[string]string{"command": word(1), "path": word(2)}
		for _, name := range [...]string{"file_text", "old_str", "new_str"} {
			if i := slices.Index(words, "--"+name); i > 0 {
				arguments[name] = word(i + 1)
			}
		}
		return harness.EditorOps(harness.ArgumentsFrom(arguments))
	default:
		return nil
	}
	return []event.Op{op}
}

func editOps(openFile string) []event.Op {
	if openFile == "" || openFile == "n/a" {
		return reader.UnknownOps("the log doesn't show which file is open")
	}
	return []event.Op{{Kind: event.OpEdit, Path: openFile}}
}

// notApplied start what the tools say when they leave a file as it was.
var notApplied = append([]string{
	"Your proposed edit has introduced new syntax error", "Your edit was not applied", "No file open",
	"Usage: ", "usage: ", "Error: File '", "Warning: File '",
}, harness.EditorErrors...)

// recordResult reads a step's observation. It shows no exit code.
func recordResult(p *reader.Part, e *reader.Entry, escaped string) {
	o := harness.Ran(p, e.ID, escaped, false)
	text := strings.TrimSpace(reader.Start(escaped, reader.MaxErrorStart))
	switch kind := e.Ops[0].Kind; {
	case len(e.Ops) > 1:
	case kind == event.OpEdit || kind == event.OpWrite:
		if reader.HasAnyPrefix(text, notApplied) {
			o.Gate.Decision = event.NotRun
		}
	case kind == event.OpShell:
		o.Result.Unfinished = strings.HasSuffix(text, "EXECUTION TIMED OUT") ||
			strings.HasPrefix(text, "The command '") && strings.Contains(text, "' was cancelled because")
	}
}
