// Package redact masks tokens, keys and passwords in text.
//
// It makes one pass over the words of a text. A word is a secret if it has a known token's
// shape, or if what stands before it says so: a name, a flag, a header or a URL's user.
package redact

import (
	"maps"
	"slices"
	"strings"
)

// Mask is what stands in a secret's place.
const Mask = "[REDACTED]"

// String returns s with its secrets masked. Masking twice changes nothing more.
func String(s string) string { return new(Masker).String(s) }

// A Masker also masks the secrets that it has learned, wherever they stand. The zero value knows none.
type Masker struct{ known []string }

const (
	maxKnown  = 64
	maxPasses = 8
)

// Learn masks the secrets that s itself gives away, and remembers those that could not be mistaken for other text.
func (m *Masker) Learn(s string) string { return m.mask(s, true) }

// String returns s with its secrets masked.
func (m *Masker) String(s string) string { return m.Known(m.mask(s, false)) }

// Known masks only the secrets that m has learned.
func (m *Masker) Known(s string) string {
	for _, secret := range m.known {
		s = strings.ReplaceAll(s, secret, Mask)
	}
	return s
}

func (m *Masker) mask(s string, learn bool) string {
	// A mask can change how the text around it reads, so go on until nothing is left.
	for range maxPasses {
		spans := find(s)
		if len(spans) == 0 {
			break
		}
		for _, sp := range spans {
			if v := s[sp.start:sp.end]; learn && len(m.known) < maxKnown && len(v) >= 8 && random(v) && !slices.Contains(m.known, v) {
				m.known = append(m.known, v)
			}
		}
		s = replace(s, spans)
	}
	return s
}

type span struct{ start, end int }

func replace(s string, spans []span) string {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var b strings.Builder
	at := 0
	for _, sp := range spans {
		if sp.start >= at {
			b.WriteString(s[at:sp.start])
			b.WriteString(Mask)
		}
		at = max(at, sp.end)
	}
	b.WriteString(s[at:])
	return b.String()
}

// A finder collects the secrets of one text.
type finder struct {
	s       string
	spans   []span
	resume  int      // the end of the last secret
	options []option // of the command being read
}

func (f *finder) add(start, end int) {
	if end > start && f.s[start:end] != Mask {
		f.spans, f.resume = append(f.spans, span{start, end}), max(f.resume, end)
	}
}

func find(s string) []span {
	if len(s) < 8 {
		return nil
	}
	f := finder{s: s}
	for i := 0; i < len(s); {
		c := s[i]
		if c == ' ' || c == '/' {
			i++
			continue
		}
		if !inWord[c] {
			switch {
			case c == '\\' && i+1 < len(s) && (s[i+1] == 'n' || s[i+1] == 't' || s[i+1] == '\n'):
				i++ // an escape doesn't start the next word, and a continued line doesn't end the command
			case c == '%' && i+2 < len(s) && isDigit(s[i+1]):
				i += 2
			case c == '\n' || c == ';' || c == '|' || c == '&' && strings.HasPrefix(s[i:], "&&"):
				f.options = nil
			}
			i++
			continue
		}
		end := i + 1
		for end < len(s) && inWord[s[end]] {
			end++
		}
		// Most words are ruled out by their first or last letters.
		if c == '-' || end-i >= 2 && (shapeStarts[pair(c, s[i+1])] || mayCue(s[i:end])) || end < len(s) && s[end] == ':' {
			f.word(i, end)
		}
		i = max(end, f.resume)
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
	case s[end] == ' ' && f.spaced(i, end):
	default:
		f.assignment(i, end)
	}
}

func (f *finder) token(i, wordEnd int) bool {
	s := f.s
	if wordEnd-i < 14 && (wordEnd == len(s) || s[wordEnd] != '.') {
		return false
	}
	for _, sh := range shapesByStart[s[i]] {
		if !strings.HasPrefix(s[i:], sh.prefix) {
			continue
		}
		start := i + len(sh.prefix)
		end := start
		for end < len(s) && (inWord[s[end]] || strings.IndexByte(sh.extra, s[end]) >= 0) {
			end++
		}
		rest := strings.TrimRight(s[start:end], ".")
		if len(rest) >= sh.rest && (!sh.common || random(rest) && longestRun(rest) >= 16) {
			f.add(i, start+len(rest))
			return true
		}
	}
	return false
}

