package client

import (
	"path"
	"strings"
)

// protectedNames are the folders and files that a write never passes unreviewed, at any depth.
var protectedNames = map[string]Version{
	".git": 0, ".vscode": 0, ".idea": 0, ".claude": 0, ".husky": HuskyProtected,
	".gitconfig": 0, ".gitmodules": 0, ".ripgreprc": 0, ".mcp.json": 0, ".claude.json": 0,
	".bashrc": 0, ".bash_profile": 0, ".zshrc": 0, ".zprofile": 0, ".profile": 0,

	".cargo": BuildFilesProtected, ".devcontainer": BuildFilesProtected, ".yarn": BuildFilesProtected, ".mvn": BuildFilesProtected,
	".bash_login": BuildFilesProtected, ".bash_aliases": BuildFilesProtected, ".bash_logout": BuildFilesProtected,
	".zshenv": BuildFilesProtected, ".zlogin": BuildFilesProtected, ".zlogout": BuildFilesProtected, ".envrc": BuildFilesProtected,
	".npmrc": BuildFilesProtected, ".yarnrc": BuildFilesProtected, ".yarnrc.yml": BuildFilesProtected,
	".pnp.cjs": BuildFilesProtected, ".pnp.loader.mjs": BuildFilesProtected, ".pnpmfile.cjs": BuildFilesProtected,
	"bunfig.toml": BuildFilesProtected, ".bunfig.toml": BuildFilesProtected,
	".bazelrc": BuildFilesProtected, ".bazelversion": BuildFilesProtected, ".bazeliskrc": BuildFilesProtected,
	".pre-commit-config.yaml": BuildFilesProtected, "lefthook.yml": BuildFilesProtected, "lefthook.yaml": BuildFilesProtected,
	".lefthook.yml": BuildFilesProtected, ".lefthook.yaml": BuildFilesProtected,
	"gradle-wrapper.properties": BuildFilesProtected, "maven-wrapper.properties": BuildFilesProtected,
	".devcontainer.json": BuildFilesProtected, "pyrightconfig.json": BuildFilesProtected,
}

// Protected returns the protected folder or file that the clean path p is or lies in, or "".
func Protected(p string, v Version) string {
	// Every such name has a dot in it.
	for dot := strings.IndexByte(p, '.'); dot >= 0; dot = strings.IndexByte(p, '.') {
		var name string
		name, p, _ = strings.Cut(p[strings.LastIndexByte(p[:dot], '/')+1:], "/")
		name = strings.ToLower(name)
		next, _, _ := strings.Cut(p, "/")
		if name == ".config" && strings.EqualFold(next, "git") && v >= BuildFilesProtected {
			return ".config/git"
		}
		if since, ok := protectedNames[name]; ok && v >= since && (name != ".claude" || !strings.EqualFold(next, "worktrees")) {
			return name
		}
	}
	return ""
}

// notes are the agent's own files below ~/.claude, which it may use without review.
var notes = []struct{ dir, ext string }{{"plans", ".md"}, {"projects/*/memory", ".md"}, {"jobs/*/tmp", ""}}

// IsNote reports whether p is a plan, a memory or a job's temporary file. home may be "".
func IsNote(p, home string) bool {
	before, rest, ok := strings.Cut(p, "/.claude/")
	if !ok || home != "" && !strings.EqualFold(before, home) {
		return false
	}
	for dir := path.Dir(rest); dir != "." && dir != "/"; dir = path.Dir(dir) {
		for _, n := range notes {
			if ok, _ := path.Match(n.dir, dir); ok && strings.HasSuffix(rest, n.ext) {
				return true
			}
		}
	}
	return false
}

// IsScratch reports whether p lies in a session's own temporary folder, whose routing is undocumented.
func IsScratch(p string) bool {
	p = strings.TrimPrefix(p, "/private")
	return (strings.HasPrefix(p, "/tmp/claude") || strings.Contains(p, "/Temp/claude/")) &&
		(strings.Contains(p, "/scratchpad") || strings.Contains(p, "/tasks/"))
}

// OnDrive reports whether the clean path p is a Windows one, spelled /c/x.
func OnDrive(p string) bool {
	return len(p) >= 2 && p[0] == '/' && 'a' <= p[1] && p[1] <= 'z' && (len(p) == 2 || p[2] == '/')
}

// Below returns the part of the clean path p that lies below dir, and whether p is dir or lies in it.
// Windows paths compare without regard to case.
func Below(p, dir string) (rest string, ok bool) {
	if dir == "/" {
		return strings.CutPrefix(p, "/")
	}
	if dir == "" || len(p) < len(dir) || len(p) > len(dir) && p[len(dir)] != '/' {
		return "", false
	}
	if head := p[:len(dir)]; head != dir && (!OnDrive(dir) || !strings.EqualFold(head, dir)) {
		return "", false
	}
	return strings.TrimPrefix(p[len(dir):], "/"), true
}

// Within reports whether the clean path p is dir or lies in it.
func Within(p, dir string) bool {
	_, ok := Below(p, dir)
	return ok
}
