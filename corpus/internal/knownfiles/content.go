// Package knownfiles keeps what a session's log has shown of its files,
// and tells from a call's result which effects came about.
package knownfiles

import (
	"strings"
	"sync"

	"ampstat/parse"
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
