package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// list runs statements in order, on every state that reaches them.
func (in *interp) list(states []*state, stmts []*syntax.Stmt) []*state {
	for i, s := range stmts {
		if i > 0 {
			states = in.settle(states)
		}
		states = in.all(states, s)
	}
	return states
}

// all runs a statement on the states that are running, and passes on the others.
func (in *interp) all(states []*state, s *syntax.Stmt) []*state {
	if len(states) == 1 && states[0].flow == running {
		return in.stmt(states[0], s)
	}
	var next []*state
	for _, st := range states {
		if st.flow == running {
			next = append(next, in.stmt(st, s)...)
		} else {
			next = append(next, st)
		}
	}
	return in.gather(next)
}

// tested runs statements whose failure the command asks about.
func (in *interp) tested(states []*state, stmts ...*syntax.Stmt) (yes, no, gone []*state) {
	was := in.lenient
	in.lenient = true
	states = in.list(states, stmts)
	in.lenient = was
	return branchOn(states)
}

// stmt runs a statement once for each combination of the choices in its expansions.
func (in *interp) stmt(st *state, s *syntax.Stmt) []*state {
	in.descend()
	outer, lenient, before := in.choices, in.lenient, *st
	in.choices, in.lenient = choices{}, lenient || s.Negated
	ends := in.foreground(st, s)
	for in.choices.next() {
		ends = append(ends, in.foreground(before.clone(), s)...)
	}
	in.choices, in.lenient = outer, lenient
	in.ascend()
	if s.Negated {
		for _, end := range ends {
			if end.flow == running {
				end.answer(negate(end.status))
			}
		}
	} else if !lenient && before.opts&errexit != 0 && checked(s.Cmd) {
		yes, no, gone := branchOn(ends)
		for _, end := range no {
			end.exit()
		}
		return slices.Concat(yes, no, gone)
	}
	return ends
}

// checked reports whether set -e looks at a command's own status.
func checked(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.BinaryCmd:
		return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll
	case *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CaseClause, *syntax.TimeClause:
		return false
	}
	return true
}

// exit ends st's shell. Only a trap can still see its variables, and without them more states merge.
func (st *state) exit() {
	if st.flow = exiting; !st.hasTraps() {
		st.vars = nil
	}
}

// foreground runs a statement to its end, even one that the shell would not wait for.
func (in *interp) foreground(st *state, s *syntax.Stmt) []*state {
	if !s.Background && !s.Disown {
		return in.redirected(st, s)
	}
	files := st.files
	ends := prune(in.subshell(st, func(st *state) []*state { return in.redirected(st, s) }))
	for _, end := range ends {
		end.files = in.joinFiles(end.files, files) // what follows may see them before or after
	}
	return withStatus(ends, proc.Success)
}

func withStatus(states []*state, status proc.Status) []*state {
	for _, st := range states {
		if st.flow == running {
			st.setStatus(status)
		}
	}
	return states
}

// compound runs any command but a simple one.
func (in *interp) compound(st *state, cmd syntax.Command) []*state {
	switch cmd := cmd.(type) {
	case nil:
		st.setStatus(proc.Success)
	case *syntax.Block:
		return in.list(one(st), cmd.Stmts)
	case *syntax.Subshell:
		return in.subshell(st, func(st *state) []*state { return in.list(one(st), cmd.Stmts) })
	case *syntax.BinaryCmd:
		return in.binary(st, cmd)
	case *syntax.IfClause:
		return in.ifClause(one(st), cmd)
	case *syntax.CaseClause:
		return in.caseClause(st, cmd)
	case *syntax.WhileClause:
		return in.whileLoop(st, cmd)
	case *syntax.ForClause:
		return in.forLoop(st, cmd)
	case *syntax.FuncDecl:
		return in.define(st, cmd)
	case *syntax.DeclClause:
		in.declare(st, cmd.Variant.Value, cmd.Args)
	case *syntax.TestClause:
		st.answer(in.testExpr(st, cmd.X))
	case *syntax.ArithmCmd:
		st.answer(in.arith(st, cmd.X).truth())
	case *syntax.LetClause:
		for _, x := range cmd.Exprs {
			// The parser takes the shell's own operators for arithmetic here, as in let x=1&&cmd.
			if _, isWord := x.(*syntax.Word); !isWord && strings.ContainsAny(in.source(x), "&|<>") {
				in.unseen(st, "", "let", "an operator may start another command: "+in.text(x), false)
			}
			st.answer(in.arith(st, x).truth())
		}
	case *syntax.TimeClause:
		return in.timed(st, cmd)
	case *syntax.CoprocClause:
		return withStatus(in.subshell(st, func(st *state) []*state {
			st.fds[0], st.fds[1] = 0, 0
			return in.stmt(st, cmd.Stmt)
		}), proc.Success)
	default:
		in.unseen(st, "", "bash", "this syntax is not modelled: "+in.text(cmd), false)
		st.setStatus(proc.Undecided)
	}
	return one(st)
}

