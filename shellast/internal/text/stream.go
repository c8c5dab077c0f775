package text

import (
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/files"
	"ampstat/shellast/internal/proc"
)

// maxText bounds the input and the output of a filter.
const maxText = 4 << 20

// failedRunCost is charged to the call's budget for a program that could not be run, since it may
// have used up its own limit of steps first.
const failedRunCost = 500

// A stream is the input of a filter.
type stream struct {
	proc.Data
	c      *proc.Invocation
	parts  []proc.Data // each of the inputs that Data joins, if there are several
	needed bool        // something reads the output, or a file takes it
}

// open reads the file operands, or standard input if there are none.
func open(c *proc.Invocation, operands []proc.Word) stream {
	s := stream{c: c, needed: c.WantOut}
	s.Data, s.parts = files.Cat(c, operands)
	return s
}

// inputs returns each of the inputs that the stream joins.
func (s *stream) inputs() []proc.Data {
	if s.parts == nil {
		return []proc.Data{s.Data}
	}
	return s.parts
}

// usable reports whether the input is known text, and if so charges the budget for it.
func (s *stream) usable() bool {
	if !s.Known || len(s.Text) > maxText || strings.Contains(s.Text, "\x00") || !utf8.ValidString(s.Text) {
		return false
	}
	s.c.Spend(1 + len(s.Text)>>10)
	return true
}

// shouldCompute reports whether the output is both needed and computable.
func (s *stream) shouldCompute() bool { return s.needed && s.usable() }

// lines returns the lines of all the inputs, without their ends.
func (s *stream) lines() []string {
	var all []string
	for _, p := range s.inputs() {
		all = append(all, lines(p.Text)...)
	}
	return all
}

// unknown is the result of a filter whose output can't be computed.
func (s *stream) unknown() proc.Result {
	out := files.Blur(s.Data)
	if out.Provenance != "" && s.needed {
		out.Provenance = out.Provenance + " | " + s.c.Name
	} else {
		out.Provenance = s.c.Name
	}
	return proc.Result{Out: out}
}

// someLines is the result of a filter that prints an unknown choice of its input's lines.
func (s *stream) someLines() proc.Result {
	r := s.unknown()
	r.Out.Each = s.Each
	return r
}

// result is the result of a filter that succeeds and prints text.
func (s *stream) result(text string) proc.Result {
	r := s.unknown()
	if len(text) <= maxText {
		r.Out.Text, r.Out.Known, r.Out.Shuffled, r.Status = text, true, s.Shuffled, proc.Success
	}
	return r
}

// exits is result for a filter that may fail although it prints text.
func (s *stream) exits(text string, succeeds bool) proc.Result {
	r := s.result(text)
	if !succeeds {
		r.Status = proc.Failure
	}
	return r
}

// redirect sends a result's output to the file that -o names, if it was given.
func redirect(c *proc.Invocation, a argv.Args, r proc.Result) proc.Result {
	if file, ok := a.Value("-o"); ok && !files.IsStdin(file) && file.Text != "/dev/stdout" {
		c.Write(file, r.Out, 0)
		r.Out = proc.Text("")
	}
	return r
}
