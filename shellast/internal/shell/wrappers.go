package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A prefixSpec describes a program that runs the rest of its arguments as a command. Flags are
// separated by spaces.
type prefixSpec struct {
	valued   string // flags that take a value
	operands int    // how many operands come before the command
	writes   string // flags whose value is a file that it writes
	attaches string // flags that make it do something else, such as act on a running process
	kills    bool   // it may end the command, or fail on its own account
}

var prefixes = argv.ByName(map[string]prefixSpec{
	"timeout gtimeout":              {valued: "-s --signal -k --kill-after", operands: 1, kills: true},
	"time gtime":                    {valued: "-f --format", writes: "-o --output"},
	"nice":                          {valued: "-n --adjustment"},
	"ionice":                        {valued: "-c --class -n --classdata", attaches: "-p --pid -P --pgid -u --uid"},
	"chrt":                          {valued: "-T -P -D", operands: 1, attaches: "-p --pid"},
	"taskset":                       {operands: 1, attaches: "-p --pid"},
	"nohup setsid unbuffer chronic": {},
	"stdbuf":                        {valued: "-i -o -e --input --output --error"},
	"caffeinate":                    {valued: "-t -w"},
	"busybox":                       {attaches: "--install"},
	"sshpass":                       {valued: "-p -f -d -P"},
	"xvfb-run": {valued: "-n --server-num -s --server-args -f --auth-file -p --xauth-protocol -w --wait",
		writes: "-e --error-file", kills: true},
	"strace": {valued: "-e -s -a -b -E -I -O -P -S -u -X",
		writes: "-o --output", attaches: "-p --attach", kills: true},
	"ltrace": {valued: "-e -s -a -A -l -n -u -x",
		writes: "-o --output", attaches: "-p", kills: true},
})

// prefix handles a program that is listed in prefixes.
func prefix(c *call) proc.Result {
	spec := prefixes[c.Name]
	args := argv.Syntax{Valued: spec.valued + " " + spec.writes, Ordered: true}.Parse(c.Args)
	if args.Has(spec.attaches) {
		return c.giveUp("this use of it is not modelled")
	}
	for _, file := range args.Values(spec.writes) {
		c.Write(file, proc.Data{}, 0)
	}
	skipped := args.Operands[:min(spec.operands, len(args.Operands))]
	if len(args.Operands) == len(skipped) {
		if slices.ContainsFunc(skipped, isMultiple) {
			return c.giveUp("its arguments are unknown")
		}
		return proc.Result{}
	}
	child := proc.Child{Args: args.Operands[spec.operands:]}
	if spec.kills {
		return c.delegateFallible(child)
	}
	return c.delegate(child)
}

// assignments takes NAME=VALUE words off the front of a command.
func assignments(words []proc.Word) (map[string]proc.Word, []proc.Word) {
	vars := map[string]proc.Word{}
	for len(words) > 0 {
		name, _, ok := strings.Cut(words[0].Text, "=")
		if !ok || !words[0].HasPrefix(name+"=") {
			break
		}
		vars[name], words = single(words[0].Cut(len(name)+1)), words[1:]
	}
	return vars, words
}

func dirFlag(args argv.Args, names string) *proc.Word {
	if dir, ok := args.Value(names); ok {
		return &dir
	}
	return nil
}

var envSyntax = argv.Syntax{Valued: `-u --unset -C --chdir -S --split-string -P -a --argv0`, Ordered: true}

