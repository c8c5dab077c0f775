package shell

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// attach opens a stream that holds d on a descriptor, and returns its index in streams.
func (st *state) attach(fd int, d proc.Data) int {
	if len(st.streams) > 2*maxDepth {
		panic(limit("the command opens too many streams"))
	}
	st.streams = append(slices.Clip(st.streams), d)
	st.point(fd, int16(len(st.streams)))
	return len(st.streams) - 1
}

// discarded is what a descriptor points to after a redirect to /dev/null. Like 0, which stands for
// the call's own output, it is no stream that is followed.
const discarded = -1

func (st *state) point(fd int, to int16) {
	if fd >= 0 && fd < len(st.fds) {
		st.fds[fd] = to
	}
}

// streamIndex returns the index in streams of a descriptor's stream, or -1 if it is not followed.
func (st *state) streamIndex(fd int) int {
	if fd < 0 || fd >= len(st.fds) {
		return -1
	}
	return int(st.fds[fd]) - 1
}

func (st *state) setStream(i int, d proc.Data) {
	if i >= 0 {
		st.streams = slices.Clone(st.streams)
		st.streams[i] = d
	}
}

// input returns what is left to read on a descriptor.
func (st *state) input(fd int) proc.Data {
	if i := st.streamIndex(fd); i >= 0 {
		return st.streams[i]
	}
	return proc.Data{}
}

// print adds d to a descriptor's stream.
func (in *interp) print(st *state, fd int, d proc.Data) {
	if i := st.streamIndex(fd); i >= 0 && !isEmpty(d) {
		st.setStream(i, in.concatData(st.streams[i], d))
	}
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

func sameData(a, b proc.Data) bool {
	a.Provenance = b.Provenance
	if a.Draft != nil && b.Draft != nil && a.Draft.Text == b.Draft.Text {
		a.Draft = b.Draft
	}
	return a == b
}

func isEmpty(d proc.Data) bool { return d.Known && d.Text == "" }

// joinData returns content that covers both a and b, or one after the other.
func joinData(a, b proc.Data) proc.Data {
	d := proc.Data{Provenance: cmp.Or(b.Provenance, a.Provenance), Download: a.Download || b.Download}
	d.Secrets = a.Secrets | b.Secrets
	if a.Each == b.Each || isEmpty(a) || isEmpty(b) {
		d.Each = cmp.Or(a.Each, b.Each)
	}
	return d
}

// concatData returns a followed by b.
func (in *interp) concatData(a, b proc.Data) proc.Data {
	switch {
	case isEmpty(a):
		return b
	case isEmpty(b):
		return a
	case !a.Known || !b.Known || len(a.Text)+len(b.Text) > maxData:
		return joinData(a, b)
	}
	in.spend((len(a.Text) + len(b.Text)) >> 10)
	a.Text, a.Provenance = a.Text+b.Text, cmp.Or(a.Provenance, b.Provenance)
	a.Download, a.Shuffled = a.Download || b.Download, a.Shuffled || b.Shuffled
	a.Secrets |= b.Secrets
	return a
}

// dataOf returns a word's text, followed by end, as content.
func dataOf(w proc.Word, end string) proc.Data {
	d := proc.Data{Provenance: w.Provenance, Download: w.Download, Secrets: w.Secrets}
	if w.Exact() {
		d.Text, d.Known = w.Text+end, true
	} else if w.Certainty == effect.Pattern && !w.Many && !strings.ContainsAny(w.Text, defaultIFS) {
		d.Each = w.Text
	}
	return d
}

// streamOf returns a word's text as content, keeping what is known of an inexact one for a shell
// that reads it.
func (in *interp) streamOf(w proc.Word, end string) proc.Data {
	d := dataOf(w, end)
	if !w.Exact() && len(in.partsOf(w)) > 1 {
		d.Draft = &w
	}
	return d
}

// textOf returns content as a word, with as much of it as is known.
func (in *interp) textOf(d proc.Data) proc.Word {
	if d.Draft != nil && !d.Known {
		// Other text may have been added on the way, so the script is never taken to be whole.
		return in.concatWords(*d.Draft, proc.Lit("\n#"), proc.Unknown("…", d.Provenance))
	}
	w := proc.Unknown("…", d.Provenance)
	if d.Known {
		w = proc.Lit(d.Text)
	}
	w.Download, w.Secrets = d.Download, d.Secrets
	return w
}

// lineOf returns the word for any one line of unknown content.
func lineOf(d proc.Data, text, via string) proc.Word {
	w := proc.Unknown(text, via)
	if d.Each != "" {
		w = globWord(d.Each, via)
	}
	w.Download, w.Secrets = d.Download, d.Secrets
	return w
}

// linesOf returns the word for all the lines of unknown content.
func linesOf(d proc.Data, text, via string) proc.Word {
	w := lineOf(d, text, via)
	w.Many, w.Split = d.Each != "", d.Each == ""
	return w
}
