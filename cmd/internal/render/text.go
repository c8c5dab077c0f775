package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// unprintable reports whether r can drive a terminal, reorder text or hide in it.
func unprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Clean makes s one line that is safe to print: controls, direction overrides
// and invalid bytes become visible escapes.
func Clean(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case strings.ContainsRune("\n\t\r", r):
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		case size == 1 && (r == utf8.RuneError || unprintable(r)):
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case unprintable(r):
			b.Write(appendEscape(nil, r))
		default:
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

// appendEscape appends r as JSON spells it.
func appendEscape(b []byte, r rune) []byte {
	for _, unit := range utf16.AppendRune(nil, r) {
		b = fmt.Appendf(b, `\u%04x`, unit)
	}
	return b
}

func widthOf(s string) int {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		return len(s)
	}
	return twwidth.WidthWithOptions(s, twwidth.Options{})
}

// head returns the longest start of s that fits in width, and at least one character.
func head(s string, width int) string {
	used := 0
	for i, r := range s {
		w := widthOf(string(r))
		if r == '\ufe0f' { // widens the character before it
			w = 1
		}
		if used += w; used > width && i > 0 {
			return s[:i]
		}
	}
	return s
}

func clip(s string, width int) string {
	if widthOf(s) <= width {
		return s
	}
	return head(s, width-1) + "…"
}

func clipStart(s string, width int) string {
	if widthOf(s) <= width {
		return s
	}
	runes := []rune(s)
	slices.Reverse(runes)
	kept := utf8.RuneCountInString(head(string(runes), width-1))
	slices.Reverse(runes)
	return "…" + string(runes[len(runes)-kept:])
}

// Wrap breaks s at spaces, and a word that alone is too long after a slash, or else anywhere.
func Wrap(s string, width int) []string {
	var lines []string
	for {
		line := head(s, width)
		if line == s {
			return append(lines, s)
		}
		if i := strings.LastIndexByte(s[:len(line)+1], ' '); i > 0 {
			line = s[:i]
		} else if i := strings.LastIndexByte(line, '/'); i > 0 {
			line = s[:i+1]
		}
		lines, s = append(lines, line), strings.TrimLeft(s[len(line):], " ")
		if s == "" {
			return lines
		}
	}
}
