package redact

import (
	"iter"
	"strings"
)

// MayHoldSecrets is false for the name of a file of source code or prose. Those are most of what
// an agent reads, and too rarely hold a secret to be worth skimming.
func MayHoldSecrets(file string) bool {
	return !builtin().SourceFiles.has(file[strings.LastIndexByte(file, '.')+1:])
}

// minSkimmed is the length of the shortest word that Skim is sure to stop at.
const minSkimmed = 20

// aroundRandomWords yields the parts of s that hold a long random word, with what stands near it.
func aroundRandomWords(s string) iter.Seq[string] {
	// Any long word covers one of the blocks that are probed.
	const block, step = 8, minSkimmed - 8 + 1
	return func(yield func(string) bool) {
		done := 0
		for at := 0; at+block <= len(s); at += step {
			var outside uint8
			for _, c := range []byte(s[at : at+block]) {
				outside |= outsideWord[c]
			}
			if outside != 0 {
				continue
			}
			start, end := skipBack(s, at, inWord), wordEnd(s, at)
			word := s[start:min(end, start+64)]
			at = end + 1 - step
			if len(word) < 16 || !mayBeRandom(word) || isHash(s, start, word) || !isGenerated(word) {
				continue
			}
			start = max(done, lineStart(s, start))
			done = end + len(beforeAny(s[end:], " \t\"'"))
			at = done + 1 - step
			if !yield(s[start:min(len(s), done+1)]) {
				return
			}
		}
	}
}

// outsideWord is 1 for the bytes of no word, so that a block is tested with one branch.
var outsideWord = func() (table [256]uint8) {
	for c := range table {
		if class[c]&inWord == 0 {
			table[c] = 1
		}
	}
	return table
}()

// isHash picks the hashes and UUIDs that outputs are full of: all that are given to no name.
func isHash(s string, start int, word string) bool {
	return classesOf(word)&notHex == 0 && !followsName(s, start)
}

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
