package powershell

import (
	"slices"
	"strings"
)

// streamRedirects are the redirects that name no file.
var streamRedirects = strings.Fields("2>&1 2>$null >$null *>$null")

// split cuts text into commands and words. ok is false if it holds anything but literal words and
// separators.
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
			end = max(end, 1)
			if len(words) > 0 {
				commands, words = append(commands, words), nil
			}
		case slices.Contains(streamRedirects, word):
		case word[0] == '\'' || word[0] == '"':
			var rest string
			word, rest, ok = strings.Cut(text[1:], text[:1])
			expands := text[0] == '"' && strings.ContainsAny(word, "$`")
			if !ok || len(words) == 0 || expands || !strings.ContainsAny(rest[:1], separators+blanks) {
				return nil, false
			}
			words, end = append(words, word), len(text)-len(rest)
		case strings.ContainsAny(word, "$`(){}<>&@#'\"%"),
			strings.ContainsFunc(word, func(r rune) bool { return r < ' ' || r > '~' }):
			return nil, false
		default:
			words = append(words, word)
		}
		text = text[end:]
	}
	return commands, true
}
