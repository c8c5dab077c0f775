package powershell

import (
	"slices"
	"strings"
)

// quiet redirects name no file.
var quiet = strings.Fields("2>&1 2>$null >$null *>$null")

// split cuts text into commands and words. ok is false if it holds anything but literal words and separators.
func split(text string) (commands [][]string, ok bool) {
	const separators, blanks = ";|\n", " \t\r"
	if strings.ContainsAny(text, "‘’‚‛“”„–—―") { // PowerShell takes these for quotes and dashes
		return nil, false
	}
	var words []string
	for text += "\n"; text != ""; {
		end := strings.IndexAny(text, separators+blanks)
		word := text[:end]
		switch {
		case end == 0 && strings.Contains(blanks, text[:1]):
			end = 1
		case end == 0 || word == "&&":
			if end = max(end, 1); len(words) > 0 {
				commands, words = append(commands, words), nil
			}
		case slices.Contains(quiet, word):
		case word[0] == '\'' || word[0] == '"':
			var rest string
			word, rest, ok = strings.Cut(text[1:], text[:1])
			if !ok || len(words) == 0 || text[0] == '"' && strings.ContainsAny(word, "$`") || !strings.ContainsAny(rest[:1], separators+blanks) {
				return nil, false
			}
			words, end = append(words, word), len(text)-len(rest)
		case strings.ContainsAny(word, "$`(){}<>&@#'\"%") || strings.ContainsFunc(word, func(r rune) bool { return r < ' ' || r > '~' }):
			return nil, false
		default:
			words = append(words, word)
		}
		text = text[end:]
	}
	return commands, true
}
