package redact

import (
	"strings"
)

// A finder collects the secrets of one text.
type finder struct {
	s       string
	spans   []span
	resume  int      // the end of the last secret
	options []option // of the command being read
}

func (f *finder) add(start, end int) {
	if end > start && f.s[start:end] != Mask {
		f.spans = append(f.spans, span{start, end})
		f.resume = max(f.resume, end)
	}
}

// find returns the places of the secrets in s.
func find(s string) []span {
	if len(s) < minText {
		return nil
	}
	f := finder{s: s}
	for i := 0; i < len(s); {
		switch c, rest := s[i], s[i+1:]; {
		case inWord(c):
			end := i + 1
			for end < len(s) && inWord(s[end]) {
				end++
			}
			f.word(i, end)
			i = max(end, f.resume)
		case c == '\\' && rest != "" && (rest[0] == 'n' || rest[0] == 't' || rest[0] == '\n'):
			i += 2 // an escape doesn't start the next word, and a continued line doesn't end the command
		case c == '%' && len(rest) > 1 && isDigit(rest[0]):
			i += 3 // nor does an escape in a URL
		case c == '\n' || c == ';' || c == '|' || c == '&' && strings.HasPrefix(rest, "&"):
			f.options = nil // the command ends
			i++
		default:
			i++
		}
	}
	return f.spans
}

// word looks for a secret in or after the word s[i:end].
func (f *finder) word(i, end int) {
	s := f.s
	word := s[i:end]
	if f.token(i, end) || end == len(s) && f.options == nil {
		return
	}
	switch {
	case strings.HasPrefix(word, "-----BEGIN"):
		f.privateKey(end)
	case word[0] == '-' && f.option(i, end):
	case end == len(s):
	case strings.HasPrefix(s[end:], "://"):
		f.url(end + len("://"))
	case s[end] == ' ' && f.afterSpace(i, end):
	default:
		f.assignment(i, end)
	}
}

// token masks a token of a known shape that starts at i, and reports whether there is one.
func (f *finder) token(i, wordEnd int) bool {
	s := f.s
	const shortest = 14 // of the tokens with no dot in them
	if wordEnd-i < shortest && (wordEnd == len(s) || s[wordEnd] != '.') {
		return false
	}
	for _, sh := range shapes {
		if !strings.HasPrefix(s[i:], sh.prefix) {
			continue
		}
		start := i + len(sh.prefix)
		end := start
		for end < len(s) && (inWord(s[end]) || strings.IndexByte(sh.extra, s[end]) >= 0) {
			end++
		}
		rest := strings.TrimRight(s[start:end], ".")
		if len(rest) >= sh.minRest && (!sh.ambiguous || looksRandom(rest) && longestRun(rest) >= 16) {
			f.add(i, start+len(rest))
			return true
		}
	}
	return false
}

// privateKey masks the body of a PEM block whose label starts at i, even if its end is cut off.
func (f *finder) privateKey(i int) {
	label, body, ok := strings.Cut(f.s[i:min(len(f.s), i+64)], "-----")
	if !ok || !strings.Contains(label, "PRIVATE KEY") {
		return
	}
	start := min(len(f.s), i+64) - len(body)
	body, _, _ = strings.Cut(f.s[start:], "-----END")
	if longestRun(body[:min(len(body), 200)]) >= 10 { // else it is code that speaks of such blocks
		f.add(start, start+len(body))
	}
}

// url masks the password in a URL whose host, or user, starts at i.
func (f *finder) url(i int) {
	rest := f.s[i:min(len(f.s), i+2048)]
	if n := strings.IndexAny(rest, " \t\n\"'`"); n >= 0 {
		rest = rest[:n]
	}
	for _, prefix := range secretURLs {
		if secret, ok := strings.CutPrefix(rest, prefix); ok && !isReference(secret) {
			f.add(i+len(prefix), i+len(rest))
			return
		}
	}
	authority, _, _ := strings.Cut(rest, "/")
	at := strings.LastIndexByte(authority, '@')
	_, port, _ := strings.Cut(authority, ":")
	if at < 0 && port != "" && !isDigit(port[0]) && authority[0] != '[' {
		at = strings.IndexByte(rest, '@') // a password with a slash in it
	}
	if at < 0 {
		return
	}
	user, password, ok := strings.Cut(rest[:at], ":")
	if len(user) >= 20 && looksRandom(user) && longestRun(user) >= 16 && !isReference(user) {
		f.add(i, i+len(user))
	}
	if ok && !isReference(password) {
		f.add(i+len(user)+1, i+at)
	}
}
