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
			states = in.mergeAfterStmt(states)
		}
		states = in.stmtOnEach(states, s)
	}
	return states
}

// stmtOnEach runs a statement on each state that is running, and passes on the others.
func (in *interp) stmtOnEach(states []*state, s *syntax.Stmt) []*state {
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
	return in.mergeByStatus(next)
}

// condition runs statements whose status the command tests, and sorts the states as splitByStatus
// does.
func (in *interp) condition(states []*state, stmts ...*syntax.Stmt) (yes, no, stopped []*state) {
	was := in.inCondition
	in.inCondition = true
	states = in.list(states, stmts)
	in.inCondition = was
	return splitByStatus(states)
}

// stmt runs a statement once for each combination of the choices in its expansions.
func (in *interp) stmt(st *state, s *syntax.Stmt) []*state {
	in.descend()
	outer, inCondition, before := in.choices, in.inCondition, *st
	in.choices, in.inCondition = choices{}, inCondition || s.Negated
	ends := in.runToEnd(st, s)
	for in.choices.next() {
		ends = append(ends, in.runToEnd(before.clone(), s)...)
	}
	in.choices, in.inCondition = outer, inCondition
	in.ascend()
	if s.Negated {
		for _, end := range ends {
			if end.flow == running {
				end.setTestStatus(negate(end.status))
			}
		}
	} else if !inCondition && before.opts&errexit != 0 && errexitApplies(s.Cmd) {
		yes, no, stopped := splitByStatus(ends)
		for _, end := range no {
			end.exit()
		}
		return slices.Concat(yes, no, stopped)
	}
	return ends
}

// errexitApplies reports whether set -e looks at a command's own status.
func errexitApplies(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.BinaryCmd:
		return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll
	case *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause,
		*syntax.CaseClause, *syntax.TimeClause:
		return false
	}
	return true
}

// runToEnd runs a statement to its end, even if the shell would leave it in the background.
func (in *interp) runToEnd(st *state, s *syntax.Stmt) []*state {
	if !s.Background && !s.Disown {
		return in.redirected(st, s)
	}
	files := st.files
	ends := pruneFailures(in.subshell(st, func(st *state) []*state { return in.redirected(st, s) }))
	for _, end := range ends {
		// What follows may see the files as they are before or after the job.
		end.files = in.joinFiles(end.files, files)
	}
	return withStatus(ends, proc.Success)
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
		in.listVariables(st, cmd)
	case *syntax.TestClause:
		st.setTestStatus(in.testExpr(st, cmd.X))
	case *syntax.ArithmCmd:
		st.setTestStatus(in.arith(st, cmd.X).truth())
	case *syntax.LetClause:
		for _, x := range cmd.Exprs {
			// The parser takes the shell's own operators for arithmetic here, as in let x=1&&cmd.
			if _, isWord := x.(*syntax.Word); !isWord && strings.ContainsAny(in.source(x), "&|<>") {
				in.recordOpaque(st, "let", "an operator may start another command: "+in.text(x))
			}
			st.setTestStatus(in.arith(st, x).truth())
		}
	case *syntax.TimeClause:
		in.print(st, 2, proc.Data{})
		if cmd.Stmt != nil {
			return in.stmt(st, cmd.Stmt)
		}
	case *syntax.CoprocClause:
		return withStatus(in.subshell(st, func(st *state) []*state {
			st.fds[0], st.fds[1] = 0, 0
			return in.stmt(st, cmd.Stmt)
		}), proc.Success)
	default:
		in.recordOpaque(st, "bash", "this syntax is not modelled: "+in.text(cmd))
		st.setStatus(proc.Undecided)
	}
	return one(st)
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
		fn := &function{decl.Body, in.src, in.where}
		st.vars = st.vars.with(&binding{name: funcPrefix + name.Value, fn: fn})
	}
	st.setStatus(proc.Success)
	return one(st)
}

// choices lets an expansion have several possible values: its statement is run once for each
// combination.
type choices struct {
	made []choice
	at   int
}

type choice struct{ taken, of int }

// canChoose reports whether the statement may still be split.
func (c *choices) canChoose() bool { return c.at < maxChoices }

// choose returns each number below n on some run of the statement. Past the cap it returns only 0.
func (c *choices) choose(n int) int {
	if n < 2 || !c.canChoose() {
		return 0
	}
	if c.at == len(c.made) {
		c.made = append(c.made, choice{of: n})
	}
	c.at++
	return min(c.made[c.at-1].taken, n-1)
}

// next prepares another run, if a combination is left.
func (c *choices) next() bool {
	c.at = 0
	for n := len(c.made); n > 0; n-- {
		last := &c.made[n-1]
		last.taken++
		if last.taken < last.of {
			c.made = c.made[:n]
			return true
		}
	}
	return false
}
