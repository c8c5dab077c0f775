package mention

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ampstat/shellast"
)

var pullURL = regexp.MustCompile(`/(?:pull|issues)/(\d+)`)

// marks are the bytes that set a name apart from an ordinary word.
var marks = func() (set [256]bool) {
	for _, c := range `/\._-0123456789` {
		set[c] = true
	}
	return set
}()

// markAt returns the offset of the first mark in s, or -1.
func markAt(s string) int {
	for i := range len(s) {
		if marks[s[i]] {
			return i
		}
	}
	return -1
}

// wordAt returns the word that holds the byte at i, without its punctuation, and the text after it.
func wordAt(text string, i int) (word, rest string) {
	inWord := func(r rune) bool { return !separates(r) }
	from, rest := len(strings.TrimRightFunc(text[:i], inWord)), strings.TrimLeftFunc(text[i:], inWord)
	return strings.TrimLeft(strings.TrimRight(text[from:len(text)-len(rest)], ".:/"), "@#"), rest
}

// said reports whether word is one of the user's. The texts must be indexed.
func (w *Words) said(word string) bool {
	if w.words[word] || word == "" || markAt(word) >= 0 || !utf8.ValidString(word) || strings.ContainsFunc(word, separates) {
		return w.words[word]
	}
	return slices.ContainsFunc(w.texts, func(text string) bool {
		for i := strings.Index(text, word); i >= 0; i = strings.Index(text, word) {
			var found string
			if found, text = wordAt(text, i); found == word {
				return true
			}
		}
		return false
	})
}

func (w *Words) index() {
	for ; w.split < len(w.texts); w.split++ {
		text := w.texts[w.split]
		for i := markAt(text); i >= 0; i = markAt(text) {
			var word string
			if word, text = wordAt(text, i); markAt(word) >= 0 {
				w.indexWord(word)
			}
		}
	}
}

func (w *Words) indexWord(word string) {
	if w.words == nil {
		w.words, w.paths = map[string]bool{}, map[string]bool{}
	}
	if w.words[word] = true; !strings.Contains(word, "/") && !strings.Contains(word, `\`) {
		return
	}
	if _, bare, isURL := strings.Cut(word, "://"); isURL {
		w.words[bare] = true
		if m := pullURL.FindStringSubmatch(word); m != nil {
			w.words[m[1]] = true
		}
	} else if p, ok := shellast.Abs(withoutLine(word), shellast.Env{Cwd: w.Project, Home: w.Home}); ok {
		w.paths[p] = true
	}
}

// withoutLine drops the line and column from a word such as main.go:12:3.
func withoutLine(word string) string {
	for {
		rest := strings.TrimRight(word, "0123456789")
		if rest == word || !strings.HasSuffix(rest, ":") {
			return word
		}
		word = rest[:len(rest)-1]
	}
}

func separates(r rune) bool {
	switch r {
	case '"', '\'', '`', ',', ';', '(', ')', '[', ']', '<', '>', '!', '?', '=', '|', '“', '”', '‘', '’':
		return true
	}
	return unicode.IsSpace(r)
}
