package shell

import (
	"slices"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// pruneFailures drops each path that has a stepFailure and has changed nothing since, if another
// path goes on without one. That other path takes over its possible effects.
func pruneFailures(states []*state) []*state {
	if len(states) < 2 {
		return states
	}
	states = dropRefuted(states)
	return lists.Filter(states, func(st *state) bool {
		m := st.failure
		if m == nil {
			return true
		}
		likelier := lists.Filter(states, func(o *state) bool { return o.failure == nil && o.flow == st.flow })
		if len(likelier) == 0 {
			return true
		}
		// A variable that the other paths have changed may be how the command remembers the
		// failure.
		noted := slices.ContainsFunc(states, func(o *state) bool {
			return o.failure == nil && o.vars.reassigns(st.vars)
		})
		unchanged := st.files == m.at.files && st.vars.equal(m.at.vars) && sameOutput(st.streams, m.at.streams)
		if noted || !unchanged {
			st.failure = nil
			if m.dir != nil && !noted {
				st.cwd = m.dir
			}
			return true
		}
		for _, o := range likelier {
			o.joinStatus(st)
			o.may = o.may.or(st.may)
			if m.dir == nil {
				o.done = o.done.and(st.done)
			}
		}
		return false
	})
}

// dropRefuted drops each refuted path where a real one goes on in its place.
func dropRefuted(states []*state) []*state {
	if !slices.ContainsFunc(states, func(st *state) bool { return st.refuted }) {
		return states
	}
	return lists.Filter(states, func(st *state) bool {
		replaces := func(o *state) bool { return !o.refuted && o.flow == st.flow }
		return !st.refuted || !slices.ContainsFunc(states, replaces)
	})
}

// sameOutput compares the streams that two states both have open.
func sameOutput(a, b []proc.Data) bool {
	n := min(len(a), len(b))
	return slices.EqualFunc(a[:n], b[:n], sameData)
}

// mergeAfterStmt merges states between two statements. The status no longer keeps running states
// apart there.
func (in *interp) mergeAfterStmt(states []*state) []*state {
	return in.merge(pruneFailures(states), func(a, b *state) bool {
		return a.flow == running || a.status == b.status
	})
}

// mergeByStatus merges the states that are alike and have the same status.
func (in *interp) mergeByStatus(states []*state) []*state {
	return in.merge(states, func(a, b *state) bool { return a.status == b.status })
}

// merge joins the states that are alike and joinable. Once it has kept maxStates, it also joins
// those that differ, which makes their differences unknown.
func (in *interp) merge(states []*state, joinable func(a, b *state) bool) []*state {
	if len(states) < 2 {
		return states
	}
	var kept []*state
	for _, st := range states {
		in.spend(1 + len(kept)*len(st.vars)/64)
		compatible := func(o *state) bool {
			return o.flow == st.flow && o.levels == st.levels && o.failure == st.failure &&
				o.refuted == st.refuted && joinable(o, st)
		}
		i := slices.IndexFunc(kept, func(o *state) bool { return compatible(o) && o.alike(st) })
		if i < 0 && len(kept) >= maxStates {
			for i = len(kept) - 1; i >= 0 && !compatible(kept[i]); {
				i--
			}
		}
		if i < 0 {
			kept = append(kept, st)
		} else {
			in.join(kept[i], st)
		}
	}
	return kept
}

// alike reports whether two states can be joined without losing anything but knowledge of files.
func (st *state) alike(o *state) bool {
	return st.opts == o.opts && st.fds == o.fds && sameWord(*st.cwd, *o.cwd) &&
		sameCheckout(st.branch, o.branch) && slices.EqualFunc(st.streams, o.streams, sameData) &&
		st.vars.equal(o.vars)
}

func sameCheckout(a, b *checkout) bool {
	return a == b || a != nil && b != nil && sameWord(a.dir, b.dir) && sameWord(a.name, b.name)
}

// join makes st stand for o as well. Whatever differs between them becomes unknown.
func (in *interp) join(st, o *state) {
	st.joinStatus(o)
	st.vars = st.vars.join(o.vars)
	st.files = in.joinFiles(st.files, o.files)
	st.links, st.memory = st.links.Join(o.links), st.memory.Join(o.memory)
	st.done, st.may = st.done.and(o.done), st.may.or(o.may)
	st.opts &= o.opts
	if !sameWord(*st.cwd, *o.cwd) {
		st.cwd = new(unknownDir("$PWD", "the working folder depends on the path taken"))
	}
	if !sameCheckout(st.branch, o.branch) {
		name := proc.Unknown("HEAD", "the branch depends on the path taken")
		st.branch = &checkout{unknownDir("$PWD", ""), name}
	}
	for i := range min(len(st.streams), len(o.streams)) {
		if !sameData(st.streams[i], o.streams[i]) {
			st.setStream(i, joinData(st.streams[i], o.streams[i]))
		}
	}
}

func (in *interp) joinAll(states []*state) *state {
	for _, o := range states[1:] {
		in.join(states[0], o)
	}
	return states[0]
}

func (st *state) joinStatus(o *state) {
	if st.status != o.status {
		st.setStatus(proc.Undecided)
	} else if st.code != o.code {
		st.code = 0
	}
}

// when runs f, which changes st, if cond holds. If that is undecided, st ends up covering both
// cases.
func (in *interp) when(st *state, cond proc.Status, f func()) {
	if cond == proc.Failure {
		return
	}
	skipped := *st
	f()
	if cond == proc.Undecided {
		in.join(st, &skipped)
	}
}
