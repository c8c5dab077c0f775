package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// A loopTest sorts the states at the top of a loop into those that enter its body, those that leave
// it, and those that have stopped running.
type loopTest func(heads []*state) (enter, leave, stopped []*state)

// round runs a loop's body once, and returns the states that go on and those that have left the
// loop.
func (in *interp) round(states []*state, body []*syntax.Stmt) (next, left []*state) {
	in.loops++
	states = in.list(states, body)
	in.loops--
	return afterRound(states)
}

// afterRound applies break and continue, and sorts states as round does.
func afterRound(states []*state) (next, left []*state) {
	for _, st := range states {
		stays := st.flow == running
		if st.flow == breaking || st.flow == continuing {
			st.levels--
			if st.levels == 0 {
				stays, st.flow = st.flow == continuing, running
			}
		}
		if stays {
			next = append(next, st)
		} else {
			left = append(left, st)
		}
	}
	return next, left
}

// repeat runs a loop until its states stop changing. The rounds that are decided are followed
// exactly. After a few that are not, whatever still changes becomes unknown.
func (in *interp) repeat(heads []*state, test loopTest, body []*syntax.Stmt, after func(*state)) []*state {
	// Uncertain rounds add to doubt. Two undecided tests reach maxDoubt, and so do 64 rounds that
	// may exit early.
	const maxDoubt, undecidedTest, earlyExit = 64, 32, 1
	var ends, before []*state
	var may bitset
	for round, doubt := 0, 0; len(heads) > 0; round++ {
		before = lists.Map(heads, (*state).clone)
		in.loops++
		enter, leave, stopped := test(heads)
		in.loops--
		again, stopped := afterRound(stopped)
		if len(enter) > 0 && len(leave) > 0 {
			doubt += undecidedTest
		}
		next, left := in.round(in.mergeByStatus(enter), body)
		if len(left) > 0 {
			doubt += earlyExit
		}
		// A loop's status is that of its last round.
		status := proc.Success
		differs := func(st *state) bool { return st.status != before[0].status }
		if doubt >= undecidedTest || round > 0 && slices.ContainsFunc(before, differs) {
			status = proc.Undecided
		} else if round > 0 {
			status = before[0].status
		}
		ends = in.mergeByStatus(slices.Concat(ends, withStatus(leave, status), stopped, left))
		heads = in.mergeAfterStmt(append(next, again...))
		for _, st := range heads {
			may = may.or(st.may)
			if after != nil {
				after(st)
			}
		}
		known := func(st *state) bool {
			return slices.ContainsFunc(before, func(o *state) bool {
				return o.alike(st) && in.sameFiles(o.files, st.files)
			})
		}
		heads = slices.DeleteFunc(heads, known)
		if len(heads) > 0 && (doubt >= maxDoubt || round >= maxRounds) {
			heads = slices.DeleteFunc(one(in.joinAll(append(heads, before...))), known)
		}
	}
	if len(ends) == 0 {
		// The loop seems endless, but a signal may end it.
		ends = withStatus(before, proc.Undecided)
	}
	for _, st := range ends {
		st.may = st.may.or(may)
	}
	return ends
}

func (in *interp) whileLoop(st *state, c *syntax.WhileClause) []*state {
	return in.repeat(one(st), func(heads []*state) (enter, leave, stopped []*state) {
		enter, leave, stopped = in.condition(heads, c.Cond...)
		if c.Until {
			return leave, enter, stopped
		}
		return enter, leave, stopped
	}, c.Do, nil)
}

func (in *interp) forLoop(st *state, c *syntax.ForClause) []*state {
	if loop, ok := c.Loop.(*syntax.CStyleLoop); ok {
		return in.countingLoop(st, loop, c.Do)
	}
	loop := c.Loop.(*syntax.WordIter)
	items := in.lookup(st, params).vals
	if loop.InPos.IsValid() {
		items = in.fields(st, loop.Items)
	}
	if c.Select {
		items = []proc.Word{unknownWords("$"+loop.Name.Value, "the user's choice")}
	}
	st.setStatus(proc.Success)
	var ends []*state
	states := one(st)
	for _, item := range items {
		value := single(item)
		value.Provenance = viaStep("the for loop", item.Provenance)
		assign := func(states []*state) []*state {
			for _, st := range states {
				in.set(st, loop.Name.Value, value)
			}
			return states
		}
		var left []*state
		states = in.mergeAfterStmt(states)
		if isMultiple(item) {
			states, left = in.anyRounds(states, assign, c.Do)
		} else {
			states, left = in.round(assign(states), c.Do)
		}
		ends = in.mergeByStatus(append(ends, left...))
	}
	return in.mergeByStatus(append(states, ends...))
}

// anyRounds runs a loop's body an unknown number of times, perhaps never.
func (in *interp) anyRounds(
	states []*state, assign func([]*state) []*state, body []*syntax.Stmt,
) (next, left []*state) {
	// The variable is set on the path that skips the loop too, or that path would double all that
	// follows.
	ends := in.repeat(assign(states), func(heads []*state) (enter, leave, stopped []*state) {
		enter, leave, stopped = splitByStatus(withStatus(heads, proc.Undecided))
		return assign(enter), leave, stopped
	}, body, nil)
	next = lists.Filter(ends, func(st *state) bool { return st.flow == running })
	left = lists.Filter(ends, func(st *state) bool { return st.flow != running })
	return next, left
}

func (in *interp) countingLoop(st *state, loop *syntax.CStyleLoop, body []*syntax.Stmt) []*state {
	in.arith(st, loop.Init)
	return in.repeat(one(st), func(heads []*state) (enter, leave, stopped []*state) {
		for _, st := range heads {
			st.setStatus(proc.Success)
			if loop.Cond != nil {
				st.setStatus(in.arith(st, loop.Cond).truth())
			}
		}
		return splitByStatus(heads)
	}, body, func(st *state) { in.arith(st, loop.Post) })
}
