package proc

import (
	"cmp"
	"strings"

	"ampstat/shellast/internal/effect"
)

// Head returns the text with which w is known to start.
func (w Word) Head() string {
	switch w.Certainty {
	case effect.Exact:
		return w.Text
	case effect.Pattern:
		if i := strings.IndexAny(w.Text, `*?[{\`); i >= 0 {
			return w.Text[:i]
		}
		return w.Text
	default:
		return w.Prefix
	}
}

// HasPrefix reports whether w is known to start with s.
func (w Word) HasPrefix(s string) bool { return strings.HasPrefix(w.Head(), s) }

// Cut returns w without the first n bytes of its known start.
func (w Word) Cut(n int) Word {
	head := w.Head()
	n = min(n, len(head))
	w.Text = strings.TrimPrefix(w.Text, head[:n])
	if w.Certainty == effect.Unknown {
		w.Prefix = head[n:]
	}
	return w
}

// Join concatenates words. The result is as certain as the least certain of them.
func Join(words ...Word) Word {
	j, digits := Lit(""), true
	for _, w := range words {
		digits = digits && (w.Digits || w.Certainty != effect.Unknown)
		j.Provenance = cmp.Or(j.Provenance, w.Provenance)
		j.Split, j.Many, j.Download = j.Split || w.Split, j.Many || w.Many, j.Download || w.Download
		switch {
		case j.Certainty == effect.Unknown:
		case w.Certainty == effect.Unknown:
			j.Prefix = j.Head()
			if j.Exact() {
				j.Prefix += w.Prefix
			}
			j.Certainty, j.Provenance = effect.Unknown, cmp.Or(w.Provenance, j.Provenance)
		case j.Exact() && !w.Exact():
			j.Text, j.Certainty = effect.QuoteGlob(j.Text), effect.Pattern
		case !j.Exact() && w.Exact():
			w.Text = effect.QuoteGlob(w.Text)
		}
		j.Text += w.Text
	}
	j.Digits = digits && j.Certainty == effect.Unknown
	return j
}

// Effect returns the effect that has w as its target.
func (w Word) Effect(verb effect.Verb, kind effect.Kind, traits effect.Traits) effect.Effect {
	return effect.Effect{Verb: verb, Kind: kind, Target: w.Text, Certainty: w.Certainty, Provenance: w.Provenance, Traits: traits}
}
