package shell

import (
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

// shellProgram handles sh, bash and the other shells.
func shellProgram(c *call) proc.Result {
	var opts options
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
			args = opts.apply(flag, args)
			if flag[0] == '-' {
				letters += flag
			} else if strings.Contains(flag, "n") {
				letters = strings.ReplaceAll(letters, "n", "")
			}
		}
	}
	if c.Name != "bash" {
		opts |= otherEcho
	}
	if c.Name == "zsh" {
		opts = opts&^noglob | zshOptions // its -f skips the start-up files
	}
	var script, file proc.Word
	zero := proc.Lit(c.Name)
	switch {
	case strings.Contains(letters, "c") && len(args) > 0:
		script, args = args[0], args[1:]
		zero = single(firstOr(args, zero))
		if len(args) > 0 && !isMultiple(args[0]) {
			args = args[1:]
		}
	case len(args) == 0 || strings.Contains(letters, "s"):
		script = c.in.textOf(c.Stdin)
		c.st.setStream(c.st.streamIndex(0), proc.Data{})
	default:
		file, zero, args = c.Path(args[0]), args[0], args[1:]
		script = c.in.textOf(c.Read(file))
	}
	if strings.Contains(letters, "n") && !strings.Contains(letters, "i") {
		return proc.Result{}
	}
	if file.Text != "" && !script.Exact() && len(c.in.partsOf(script)) == 1 {
		return c.runsOpaque(c.scriptName(file), "the script's content is unknown", script.Download)
	}
	return c.endWith(c.process(proc.Child{}, func(st *state) []*state {
		st.opts = opts
		st.setParams(args, "the script's arguments")
		st.vars = st.vars.with(newBinding("0", zero, 0))
		if file.Text != "" {
			c.in.where = file.Text
			st.vars = st.vars.with(newBinding("BASH_SOURCE", file, array))
		}
		st.setStatus(proc.Success)
		return c.in.newCall(st, c.Name, nil).evaluate(script)
	})...)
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
