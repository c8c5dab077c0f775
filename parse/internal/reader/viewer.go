package reader

import (
	"strings"

	"ampstat/parse/internal/event"
)

// viewers start the commands that only list, search or show parts of files.
// A whole file's content, as cat prints it, is of use and so is not among them.
var viewers = []string{
	"sed -n ", "rg ", "grep ", "nl ", "head ", "tail ", "ls ", "wc ", "echo ", "printf ", "cd ",
	"git diff ", "git show ", "git log ", "git status ", "git blame ", "git grep ",
}

// OutputLimit returns how much of a result's output is worth keeping. The call may be nil.
func OutputLimit(call *Entry, res *event.Result, escaped string) int {
	if len(escaped) <= maxLean || call == nil || res.Failed || res.Unfinished {
		return MaxOutput
	}
	for _, op := range call.Ops {
		if op.Kind != event.OpShell || !onlyViews(op.Text) {
			return MaxOutput
		}
	}
	return maxLean
}

// onlyViews reports whether a command is plainly a list or pipeline of viewers, with no
// redirection or expansion.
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
