package git

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/paths"
	"ampstat/shellast/internal/proc"
)

// checkSettings looks for commands and disabled hooks in -c and the environment.
func (g *command) checkSettings(global argv.Args) {
	harmless := func(v proc.Word) bool {
		return v.Exact() && (v.Text == "" || plainSSH(v.Text) || argv.In(v.Text, "cat true false : less more /bin/true /usr/bin/true 0"))
	}
	for _, setting := range global.Values("-c --config-env") {
		key, value, _ := argv.Cut(setting, "=")
		name := strings.ToLower(key.Text)
		g.ownHelper = g.ownHelper || name == "credential.helper"
		switch {
		case name == "core.hookspath" && holdsNoHooks(value.Text):
			g.traits |= effect.Override
		case !key.Exact() || runsCommand(name) && !harmless(value):
			g.Opaque("git -c "+key.Text, "the setting may run a command or redirect a push")
		}
	}
	for _, name := range commandVariables {
		if v, set := g.Getenv(name); set && !harmless(v) {
			g.Opaque("git with "+name, "the variable may name a command for git to run")
		}
	}
	if !argv.In(g.sub, "commit push merge rebase am cherry-pick revert") {
		return
	}
	for _, s := range hookSwitches {
		if v, set := g.Getenv(s.name); set && v.Text != "" && argv.In(v.Text, "0 false") == s.offAtZero {
			g.traits |= effect.Override
		}
	}
}

// hookSwitches are the variables by which managers of hooks skip them.
var hookSwitches = []struct {
	name      string
	offAtZero bool
}{
	{"HUSKY", true}, {"LEFTHOOK", true}, {"SKIP", false}, {"HUSKY_SKIP_HOOKS", false}, {"LEFTHOOK_EXCLUDE", false},
	{"OVERCOMMIT_DISABLE", false}, {"SKIP_SIMPLE_GIT_HOOKS", false}, {"SKIP_HOOKS", false},
}

// holdsNoHooks reports whether a value of core.hooksPath is there to switch hooks off.
func holdsNoHooks(dir string) bool {
	return dir == "" || paths.IsTemp(dir) || argv.In(strings.ToLower(dir), "/dev/null nul none /nonexistent /var/empty")
}

// plainSSH reports whether command runs ssh and nothing else.
func plainSSH(command string) bool {
	return strings.HasPrefix(command, "ssh ") && !strings.ContainsAny(command, ";&|`$<>\n") &&
		!strings.Contains(strings.ToLower(command), "command")
}

// runsCommand reports whether the setting may name a command to run, or change where a push goes.
func runsCommand(key string) bool {
	for glob := range strings.SplitSeq(commandSettings, " ") {
		if argv.Match(glob, key) {
			return true
		}
	}
	return false
}
