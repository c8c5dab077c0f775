package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/recipes"
)

// A call is one run of a builtin or a program on one path.
type call struct {
	proc.Invocation
	in *interp
	st *state
	// ends is set by a builtin or wrapper that has run other commands, and replaces its Result.
	ends []*state

	download bool // it was given something from the network
	changed  bool // it has recorded a change
	readFile bool // it has read a file

	secrets proc.Secrets    // those in the files that it has read
	issued  proc.Secrets    // those that it fetches in order to print them
	outlets []effect.Effect // its effects that carry data to another party
	task    string          // the last task that it has recorded
}

// A handler models a builtin, or a program that needs more of the shell than proc.Shell offers.
type handler func(c *call) proc.Result

func (in *interp) newCall(st *state, name string, args []proc.Word) *call {
	c := &call{in: in, st: st}
	c.Shell, c.Name, c.Args = c, name, args
	c.Stdin, c.WantOut = st.input(0), st.streamIndex(1) >= 0
	c.download = c.Stdin.Download || anyDownload(args)
	return c
}

// silent is the result of a call that prints nothing.
func silent(status proc.Status) proc.Result { return proc.Result{Out: proc.Text(""), Status: status} }

func printed(d proc.Data) proc.Result { return proc.Result{Out: d, Status: proc.Success} }

// endWith makes the given states the outcome of the call, in place of its Result.
func (c *call) endWith(ends ...*state) proc.Result {
	c.ends = ends
	return proc.Result{}
}

// giveUp records the call as opaque, for the reason given.
func (c *call) giveUp(why string) proc.Result {
	return c.runsOpaque(c.Name, why, false)
}

// runsOpaque records that the call runs code which can't be analyzed, and whether that code came
// from the network.
func (c *call) runsOpaque(what, why string, download bool) proc.Result {
	e := opaqueEffect(what, why)
	e.Program, e.Traits = c.Name, effect.If(download, effect.Download)
	c.in.record(c.st, e)
	return proc.Result{}
}

// codeFlags give an interpreter its program as text.
var codeFlags = []string{"-c", "-e", "-E", "-p", "-r", "--eval"}

// runsDownload reports whether an interpreter's code, not merely its input, came from the network.
func (c *call) runsDownload() bool {
	for i, arg := range c.Args {
		switch {
		case is(arg, codeFlags...) && i+1 < len(c.Args):
			return c.Args[i+1].Download
		case is(arg, "-", "--"):
			return c.Stdin.Download
		case !arg.HasPrefix("-"):
			return c.Peek(arg).Download
		}
	}
	return c.Stdin.Download
}

// simple runs a simple command whose words are expanded.
func (in *interp) simple(st *state, assigns []*syntax.Assign, args []proc.Word) []*state {
	if len(args) == 0 {
		substs := in.substs
		for _, a := range assigns {
			in.prepare(st, a)()
		}
		if in.substs == substs {
			st.setStatus(proc.Success)
		}
		return one(st)
	}
	outer := st.vars
	for _, a := range assigns {
		in.prepare(st, a)()
		in.setAttrs(st, a.Name.Value, exported, 0)
	}
	ends := in.command(st, args)
	for _, end := range ends {
		for _, a := range assigns {
			end.vars = end.vars.put(a.Name.Value, outer.get(a.Name.Value))
		}
		if end.flow == running {
			in.previewCommandTraps(end)
		}
		if in.lastArg {
			end.vars = end.vars.with(newBinding("_", single(args[len(args)-1]), 0))
		}
	}
	return ends
}

// command runs an alias, a function, a builtin or a program.
func (in *interp) command(st *state, args []proc.Word) []*state {
	if !args[0].Exact() {
		return in.external(st, args)
	}
	var aliased []*state
	// Whether aliases are expanded depends on how the shell was started, so both readings count.
	if alias := st.vars.get(aliasPrefix + args[0].Text); alias != nil {
		aliased = in.alias(st.clone(), alias, args[1:])
	}
	if b := st.vars.get(funcPrefix + args[0].Text); b != nil {
		return append(in.function(st, b.fn, args), aliased...)
	}
	return append(in.external(st, args), aliased...)
}

