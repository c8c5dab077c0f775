package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// builtins and wrappers hold the handlers by name. A wrapper is a program that runs other commands
// or makes up paths. init fills both, since their handlers refer back to them.
var builtins, wrappers map[string]handler

func init() {
	builtins = argv.ByName(map[string]handler{
		": true":            silently(proc.Success),
		"false":             silently(proc.Failure),
		"echo":              echo,
		"printf":            printf,
		"test [":            test,
		"cd pushd popd":     cd,
		"pwd":               pwd,
		"read":              read,
		"mapfile readarray": mapfile,
		"getopts":           getopts,
		"set":               set,
		"shopt":             shopt,
		"shift":             shift,
		"unset":             unset,
		"let":               let,
		"eval":              eval,
		"source .":          source,
		"trap":              trap,
		"exec":              execBuiltin,
		"alias unalias":     alias,
		"history":           history,

		"export declare typeset local readonly":    declareWords,
		"command builtin noglob nocorrect":         command,
		"exit logout return break continue":        jump,
		"hash enable fc compgen jobs":              inspect,
		"wait disown unsetopt setopt bg fg rehash": silently(proc.Undecided),

		"type umask ulimit times dirs help caller complete whence": report,
	})
	wrappers = argv.ByName(map[string]handler{
		"env":              env,
		"printenv":         printenv,
		"sudo doas pkexec": sudo,
		"su runuser":       su,
		"flock":            flock,
		"watch":            watch,
		"script":           scriptProgram,
		"xargs gxargs":     xargs,
		"parallel":         parallel,
		"find gfind":       find,
		"fd fdfind":        fd,
		"ssh":              ssh,
		"mktemp":           mktemp,

		"sh bash zsh dash ash ksh mksh": shellProgram,
	})
	for name := range prefixes {
		wrappers[name] = prefix
	}
}

// silently returns the handler of a builtin that does nothing but end with status.
func silently(status proc.Status) handler {
	return func(*call) proc.Result { return silent(status) }
}

// report handles a builtin that has no effect, and whose output is unknown.
func report(*call) proc.Result { return proc.Result{} }

func pwd(c *call) proc.Result { return printed(c.in.streamOf(*c.st.cwd, "\n")) }

// inspect handles a builtin that only reports, unless a flag makes it run or rename a command.
func inspect(c *call) proc.Result {
	args := argv.Syntax{}.Parse(c.Args)
	runs := c.Name == "fc" && !args.Has("-l") || args.Has("-C -F -W -x")
	renames := c.Name == "hash" && args.Has("-p") || c.Name == "enable" && len(args.Operands) > 0
	if runs || renames {
		return c.giveUp("it runs or replaces a command")
	}
	return proc.Result{}
}

func history(c *call) proc.Result {
	if args := (argv.Syntax{}).Parse(c.Args); args.Has("-w -a") {
		c.Write(firstOr(args.Operands, c.in.get(c.st, "HISTFILE")), proc.Data{}, 0)
	}
	return proc.Result{}
}

func shift(c *call) proc.Result {
	n, ok := 1, true
	if len(c.Args) > 0 {
		n, ok = toInt(c.Args[0])
	}
	b := c.in.lookup(c.st, params)
	first := slices.IndexFunc(b.vals, isMultiple)
	switch {
	case !ok || n < 0 || b.attrs&unordered != 0 || first >= 0 && first < n && first < len(b.vals)-1:
		c.st.setParams([]proc.Word{unknownWords("$@", "the arguments left after shift are unknown")}, "")
	case first >= 0 && first < n:
		c.st.setParams(b.vals[first:], "")
	case n > len(b.vals):
		return silent(proc.Failure)
	default:
		c.st.setParams(b.vals[n:], "")
		return silent(proc.Success)
	}
	return silent(proc.Undecided)
}

func let(c *call) proc.Result {
	status := proc.Failure
	for _, arg := range c.Args {
		status = c.in.arithWord(c.st, arg).truth()
	}
	return silent(status)
}

func execBuiltin(c *call) proc.Result {
	args := argv.Syntax{Valued: "-a", Ordered: true}.Parse(c.Args)
	if len(args.Operands) == 0 {
		return silent(proc.Success)
	}
	c.in.previewSignalTraps(c.st)
	ends := c.spawn(proc.Child{Args: args.Operands})
	for _, end := range ends {
		end.vars = nil
		end.exit()
	}
	return c.endWith(ends...)
}

func command(c *call) proc.Result {
	args := argv.Syntax{Ordered: true}.Parse(c.Args)
	if args.Has("-v -V") || len(args.Operands) == 0 {
		return proc.Result{}
	}
	return c.endWith(c.in.external(c.st, args.Operands)...)
}

func alias(c *call) proc.Result {
	for _, arg := range (argv.Syntax{}).Parse(c.Args).Operands {
		name, _, defines := strings.Cut(arg.Text, "=")
		if c.Name == "unalias" {
			c.st.vars = c.st.vars.without(aliasPrefix + name)
		} else if defines {
			c.st.vars = c.st.vars.with(newBinding(aliasPrefix+name, arg.Cut(len(name)+1), 0))
		}
	}
	return proc.Result{}
}

// jump handles exit, return, break and continue.
func jump(c *call) proc.Result {
	in, st := c.in, c.st
	n, ok := 1, true
	if len(c.Args) > 0 {
		n, ok = toInt(c.Args[0])
	}
	switch c.Name {
	case "break", "continue":
		if in.loops == 0 {
			return silent(proc.Success)
		}
		st.flow, st.levels = breaking, min(max(n, 1), in.loops)
		if c.Name == "continue" {
			st.flow = continuing
		}
		st.setStatus(proc.Success)
		return c.endWith(st)
	case "return":
		if in.frames == 0 && !in.sourced {
			return silent(proc.Failure)
		}
		st.flow = returning
	default:
		st.exit()
	}
	if !ok {
		st.setStatus(proc.Undecided)
	} else if len(c.Args) > 0 {
		st.status, st.code = statusOf(uint8(n) == 0), uint8(n)
	}
	return c.endWith(st)
}