func (in *interp) timed(st *state, cmd *syntax.TimeClause) []*state {
	in.print(st, 2, proc.Data{})
	if cmd.Stmt == nil {
		return one(st)
	}
	return in.stmt(st, cmd.Stmt)
}

func (in *interp) define(st *state, decl *syntax.FuncDecl) []*state {
	names := decl.Names
	if decl.Name != nil {
		names = []*syntax.Lit{decl.Name}
	}
	if len(names) == 0 {
		return in.stmt(st, decl.Body) // zsh runs a function with no name at once
	}
	for _, name := range names {
		st.vars = st.vars.with(&binding{name: funcPrefix + name.Value, fn: &function{decl.Body, in.src, in.where}})
	}
	st.setStatus(proc.Success)
	return one(st)
}

// subshell runs body in a copy of the shell.
func (in *interp) subshell(st *state, body func(*state) []*state) []*state {
	parent, outer := *st, in.scope
	st.dropTraps()
	ends := in.finish(body(st))
	in.scope = outer
	for _, end := range ends {
		end.vars, end.cwd, end.opts, end.fds = parent.vars, parent.cwd, parent.opts, parent.fds
		end.flow, end.levels, end.bufs = running, 0, end.bufs[:len(parent.bufs)]
		if m := end.miss; parent.miss != nil {
			end.miss = parent.miss
		} else if m != nil {
			end.miss = &miss{at: m.at}
			if end.miss.at.vars = parent.vars; m.dir != nil {
				end.miss.dir = parent.cwd
			}
		}
	}
	return in.gather(ends)
}

func (in *interp) binary(st *state, cmd *syntax.BinaryCmd) []*state {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		return in.pipeline(st, cmd)
	}
	on, past, gone := in.tested(one(st), cmd.X)
	if cmd.Op == syntax.OrStmt {
		on, past = past, on
	}
	return in.gather(append(append(in.all(in.gather(on), cmd.Y), past...), gone...))
}

func (in *interp) pipeline(st *state, cmd *syntax.BinaryCmd) []*state {
	pipe, fds, strict := len(st.bufs), st.fds, st.opts&pipefail != 0
	st.attach(1, proc.Text(""))
	if cmd.Op == syntax.PipeAll {
		st.fds[2] = st.fds[1]
	}
	reads, upstream := len(in.reads), in.upstream
	lefts := in.settle(in.subshell(st, func(st *state) []*state { return in.stmt(st, cmd.X) }))
	if in.upstream = slices.Clip(in.reads[reads:]); len(upstream) > 0 {
		in.upstream = slices.Concat(upstream, in.upstream)
	}
	defer func() { in.upstream = upstream }()
	var ends []*state
	for _, st := range lefts {
		left := st.status
		st.fds = fds
		st.fds[0] = int16(pipe + 1)
		var rights []*state
		if st.opts&lastpipe != 0 {
			rights = in.stmt(st, cmd.Y)
		} else {
			rights = in.subshell(st, func(st *state) []*state { return in.stmt(st, cmd.Y) })
		}
		for _, end := range rights {
			if end.fds, end.bufs = fds, end.bufs[:pipe]; strict && left != proc.Success && end.status != proc.Failure {
				end.setStatus(left)
			}
		}
		if ends == nil {
			ends = rights
		} else {
			ends = append(ends, rights...)
		}
	}
	return in.gather(ends)
}

func (in *interp) ifClause(states []*state, c *syntax.IfClause) []*state {
	var ends []*state
	for ; c != nil && len(c.Cond) > 0; c = c.Else {
		yes, no, gone := in.tested(states, c.Cond...)
		ends, states = slices.Concat(ends, in.list(in.gather(yes), c.Then), gone), in.gather(no)
	}
	if c == nil {
		return in.gather(append(ends, withStatus(states, proc.Success)...))
	}
	return in.gather(append(ends, in.list(states, c.Then)...))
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
		yes, no, gone := branchOn(seeking)
		ran := in.list(append(yes, falling...), item.Stmts)
		ends, seeking, falling = append(ends, gone...), no, nil
		switch item.Op {
		case syntax.Fallthrough:
			falling = ran
		case syntax.Resume, syntax.ResumeKorn:
			seeking = in.settle(append(seeking, ran...))
		default:
			ends = append(ends, ran...)
		}
	}
	return in.gather(slices.Concat(ends, falling, withStatus(seeking, proc.Success)))
}

func (in *interp) matchesAny(st *state, subject proc.Word, patterns []*syntax.Word) proc.Status {
	status := proc.Failure
	for _, p := range patterns {
		if status = either(status, in.matches(st, subject, in.pattern(st, p))); status == proc.Success {
			break
		}
	}
	return status
}

func either(a, b proc.Status) proc.Status {
	switch {
	case a == proc.Success || b == proc.Failure:
		return a
	case b == proc.Success || a == proc.Failure:
		return b
	}
	return proc.Undecided
}

func both(a, b proc.Status) proc.Status { return negate(either(negate(a), negate(b))) }