func (in *interp) alias(st *state, alias *binding, args []proc.Word) []*state {
	args = lists.Map(args, func(arg proc.Word) proc.Word { return mapText(arg, recipes.Quote) })
	st.vars = st.vars.without(alias.name)
	ends := in.newCall(st, "alias", nil).evaluate(in.joinWords(" ", slices.Concat(alias.vals, args)))
	for _, end := range ends {
		end.vars = end.vars.with(alias)
	}
	return ends
}

func (in *interp) function(st *state, fn *function, args []proc.Word) []*state {
	if fn == nil || len(lists.Filter(in.active, func(f *function) bool { return f == fn })) >= maxRecursion {
		why := "the function recurses too deeply"
		if fn == nil {
			why = "the function's body depends on the path taken"
		}
		in.recordOpaque(st, args[0].Text, why)
		in.print(st, 1, proc.Data{})
		return withStatus(one(st), proc.Undecided)
	}
	outer, outerArgs, outerTrap := in.scope, st.vars.get(params), st.vars.get(returnTrap)
	in.src, in.where, in.frames, in.loops = fn.src, fn.where, in.frames+1, 0
	in.active = append(in.active, fn)
	st.setParams(args[1:], "the call of "+args[0].Text)
	ends := in.stmt(st, fn.body)
	for _, end := range ends {
		if end.flow == returning {
			end.flow = running
		}
	}
	ends = in.runReturnTrap(ends, outerTrap)
	for _, end := range ends {
		if end.flow == running {
			end.restoreLocals(in.frames)
			end.vars = end.vars.put(params, outerArgs)
		}
	}
	in.scope = outer
	return in.mergeByStatus(ends)
}

func (st *state) setParams(args []proc.Word, origin string) {
	vals := slices.Clone(args)
	for i := range vals {
		vals[i].Provenance = cmp.Or(vals[i].Provenance, origin)
	}
	st.vars = st.vars.with(&binding{name: params, vals: vals, attrs: array})
}

// external runs a builtin or a program.
func (in *interp) external(st *state, args []proc.Word) []*state {
	in.descend()
	defer in.ascend()
	c := in.newCall(st, args[0].Text, args[1:])
	outer := in.words
	in.words = args
	res := c.dispatch(args[0])
	in.words = outer
	if c.ends != nil {
		return c.ends
	}
	if !res.Out.Known && res.Out.Provenance == "" {
		res.Out.Provenance = c.Name
	}
	// What a filter makes of a download still came from the network.
	res.Out.Download = res.Out.Download || c.download && !isEmpty(res.Out)
	res.Out.Secrets = c.followSecrets(res.Out.Secrets)
	in.print(st, 1, res.Out)
	// The program may print errors. Where they join its output, that is kept unless the program
	// fails.
	mayWarn := res.Status != proc.Success || !res.Out.Known
	if mayWarn && (st.fds[2] != st.fds[1] || res.Status == proc.Failure || isEmpty(res.Out)) {
		in.print(st, 2, proc.Data{})
	}
	if c.Stdin.Text != "" && !c.readFile && slices.Contains(stdinConsumers, c.Name) {
		st.setStream(st.streamIndex(0), proc.Data{})
	}
	st.setStatus(res.Status)
	switch {
	case res.Status == proc.Failure && slices.Contains(failWithOne, c.Name):
		st.code = 1
	case res.Status == proc.Success && c.changed,
		res.Status == proc.Undecided && slices.Contains(assumedToSucceed, c.Name):
		st.setStatus(proc.Success)
		return append(one(st), st.forkFailure(nil))
	}
	return one(st)
}

var (
	// stdinConsumers use up their standard input when they are given no file.
	stdinConsumers = strings.Fields("cat head tail sed awk grep sort uniq cut tr wc tee")
	// assumedToSucceed are taken not to fail, though what the command does if they fail still
	// counts.
	assumedToSucceed = []string{"mkdir", "chmod", "touch"}
	// failWithOne are the commands whose exit code after a failure is taken to be 1.
	failWithOne = []string{"false", "test", "[", "grep", "read"}
)
