package redact

import (
	"strings"
)

// looksRandom reports whether v looks generated: it mixes letters with digits, or keeps changing case.
func looksRandom(v string) bool {
	var letters, digits, flips int
	for i := range len(v) {
		switch c := v[i]; {
		case c == ' ':
			return false
		case isDigit(c):
			digits++
		case isLetter(c):
			letters++
			if i > 0 && isUpper(c) != isUpper(v[i-1]) {
				flips++
			}
		}
	}
	return letters > 0 && digits > 0 || len(v) >= 20 && 5*flips >= 2*len(v)
}

// longestRun returns the length of v's longest run of letters and digits.
func longestRun(v string) int {
	longest, run := 0, 0
	for i := range len(v) {
		run++
		if !isLetter(v[i]) && !isDigit(v[i]) {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// isReference reports whether v stands for a secret and is none: a variable, a placeholder or a mask.
func isReference(v string) bool {
	if v == "" || strings.Trim(v, "*.x") == "" || strings.HasPrefix(v, Mask[:len(Mask)-1]) ||
		strings.HasPrefix(v, `\$`) {
		return true
	}
	if v[0] == '$' { // but $2b$... is a hash, and $3cret a password
		return len(v) < 3 || !isDigit(v[1])
	}
	return strings.IndexByte("`<{(", v[0]) >= 0 || v[0] == '%' && (len(v) <= 3 || v[len(v)-1] == '%' || v[1] == '(')
}

func inWord(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '-' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLetter(c byte) bool { return isUpper(c &^ 0x20) }

// A value is a word or quoted text, without its quotes.
type value struct {
	span
	text   string
	quoted bool
}

// isLiteral reports whether v could be a secret at all.
func (v value) isLiteral() bool {
	t := v.text
	isPath := strings.HasPrefix(t, "./") || strings.HasPrefix(t, "~/") ||
		strings.HasPrefix(t, "/") && longestRun(t) < 16 || strings.HasPrefix(t, "@")
	// What starts with a space lies between two quoted strings, as in grep "TOKEN=" a "b".
	return !isReference(t) && !isPath && strings.IndexByte(" |)", t[0]) < 0 && !oneOf(t, plainValues)
}

// isCode reports whether v reads as an expression or a pattern, not as data.
func (v value) isCode() bool {
	return !v.quoted && (strings.ContainsAny(v.text, "([") || strings.IndexByte("*.^", v.text[0]) >= 0)
}
