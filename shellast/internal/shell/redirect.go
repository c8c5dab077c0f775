package shell

import (
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// An output is a file that a redirect has opened for writing.
type output struct {
	path   proc.Word
	buf    int // the index in streams of what is written
	traits effect.Traits
	hidden bool         // it is on a descriptor that programs may write to unseen
	before file         // the file as it was when it was opened
	opened *fileHistory // the history of files at that moment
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
	fds, open := st.fds, len(st.streams)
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
		end.streams = end.streams[:open]
	}
	if end := ends[0]; fallible && end.flow == running && end.status == proc.Success {
		for _, other := range ends[1:] {
			if other.failure != nil && other.failure != end.failure {
				other.failure = &stepFailure{at: *other, dir: other.failure.dir}
			}
		}
		if len(ends) == 1 {
			ends = append(ends, end.forkFailure(nil))
		}
	}
	return ends
}

// keepRedirects handles exec with no command. What later passes through its descriptors is not
// followed.
func (in *interp) keepRedirects(st *state, before [10]int16, open int, outputs []output) []*state {
	for _, o := range outputs {
		in.write(st, "", o.path, proc.Data{}, o.traits)
	}
	st.streams = st.streams[:open]
	for fd, to := range st.fds {
		if int(to) > open {
			st.fds[fd] = 0
		}
		if to != before[fd] && before[fd] > 0 {
			st.setStream(int(before[fd])-1, proc.Data{})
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
		st.point(fd, int16(st.streamIndex(n)+1))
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
	if r.Op != syntax.RdrIn {
		p = in.follow(st, p)
	}
	switch n := descriptor(p); {
	case n >= 0:
		st.point(fd, int16(st.streamIndex(n)+1))
	case r.Op == syntax.RdrIn || r.Op == syntax.DplIn:
		st.attach(fd, in.read(st, "", p))
		return in.peek(st, p).exists != proc.Success
	case is(p, "/dev/null"):
		st.point(fd, discarded)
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

func (in *interp) openOutput(st *state, fd int, p proc.Word, op syntax.RedirOperator) output {
	o := output{path: p, buf: st.attach(fd, proc.Text("")), hidden: fd < 0 || fd > 2}
	switch op {
	case syntax.AppOut, syntax.AppAll, syntax.AppClob, syntax.AppAllClob:
		o.traits = effect.Append
	default:
		if in.tracked(p) {
			st.files = st.files.add(fileFact{in.host, p.Text, justFile, file{proc.Text(""), proc.Success}})
		}
	}
	o.before, o.opened = in.peek(st, p), st.files
	return o
}

// closeOutput records the write of what a command sent to a file.
func (in *interp) closeOutput(st *state, o output) {
	content := st.streams[o.buf]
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
			text = indent.ReplaceAllString(text, "\n")
			if i == 0 {
				text = strings.TrimLeft(text, "\t")
			}
		}
		if !raw {
			text = unescape(text, heredocEscapes)
		}
		pieces = in.literal(pieces, text, quoted)
	}
	return in.joinPieces(pieces)
}

// indent matches the tabs that <<- drops from each line after the first.
var indent = regexp.MustCompile(`\n\t+`)
