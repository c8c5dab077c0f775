package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A hook is a variable that makes programs run code which their arguments don't show.
type hook struct {
	name     string
	programs []string // that heed it; nil for all
	command  bool     // its value is a shell command, not a file of code
}

var hooks = []hook{
	{name: "LD_PRELOAD"},
	{name: "LD_AUDIT"},
	{name: "DYLD_INSERT_LIBRARIES"},
	{name: "BASH_ENV"},
	{name: "ZDOTDIR", programs: []string{"zsh"}},
	{name: "PROMPT_COMMAND", programs: []string{"bash"}, command: true},
	{name: "LESSOPEN", programs: []string{"less", "man"}},
	{name: "LESSCLOSE", programs: []string{"less", "man"}},
	{name: "RIPGREP_CONFIG_PATH", programs: []string{"rg"}},
	{name: "TAR_OPTIONS", programs: []string{"tar"}},
	{name: "PAGER", programs: []string{"git", "gh", "man", "aws", "psql", "bat", "systemctl", "journalctl"}, command: true},
	{name: "MANPAGER", programs: []string{"man"}, command: true},
	{name: "GH_PAGER", programs: []string{"gh"}, command: true},
	{name: "AWS_PAGER", programs: []string{"aws"}, command: true},
	{name: "SYSTEMD_PAGER", programs: []string{"systemctl", "journalctl"}, command: true},
	{name: "KUBECTL_EXTERNAL_DIFF", programs: []string{"kubectl"}, command: true},
}

// runHooks records what the hooks that the command has set make the call do.
func (c *call) runHooks() {
	if !slices.ContainsFunc(c.st.vars, func(b *binding) bool { return b.attrs&exported != 0 }) {
		return
	}
	for _, h := range hooks {
		b := c.st.vars.get(h.name)
		switch {
		case b == nil || b.attrs&exported == 0 || len(b.vals) != 1 || is(b.vals[0], "", "/dev/null"):
		case h.programs != nil && !slices.Contains(h.programs, c.Name):
		case h.command:
			c.st.vars = c.st.vars.without(h.name)
			c.Exec(proc.Child{Script: b.vals[0], Traits: effect.Maybe})
			c.st.vars = c.st.vars.with(b)
		default:
			c.runsUnseen(b.vals[0].Text, h.name+" loads code into "+c.Name, false)
		}
	}
}

// checkBinding gives up on a variable through which the shell itself runs code or renames commands.
func (in *interp) checkBinding(st *state, b *binding) {
	switch {
	case b.name == "BASH_CMDS", b.name == "BASH_ALIASES", strings.HasPrefix(b.name, "BASH_FUNC_"):
	case (b.name == "PS4" || b.attrs&nameref != 0) && slices.ContainsFunc(b.vals, func(w proc.Word) bool { return strings.Contains(w.Text, "$(") || strings.Contains(w.Text, "`") }):
	default:
		return
	}
	in.unseen(st, "", "bash", "the shell runs what "+b.name+" holds", false)
}
