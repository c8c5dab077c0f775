package reader

import (
	"strings"
)

// HomeOf returns the home folder that a path lies in, going by each system's conventions, or "".
func HomeOf(path string) string {
	if path == "/root" || strings.HasPrefix(path, "/root/") {
		return "/root"
	}
	start := 0
	if IsWindowsPath(path) {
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

// HomeOfState returns the home folder shown by the path of one of a client's own files, or "".
func HomeOfState(path string) string {
	for _, state := range [...]string{"/.claude/projects/", "/.claude/plans/", `\.claude\projects\`,
		`\.claude\plans\`} {
		if i := strings.Index(path, state); i > 0 {
			return strings.Clone(path[:i])
		}
	}
	return ""
}

// IsWindowsPath reports whether a path starts with a drive or a network share.
func IsWindowsPath(path string) bool {
	hasDrive := len(path) > 2 && (path[0]|0x20)-'a' < 26 && path[1] == ':'
	return hasDrive && (path[2] == '\\' || path[2] == '/') || strings.HasPrefix(path, `\\`)
}

// IsAbs reports whether a path is absolute on any system.
func IsAbs(path string) bool { return strings.HasPrefix(path, "/") || IsWindowsPath(path) }

// IsBelow reports whether path lies inside dir.
func IsBelow(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && rest != "" && (rest[0] == '/' || rest[0] == '\\')
}
