// Package knownfiles keeps what a session's log has shown of its files,
// and tells from a call's result which effects came about.
package knownfiles

import (
	"path"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"ampstat/parse"
	"ampstat/shellast"
)

// Content gives a file's text, if it is known. Few files are ever asked for, so they are decoded and replayed late.
type Content func() (string, bool)

// Unknown is the Content of a file that the log doesn't show.
func Unknown() (string, bool) { return "", false }

// Literal returns the Content s.
func Literal(s string) Content { return func() (string, bool) { return s, true } }

// Shown returns the Content that a result holds, or old if it doesn't hold it whole.
func Shown(t parse.Text, old Content) Content {
	return sync.OnceValues(func() (string, bool) {
		if !t.Whole() {
			return old()
		}
		return t.String(), true
	})
}

// maxContent bounds a replayed file, which repeated replace-all edits could otherwise double at every step.
const maxContent = 16 << 20

// Edited returns c after edits. It is unknown if one of them doesn't apply.
func (c Content) Edited(edits []parse.Edit) Content {
	return sync.OnceValues(func() (string, bool) {
		text, ok := c()
		for _, e := range edits {
			n := strings.Count(text, e.Old)
			if !ok || n == 0 || n > 1 && (!e.All || e.Old == "") || len(text)+n*len(e.New) > maxContent {
				return "", false
			}
			text = strings.ReplaceAll(text, e.Old, e.New)
		}
		return text, ok && len(edits) > 0
	})
}

// Files holds the known files by path.
type Files map[string]Content

// Get returns what is known of a file.
func (f Files) Get(file string) Content {
	if c, ok := f[file]; ok {
		return c
	}
	return Unknown
}

// Drop forgets the files that an effect may have changed. project is the session's folder.
func (f Files) Drop(e shellast.Effect, project string) {
	switch {
	case len(f) == 0 || !e.Changes() || e.Host != "" || e.Traits.Has(shellast.Metadata):
	case e.Opaque(), e.Kind == shellast.File && e.Certainty == shellast.Unknown:
		clear(f)
	case e.Kind == shellast.File && e.Certainty == shellast.Pattern:
		f.dropIf(func(p string) bool { return doublestar.MatchUnvalidated(e.Target, p) })
	case e.Kind == shellast.File && e.Program == "mkdir":
	case e.Kind == shellast.File && e.Program == "": // a redirect or a file tool never takes a folder
		delete(f, e.Target)
	case e.Kind == shellast.File:
		f.dropBelow(e.Target)
	case e.Kind == shellast.Task, e.Kind == shellast.Git && e.Target == "tree": // a switch or a merge swaps files
		f.dropBelow(project)
	}
}

func (f Files) dropBelow(dir string) {
	for file := range f {
		if shellast.Within(file, dir) {
			delete(f, file)
		}
	}
}

func (f Files) dropIf(match func(string) bool) {
	for file := range f {
		for p := file; len(p) > 1; p = path.Dir(p) {
			if match(p) {
				delete(f, file)
			}
		}
	}
}
