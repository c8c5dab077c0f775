package plain

import (
	"strings"
	"unicode/utf8"
)

type kind uint8

const (
	bare   kind = iota // unquoted text
	single             // '…'
	double             // "…"
	open               // "$(
	fd                 // the digit before a redirect
	out                // >
	appendOut
	dupOut
	heredoc // <<
	pipe
	and
	or
	semicolon
	newline
	body   // a here-document's lines, with the one that ends it
	closed // )"
	end
)

// A token is the text from one offset up to another.
type token struct {
	kind     kind
	from, to uint16
}

func (t token) isText() bool { return t.kind <= open }

// ordinary marks the bytes that never have a meaning to the parser in an argument.
var ordinary = func() (set [256]bool) {
	for c := byte('!'); c <= '~'; c++ {
		set[c] = strings.IndexByte("!\"#$&'();<>[\\`|", c) < 0
	}
	return set
}()

// operators has each operator before those that it starts with.
var operators = []struct {
	text string
	kind kind
}{
	{"&&", and}, {"||", or}, {"|", pipe}, {";", semicolon}, {">>", appendOut}, {">&", dupOut}, {">", out},
	{"\n", newline}, {"<<", heredoc}, {`)"`, closed},
}

// lex appends the tokens of src, or returns nil if it holds anything else or tokens has no room.
func lex(tokens []token, src string) []token {
	stop := "" // the delimiter of the here-document that the next line starts
	for at := 0; at < len(src); {
		if src[at] == ' ' {
			at++
			continue
		}
		k, n := first(src[at:])
		if n == 0 || len(tokens)+3 > cap(tokens) || stop != "" && (k == heredoc || k == open || k == closed) {
			return nil
		}
		if last := len(tokens) - 1; last >= 0 && tokens[last].kind == heredoc {
			if stop = delimiter(src[at:at+n], k); stop == "" {
				return nil
			}
		}
		tokens = append(tokens, token{k, uint16(at), uint16(at + n)})
		if at += n; k == newline && stop != "" {
			if n = bodyLen(src[at:], stop); n == 0 {
				return nil
			}
			tokens = append(tokens, token{body, uint16(at), uint16(at + n)})
			at, stop = at+n, ""
		}
	}
	if stop != "" {
		return nil
	}
	return append(tokens, token{end, uint16(len(src)), uint16(len(src))})
}

// delimiter returns what is inside a token if it is a quoted word, which makes a here-document literal, or else "".
func delimiter(text string, k kind) string {
	if k != single && k != double || strings.ContainsFunc(text[1:len(text)-1], func(r rune) bool { return r > '~' || !ordinary[r] }) {
		return ""
	}
	return text[1 : len(text)-1]
}

// bodyLen returns the length of s up to the end of the first line that is stop, or 0 if there is none or it is the first.
func bodyLen(s, stop string) int {
	for at := 0; at < len(s); {
		line, _, _ := strings.Cut(s[at:], "\n")
		if line == stop {
			if at == 0 || !verbatim(s[:at]) {
				return 0
			}
			return at + len(line)
		}
		at += len(line) + 1
	}
	return 0
}

// verbatim reports whether the full parser takes quoted text as it stands.
func verbatim(s string) bool {
	return strings.IndexByte(s, 0) < 0 && strings.IndexByte(s, '\r') < 0 && !strings.Contains(s, "\\\n") && utf8.ValidString(s)
}

// first returns the kind and the length of the token that s starts with. The length is 0 if there is none.
func first(s string) (k kind, n int) {
	for n < len(s) && ordinary[s[n]] {
		n++
	}
	switch {
	case n > 0 && n < len(s) && (s[n] == '>' || s[n] == '<'):
		if n > 1 || s[n] == '<' || s[0] < '0' || s[0] > '9' {
			return end, 0
		}
		return fd, 1
	case n > 0:
		return bare, n
	case s[0] == '\'':
		return single, quotedLen(s)
	case strings.HasPrefix(s, `"$(`):
		return open, len(`"$(`)
	case s[0] == '"':
		return double, quotedLen(s)
	}
	for _, op := range operators {
		if strings.HasPrefix(s, op.text) {
			return op.kind, len(op.text)
		}
	}
	return end, 0
}

// quotedLen returns the length of the string that s opens, or 0 unless it is closed, verbatim and free of expansions.
func quotedLen(s string) int {
	quote, escaped, printable := s[0], false, true
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c < ' ' || c > '~':
			escaped, printable = false, false
		case escaped:
			escaped = false
		case c == quote && (printable || verbatim(s[:i])):
			return i + 1
		case c == quote:
			return 0
		case quote == '\'':
		case c == '$' || c == '`':
			return 0
		case c == '\\':
			escaped = true
		}
	}
	return 0
}
