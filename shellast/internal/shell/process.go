package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// process runs body in a child process, which sees only what is exported.
func (c *call) process(child proc.Child, body func(*state) []*state) []*state {
	in := c.in
	return in.subshell(c.st.clone(), func(st *state) []*state {
		in.lenient, in.frames, in.loops, in.sourced = false, 0, 0, false
		in.traits |= child.Traits
		st.opts = 0
		st.vars = st.vars.keeping(func(b *binding) bool { return b.attrs&exported != 0 && child.Host == "" })
		if child.Host != "" {
			in.host = child.Host
			st.cwd = new(unknownDir("$PWD", "the working folder on "+child.Host+" is unknown"))
		}
		if child.Traits.Has(effect.Elevated) {
			st.vars = st.vars.with(&binding{name: "HOME", vals: []proc.Word{unknownDir("~", "that user's home folder is unknown")}, attrs: exported})
		}
		if child.Dir != nil {
			st.cwd = new(in.folder(st, *child.Dir))
		}
		for _, name := range slices.Sorted(maps.Keys(child.Env)) {
			b := &binding{name: name, vals: []proc.Word{child.Env[name]}, attrs: exported}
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

// become makes the child's outcome the call's own.
func (c *call) become(child proc.Child) proc.Result { return c.then(c.spawn(child)...) }

// attempt is become for a program that may fail even where its child would not.
func (c *call) attempt(child proc.Child) proc.Result {
	ends := c.spawn(child)
	for _, end := range ends {
		if end.status == proc.Success {
			end.setStatus(proc.Undecided)
		}
	}
	return c.then(ends...)
}

// A launch is how a new shell is started.
type launch struct {
	script proc.Word
	file   proc.Word // where the script came from, if it did from a file
	zero   proc.Word
	args   []proc.Word
	opts   options
}

func (c *call) launch(l launch) proc.Result {
	return c.then(c.process(proc.Child{}, func(st *state) []*state {
		st.opts = l.opts
		st.setParams(l.args, "the script's arguments")
		st.vars = st.vars.with(&binding{name: "0", vals: []proc.Word{l.zero}})
		if l.file.Text != "" {
			c.in.where = l.file.Text
			st.vars = st.vars.with(&binding{name: "BASH_SOURCE", vals: []proc.Word{l.file}, attrs: array})
		}
		st.setStatus(proc.Success)
		return c.in.newCall(st, c.Name, nil).evaluate(l.script)
	})...)
}

var shells = []string{"sh", "bash", "zsh", "dash", "ash", "ksh", "mksh"}

// shellProgram is sh and its kin.
func shellProgram(c *call) proc.Result {
	l := launch{zero: proc.Lit(c.Name)}
	args, letters := c.Args, ""
	for len(args) > 0 && args[0].Exact() && strings.IndexAny(args[0].Text, "-+") == 0 {
		flag := args[0].Text
		if args = args[1:]; flag == "-" || flag == "--" {
			break
		}
		switch {
		case flag == "--rcfile" || flag == "--init-file":
			c.Opaque(c.Name, "it is given a start-up file")
			args = args[min(1, len(args)):]
		case flag == "--help" || flag == "--version":
			return proc.Result{}
		case !strings.HasPrefix(flag, "--"):
			if args = l.opts.apply(flag, args); flag[0] == '-' {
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
		if l.script, l.args = args[0], args[min(2, len(args)):]; len(args) > 1 {
			if l.zero = single(args[1]); several(args[1]) {
				l.args = args[1:]
			}
		}
	case len(args) == 0 || strings.Contains(letters, "s"):
		l.script, l.args = c.in.textOf(c.Stdin), args
		c.st.setBuf(c.st.stream(0), proc.Data{})
	default:
		l.file, l.args = c.Path(args[0]), args[1:]
		l.script, l.zero = c.in.textOf(c.Read(l.file)), args[0]
	}
	if strings.Contains(letters, "n") && !strings.Contains(letters, "i") {
		return proc.Result{}
	}
	if l.file.Text != "" && !l.script.Exact() && len(c.in.partsOf(l.script)) == 1 {
		return c.runsUnseen(c.scriptName(l.file), "the script's content is unknown", l.script.Download)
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
		return c.runsUnseen(p.Text, "the program's content is unknown", script.Download)
	}
	line, _, _ := strings.Cut(text.Text, "\n")
	interpreter, ok := strings.CutPrefix(line, "#!")
	words := literals(strings.Fields(interpreter))
	if !ok || len(words) == 0 {
		words = []proc.Word{proc.Lit("sh")}
	}
	words[0].Text = path.Base(words[0].Text)
	return c.become(proc.Child{Args: slices.Concat(words, []proc.Word{p}, c.Args)})
}
