package shell

import (
	"slices"

	"ampstat/shellast/internal/proc"
)

// A state is the shell on one path through the command. What it points to is never changed, so a copy is a fork.
// A function that is given a state owns it.
type state struct {
	vars   table
	files  *change
	cwd    *proc.Word
	branch *checkout
	bufs   []proc.Data // the streams that something will read, innermost last
	fds    [10]int16   // for each descriptor, its place in bufs plus one, or 0
	opts   options

	status proc.Status
	code   uint8 // $? after a failure, or 0 if that is unknown
	flow   flow
	levels int // loops that a break or continue has yet to leave

	done bitset // the effects that have happened on this path
	may  bitset // those that may have
	miss *miss
}

// A checkout is the git branch that the command checked out in a folder.
type checkout struct{ dir, name proc.Word }

// flow says why a state skips the statements that follow.
type flow uint8

const (
	running flow = iota
	breaking
	continuing
	returning
	exiting
)

// A miss marks a path on which a step that is taken to succeed, such as cd or mkdir, failed.
// The path is followed into the command's handling of that failure, and then pruned unless it changed something.
type miss struct {
	at  state      // the state just after the failure
	dir *proc.Word // where cd was going; nil for other steps
}

func (st *state) clone() *state { return new(*st) }

func (st *state) setStatus(s proc.Status) { st.status, st.code = s, 0 }

// answer sets the status of a test, which fails with 1.
func (st *state) answer(s proc.Status) {
	if st.setStatus(s); s == proc.Failure {
		st.code = 1
	}
}

// missed returns the path on which the step that st has just taken failed.
func (st *state) missed(dir *proc.Word) *state {
	failed := st.clone()
	failed.setStatus(proc.Failure)
	if failed.miss == nil {
		failed.miss = &miss{at: *st, dir: dir}
	}
	return failed
}

func one(st *state) []*state { return []*state{st} }

func filter(states []*state, keep func(*state) bool) []*state {
	var kept []*state
	for _, st := range states {
		if keep(st) {
			kept = append(kept, st)
		}
	}
	return kept
}

// branchOn sorts states by status. An undecided one goes both ways.
func branchOn(states []*state) (yes, no, gone []*state) {
	for _, st := range states {
		switch {
		case st.flow != running:
			gone = append(gone, st)
		case st.status == proc.Success:
			yes = append(yes, st)
		case st.status == proc.Failure:
			no = append(no, st)
		default:
			other := st.clone()
			st.setStatus(proc.Success)
			other.setStatus(proc.Failure)
			yes, no = append(yes, st), append(no, other)
		}
	}
	return yes, no, gone
}

// prune ends the paths marked by a miss, where a likelier one goes on beside them.
func prune(states []*state) []*state {
	if len(states) < 2 {
		return states
	}
	return filter(states, func(st *state) bool {
		m := st.miss
		if m == nil || !slices.ContainsFunc(states, func(o *state) bool { return o.miss == nil && o.flow == st.flow }) {
			return true
		}
		// A variable that the other paths have changed may be how the command remembers the failure.
		noted := slices.ContainsFunc(states, func(o *state) bool { return o.miss == nil && o.vars.reassigns(st.vars) })
		if noted || st.files != m.at.files || !st.vars.equal(m.at.vars) || !sameOutput(st.bufs, m.at.bufs) {
			if st.miss = nil; m.dir != nil && !noted {
				st.cwd = m.dir
			}
			return true
		}
		for _, o := range states {
			if o.miss == nil && o.flow == st.flow {
				o.joinStatus(st)
				if o.may = o.may.or(st.may); m.dir == nil {
					o.done = o.done.and(st.done)
				}
			}
		}
		return false
	})
}

// sameOutput compares the streams that two states both have open.
func sameOutput(a, b []proc.Data) bool {
	n := min(len(a), len(b))
	return slices.EqualFunc(a[:n], b[:n], sameData)
}

// settle readies states for the next statement, to which it no longer matters how each got its status.
func (in *interp) settle(states []*state) []*state {
	return in.merge(prune(states), func(a, b *state) bool { return a.flow == running || a.status == b.status })
}

// gather merges the states that only their status could tell apart, and that agree in it.
func (in *interp) gather(states []*state) []*state {
	return in.merge(states, func(a, b *state) bool { return a.status == b.status })
}

// merge joins the states that are alike and that may be joined, and then more until few enough are left.
func (in *interp) merge(states []*state, may func(a, b *state) bool) []*state {
	if len(states) < 2 {
		return states
	}
	var kept []*state
	for _, st := range states {
		in.spend(1 + len(kept)*len(st.vars)/64)
		inStep := func(o *state) bool {
			return o.flow == st.flow && o.levels == st.levels && o.miss == st.miss && may(o, st)
		}
		i := slices.IndexFunc(kept, func(o *state) bool { return inStep(o) && o.alike(st) })
		if i < 0 && len(kept) >= maxStates {
			for i = len(kept) - 1; i >= 0 && !inStep(kept[i]); {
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

// alike reports whether two states can be joined with no loss but in what they know of files.
func (st *state) alike(o *state) bool {
	return st.opts == o.opts && st.fds == o.fds && sameWord(*st.cwd, *o.cwd) && sameCheckout(st.branch, o.branch) &&
		slices.EqualFunc(st.bufs, o.bufs, sameData) && st.vars.equal(o.vars)
}

func sameCheckout(a, b *checkout) bool {
	return a == b || a != nil && b != nil && sameWord(a.dir, b.dir) && sameWord(a.name, b.name)
}

// join makes st cover o as well.
func (in *interp) join(st, o *state) {
	st.joinStatus(o)
	st.vars = st.vars.join(o.vars)
	st.files = in.joinFiles(st.files, o.files)
	st.done, st.may = st.done.and(o.done), st.may.or(o.may)
	st.opts &= o.opts
	if !sameWord(*st.cwd, *o.cwd) {
		st.cwd = new(unknownDir("$PWD", "the working folder depends on the path taken"))
	}
	if !sameCheckout(st.branch, o.branch) {
		st.branch = &checkout{unknownDir("$PWD", ""), proc.Unknown("HEAD", "the branch depends on the path taken")}
	}
	for i := range min(len(st.bufs), len(o.bufs)) {
		if !sameData(st.bufs[i], o.bufs[i]) {
			st.setBuf(i, joinData(st.bufs[i], o.bufs[i]))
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