func env(c *call) proc.Result {
	args := envSyntax.Parse(c.Args)
	words, clean := args.Operands, args.Has("-i --ignore-environment")
	if len(words) > 0 && is(words[0], "-") {
		words, clean = words[1:], true
	}
	if line, ok := args.Value("-S --split-string"); ok {
		split, plain := argv.SplitQuoted(line.Text, defaultIFS)
		if !line.Exact() || !plain || strings.ContainsAny(line.Text, `$\`) {
			return c.giveUp("its command is given as text that is not modelled")
		}
		words = append(argv.Lits(split...), words...)
		if len(words) > 0 && words[0].HasPrefix("-") {
			words = slices.Insert(words, 0, proc.Lit(c.Name))
		}
	}
	vars, words := assignments(words)
	if len(words) == 0 {
		return printed(proc.Data{Secrets: c.in.variableSecret("*")})
	}
	return c.endWith(c.process(proc.Child{Dir: dirFlag(args, "-C --chdir")}, func(st *state) []*state {
		if clean {
			st.vars = nil
		}
		for _, name := range args.Values("-u --unset") {
			st.vars = st.vars.with(&binding{name: name.Text, attrs: exported})
		}
		return c.in.newCall(st, c.Name, nil).spawn(proc.Child{Args: words, Env: vars})
	})...)
}

var sudoSyntax = argv.Syntax{Ordered: true, Valued: `-u --user -g --group -C --close-from -D --chdir
	-h --host -p --prompt -R --chroot -r --role -t --type -T --command-timeout -U --other-user -a`}

func sudo(c *call) proc.Result {
	args := sudoSyntax.Parse(c.Args)
	child := proc.Child{Traits: effect.Elevated, Dir: dirFlag(args, "-D --chdir")}
	child.Env, child.Args = assignments(args.Operands)
	login := args.Has("-i --login")
	if login {
		child.Dir = new(otherHome)
	}
	switch {
	case args.Has("-l --list -v --validate -V -K"):
		return proc.Result{}
	case args.Has("-R --chroot"):
		return c.giveUp("it changes the root folder")
	case args.Has("-e --edit"):
		for _, file := range child.Args {
			c.Write(file, proc.Data{}, effect.Elevated)
		}
		return proc.Result{}
	case len(child.Args) == 0 && (login || args.Has("-s --shell")):
		child.Args = []proc.Word{proc.Lit("sh")}
	case len(child.Args) == 0:
		return proc.Result{}
	}
	if args.Has("-E --preserve-env") {
		return c.delegateFallible(child)
	}
	// Which variables get through depends on the machine's policy.
	return c.endWith(c.process(proc.Child{}, func(st *state) []*state {
		st.vars = nil
		inner := c.in.newCall(st, c.Name, nil)
		inner.delegateFallible(child)
		return inner.ends
	})...)
}

var suSyntax = argv.Syntax{Valued: `-c --command --session-command -s --shell -g --group
	-G --supp-group -u --user -w`}

func su(c *call) proc.Result {
	args := suSyntax.Parse(c.Args)
	child := proc.Child{Traits: effect.Elevated}
	if args.Has("-l --login") || indexOf(args.Operands, "-") >= 0 {
		child.Dir = new(otherHome)
	}
	script, ok := args.Value("-c --command --session-command")
	switch {
	case args.Has("-u --user"):
		child.Args = argv.Syntax{Valued: suSyntax.Valued, Ordered: true}.Parse(c.Args).Operands
	case ok:
		child.Script = script
	default:
		child.Args = []proc.Word{proc.Lit("sh")}
	}
	return c.delegateFallible(child)
}

var flockSyntax = argv.Syntax{Valued: `-w --wait --timeout -E --conflict-exit-code -c --command`, Ordered: true}

func flock(c *call) proc.Result {
	words := flockSyntax.Parse(c.Args).Operands
	if len(words) < 2 {
		return silent(proc.Undecided)
	}
	c.Write(words[0], proc.Data{}, effect.Metadata)
	child := proc.Child{Args: words[1:]}
	if len(words) > 2 && is(words[1], "-c", "--command") {
		child = proc.Child{Script: words[2]}
	}
	return c.delegateFallible(child)
}

func watch(c *call) proc.Result {
	args := argv.Syntax{Valued: `-n --interval -q --equexit`, Optional: "-d", Ordered: true}.Parse(c.Args)
	if args.Has("-x --exec") {
		c.Exec(proc.Child{Args: args.Operands})
	} else {
		c.Exec(proc.Child{Script: c.in.joinWords(" ", args.Operands)})
	}
	return proc.Result{}
}

// scriptProgram handles script. The one in util-linux takes its command by -c, and BSD's takes it
// after the file.
func scriptProgram(c *call) proc.Result {
	spec := argv.Syntax{Valued: "-c --command -E --echo", Ordered: true}
	args := spec.Parse(c.Args)
	c.Write(firstOr(args.Operands, proc.Lit("typescript")), proc.Data{}, 0)
	if len(args.Operands) > 1 && !args.Operands[1].HasPrefix("-") {
		c.Exec(proc.Child{Args: args.Operands[1:]})
		return proc.Result{}
	}
	spec.Ordered = false
	script, ok := spec.Parse(c.Args).Value("-c --command")
	if !ok || args.Has("-I -O -B -T --log-in --log-out --log-io --log-timing") {
		return c.giveUp("its session is not modelled")
	}
	c.Exec(proc.Child{Script: script})
	return proc.Result{}
}

var sshSyntax = argv.Syntax{Ordered: true, Valued: `-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o
	-P -p -Q -R -S -W -w`}

func ssh(c *call) proc.Result {
	args := sshSyntax.Parse(c.Args)
	if len(args.Operands) == 0 || args.Has("-G") {
		return proc.Result{}
	}
	// Options may follow the destination too.
	dest, after := args.Operands[0], sshSyntax.Parse(args.Operands[1:])
	args.Flags = append(args.Flags, after.Flags...)
	host := strings.TrimPrefix(dest.Text, "ssh://")
	host = host[strings.LastIndex(host, "@")+1:]
	for _, option := range args.Values("-o") {
		if strings.Contains(strings.ToLower(option.Text), "command") || emptiness(option) == proc.Undecided {
			c.Opaque(c.Name, "an option may give it a command to run")
		}
	}
	for _, log := range args.Values("-E") {
		c.Write(log, proc.Data{}, effect.Append)
	}
	child := proc.Child{Host: "ssh:" + host, Script: c.in.joinWords(" ", after.Operands)}
	switch {
	case args.Has("-N -W -O -R"):
		c.Emit(proc.Join(proc.Lit("ssh://"), dest).Effect(effect.Send, effect.URL, 0))
		if len(after.Operands) == 0 {
			return proc.Result{}
		}
	case len(after.Operands) > 0:
	case dest.HasPrefix("git@"):
		return proc.Result{} // A git host only prints a greeting.
	default:
		child.Args = []proc.Word{proc.Lit("sh")}
	}
	if dest.Split && len(after.Operands) == 0 {
		return c.giveUp("its arguments are unknown")
	}
	return c.delegateFallible(child)
}
