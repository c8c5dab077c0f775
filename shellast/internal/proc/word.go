package proc

import (
	"cmp"
	"strings"

	"ampstat/shellast/internal/effect"
)

// A Word is one argument, after expansion.
type Word struct {
	// Text is the value if Exact, a doublestar glob over the possible values if Pattern, else
	// display text.
	Text       string
	Certainty  effect.Certainty
	Provenance string // how it was reached, such as "$b, from the for loop"; "" for a literal
	// Prefix is how an Unknown word is known to start. One that starts with anything but - is no
	// flag.
	Prefix string
	// Split marks an Unknown word that may stand for any number of arguments, flags included.
	Split bool
	// Many marks a Pattern word that may stand for several arguments, as an unquoted glob does.
	Many bool
	// Digits marks an Unknown word whose unknown parts are all numbers, such as $((n+1)).
	Digits bool
	// Download marks text that came from the network.
	Download bool
	// Secrets are the credentials whose values it holds.
	Secrets Secrets
}

// Lit returns the exact word s.
func Lit(s string) Word { return Word{Text: s, Certainty: effect.Exact} }

// Unknown returns a word whose value is not known, shown as text, for the reason given.
func Unknown(text, why string) Word {
	return Word{Text: text, Certainty: effect.Unknown, Provenance: why}
}

// Exact reports whether w's value is known.
func (w Word) Exact() bool { return w.Certainty == effect.Exact }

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
		j.Split, j.Many = j.Split || w.Split, j.Many || w.Many
		j.Download, j.Secrets = j.Download || w.Download, j.Secrets|w.Secrets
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
	return effect.Effect{
		Verb: verb, Kind: kind, Traits: traits,
		Target: w.Text, Certainty: w.Certainty, Provenance: w.Provenance,
	}
}
