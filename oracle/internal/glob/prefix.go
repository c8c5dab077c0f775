package glob

import (
	"strings"
	"unicode/utf8"
)

// A Pattern is a glob with its braces expanded once, for matching against many names.
type Pattern struct {
	Text  string
	alts  []string
	needs []string // for each alternative, a text that all its matches hold
}

// Compile prepares a valid glob.
func Compile(text string) Pattern {
	alts := alternatives(text)
	if alts == nil {
		alts = []string{text}
	}
	p := Pattern{Text: text, alts: alts}
	for _, alt := range alts {
		p.needs = append(p.needs, longestLiteral(alt))
	}
	return p
}

// longestLiteral returns the longest run of plain characters in a pattern, or "" if that is hard to tell.
func longestLiteral(pattern string) (longest string) {
	if strings.ContainsAny(pattern, `[{\`) {
		return ""
	}
	for run := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return r == '*' || r == '?' }) {
		// A slash beside ** may match nothing.
		if run = strings.Trim(run, "/"); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// Any reports whether f holds for one of p's alternatives. It spares f most of those that can't
// match the end of a name.
func (p *Pattern) Any(name string, f func(alternative string) bool) bool {
	for i, need := range p.needs {
		if strings.Contains(name, need) && f(p.alts[i]) {
			return true
		}
	}
	return false
}

// ByPrefix tries to compare the glob head+p with a name by their literal starts alone, which spares
// most names a full match. The name may be a pattern too. Where that settles it, either the glob
// covers the name, or it matches neither the name nor anything below it.
func (p *Pattern) ByPrefix(head, name string) (covers, settled bool) {
	n, differ := commonPrefix(head, name)
	if n < len(head) {
		return false, differ
	}
	name, settled = name[n:], true
	for _, alt := range p.alts {
		n, differ := commonPrefix(alt, name)
		if n > 0 && alt[n-1:] == "/**" {
			return true, true
		}
		settled = settled && differ
	}
	return false, settled
}

// special holds the bytes that may not stand for themselves.
var special = [256]bool{'*': true, '?': true, '[': true, '{': true, '\\': true}

// commonPrefix returns for how many bytes a pattern plainly matches a name, and whether the next
// byte rules a match out.
func commonPrefix(pattern, name string) (n int, differ bool) {
	for ; n < min(len(pattern), len(name)); n++ {
		switch p, c := pattern[n], name[n]; {
		case special[c]:
			return n, false
		case p == c, p == '?' && c != '/' && c < utf8.RuneSelf:
		default:
			return n, !special[p]
		}
	}
	return n, false
}
