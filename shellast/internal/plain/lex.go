package plain

import "strings"

type kind uint8

const (
	bare   kind = iota // unquoted text
	single             // '…'
	double             // "…"
	fd                 // the digit before a redirect
	out                // >
	appendOut
	dupOut
	pipe
	and
	or
	semicolon
	end
)

// A token is the text from one offset up to another.
type token struct {
	kind     kind
	from, to uint16
}

func (t token) isText() bool { return t.kind <= double }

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
}{{"&&", and}, {"||", or}, {"|", pipe}, {";", semicolon}, {">>", appendOut}, {">&", dupOut}, {">", out}}

// lex appends the tokens of src, or returns nil if it holds anything else.
func lex(tokens []token, src string) []token {
	for at := 0; at < len(src); {
		if src[at] == ' ' {
			at++
			continue
		}
		k, n := first(src[at:])
		if n == 0 {
			return nil
		}
		tokens = append(tokens, token{k, uint16(at), uint16(at + n)})
		at += n
	}
	return append(tokens, token{end, uint16(len(src)), uint16(len(src))})
}

// first returns the kind and the length of the token that s starts with. The length is 0 if there is none.
func first(s string) (k kind, n int) {
	for n < len(s) && ordinary[s[n]] {
		n++
	}
	switch {
	case n > 0 && strings.HasPrefix(s[n:], ">"):
		if n > 1 || s[0] < '0' || s[0] > '9' {
			return end, 0
		}
		return fd, 1
	case n > 0:
		return bare, n
	case s[0] == '\'':
		return single, quotedLen(s)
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

// quotedLen returns the length of the string that s opens, or 0 unless it is closed, printable ASCII and free of expansions.
func quotedLen(s string) int {
	quote, escaped := s[0], false
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c < ' ' || c > '~':
			return 0
		case escaped:
			escaped = false
		case c == quote:
			return i + 1
		case quote == '\'':
		case c == '$' || c == '`':
			return 0
		case c == '\\':
			escaped = true
		}
	}
	return 0
}
