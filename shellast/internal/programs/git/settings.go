package git

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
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
		switch {
		case name == "core.hookspath" && value.Text == "/dev/null":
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
	if v, set := g.Getenv("HUSKY"); set && v.Text == "0" {
		g.traits |= effect.Override
	}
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
