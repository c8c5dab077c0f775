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
	programs []string // the programs that read it, or nil for all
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
	{name: "PAGER", programs: strings.Fields("git gh man aws psql bat systemctl journalctl"), command: true},
	{name: "MANPAGER", programs: []string{"man"}, command: true},
	{name: "GH_PAGER", programs: []string{"gh"}, command: true},
	{name: "AWS_PAGER", programs: []string{"aws"}, command: true},
	{name: "SYSTEMD_PAGER", programs: []string{"systemctl", "journalctl"}, command: true},
	{name: "KUBECTL_EXTERNAL_DIFF", programs: []string{"kubectl"}, command: true},
}

// runHooks records what the hooks that the command has set make the call do.
func (c *call) runHooks() {
	if len(c.st.vars) == 0 {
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
			c.runsOpaque(b.vals[0].Text, h.name+" loads code into "+c.Name, false)
		}
	}
}

// checkBinding records opaque code if the shell itself runs code or renames commands through b.
func (in *interp) checkBinding(st *state, b *binding) {
	substitutes := func(w proc.Word) bool {
		return strings.Contains(w.Text, "$(") || strings.Contains(w.Text, "`")
	}
	renames := b.name == "BASH_CMDS" || b.name == "BASH_ALIASES" || strings.HasPrefix(b.name, "BASH_FUNC_")
	evaluated := b.name == "PS4" || b.attrs&nameref != 0
	if renames || evaluated && slices.ContainsFunc(b.vals, substitutes) {
		in.recordOpaque(st, "bash", "the shell runs what "+b.name+" holds")
	}
}
