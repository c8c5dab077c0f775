package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
)

// unknownDir returns an absolute path of unknown value.
func unknownDir(text, why string) proc.Word {
	return proc.Word{Text: text, Certainty: effect.Unknown, Provenance: why, Prefix: "/"}
}

// otherHome is the home folder of the user that sudo or su changes to.
var otherHome = unknownDir("~", "that user's home folder is unknown")

// unknownNumber returns an integer of unknown value.
func unknownNumber(text, why string) proc.Word {
	return proc.Word{Text: text, Certainty: effect.Unknown, Provenance: why, Digits: true}
}

// unknownWords returns any number of words of unknown value.
func unknownWords(text, why string) proc.Word {
	return proc.Word{Text: text, Certainty: effect.Unknown, Provenance: why, Split: true}
}

func globWord(glob, via string) proc.Word {
	return proc.Word{Text: glob, Certainty: effect.Pattern, Provenance: via}
}

func number(n int) proc.Word { return proc.Lit(strconv.Itoa(n)) }

// isMultiple reports whether w may stand for more or fewer words than one.
func isMultiple(w proc.Word) bool { return w.Split || w.Many }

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

// indexOf returns the index of the first word that is exactly text, or -1.
func indexOf(words []proc.Word, text string) int {
	return slices.IndexFunc(words, func(w proc.Word) bool { return is(w, text) })
}

// mentions reports whether the text of any word contains mark.
func mentions(words []proc.Word, mark string) bool {
	return slices.ContainsFunc(words, func(w proc.Word) bool { return strings.Contains(w.Text, mark) })
}

func anyDownload(words []proc.Word) bool {
	return slices.ContainsFunc(words, func(w proc.Word) bool { return w.Download })
}

func firstOr(words []proc.Word, fallback proc.Word) proc.Word {
	if len(words) == 0 {
		return fallback
	}
	return words[0]
}

// afterDashes drops the -- that may come before a builtin's operands.
func afterDashes(args []proc.Word) []proc.Word {
	if indexOf(args, "--") == 0 {
		return args[1:]
	}
	return args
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

// sameWord reports whether two words stand for the same values.
func sameWord(a, b proc.Word) bool {
	if a.Certainty == effect.Unknown {
		a.Text = b.Text
	}
	a.Provenance = b.Provenance
	return a == b
}

// viaStep returns the provenance of a value that a step has taken from origin.
func viaStep(step, origin string) string {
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

// concatWords concatenates words, and remembers the parts of an inexact result for partsOf.
func (in *interp) concatWords(words ...proc.Word) proc.Word {
	if len(words) == 1 {
		return words[0]
	}
	size := 0
	for _, w := range words {
		size += len(w.Text)
	}
	if size > maxValue {
		panic(limit("a value grows too long"))
	}
	in.spend(size >> 10)
	if argv.AllExact(words) {
		var b strings.Builder
		b.Grow(size)
		whole := proc.Lit("")
		for _, w := range words {
			b.WriteString(w.Text)
			whole.Provenance = cmp.Or(whole.Provenance, w.Provenance)
		}
		whole.Text, whole.Download, whole.Secrets = b.String(), anyDownload(words), secretsOf(words)
		return whole
	}
	in.spend(len(words) * size >> 12)
	whole := proc.Join(words...)
	var parts []proc.Word
	for _, w := range words {
		parts = append(parts, in.partsOf(w)...)
	}
	in.spend(len(parts) >> 2)
	put(&in.composites, whole.Text, parts)
	return whole
}

// partsOf returns the words that w was concatenated from, or w alone.
func (in *interp) partsOf(w proc.Word) []proc.Word {
	if !w.Exact() && in.composites[w.Text] != nil {
		return in.composites[w.Text]
	}
	return []proc.Word{w}
}

// joinWords concatenates words with sep between them.
func (in *interp) joinWords(sep string, words []proc.Word) proc.Word {
	if len(words) < 2 {
		return in.concatWords(words...)
	}
	parts := make([]proc.Word, 0, 2*len(words))
	for _, w := range words {
		parts = append(parts, w, proc.Lit(sep))
	}
	return in.concatWords(parts[:len(parts)-1]...)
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
			part.Text = text
			if text != "" {
				parts = append(parts, part)
			}
		}
	}
	return in.concatWords(parts...)
}

// literalsVia returns exact words that have the given provenance, and may be from the network.
func literalsVia(texts []string, via string, download bool) []proc.Word {
	return lists.Map(texts, func(text string) proc.Word {
		return proc.Word{Text: text, Certainty: effect.Exact, Provenance: via, Download: download}
	})
}

func toInt(w proc.Word) (int, bool) {
	if !w.Exact() {
		return 0, false
	}
	n, err := strconv.Atoi(strings.TrimSpace(w.Text))
	return n, err == nil
}

// unknownFrom returns the unknown word that results from changing v in a way that can't be
// followed.
func unknownFrom(v proc.Word) proc.Word {
	// The text must change, or partsOf would find the parts of the old value.
	w := proc.Unknown(v.Text+"…", v.Provenance)
	w.Download = v.Download
	return w
}

// mapText applies f to the text of an exact word. Any other word becomes unknown.
func mapText(v proc.Word, f func(string) string) proc.Word {
	if !v.Exact() {
		return unknownFrom(v)
	}
	v.Text = f(v.Text)
	return v
}

func (in *interp) replaceAll(words []proc.Word, mark string, with proc.Word) []proc.Word {
	return lists.Map(words, func(w proc.Word) proc.Word { return in.replace(w, mark, with) })
}
