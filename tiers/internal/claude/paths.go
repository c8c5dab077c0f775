package claude

import (
	"path"
	"strings"
)

// protected names the folders and files that a write never passes unreviewed, at any depth, each
// with the version from which that holds.
var protected = byWord(map[Version]string{
	0: `.git .vscode .idea .claude .gitconfig .gitmodules .ripgreprc .mcp.json .claude.json
		.bashrc .bash_profile .zshrc .zprofile .profile`,
	HuskyProtected: ".husky",
	BuildFilesProtected: `.cargo .devcontainer .yarn .mvn
		.bash_login .bash_aliases .bash_logout .zshenv .zlogin .zlogout .envrc
		.npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml
		.bazelrc .bazelversion .bazeliskrc .pre-commit-config.yaml
		lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml
		gradle-wrapper.properties maven-wrapper.properties .devcontainer.json pyrightconfig.json`,
})

// Protected returns the protected folder or file that the clean path p is or lies in, or "".
func Protected(p string, v Version) string {
	for rest := strings.ToLower(p); rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		switch next, _, _ := strings.Cut(rest, "/"); {
		case name == ".config" && next == "git" && v >= BuildFilesProtected:
			return ".config/git"
		case name == ".claude" && next == "worktrees":
			continue
		}
		if since, ok := protected[name]; ok && v >= since {
			return name
		}
	}
	return ""
}

// notes are the agent's own files below ~/.claude, which it may use without review.
var notes = []struct{ dir, ext string }{
	{"plans", ".md"}, {"projects/*/memory", ".md"}, {"jobs/*/tmp", ""}, {"agent-memory", ".md"},
}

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

// IsProjectNote reports whether p is a subagent's memory that is kept in the project.
func IsProjectNote(p, project string) bool {
	rest, ok := strings.CutPrefix(p, project)
	return ok && strings.HasSuffix(rest, ".md") &&
		(strings.HasPrefix(rest, "/.claude/agent-memory/") || strings.HasPrefix(rest, "/.claude/agent-memory-local/"))
}

// IsScratch reports whether p lies in a session's own temporary folder, whose routing is undocumented.
func IsScratch(p string) bool {
	p = strings.TrimPrefix(p, "/private")
	return (strings.HasPrefix(p, "/tmp/claude") || strings.Contains(p, "/Temp/claude/")) &&
		(strings.Contains(p, "/scratchpad") || strings.Contains(p, "/tasks/"))
}
