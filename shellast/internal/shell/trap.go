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

func (st *state) hasTraps() bool { return len(st.vars.withPrefix(trapPrefix)) > 0 }

func (st *state) dropTraps() {
	for _, b := range st.vars.withPrefix(trapPrefix) {
		st.vars = st.vars.without(b.name)
	}
}

// runExitTraps runs the traps of a shell that ends.
func (in *interp) runExitTraps(ends []*state) []*state {
	if !slices.ContainsFunc(ends, (*state).hasTraps) {
		return ends
	}
	var after []*state
	for _, st := range pruneFailures(ends) {
		st.flow = running
		in.previewSignalTraps(st)
		onExit := st.vars.get(exitTrap)
		st.dropTraps()
		after = append(after, in.runTrap(st, onExit)...)
	}
	return after
}

// runTrap runs a trap, which may be nil, and keeps the status.
func (in *interp) runTrap(st *state, trap *binding) []*state {
	if trap == nil {
		return one(st)
	}
	status := st.status
	return withStatus(pruneFailures(in.newCall(st, "trap", nil).evaluate(trap.vals[0])), status)
}

// runReturnTrap runs the RETURN trap that a function has set, while its locals still exist. before
// is the caller's trap.
func (in *interp) runReturnTrap(ends []*state, before *binding) []*state {
	var after []*state
	for _, st := range ends {
		if b := st.vars.get(returnTrap); b != nil && b != before && st.flow == running {
			st.vars = st.vars.put(returnTrap, before)
			after = append(after, in.runTrap(st, b)...)
		} else {
			after = append(after, st)
		}
	}
	return after
}

// previewCommandTraps records what the DEBUG and ERR traps would do after a command.
func (in *interp) previewCommandTraps(st *state) {
	if b := st.vars.get(debugTrap); b != nil {
		in.previewTrap(st, b.vals[0])
	}
	if b := st.vars.get(errTrap); b != nil && st.status != proc.Success && !in.inCondition {
		in.previewTrap(st, b.vals[0])
	}
}

// previewSignalTraps records what every trap but EXIT would do.
func (in *interp) previewSignalTraps(st *state) {
	for _, b := range st.vars.withPrefix(trapPrefix) {
		if b.name != exitTrap {
			in.previewTrap(st, b.vals[0])
		}
	}
}

// previewTrap records what a handler would do if it ran now. The effects count as possible, and st
// is otherwise left alone.
func (in *interp) previewTrap(st *state, handler proc.Word) {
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
			c.in.previewTrap(c.st, old.vals[0])
		}
		c.st.vars = c.st.vars.without(name)
		if !is(action, "-", "") {
			c.st.vars = c.st.vars.with(newBinding(name, action, 0))
		}
	}
	return silent(proc.Success)
}
