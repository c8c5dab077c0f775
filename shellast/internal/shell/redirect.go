package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// attach opens a stream that holds d on a descriptor, and returns its place in bufs.
func (st *state) attach(fd int, d proc.Data) int {
	if len(st.bufs) > 2*maxDepth {
		panic(limit("the command opens too many streams"))
	}
	st.bufs = append(slices.Clip(st.bufs), d)
	st.point(fd, int16(len(st.bufs)))
	return len(st.bufs) - 1
}

func (st *state) point(fd int, to int16) {
	if fd >= 0 && fd < len(st.fds) {
		st.fds[fd] = to
	}
}

// stream returns the place in bufs of a descriptor's stream, or -1 if it is not followed.
func (st *state) stream(fd int) int {
	if fd < 0 || fd >= len(st.fds) {
		return -1
	}
	return int(st.fds[fd]) - 1
}

func (st *state) setBuf(i int, d proc.Data) {
	if i >= 0 {
		st.bufs = slices.Clone(st.bufs)
		st.bufs[i] = d
	}
}

// input returns what is left to read on a descriptor.
func (st *state) input(fd int) proc.Data {
	if i := st.stream(fd); i >= 0 {
		return st.bufs[i]
	}
	return proc.Data{}
}

// print adds d to a descriptor's stream.
func (in *interp) print(st *state, fd int, d proc.Data) {
	if i := st.stream(fd); i >= 0 && !isEmpty(d) {
		st.setBuf(i, in.concat(st.bufs[i], d))
	}
}

// An output is a file that a redirect has opened for writing.
type output struct {
	path   proc.Word
	buf    int
	traits effect.Traits
	hidden bool    // it is on a descriptor that programs may write to unseen
	before file    // as it was found
	opened *change // the files just after
}

// redirected runs a statement's command with its redirects.
func (in *interp) redirected(st *state, s *syntax.Stmt) []*state {
	simple, _ := s.Cmd.(*syntax.CallExpr)
	var args []proc.Word
	if simple != nil {
		args = in.fields(st, simple.Args)
	}
	run := func() []*state {
		if simple != nil {
			return in.simple(st, simple.Assigns, args)
		}
		return in.compound(st, s.Cmd)
	}
	if len(s.Redirs) == 0 {
		return run()
	}
	fds, open := st.fds, len(st.bufs)
	var outputs []output
	fallible := false
	for _, r := range s.Redirs {
		fallible = in.redirect(st, r, &outputs) || fallible
	}
	if len(args) == 1 && is(args[0], "exec") {
		return in.keepRedirects(st, fds, open, outputs)
	}
	during := st.fds
	ends := run()
	for _, end := range ends {
		for _, o := range outputs {
			in.closeOutput(end, o)
		}
		for fd := range fds {
			if during[fd] != fds[fd] {
				end.fds[fd] = fds[fd]
			} else if int(end.fds[fd]) > open {
				end.fds[fd] = 0
			}
		}
		end.bufs = end.bufs[:open]
	}
	if end := ends[0]; fallible && end.flow == running && end.status == proc.Success {
		for _, other := range ends[1:] {
			if other.miss != nil && other.miss != end.miss {
				other.miss = &miss{at: *other, dir: other.miss.dir}
			}
		}
		if len(ends) == 1 {
			ends = append(ends, end.missed(nil))
		}
	}
	return ends
}

// keepRedirects is exec with no command. What passes through its descriptors later is not followed.
func (in *interp) keepRedirects(st *state, before [10]int16, open int, outputs []output) []*state {
	for _, o := range outputs {
		in.write(st, "", o.path, proc.Data{}, o.traits)
	}
	st.bufs = st.bufs[:open]
	for fd, to := range st.fds {
		if int(to) > open {
			st.fds[fd] = 0
		}
		if to != before[fd] && before[fd] > 0 {
			st.setBuf(int(before[fd])-1, proc.Data{})
		}
	}
	st.setStatus(proc.Undecided)
	return one(st)
}

