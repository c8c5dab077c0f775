package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// builtin returns the handler of a shell builtin, or nil.
func builtin(name string) handler {
	switch name {
	case ":", "true":
		return func(*call) proc.Result { return silent(proc.Success) }
	case "false":
		return func(*call) proc.Result { return silent(proc.Failure) }
	case "echo":
		return echo
	case "printf":
		return printf
	case "test", "[":
		return test
	case "cd", "pushd", "popd":
		return cd
	case "pwd":
		return func(c *call) proc.Result { return printed(c.in.streamOf(*c.st.cwd, "\n")) }
	case "read":
		return read
	case "mapfile", "readarray":
		return mapfile
	case "getopts":
		return getopts
	case "set":
		return set
	case "shopt":
		return shopt
	case "shift":
		return shift
	case "unset":
		return unset
	case "export", "declare", "typeset", "local", "readonly":
		return declareWords
	case "let":
		return let
	case "eval":
		return eval
	case "source", ".":
		return source
	case "trap":
		return trap
	case "exec":
		return execBuiltin
	case "command", "builtin", "noglob", "nocorrect":
		return command
	case "alias", "unalias":
		return alias
	case "exit", "logout", "return", "break", "continue":
		return jump
	case "history":
		return history
	case "hash", "enable", "fc", "compgen", "jobs":
		return inspect
	case "wait", "disown", "unsetopt", "setopt", "bg", "fg", "rehash":
		return func(*call) proc.Result { return silent(proc.Undecided) }
	case "type", "umask", "ulimit", "times", "dirs", "help", "caller", "complete", "whence":
		return func(*call) proc.Result { return proc.Result{} }
	}
	return nil
}

// inspect is a builtin that only reports, unless a flag makes it run or rename a command.
func inspect(c *call) proc.Result {
	args := argv.Syntax{}.Parse(c.Args)
	if c.Name == "fc" && !args.Has("-l") || args.Has("-C -F -W -x") || c.Name == "hash" && args.Has("-p") || c.Name == "enable" && len(args.Operands) > 0 {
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
	first := slices.IndexFunc(b.vals, several)
	switch {
	case !ok || n < 0 || b.attrs&jumbled != 0 || first >= 0 && first < n && first < len(b.vals)-1:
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
	c.in.signals(c.st)
	ends := c.spawn(proc.Child{Args: args.Operands})
	for _, end := range ends {
		end.vars = nil
		end.exit()
	}
	return c.then(ends...)
}

func command(c *call) proc.Result {
	args := argv.Syntax{Ordered: true}.Parse(c.Args)
	if args.Has("-v -V") || len(args.Operands) == 0 {
		return proc.Result{}
	}
	return c.then(c.in.external(c.st, args.Operands)...)
}

func alias(c *call) proc.Result {
	for _, arg := range (argv.Syntax{}).Parse(c.Args).Operands {
		name, _, defines := strings.Cut(arg.Text, "=")
		if c.Name == "unalias" {
			c.st.vars = c.st.vars.without(aliasPrefix + name)
		} else if defines {
			c.st.vars = c.st.vars.with(&binding{name: aliasPrefix + name, vals: []proc.Word{arg.Cut(len(name) + 1)}})
		}
	}
	return proc.Result{}
}

// jump is exit, return, break and continue.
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
		if st.flow, st.levels = breaking, min(max(n, 1), in.loops); c.Name == "continue" {
			st.flow = continuing
		}
		st.setStatus(proc.Success)
		return c.then(st)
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
	return c.then(st)
}
