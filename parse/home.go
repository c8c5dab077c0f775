package parse

import "strings"

// HomeOf returns the home folder that a path lies in, going by each system's conventions, or "".
func HomeOf(path string) string {
	if path == "/root" || strings.HasPrefix(path, "/root/") {
		return "/root"
	}
	start := 0
	if isWindowsPath(path) {
		start = 2
	}
	for _, homes := range [...]string{"/home/", "/Users/", `\Users\`, "/var/home/"} {
		if rest, ok := strings.CutPrefix(path[start:], homes); ok && rest != "" {
			if i := strings.IndexAny(rest, `/\`); i >= 0 {
				rest = rest[:i]
			}
			if rest != "" && rest != "Shared" && rest != "Public" {
				return path[:start+len(homes)+len(rest)]
			}
		}
	}
	return ""
}

// homeOfState returns the home folder shown by the path of one of Claude Code's own files, or "".
func homeOfState(path string) string {
	for _, state := range [...]string{"/.claude/projects/", "/.claude/plans/", `\.claude\projects\`, `\.claude\plans\`} {
		if i := strings.Index(path, state); i > 0 {
			return path[:i]
		}
	}
	return ""
}

// homeOfCalls looks for the client's own files among those that the calls name.
// Any other path could be in somebody else's home.
func homeOfCalls(calls []Call) string {
	for i := range calls {
		if c := &calls[i]; c.Gate.Decision == Allowed && !c.Result.Failed {
			if home := homeOfState(c.Ops[0].Path); home != "" && home == HomeOf(c.Ops[0].Path) {
				return home
			}
		}
	}
	return ""
}

func isWindowsPath(path string) bool {
	return len(path) > 2 && (path[0]|0x20)-'a' < 26 && path[1] == ':' && (path[2] == '\\' || path[2] == '/') || strings.HasPrefix(path, `\\`)
}

func isAbs(path string) bool { return strings.HasPrefix(path, "/") || isWindowsPath(path) }

// isBelow reports whether path lies inside dir.
func isBelow(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && rest != "" && (rest[0] == '/' || rest[0] == '\\')
}