// redirect applies one redirect, and reports whether it opens a file, which can fail.
func (in *interp) redirect(st *state, r *syntax.Redirect, outputs *[]output) bool {
	fd := 1
	switch r.Op {
	case syntax.RdrIn, syntax.RdrInOut, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		fd = 0
	}
	if r.N != nil {
		var err error
		if fd, err = strconv.Atoi(r.N.Value); err != nil {
			fd = -1
			in.setNamed(st, proc.Lit(strings.Trim(r.N.Value, "{}")), unknownNumber("$fd", "a descriptor"))
		}
	}
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		st.attach(fd, in.streamOf(in.heredoc(st, r), ""))
		return false
	case syntax.WordHdoc:
		st.attach(fd, in.streamOf(in.word(st, r.Word), "\n"))
		return false
	}
	targets := in.fields(st, []*syntax.Word{r.Word})
	if len(targets) == 0 {
		return true
	}
	target, dup := targets[0], r.Op == syntax.DplIn || r.Op == syntax.DplOut
	if dup && (is(target, "-") || target.Digits) {
		st.point(fd, 0)
		return false
	}
	if n, err := strconv.Atoi(strings.TrimSuffix(target.Text, "-")); dup && err == nil {
		st.point(fd, int16(st.stream(n)+1))
		return false
	}
	if target.HasPrefix("/dev/tcp/") || target.HasPrefix("/dev/udp/") {
		verb := effect.Send
		if r.Op == syntax.RdrIn {
			verb = effect.Read
		}
		target.Text = target.Text[5:8] + "://" + strings.Replace(target.Text[9:], "/", ":", 1)
		in.record(st, target.Effect(verb, effect.URL, 0))
		st.point(fd, 0)
		return true
	}
	p := in.abs(st, target)
	switch n := descriptor(p); {
	case n >= 0:
		st.point(fd, int16(st.stream(n)+1))
	case r.Op == syntax.RdrIn || r.Op == syntax.DplIn:
		st.attach(fd, in.read(st, "", p))
		return in.peek(st, p).exists != proc.Success
	case noTarget(p):
		st.point(fd, 0)
	case r.Op == syntax.RdrInOut:
		in.write(st, "", p, proc.Data{}, 0)
		st.point(fd, 0)
	default:
		*outputs = append(*outputs, in.openOutput(st, fd, p, r.Op))
	}
	switch r.Op {
	case syntax.RdrAll, syntax.AppAll, syntax.RdrAllClob, syntax.AppAllClob, syntax.DplOut:
		st.fds[2] = st.fds[1]
	}
	return !noTarget(p)
}

// descriptor returns the descriptor that a path such as /dev/stdin names, or -1.
func descriptor(p proc.Word) int {
	name, ok := strings.CutPrefix(p.Text, "/dev/")
	if !ok || !p.Exact() {
		return -1
	}
	if n, ok := strings.CutPrefix(name, "fd/"); ok && len(n) == 1 && isDigit(n[0]) {
		return int(n[0] - '0')
	}
	return slices.Index([]string{"stdin", "stdout", "stderr"}, name)
}

func (in *interp) openOutput(st *state, fd int, p proc.Word, op syntax.RedirOperator) output {
	o := output{path: p, buf: st.attach(fd, proc.Text("")), hidden: fd < 0 || fd > 2}
	switch op {
	case syntax.AppOut, syntax.AppAll, syntax.AppClob, syntax.AppAllClob:
		o.traits = effect.Append
	default:
		if in.tracked(p) {
			st.files = st.files.add(fact{in.host, p.Text, justFile, file{proc.Text(""), proc.Success}})
		}
	}
	o.before, o.opened = in.peek(st, p), st.files
	return o
}

// closeOutput records the write of what a command sent to a file.
func (in *interp) closeOutput(st *state, o output) {
	content := st.bufs[o.buf]
	if o.hidden || st.files != o.opened && !in.peek(st, o.path).equal(o.before) {
		content = proc.Data{Download: content.Download}
	}
	in.write(st, "", o.path, content, o.traits)
}

// heredoc returns the text of a here-document.
func (in *interp) heredoc(st *state, r *syntax.Redirect) proc.Word {
	if r.Hdoc == nil {
		return proc.Lit("")
	}
	raw := r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`)
	var pieces []piece
	for i, part := range r.Hdoc.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok && raw { // the parser takes a delimiter such as 'E'OF for an unquoted one
			lit = &syntax.Lit{Value: in.source(part)}
		} else if !ok {
			pieces = in.part(st, pieces, part, quoted)
			continue
		}
		text := lit.Value
		if r.Op == syntax.DashHdoc {
			text = stripTabs(text, i == 0)
		}
		if !raw {
			text = unescape(text, "$`\\")
		}
		pieces = in.literal(pieces, text, quoted)
	}
	return in.whole(pieces)
}

// stripTabs drops the tabs that start each line; those of the first only if it starts one.
func stripTabs(text string, first bool) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if i > 0 || first {
			lines[i] = strings.TrimLeft(line, "\t")
		}
	}
	return strings.Join(lines, "\n")
}

// streamOf returns a word's text as content, keeping what is known of an inexact one for a shell that reads it.
func (in *interp) streamOf(w proc.Word, end string) proc.Data {
	d := dataOf(w, end)
	if !w.Exact() && len(in.partsOf(w)) > 1 {
		d.Draft = &w
	}
	return d
}
