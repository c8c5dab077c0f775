package shell

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

// A launch describes how a new shell is started.
type launch struct {
	script proc.Word
	file   proc.Word // where the script came from, if it did from a file
	zero   proc.Word // $0
	args   []proc.Word
	opts   options
}

// launch runs a script in a new shell.
func (c *call) launch(l launch) proc.Result {
	return c.endWith(c.process(proc.Child{}, func(st *state) []*state {
		st.opts = l.opts
		st.setParams(l.args, "the script's arguments")
		st.vars = st.vars.with(newBinding("0", l.zero, 0))
		if l.file.Text != "" {
			c.in.where = l.file.Text
			st.vars = st.vars.with(newBinding("BASH_SOURCE", l.file, array))
		}
		st.setStatus(proc.Success)
		return c.in.newCall(st, c.Name, nil).evaluate(l.script)
	})...)
}

// shellProgram handles sh, bash and the other shells.
func shellProgram(c *call) proc.Result {
	l := launch{zero: proc.Lit(c.Name)}
	args, letters := c.Args, ""
	for len(args) > 0 && isShellFlag(args[0]) {
		flag := args[0].Text
		args = args[1:]
		if flag == "-" || flag == "--" {
			break
		}
		switch {
		case flag == "--rcfile" || flag == "--init-file":
			c.Opaque(c.Name, "it is given a start-up file")
			args = args[min(1, len(args)):]
		case flag == "--help" || flag == "--version":
			return proc.Result{}
		case !strings.HasPrefix(flag, "--"):
			args = l.opts.apply(flag, args)
			if flag[0] == '-' {
				letters += flag
			} else if strings.Contains(flag, "n") {
				letters = strings.ReplaceAll(letters, "n", "")
			}
		}
	}
	if c.Name != "bash" {
		l.opts |= otherEcho
	}
	if c.Name == "zsh" {
		l.opts = l.opts&^noglob | zshOptions // its -f skips the start-up files
	}
	switch {
	case strings.Contains(letters, "c") && len(args) > 0:
		l.script, l.args = args[0], args[min(2, len(args)):]
		if len(args) > 1 {
			l.zero = single(args[1])
			if isMultiple(args[1]) {
				l.args = args[1:]
			}
		}
	case len(args) == 0 || strings.Contains(letters, "s"):
		l.script, l.args = c.in.textOf(c.Stdin), args
		c.st.setStream(c.st.streamIndex(0), proc.Data{})
	default:
		l.file, l.args = c.Path(args[0]), args[1:]
		l.script, l.zero = c.in.textOf(c.Read(l.file)), args[0]
	}
	if strings.Contains(letters, "n") && !strings.Contains(letters, "i") {
		return proc.Result{}
	}
	if l.file.Text != "" && !l.script.Exact() && len(c.in.partsOf(l.script)) == 1 {
		return c.runsOpaque(c.scriptName(l.file), "the script's content is unknown", l.script.Download)
	}
	return c.launch(l)
}

// scriptName returns the path of a script, or the program's name if the script is a stream.
func (c *call) scriptName(p proc.Word) string {
	if noTarget(p) {
		return c.Name
	}
	return p.Text
}

// runFile runs the file at an absolute path by its first line.
func (c *call) runFile(p proc.Word) proc.Result {
	script := c.in.textOf(c.Peek(p))
	text := c.in.partsOf(script)[0]
	if !text.Exact() {
		return c.runsOpaque(p.Text, "the program's content is unknown", script.Download)
	}
	line, _, _ := strings.Cut(text.Text, "\n")
	interpreter, ok := strings.CutPrefix(line, "#!")
	words := literals(strings.Fields(interpreter))
	if !ok || len(words) == 0 {
		words = []proc.Word{proc.Lit("sh")}
	}
	words[0].Text = path.Base(words[0].Text)
	return c.delegate(proc.Child{Args: slices.Concat(words, []proc.Word{p}, c.Args)})
}
