package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// substitute returns the value of $(...). If it has a few possible values, the statement is run for
// each.
func (in *interp) substitute(st *state, p *syntax.CmdSubst) proc.Word {
	in.substs++
	d := in.capture(st, p.Stmts)
	via := in.text(p)
	if d.Provenance != "" && !strings.Contains(via, d.Provenance) && d.Known {
		via = viaStep(via, d.Provenance)
	}
	if !d.Known {
		if d.Each == digitsGlob {
			return unknownNumber(in.text(p), via)
		}
		w := lineOf(d, in.text(p), via)
		w.Many = d.Each != "" && !in.tracked(w)
		return w
	}
	w := proc.Lit(strings.ReplaceAll(strings.TrimRight(d.Text, "\n"), "\x00", ""))
	w.Provenance, w.Download, w.Secrets = via, d.Download, d.Secrets
	return w
}

// digitsGlob, as Data.Each, says that the output is a number.
const digitsGlob = "[0-9]*"

// capture runs statements in a subshell and returns their output.
func (in *interp) capture(st *state, stmts []*syntax.Stmt) proc.Data {
	onlyRedirect := len(stmts) == 1 && stmts[0].Cmd == nil && len(stmts[0].Redirs) == 1
	if onlyRedirect && stmts[0].Redirs[0].Op == syntax.RdrIn { // $(<file)
		st.setStatus(proc.Undecided)
		return in.read(st, "", in.abs(st, in.word(st, stmts[0].Redirs[0].Word)))
	}
	fds := st.fds
	child := st.clone()
	buf := child.attach(1, proc.Text(""))
	ends := in.mergeAfterStmt(in.subshell(child, func(st *state) []*state {
		st.opts &^= errexit
		return in.list(one(st), stmts)
	}))
	if len(ends) > maxChoices || !in.choices.canChoose() {
		ends = one(in.joinAll(ends))
	}
	failure := st.failure
	*st = *ends[in.choices.choose(len(ends))]
	d := st.streams[buf]
	st.fds, st.streams, st.failure = fds, st.streams[:buf], failure
	return d
}

// processFile runs <(...) or >(...), and returns the path that stands for it.
func (in *interp) processFile(st *state, p *syntax.ProcSubst) proc.Word {
	in.substs++
	name := "/dev/fd/" + strconv.Itoa(63+int(p.Pos().Offset()))
	var d proc.Data
	if p.Op == syntax.CmdOut {
		fds := st.fds
		st.fds[0] = 0
		in.print(st, 1, in.capture(st, p.Stmts))
		st.fds = fds
	} else if d = in.capture(st, p.Stmts); d.Provenance == "" {
		d.Provenance = in.text(p)
	}
	st.files = st.files.add(fileFact{in.host, name, justFile, file{d, proc.Success}})
	return proc.Lit(name)
}

// substitutionsIn runs the substitutions below a node that is not itself evaluated.
func (in *interp) substitutionsIn(st *state, node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst:
			in.capture(st, n.Stmts)
		case *syntax.ProcSubst:
			in.capture(st, n.Stmts)
		default:
			return true
		}
		return false
	})
}
