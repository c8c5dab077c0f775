package redact

import (
	"iter"
	"strings"
)

// minSkimmed is the length of the shortest run of letters and digits that Skim stops at.
const minSkimmed = 16

// aroundRandomWords yields the parts of s that hold a long random word, with what stands near it.
func aroundRandomWords(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		done := 0
		for from := 0; from+minSkimmed <= len(s); {
			// A run that starts at from or soon after it must cover this place.
			probe := from + minSkimmed
			start := from + skipBack(s[from:probe], minSkimmed, alphanumeric)
			if start > from {
				from = start
				continue
			}
			end := skip(s, probe, alphanumeric)
			from = end + 1
			if word := s[start:min(end, start+64)]; isCommit(word) || !looksRandom(word) {
				continue
			}
			start = max(done, lineStart(s, start))
			done = end + len(beforeAny(s[end:], " \t\"'"))
			from = done + 1
			if !yield(s[start:done] + s[done:min(len(s), done+1)]) {
				return
			}
		}
	}
}

// isCommit picks the random words that outputs are full of. The rare token of that form is missed.
func isCommit(word string) bool { return len(word) == 40 && isHex(word) }

// lineStart returns where the line with i starts, or the one before it if that starts a PEM block.
func lineStart(s string, i int) int {
	from := max(0, i-maxDistance/2)
	near := s[from:i]
	if strings.Contains(near, "-----BEGIN") {
		return from
	}
	if at := strings.LastIndex(near, `\n`); at >= 0 {
		return from + at + len(`\n`)
	}
	return from + strings.LastIndexByte(near, '\n') + 1
}

func beforeAny(s, chars string) string {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return s[:i]
	}
	return s
}
