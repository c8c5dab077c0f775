package consent

import (
	"strings"
	"unicode"
)

// maxQuote is the most bytes that a quote has.
const maxQuote = 160

// quote returns the sentence, or if that is long the part from a token on. It cuts only between
// words, since half a secret would escape masking.
func (s *sentence) quote(from int) string {
	if len(s.text) > maxQuote && from > maxQuote/2 {
		return "… " + shorten(s.text[strings.LastIndexAny(s.text[:from], " \n")+1:])
	}
	if s.shortened == "" {
		s.shortened = shorten(s.text)
	}
	return s.shortened
}

func shorten(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > maxQuote {
		inWord := func(r rune) bool { return r > ' ' && r <= unicode.MaxASCII }
		text = strings.TrimRightFunc(strings.ToValidUTF8(text[:maxQuote], ""), inWord) + " …"
	}
	if strings.Contains(text, "  ") || strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && unicode.IsSpace(r) }) {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}
