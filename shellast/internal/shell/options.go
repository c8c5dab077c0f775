package shell

import (
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// options is the set of the shell's options that can change what a command does.
type options uint8

const (
	errexit options = 1 << iota
	pipefail
	noglob
	allexport
	zshWords // variables are not split, and arrays count from one
	lastpipe
	nocase
	otherEcho // the shell is not Bash, so its echo may read flags and backslashes otherwise
)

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
	*o &^= optionNames[name]
	if on {
		*o |= optionNames[name]
	}
}

// isShellFlag reports whether w is a group of option letters, such as -eu or +x.
func isShellFlag(w proc.Word) bool { return w.Exact() && strings.IndexAny(w.Text, "-+") == 0 }

func set(c *call) proc.Result {
	args := c.Args
	if len(args) == 0 || len(args) == 1 && is(args[0], "-o", "+o") {
		return printed(proc.Data{})
	}
	for len(args) > 0 && isShellFlag(args[0]) {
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
	args := argv.Syntax{}.Parse(c.Args)
	if !args.Has("-s -u") {
		return proc.Result{}
	}
	for _, name := range args.Operands {
		c.st.opts.turn(name.Text, args.Has("-s"))
	}
	return silent(proc.Success)
}
