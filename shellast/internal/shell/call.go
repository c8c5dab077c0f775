package shell

import (
	"cmp"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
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
	readFile bool
}

// A handler models a builtin, or a program that needs more of the shell than proc.Shell offers.
type handler func(c *call) proc.Result

func (in *interp) newCall(st *state, name string, args []proc.Word) *call {
	c := &call{in: in, st: st}
	c.Invocation = proc.Invocation{Shell: (*modelShell)(c), Name: name, Args: args, Stdin: st.input(0), WantOut: st.stream(1) >= 0}
	c.download = c.Stdin.Download || slices.ContainsFunc(args, func(w proc.Word) bool { return w.Download })
	return c
}

// silent is the result of a call that prints nothing.
func silent(status proc.Status) proc.Result { return proc.Result{Out: proc.Text(""), Status: status} }

func printed(d proc.Data) proc.Result { return proc.Result{Out: d, Status: proc.Success} }

// then hands the call's outcome to the states given.
func (c *call) then(ends ...*state) proc.Result {
	c.ends = ends
	return proc.Result{}
}

// giveUp makes the call opaque.
func (c *call) giveUp(why string) proc.Result {
	return c.runsUnseen(c.Name, why, false)
}

// runsUnseen records that the call runs code which we can't see into, and whether that came from the network.
func (c *call) runsUnseen(what, why string, download bool) proc.Result {
	c.in.unseen(c.st, c.Name, what, why, download)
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
			in.assign(st, a, 0)
		}
		if in.substs == substs {
			st.setStatus(proc.Success)
		}
		return one(st)
	}
	outer := st.vars
	for _, a := range assigns {
		in.assign(st, a, exported)
	}
	ends := in.command(st, args)
	for _, end := range ends {
		for _, a := range assigns {
			end.vars = end.vars.put(a.Name.Value, outer.get(a.Name.Value))
		}
		if end.flow == running {
			in.watched(end)
		}
		if in.lastArg {
			end.vars = end.vars.with(&binding{name: "_", vals: []proc.Word{single(args[len(args)-1])}})
		}
	}
	return ends
}

// command runs an alias, a function, a builtin or a program.
func (in *interp) command(st *state, args []proc.Word) []*state {
	if len(st.vars) == 0 || !args[0].Exact() {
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
	words := slices.Clone(alias.vals)
	for _, arg := range args {
		words = append(words, mapText(arg, singleQuote))
	}
	st.vars = st.vars.without(alias.name)
	ends := in.newCall(st, "alias", nil).evaluate(in.glueWith(" ", words))
	for _, end := range ends {
		end.vars = end.vars.with(alias)
	}
	return ends
}

func (in *interp) function(st *state, fn *function, args []proc.Word) []*state {
	active := 0
	for _, f := range in.active {
		if f == fn {
			active++
		}
	}
	if fn == nil || active >= maxRecursion {
		why := "the function recurses too deeply"
		if fn == nil {
			why = "the function's body depends on the path taken"
		}
		in.unseen(st, "", args[0].Text, why, false)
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
	ends = in.returned(ends, outerTrap)
	for _, end := range ends {
		if end.flow == running {
			end.unwind(in.frames)
			end.vars = end.vars.put(params, outerArgs)
		}
	}
	in.scope, in.active = outer, in.active[:len(in.active)-1]
	return in.gather(ends)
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
	res := c.dispatch(args[0])
	if c.ends != nil {
		return c.ends
	}
	if !res.Out.Known && res.Out.Provenance == "" {
		res.Out.Provenance = c.Name
	}
	// What a filter makes of a download still came from the network.
	res.Out.Download = res.Out.Download || c.download && !isEmpty(res.Out)
	in.print(st, 1, res.Out)
	if st.fds[2] != 0 && (res.Status != proc.Success || !res.Out.Known) && (st.fds[2] != st.fds[1] || res.Status == proc.Failure || isEmpty(res.Out)) {
		in.print(st, 2, proc.Data{})
	}
	if c.Stdin.Text != "" && !c.readFile && slices.Contains(drainers, c.Name) {
		st.setBuf(st.stream(0), proc.Data{})
	}
	st.setStatus(res.Status)
	switch {
	case res.Status == proc.Failure && slices.Contains(failWithOne, c.Name):
		st.code = 1
	case res.Status == proc.Success && c.changed, res.Status == proc.Undecided && slices.Contains(reliable, c.Name):
		st.setStatus(proc.Success)
		return append(one(st), st.missed(nil))
	}
	return one(st)
}

var (
	// drainers use up their standard input when they are given no file.
	drainers = []string{"cat", "head", "tail", "sed", "awk", "grep", "sort", "uniq", "cut", "tr", "wc", "tee"}
	// reliable programs are taken to succeed, though what the command does if they fail still counts.
	reliable    = []string{"mkdir", "chmod", "touch"}
	failWithOne = []string{"false", "test", "[", "grep", "read"}
)