// privateKey masks the body of a PEM block whose label starts at i, to the end of the text if it was cut.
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
		if secret, ok := strings.CutPrefix(rest, prefix); ok && !reference(secret) {
			f.add(i+len(prefix), i+len(rest))
			return
		}
	}
	authority, _, _ := strings.Cut(rest, "/")
	at := strings.LastIndexByte(authority, '@')
	if _, port, ok := strings.Cut(authority, ":"); at < 0 && ok && port != "" && !isDigit(port[0]) && authority[0] != '[' {
		at = strings.IndexByte(rest, '@') // a password with a slash in it
	}
	if at < 0 {
		return
	}
	user, password, ok := strings.Cut(rest[:at], ":")
	if len(user) >= 20 && random(user) && longestRun(user) >= 16 && !reference(user) {
		f.add(i, i+len(user))
	}
	if ok && !reference(password) {
		f.add(i+len(user)+1, i+at)
	}
}

// inWord holds the bytes of words, shapeStarts the pairs that start a token, and cueEnds,
// by its ending, the least length of a word that may announce a secret, or 0.
var inWord, shapeStarts, cueEnds = func() (word [256]bool, starts [1 << 12]bool, ends [1 << 14]uint8) {
	for c := range word {
		word[c] = isLetter(byte(c)) || isDigit(byte(c)) || c == '_' || c == '-'
	}
	for _, sh := range shapes {
		starts[pair(sh.prefix[0], sh.prefix[1])] = true
	}
	cues := slices.Concat(weakNames, otherCues, slices.Collect(maps.Keys(programs)))
	for _, n := range secretNames {
		cues = append(cues, n.ending)
	}
	for _, w := range lastWords {
		cues = append(cues, "_"+w, "-"+w)
	}
	for _, cue := range cues {
		if least := &ends[ending(cue)]; *least == 0 || int(*least) > len(cue) {
			*least = uint8(len(cue))
		}
	}
	return word, starts, ends
}()

var shapesByStart = func() (by [256][]*shape) {
	for i, sh := range shapes {
		by[sh.prefix[0]] = append(by[sh.prefix[0]], &shapes[i])
	}
	return by
}()

func mayCue(word string) bool { return uint(cueEnds[ending(word)])-1 < uint(len(word)) }

func pair(a, b byte) int { return int(a&63)<<6 | int(b&63) }

// ending hashes the last three bytes of a word of two or more, whatever their case.
func ending(word string) uint32 {
	n := len(word)
	v := uint32(word[max(n-3, 0)])<<16 | uint32(word[n-2])<<8 | uint32(word[n-1]) | 0x202020
	return v * 2654435761 >> 18
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isUpper(c &^ 0x20) }

// random reports whether v looks generated: it mixes letters with digits, or keeps changing case.
func random(v string) bool {
	var letters, digits, flips int
	for i := range len(v) {
		switch c := v[i]; {
		case c == ' ':
			return false
		case isDigit(c):
			digits++
		case isLetter(c):
			if letters++; i > 0 && isUpper(c) != isUpper(v[i-1]) {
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
		if run++; !isLetter(v[i]) && !isDigit(v[i]) {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// reference reports whether v stands for a secret and is none: a variable, a placeholder or a mask.
func reference(v string) bool {
	if v == "" || strings.Trim(v, "*.x") == "" || strings.HasPrefix(v, Mask[:len(Mask)-1]) || strings.HasPrefix(v, `\$`) {
		return true
	}
	if v[0] == '$' { // but $2b$... is a hash, and $3cret a password
		return len(v) < 3 || !isDigit(v[1])
	}
	return strings.IndexByte("`<{(", v[0]) >= 0 || v[0] == '%' && (len(v) <= 3 || v[len(v)-1] == '%' || v[1] == '(')
}
