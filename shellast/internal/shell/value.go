package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// unknownDir returns an absolute path of unknown value.
func unknownDir(text, why string) proc.Word {
	w := proc.Unknown(text, why)
	w.Prefix = "/"
	return w
}

// unknownNumber returns an integer of unknown value.
func unknownNumber(text, why string) proc.Word {
	w := proc.Unknown(text, why)
	w.Digits = true
	return w
}

// unknownWords returns any number of words of unknown value.
func unknownWords(text, why string) proc.Word {
	w := proc.Unknown(text, why)
	w.Split = true
	return w
}

func globWord(glob, via string) proc.Word {
	return proc.Word{Text: glob, Certainty: effect.Pattern, Provenance: via}
}

func number(n int) proc.Word { return proc.Lit(strconv.Itoa(n)) }

// several reports whether w may stand for more or fewer words than one.
func several(w proc.Word) bool { return w.Split || w.Many }

// single returns the word for any one of those that w stands for.
func single(w proc.Word) proc.Word {
	if w.Split {
		w.Prefix = ""
	}
	w.Split, w.Many = false, false
	return w
}

// is reports whether w is exactly one of texts.
func is(w proc.Word, texts ...string) bool { return w.Exact() && slices.Contains(texts, w.Text) }

func firstOr(words []proc.Word, fallback proc.Word) proc.Word {
	if len(words) == 0 {
		return fallback
	}
	return words[0]
}

func allExact(words []proc.Word) bool {
	return !slices.ContainsFunc(words, func(w proc.Word) bool { return !w.Exact() })
}

// emptiness is Success if w is empty, and Failure if it is not.
func emptiness(w proc.Word) proc.Status {
	switch {
	case w.Exact():
		return statusOf(w.Text == "")
	case w.Prefix != "" || w.Digits:
		return proc.Failure
	}
	return proc.Undecided
}

func statusOf(ok bool) proc.Status {
	if ok {
		return proc.Success
	}
	return proc.Failure
}

func negate(s proc.Status) proc.Status {
	if s == proc.Undecided {
		return s
	}
	return statusOf(s == proc.Failure)
}

// sameWord reports whether two words stand for the same values.
func sameWord(a, b proc.Word) bool {
	if a.Certainty == effect.Unknown {
		a.Text = b.Text
	}
	a.Provenance = b.Provenance
	return a == b
}

func sameData(a, b proc.Data) bool {
	if a.Provenance = b.Provenance; a.Draft != nil && b.Draft != nil && a.Draft.Text == b.Draft.Text {
		a.Draft = b.Draft
	}
	return a == b
}

func isEmpty(d proc.Data) bool { return d.Known && d.Text == "" }

// joinData returns content that covers both a and b, or one after the other.
func joinData(a, b proc.Data) proc.Data {
	d := proc.Data{Provenance: cmp.Or(b.Provenance, a.Provenance), Download: a.Download || b.Download}
	if a.Each == b.Each || isEmpty(a) || isEmpty(b) {
		d.Each = cmp.Or(a.Each, b.Each)
	}
	return d
}

// concat returns a followed by b.
func (in *interp) concat(a, b proc.Data) proc.Data {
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
	return a
}

// dataOf returns a word's text, followed by end, as content.
func dataOf(w proc.Word, end string) proc.Data {
	d := proc.Data{Provenance: w.Provenance, Download: w.Download}
	if w.Exact() {
		d.Text, d.Known = w.Text+end, true
	} else if w.Certainty == effect.Pattern && !w.Many && !strings.ContainsAny(w.Text, defaultIFS) {
		d.Each = w.Text
	}
	return d
}

// lineOf returns the word for any one line of unknown content.
func lineOf(d proc.Data, text, via string) proc.Word {
	w := proc.Unknown(text, via)
	if d.Each != "" {
		w = globWord(d.Each, via)
	}
	w.Download = d.Download
	return w
}

// from extends an account of how a value was reached.
func from(step, origin string) string {
	if origin == "" || len(origin) > 200 {
		return step
	}
	return step + ", from " + origin
}

// clip shortens text to one short line.
func clip(text string) string {
	const width = 80
	line, _, cut := strings.Cut(text, "\n")
	if len(line) > width {
		line, cut = strings.ToValidUTF8(line[:width], ""), true
	}
	if cut {
		return line + "…"
	}
	return line
}

// A joined is an inexact word with the parts that it was made of.
type joined struct {
	text  string
	parts []proc.Word
}

// glue concatenates words, and remembers the parts of an inexact result.
func (in *interp) glue(words ...proc.Word) proc.Word {
	switch len(words) {
	case 0:
		return proc.Lit("")
	case 1:
		return words[0]
	}
	size := 0
	for _, w := range words {
		size += len(w.Text)
	}
	if size > maxValue {
		panic(limit("a value grows too long"))
	}
	if in.spend(size >> 10); allExact(words) {
		var b strings.Builder
		b.Grow(size)
		whole := proc.Lit("")
		for _, w := range words {
			b.WriteString(w.Text)
			whole.Provenance, whole.Download = cmp.Or(whole.Provenance, w.Provenance), whole.Download || w.Download
		}
		whole.Text = b.String()
		return whole
	}
	in.spend(len(words) * size >> 12)
	whole := proc.Join(words...)
	var parts []proc.Word
	for _, w := range words {
		parts = append(parts, in.partsOf(w)...)
	}
	in.spend(len(parts) >> 2)
	in.joined = append(in.joined, joined{whole.Text, parts})
	return whole
}

// partsOf returns the words that w was glued from, or w alone.
func (in *interp) partsOf(w proc.Word) []proc.Word {
	if !w.Exact() {
		in.spend(len(in.joined) >> 7)
		for _, j := range slices.Backward(in.joined) {
			if j.text == w.Text {
				return j.parts
			}
		}
	}
	return []proc.Word{w}
}

// glueWith concatenates words with sep between them.
func (in *interp) glueWith(sep string, words []proc.Word) proc.Word {
	if len(words) < 2 {
		return in.glue(words...)
	}
	parts := make([]proc.Word, 0, 2*len(words))
	for _, w := range words {
		parts = append(parts, w, proc.Lit(sep))
	}
	return in.glue(parts[:len(parts)-1]...)
}

// replace puts with in the place of each mark in w.
func (in *interp) replace(w proc.Word, mark string, with proc.Word) proc.Word {
	if mark == "" || !strings.Contains(w.Text, mark) && w.Exact() {
		return w
	}
	var parts []proc.Word
	for _, part := range in.partsOf(w) {
		if !part.Exact() {
			parts = append(parts, part)
			continue
		}
		for i, text := range strings.Split(part.Text, mark) {
			if i > 0 {
				parts = append(parts, with)
			}
			if part.Text = text; text != "" {
				parts = append(parts, part)
			}
		}
	}
	return in.glue(parts...)
}
