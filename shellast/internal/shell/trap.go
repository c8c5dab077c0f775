package shell

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// The traps that are not signals, by their names in a table.
const (
	exitTrap   = trapPrefix + "EXIT"
	errTrap    = trapPrefix + "ERR"
	debugTrap  = trapPrefix + "DEBUG"
	returnTrap = trapPrefix + "RETURN"
)

func (st *state) hasTraps() bool { return len(st.vars.under(trapPrefix)) > 0 }

func (st *state) dropTraps() {
	if st.hasTraps() {
		st.vars = st.vars.keeping(func(b *binding) bool { return !strings.HasPrefix(b.name, trapPrefix) })
	}
}

// finish runs the traps of a shell that ends.
func (in *interp) finish(ends []*state) []*state {
	if !slices.ContainsFunc(ends, (*state).hasTraps) {
		return ends
	}
	var after []*state
	for _, st := range prune(ends) {
		st.flow = running
		in.signals(st)
		onExit := st.vars.get(exitTrap)
		st.dropTraps()
		after = append(after, in.spring(st, onExit)...)
	}
	return after
}

// spring runs a trap, which may be nil, and keeps the status.
func (in *interp) spring(st *state, trap *binding) []*state {
	if trap == nil {
		return one(st)
	}
	status := st.status
	return withStatus(prune(in.newCall(st, "trap", nil).evaluate(trap.vals[0])), status)
}

// returned runs the RETURN trap that a function has set, while its locals last. before is the caller's.
func (in *interp) returned(ends []*state, before *binding) []*state {
	var after []*state
	for _, st := range ends {
		if b := st.vars.get(returnTrap); b != nil && b != before && st.flow == running {
			st.vars = st.vars.put(returnTrap, before)
			after = append(after, in.spring(st, b)...)
		} else {
			after = append(after, st)
		}
	}
	return after
}

// watched records what the DEBUG and ERR traps would do with the values that a command has left.
func (in *interp) watched(st *state) {
	if b := st.vars.get(debugTrap); b != nil {
		in.perhaps(st, b.vals[0])
	}
	if b := st.vars.get(errTrap); b != nil && st.status != proc.Success && !in.lenient {
		in.perhaps(st, b.vals[0])
	}
}

// signals records what all the traps but EXIT would do.
func (in *interp) signals(st *state) {
	for _, b := range st.vars.under(trapPrefix) {
		if b.name != exitTrap {
			in.perhaps(st, b.vals[0])
		}
	}
}

// perhaps records what a signal's handler would do, if the signal came now.
func (in *interp) perhaps(st *state, handler proc.Word) {
	handling := st.clone()
	handling.dropTraps()
	for _, end := range in.newCall(handling, "trap", nil).evaluate(handler) {
		st.may = st.may.or(end.may)
	}
}

func trap(c *call) proc.Result {
	args := argv.Syntax{Ordered: true}.Parse(c.Args)
	if len(args.Flags) > 0 || len(args.Operands) == 0 {
		return proc.Result{}
	}
	action, signals := args.Operands[0], args.Operands[1:]
	if len(signals) == 0 {
		if action.Split {
			return c.giveUp("its arguments are unknown")
		}
		action, signals = proc.Lit("-"), args.Operands
	}
	for _, signal := range signals {
		name := trapPrefix + strings.TrimPrefix(strings.ToUpper(signal.Text), "SIG")
		if is(signal, "0") {
			name = exitTrap
		}
		if old := c.st.vars.get(name); old != nil && name != exitTrap {
			c.in.perhaps(c.st, old.vals[0])
		}
		if c.st.vars = c.st.vars.without(name); !is(action, "-", "") {
			c.st.vars = c.st.vars.with(&binding{name: name, vals: []proc.Word{action}})
		}
	}
	return silent(proc.Success)
}
