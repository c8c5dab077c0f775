package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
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
	args := proc.Spec{}.Parse(c.Args)
	if c.Name == "fc" && !args.Has("-l") || args.Has("-C", "-F", "-W", "-x") || c.Name == "hash" && args.Has("-p") || c.Name == "enable" && len(args.Operands) > 0 {
		return c.giveUp("it runs or replaces a command")
	}
	return proc.Result{}
}

func history(c *call) proc.Result {
	if args := (proc.Spec{}).Parse(c.Args); args.Has("-w", "-a") {
		c.Write(firstOr(args.Operands, c.in.get(c.st, "HISTFILE")), proc.Data{}, 0)
	}
	return proc.Result{}
}

// folder returns the working folder after a change to dir.
func (in *interp) folder(st *state, dir proc.Word) proc.Word {
	to := in.abs(st, single(dir))
	if to.Certainty == effect.Unknown {
		to.Prefix = "/"
	}
	to.Via = from("cd", to.Via)
	if to.Exact() && dir.Via == "" {
		to.Via = ""
	}
	return to
}

// cd is also pushd and popd.
func cd(c *call) proc.Result {
	in, st := c.in, c.st
	args := proc.Spec{Ordered: true}.Parse(c.Args)
	var stack []proc.Word
	if b := st.vars.get(dirStack); b != nil {
		stack = b.vals
	}
	dir, out := in.get(st, "HOME"), proc.Data{}
	switch {
	case c.Name != "cd" && (len(args.Flags) > 0 || len(args.Operands) > 0 && args.Operands[0].HasPrefix("+")):
		dir, stack = proc.Unknown("$PWD", "the folder stack is not followed"), nil
	case c.Name == "popd" || c.Name == "pushd" && len(args.Operands) == 0:
		if dir = proc.Unknown("$PWD", "the folder stack is unknown"); len(stack) > 0 {
			if dir = stack[len(stack)-1]; !several(dir) {
				stack = stack[:len(stack)-1]
			}
		}
	case len(args.Operands) == 0:
		out = proc.Text("")
	case len(args.Operands) > 1:
		dir = proc.Unknown("$PWD", "with two operands Bash stays, and zsh replaces one by the other in its path")
	case is(args.Operands[0], "-"):
		dir = in.get(st, "OLDPWD")
	case is(args.Operands[0], ""):
		return silent(proc.Success)
	default:
		if dir = args.Operands[0]; c.Name == "cd" {
			out = proc.Text("")
		}
		if b := st.vars.get("CDPATH"); b != nil && len(b.vals) > 0 && !is(b.vals[0], "", ".") && !dir.HasPrefix("/") && !dir.HasPrefix(".") {
			dir, out = proc.Unknown("$CDPATH/"+dir.Text, "it is looked up in CDPATH"), proc.Data{}
		}
	}
	to := in.folder(st, dir)
	failed := st.missed(&to)
	if c.Name == "pushd" {
		stack = append(slices.Clip(stack), *st.cwd)
	}
	if c.Name != "cd" {
		st.vars = st.vars.with(&binding{name: dirStack, vals: stack, attrs: array})
	}
	st.vars = st.vars.without("PWD").with(&binding{name: "OLDPWD", vals: []proc.Word{*st.cwd}})
	st.cwd, st.miss = &to, nil
	st.setStatus(proc.Success)
	in.print(st, 1, out)
	return c.then(st, failed)
}

// apply reads one group of option letters, as set and sh take them, and returns the arguments left.
func (o *options) apply(flag string, args []proc.Word) []proc.Word {
	for _, letter := range flag[1:] {
		name := string(letter)
		if (letter == 'o' || letter == 'O') && len(args) > 0 {
			name, args = args[0].Text, args[1:]
		}
		o.turn(name, flag[0] == '-')
	}
	return args
}

var optionNames = map[string]options{
	"e": errexit, "errexit": errexit, "pipefail": pipefail, "f": noglob, "noglob": noglob,
	"a": allexport, "allexport": allexport, "lastpipe": lastpipe, "nocasematch": nocase,
}

func (o *options) turn(name string, on bool) {
	if *o &^= optionNames[name]; on {
		*o |= optionNames[name]
	}
}

func set(c *call) proc.Result {
	args := c.Args
	if len(args) == 0 || len(args) == 1 && is(args[0], "-o", "+o") {
		return printed(proc.Data{})
	}
	for len(args) > 0 && args[0].Exact() && strings.IndexAny(args[0].Text, "-+") == 0 {
		if is(args[0], "--", "-") {
			c.st.setParams(args[1:], "set")
			return silent(proc.Success)
		}
		args = c.st.opts.apply(args[0].Text, args[1:])
	}
	if len(args) > 0 {
		c.st.setParams(args, "set")
	}
	return silent(proc.Success)
}

func shopt(c *call) proc.Result {
	args := proc.Spec{}.Parse(c.Args)
	if !args.Has("-s", "-u") {
		return proc.Result{}
	}
	for _, name := range args.Operands {
		c.st.opts.turn(name.Text, args.Has("-s"))
	}
	return silent(proc.Success)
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
	args := proc.Spec{Valued: "-a", Ordered: true}.Parse(c.Args)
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
	args := proc.Spec{Ordered: true}.Parse(c.Args)
	if args.Has("-v", "-V") || len(args.Operands) == 0 {
		return proc.Result{}
	}
	return c.then(c.in.external(c.st, args.Operands)...)
}

func alias(c *call) proc.Result {
	for _, arg := range (proc.Spec{}).Parse(c.Args).Operands {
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
