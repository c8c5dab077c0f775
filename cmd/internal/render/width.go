package render

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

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
