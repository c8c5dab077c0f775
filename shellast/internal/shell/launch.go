package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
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
	words := argv.Lits(strings.Fields(interpreter)...)
	if !ok || len(words) == 0 {
		words = []proc.Word{proc.Lit("sh")}
	}
	words[0].Text = path.Base(words[0].Text)
	return c.delegate(proc.Child{Args: slices.Concat(words, []proc.Word{p}, c.Args)})
}

// process runs body in a child process, which sees only what is exported.
func (c *call) process(child proc.Child, body func(*state) []*state) []*state {
	in := c.in
	return in.subshell(c.st.clone(), func(st *state) []*state {
		in.inCondition, in.frames, in.loops, in.sourced = false, 0, 0, false
		in.traits |= child.Traits
		st.opts = 0
		st.vars = lists.Filter(st.vars, func(b *binding) bool { return b.attrs&exported != 0 })
		if child.Host != "" {
			in.host, st.vars = child.Host, nil
			st.cwd = new(unknownDir("$PWD", "the working folder on "+child.Host+" is unknown"))
		}
		if child.Traits.Has(effect.Elevated) {
			st.vars = st.vars.with(newBinding("HOME", otherHome, exported))
		}
		if child.Dir != nil {
			st.cwd = new(in.folder(st, *child.Dir))
		}
		for _, name := range slices.Sorted(maps.Keys(child.Env)) {
			b := newBinding(name, child.Env[name], exported)
			in.checkBinding(st, b)
			st.vars = st.vars.with(b)
		}
		return body(st)
	})
}

// spawn runs a child on the call's own descriptors.
func (c *call) spawn(child proc.Child) []*state {
	return c.process(child, func(st *state) []*state {
		if len(child.Args) > 0 {
			return c.in.external(st, child.Args)
		}
		if child.Script.Certainty == "" {
			return withStatus(one(st), proc.Undecided)
		}
		st.setParams(nil, "")
		st.opts = otherEcho
		return c.in.newCall(st, c.Name, nil).evaluate(child.Script)
	})
}

// delegate runs a child, and makes the child's outcome the call's own.
func (c *call) delegate(child proc.Child) proc.Result { return c.endWith(c.spawn(child)...) }

// delegateFallible is delegate for a program that may fail even where its child succeeds.
func (c *call) delegateFallible(child proc.Child) proc.Result {
	ends := c.spawn(child)
	for _, end := range ends {
		if end.status == proc.Success {
			end.setStatus(proc.Undecided)
		}
	}
	return c.endWith(ends...)
}
