package parse

import "strings"

// viewers start the commands that only list, search or show parts of files.
// A whole file's content, as cat prints it, is of use and so is not among them.
var viewers = []string{
	"sed -n ", "rg ", "grep ", "nl ", "head ", "tail ", "ls ", "wc ", "echo ", "printf ", "cd ",
	"git diff ", "git show ", "git log ", "git status ", "git blame ", "git grep ",
}

// outputLimit returns how much of a result's raw output is worth keeping. The call may be nil.
func outputLimit(call *entry, res *Result, raw string) int {
	if len(raw) <= maxLean || call == nil || res.Failed || res.Unfinished {
		return maxOutput
	}
	for _, op := range call.Ops {
		if op.Kind != OpShell || !onlyViews(op.Text) {
			return maxOutput
		}
	}
	return maxLean
}

// onlyViews reports whether a command is plainly a list or pipeline of viewers, with no redirection or expansion.
func onlyViews(command string) bool {
	var quote byte
	start := 0
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case quote != 0 && c == quote:
			quote = 0
		case quote == '\'':
		case c == '$' || c == '`':
			return false
		case c == '\\':
			i++
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case c == '<' || c == '>' || c == '(' || c == '#':
			return false
		case c == '|' || c == '&' || c == ';' || c == '\n':
			if !isViewer(command[start:i]) {
				return false
			}
			start = i + 1
		}
	}
	return quote == 0 && isViewer(command[start:])
}

func isViewer(command string) bool {
	if command = strings.TrimSpace(command); command == "" {
		return true
	}
	for _, v := range viewers {
		if strings.HasPrefix(command, v) || command == v[:len(v)-1] {
			return true
		}
	}
	return false
}
