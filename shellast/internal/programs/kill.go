package programs

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// signals are the names that kill also takes in lower case, where they would pass for a cluster of flags.
const signals = "hup int quit ill trap abrt bus fpe kill usr1 segv usr2 pipe alrm term chld cont stop tstp ttin ttou winch"

// killValued has the valued flags of the programs that pick processes by name.
var killValued = map[string]string{
	"pkill": "-u --euid -U --uid -g --pgroup -G --group -P --parent -s --session -t --terminal -F --pidfile -O --older " +
		"-q --queue -r --runstates --cgroup --ns --nslist --signal",
	"killall": "-s --signal -u --user -o --older-than -y --younger-than -n --ns -Z --context",
}

// kill is the model of kill, pkill and killall, whose signal is a flag of any name.
func kill(c *proc.Invocation) {
	args, signal := c.Args, proc.Lit("TERM")
	if len(args) > 0 && len(args[0].Text) > 1 && args[0].HasPrefix("-") {
		name := args[0].Cut(1)
		number := name.Text[0] >= '0' && name.Text[0] <= '9'
		upper := name.Text == strings.ToUpper(name.Text) && len(name.Text) > 2
		if number || upper || argv.In(strings.TrimPrefix(strings.ToLower(name.Text), "sig"), signals) {
			args, signal = args[1:], name
		}
	}
	valued := killValued[c.Name]
	const switches = "-I -a -c -e -f -g -i -l -m -n -o -r -w -x --count --echo --exact --full --ignore-case --newest --oldest --wait"
	a, byName := argv.Syntax{Valued: valued, Switches: switches}.Parse(args).Targets(0), valued != ""
	if byName {
		signal = a.ValueOr("--signal", signal)
	} else if len(args) > 1 && argv.In(args[0].Text, "-s -n --signal") {
		args, signal = args[2:], args[1]
	}
	if c.Name == "killall" {
		signal = a.ValueOr("-s", signal)
	}
	if signal.Text == "0" || a.Has("--list --help -V --version") ||
		a.Has("-l") && c.Name != "pkill" || !byName && a.Has("-L") {
		return
	}
	targets := a.Operands
	if !byName {
		targets = args // a negative number is a process group
	} else if len(targets) == 0 {
		targets = []proc.Word{argv.Glob("*")}
	}
	force := effect.If(argv.In(strings.ToUpper(signal.Text), "9 KILL SIGKILL"), effect.Force)
	for _, w := range targets {
		if c.Name == "pkill" && w.Exact() && !a.Has("-x --exact") {
			w.Provenance = "any process that matches"
		}
		if w.Text != "--" {
			c.Emit(w.Effect(effect.Stop, effect.Process, force))
		}
	}
}
