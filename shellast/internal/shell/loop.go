package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// A loopTest sorts the states at the top of a loop into those that go round, leave, or are past both.
type loopTest func(heads []*state) (enter, leave, gone []*state)

// round runs a loop's body once, and returns the states that go on and those that have left the loop.
func (in *interp) round(states []*state, body []*syntax.Stmt) (next, left []*state) {
	in.loops++
	states = in.list(states, body)
	in.loops--
	return afterRound(states)
}

func afterRound(states []*state) (next, left []*state) {
	for _, st := range states {
		stays := st.flow == running
		if st.flow == breaking || st.flow == continuing {
			if st.levels--; st.levels == 0 {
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

// repeat runs a loop until its states stop changing. The rounds that are decided are followed exactly.
// After a few that are not, whatever still changes becomes unknown.
func (in *interp) repeat(heads []*state, test loopTest, body []*syntax.Stmt, after func(*state)) []*state {
	const patience, undecidedTest, earlyExit = 64, 32, 1
	var ends, before []*state
	var may bitset
	for round, doubt := 0, 0; len(heads) > 0; round++ {
		before = before[:0]
		for _, st := range heads {
			before = append(before, st.clone())
		}
		in.loops++
		enter, leave, gone := test(heads)
		in.loops--
		again, gone := afterRound(gone)
		if len(enter) > 0 && len(leave) > 0 {
			doubt += undecidedTest
		}
		next, left := in.round(in.gather(enter), body)
		if len(left) > 0 {
			doubt += earlyExit
		}
		// A loop's status is that of its last round.
		status := proc.Success
		if doubt >= undecidedTest || round > 0 && slices.ContainsFunc(before, func(st *state) bool { return st.status != before[0].status }) {
			status = proc.Undecided
		} else if round > 0 {
			status = before[0].status
		}
		ends = in.gather(slices.Concat(ends, withStatus(leave, status), gone, left))
		heads = in.settle(append(next, again...))
		for _, st := range heads {
			if may = may.or(st.may); after != nil {
				after(st)
			}
		}
		known := func(st *state) bool {
			return slices.ContainsFunc(before, func(o *state) bool { return o.alike(st) && in.sameFiles(o.files, st.files) })
		}
		if heads = slices.DeleteFunc(heads, known); len(heads) > 0 && (doubt >= patience || round >= maxRounds) {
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
	return in.repeat(one(st), func(heads []*state) (enter, leave, gone []*state) {
		if enter, leave, gone = in.tested(heads, c.Cond...); c.Until {
			return leave, enter, gone
		}
		return enter, leave, gone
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
		value.Provenance = from("the for loop", item.Provenance)
		assign := func(states []*state) []*state {
			for _, st := range states {
				in.set(st, loop.Name.Value, value)
			}
			return states
		}
		var left []*state
		if states = in.settle(states); several(item) {
			states, left = in.anyRounds(states, assign, c.Do)
		} else {
			states, left = in.round(assign(states), c.Do)
		}
		ends = in.gather(append(ends, left...))
	}
	return in.gather(append(states, ends...))
}

// anyRounds runs a loop's body an unknown number of times, perhaps never.
func (in *interp) anyRounds(states []*state, assign func([]*state) []*state, body []*syntax.Stmt) (next, left []*state) {
	// The variable is set on the path that skips the loop too, or that path would double all that follows.
	ends := in.repeat(assign(states), func(heads []*state) (enter, leave, gone []*state) {
		enter, leave, gone = branchOn(withStatus(heads, proc.Undecided))
		return assign(enter), leave, gone
	}, body, nil)
	return filter(ends, func(st *state) bool { return st.flow == running }), filter(ends, func(st *state) bool { return st.flow != running })
}

func (in *interp) countingLoop(st *state, loop *syntax.CStyleLoop, body []*syntax.Stmt) []*state {
	in.arith(st, loop.Init)
	return in.repeat(one(st), func(heads []*state) (enter, leave, gone []*state) {
		for _, st := range heads {
			if st.setStatus(proc.Success); loop.Cond != nil {
				st.setStatus(in.arith(st, loop.Cond).truth())
			}
		}
		return branchOn(heads)
	}, body, func(st *state) { in.arith(st, loop.Post) })
}
