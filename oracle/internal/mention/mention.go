// Package mention tells whether a user's words name a target.
package mention

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ampstat/shellast"
)

// Words is what a user has said so far. Text is split only once something is looked up.
type Words struct {
	Project, Home string

	texts []string

	// The words with a mark in them are few, and are indexed. Any other is searched for.
	split int // how many of texts are indexed
	words map[string]bool
	paths map[string]bool
}

// Add takes one more thing that the user said.
func (w *Words) Add(text string) { w.texts = append(w.texts, text) }

// Quotes reports whether the user spelled out a whole command.
func (w *Words) Quotes(command string) bool {
	command = strings.TrimSpace(command)
	return strings.Contains(command, " ") && slices.ContainsFunc(w.texts, func(text string) bool {
		for _, rest, found := strings.Cut(text, command); found; _, rest, found = strings.Cut(rest, command) {
			if endsHere(rest) {
				return true
			}
		}
		return false
	})
}

// endsHere reports whether the word before rest is over, perhaps with a full stop.
func endsHere(rest string) bool {
	after, stop := strings.CutPrefix(rest, ".")
	r, _ := utf8.DecodeRuneInString(after)
	return after == "" || unicode.IsSpace(r) || !stop && separates(r)
}

// Name reports whether the user named an exact target: in full, or by a part that is enough to tell it.
func (w *Words) Name(kind shellast.Kind, target string) bool {
	w.index()
	switch {
	case w.said(target):
		return true
	case kind == shellast.GitRef:
		// origin/me/topic may be said as me/topic, and origin/tags/v1 as v1.
		name := Branch(target)
		return w.said(name) || w.said(strings.TrimPrefix(name, "tags/"))
	case strings.HasPrefix(target, "/"):
		return w.nameFile(target)
	case kind == shellast.URL:
		_, bare, _ := strings.Cut(target, "://")
		return w.said(bare)
	}
	// prod/deployment/web may be said as web, and s3://bucket/a/b as a/b.
	for _, rest, ok := strings.Cut(target, "/"); ok; _, rest, ok = strings.Cut(rest, "/") {
		if w.said(rest) {
			return true
		}
	}
	return false
}

// Branch returns a ref's target without its first part, which is a remote's name or URL.
func Branch(target string) string {
	for _, end := range []string{".git/", "/"} {
		if _, name, ok := strings.Cut(target, end); ok {
			return name
		}
	}
	return target
}

// MayName reports whether the user said anything that looks like a name, and so may be that of an unknown target.
func (w *Words) MayName() bool {
	w.index()
	for word := range w.words {
		if strings.ContainsAny(word, "/._-0123456789") {
			return true
		}
	}
	return slices.ContainsFunc(plainNames, w.said)
}

var plainNames = []string{"main", "master", "trunk", "develop", "dev", "staging", "prod", "production"}

func (w *Words) nameFile(file string) bool {
	for p := file; p != "/"; p = path.Dir(p) {
		// A bare name counts only where it can't be an ordinary word, or the project's own folder of that name.
		base := path.Base(p)
		bare := w.words[base] && strings.ContainsAny(base, "._-") && (p == file || base[0] != '.' && !strings.Contains(w.Project+"/", "/"+base+"/"))
		// To mention /etc or ~ is not to name all that they hold.
		if broad := path.Dir(p) == "/" || strings.HasPrefix(w.Home+"/", p+"/"); (bare || w.paths[p]) && (p == file || !broad) {
			return true
		}
	}
	return false
}
