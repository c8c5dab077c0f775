package redact

import "strings"

// The classes of a byte.
const (
	lowerCase = 1 << iota
	upperCase
	digit
	joiner   // - and _
	symbol   // other punctuation that a secret may hold outside quotes
	nonASCII // part of a character beyond ASCII
	notHex   // a letter after f

	letter       = lowerCase | upperCase
	alphanumeric = letter | digit
	inWord       = alphanumeric | joiner
	inValue      = inWord | symbol
)

var class = func() (classes [256]uint8) {
	for chars, c := range map[string]uint8{
		"abcdef": lowerCase, "ghijklmnopqrstuvwxyz": lowerCase | notHex,
		"ABCDEF": upperCase, "GHIJKLMNOPQRSTUVWXYZ": upperCase | notHex,
		"0123456789": digit, "-_": joiner, "+/.~!@#$%^*?": symbol,
	} {
		for i := range len(chars) {
			classes[chars[i]] = c
		}
	}
	for c := 0x80; c < len(classes); c++ {
		classes[c] = nonASCII
	}
	return classes
}()

func isDigit(c byte) bool { return class[c]&digit != 0 }

func isLetter(c byte) bool { return class[c]&letter != 0 }

func isOneOf(c byte, chars string) bool { return strings.IndexByte(chars, c) >= 0 }

func lower(c byte) byte {
	if class[c]&upperCase != 0 {
		return c + 'a' - 'A'
	}
	return c
}

// classesOf returns the classes that occur in s.
func classesOf(s string) (classes uint8) {
	for i := range len(s) {
		classes |= class[s[i]]
	}
	return classes
}

// skip returns the first place from i whose byte is of none of the classes.
func skip(s string, i int, classes uint8) int {
	for i < len(s) && class[s[i]]&classes != 0 {
		i++
	}
	return i
}

// skipBack returns the start of the bytes before i that are of the classes.
func skipBack(s string, i int, classes uint8) int {
	for i > 0 && class[s[i-1]]&classes != 0 {
		i--
	}
	return i
}

func wordEnd(s string, i int) int { return skip(s, i, inWord) }

// startsName reports whether no word ends at i.
func startsName(s string, i int) bool { return skipBack(s, i, inWord) == i }

// followsName reports whether = or : stands just before i, with at most a space and a quote between.
func followsName(s string, i int) bool {
	for _, c := range []byte(s[max(0, i-4):i]) {
		if c == '=' || c == ':' {
			return true
		}
	}
	return false
}

// afterEscape returns i, or the place after it if s[i] ends an escape such as \n.
func afterEscape(s string, i int) int {
	if i > 0 && i < len(s) && s[i-1] == '\\' && isOneOf(s[i], "ntr") {
		return i + 1
	}
	return i
}
