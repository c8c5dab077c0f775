package shell

import (
	"maps"
	"slices"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// process runs body in a child process, which sees only what is exported.
func (c *call) process(child proc.Child, body func(*state) []*state) []*state {
	in := c.in
	return in.subshell(c.st.clone(), func(st *state) []*state {
		in.inCondition, in.frames, in.loops, in.sourced = false, 0, 0, false
		in.traits |= child.Traits
		st.opts = 0
		st.vars = filter(st.vars, func(b *binding) bool { return b.attrs&exported != 0 })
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
