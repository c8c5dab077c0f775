package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// subshell runs body in a copy of the shell.
func (in *interp) subshell(st *state, body func(*state) []*state) []*state {
	parent, outer := *st, in.scope
	st.dropTraps()
	ends := in.runExitTraps(body(st))
	in.scope = outer
	for _, end := range ends {
		end.vars, end.cwd, end.opts, end.fds = parent.vars, parent.cwd, parent.opts, parent.fds
		end.flow, end.levels, end.streams = running, 0, end.streams[:len(parent.streams)]
		if m := end.failure; parent.failure != nil {
			end.failure = parent.failure
		} else if m != nil {
			end.failure = &stepFailure{at: m.at}
			end.failure.at.vars = parent.vars
			if m.dir != nil {
				end.failure.dir = parent.cwd
			}
		}
	}
	return in.mergeByStatus(ends)
}

// binary runs a pipeline, or a list joined by && or ||.
func (in *interp) binary(st *state, cmd *syntax.BinaryCmd) []*state {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		return in.pipeline(st, cmd)
	}
	on, past, stopped := in.condition(one(st), cmd.X)
	if cmd.Op == syntax.OrStmt {
		on, past = past, on
	}
	return in.mergeByStatus(slices.Concat(in.stmtOnEach(in.mergeByStatus(on), cmd.Y), past, stopped))
}

// pipeline runs the left side to its end, and gives its output to the right side.
func (in *interp) pipeline(st *state, cmd *syntax.BinaryCmd) []*state {
	pipe, fds, strict := len(st.streams), st.fds, st.opts&pipefail != 0
	st.attach(1, proc.Text(""))
	if cmd.Op == syntax.PipeAll {
		st.fds[2] = st.fds[1]
	}
	reads, upstream := len(in.reads), in.upstream
	writers := in.mergeAfterStmt(in.subshell(st, func(st *state) []*state { return in.stmt(st, cmd.X) }))
	in.upstream = slices.Concat(upstream, in.reads[reads:])
	defer func() { in.upstream = upstream }()
	var ends []*state
	for _, st := range writers {
		left := st.status
		st.fds = fds
		st.fds[0] = int16(pipe + 1)
		var readers []*state
		if st.opts&lastpipe != 0 {
			readers = in.stmt(st, cmd.Y)
		} else {
			readers = in.subshell(st, func(st *state) []*state { return in.stmt(st, cmd.Y) })
		}
		for _, end := range readers {
			end.fds, end.streams = fds, end.streams[:pipe]
			if strict && left != proc.Success && end.status != proc.Failure {
				end.setStatus(left)
			}
		}
		ends = append(ends, readers...)
	}
	return in.mergeByStatus(ends)
}

func (in *interp) ifClause(states []*state, c *syntax.IfClause) []*state {
	var ends []*state
	for ; c != nil && len(c.Cond) > 0; c = c.Else {
		yes, no, stopped := in.condition(states, c.Cond...)
		ends = slices.Concat(ends, in.list(in.mergeByStatus(yes), c.Then), stopped)
		states = in.mergeByStatus(no)
	}
	if c == nil {
		return in.mergeByStatus(append(ends, withStatus(states, proc.Success)...))
	}
	return in.mergeByStatus(append(ends, in.list(states, c.Then)...))
}

func (in *interp) caseClause(st *state, c *syntax.CaseClause) []*state {
	subject := in.word(st, c.Word)
	st.setStatus(proc.Success)
	var ends, falling []*state
	seeking := one(st)
	for _, item := range c.Items {
		for _, st := range seeking {
			if st.flow == running {
				st.setStatus(in.matchesAny(st, subject, item.Patterns))
			}
		}
		yes, no, stopped := splitByStatus(seeking)
		ran := in.list(append(yes, falling...), item.Stmts)
		ends, seeking, falling = append(ends, stopped...), no, nil
		switch item.Op {
		case syntax.Fallthrough:
			falling = ran
		case syntax.Resume, syntax.ResumeKorn:
			seeking = in.mergeAfterStmt(append(seeking, ran...))
		default:
			ends = append(ends, ran...)
		}
	}
	return in.mergeByStatus(slices.Concat(ends, falling, withStatus(seeking, proc.Success)))
}

func (in *interp) matchesAny(st *state, subject proc.Word, patterns []*syntax.Word) proc.Status {
	status := proc.Failure
	for _, p := range patterns {
		status = either(status, in.matches(st, subject, in.pattern(st, p)))
		if status == proc.Success {
			break
		}
	}
	return status
}
