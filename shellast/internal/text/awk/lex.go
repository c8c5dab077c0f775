// Package awk finds what an awk program can do beside printing, and runs a subset of the language
// on known text.
package awk

import (
	"errors"
	"slices"
	"strings"

	"ampstat/shellast/internal/text/regex"
)

type kind uint8

const (
	end  kind = iota
	mark      // an operator, punctuation or a keyword
	name
	number
	str
	pattern
)

type token struct {
	kind kind
	text string
}

var keywords = strings.Fields(`BEGIN END if else while for do in next exit break continue delete print printf
	getline function func return nextfile switch BEGINFILE ENDFILE`)

var pairs = strings.Fields("&& || == != <= >= !~ ++ -- += -= *= /= %= ^= ** >> |&")

func isDigit(ch byte) bool { return '0' <= ch && ch <= '9' }

func isLetter(ch byte) bool { return ch == '_' || 'a' <= ch|0x20 && ch|0x20 <= 'z' }

func lex(src string) ([]token, error) {
	var toks []token
	var parens []bool // for each open parenthesis, whether it holds a statement's condition
	operand := false  // the last token ends an operand, so that a slash divides
	for src != "" {
		t, n := token{kind: mark}, 1
		switch ch := src[0]; {
		case ch == ' ' || ch == '\t' || ch == '\r':
			src = src[1:]
			continue
		case strings.HasPrefix(src, "\\\n"):
			src = src[2:]
			continue
		case ch == '#':
			comment, _, _ := strings.Cut(src, "\n")
			src = src[len(comment):]
			continue
		case ch == '"':
			t.kind, n = str, quotedLen(src)
		case ch == '/' && !operand:
			t.kind, n = pattern, quotedLen(src)
		case isDigit(ch) || ch == '.' && len(src) > 1 && isDigit(src[1]):
			t.kind, n = number, numberLen(src)
		case isLetter(ch):
			for n < len(src) && (isLetter(src[n]) || isDigit(src[n])) {
				n++
			}
			if !slices.Contains(keywords, src[:n]) {
				t.kind = name
			}
		case len(src) > 1 && slices.Contains(pairs, src[:2]):
			n = 2
		}
		if n == 0 {
			return nil, errors.New("a string or pattern is not closed")
		}
		t.text, src = src[:n], src[n:]
		if t.kind == str || t.kind == pattern {
			t.text = t.text[1 : n-1]
		}
		operand = t.kind != mark || t.text == "]" || t.text == "++" || t.text == "--"
		switch {
		case t.is("("):
			parens = append(parens, len(toks) > 0 && toks[len(toks)-1].is("if", "while", "for"))
		case t.is(")") && len(parens) > 0:
			operand, parens = !parens[len(parens)-1], parens[:len(parens)-1]
		case t.is("\n") && len(toks) > 0 && toks[len(toks)-1].is(",", "&&", "||", "{", "else", "do", "?", ":"):
			continue
		}
		toks = append(toks, t)
	}
	return toks, nil
}

func (t token) is(marks ...string) bool { return t.kind == mark && slices.Contains(marks, t.text) }

// quotedLen returns the length of the string or pattern that s starts with, or 0.
func quotedLen(s string) int {
	for i := 1; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == s[0]:
			return i + 1
		case s[i] == '\\':
			i++
		case s[i] == '[' && s[0] == '/':
			// A bracket expression may hold a slash. One that looks like code is taken for a stray [.
			if n := regex.BracketLen(s[i:]); n > 0 && !strings.ContainsAny(s[i:i+n], "\n\\(") {
				i += n - 1
			}
		}
	}
	return 0
}

// numberLen returns the length of the unsigned decimal number that s starts with.
func numberLen(s string) int {
	digits := func(i int) int {
		for i < len(s) && isDigit(s[i]) {
			i++
		}
		return i
	}
	n := digits(0)
	if n < len(s) && s[n] == '.' && digits(n+1) > 1 {
		n = digits(n + 1)
	}
	if n > 0 && n+1 < len(s) && s[n]|0x20 == 'e' {
		sign := n + 1
		if s[sign] == '+' || s[sign] == '-' {
			sign++
		}
		if digits(sign) > sign {
			n = digits(sign)
		}
	}
	return n
}

// Unescape decodes the escapes in a string constant or a -v value. It refuses those on which awks differ.
func Unescape(s string) (string, bool) {
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' || i+1 == len(s) {
			b.WriteByte(s[i])
			continue
		}
		i++
		if k := strings.IndexByte(`ntr"\`, s[i]); k >= 0 {
			b.WriteByte("\n\t\r\"\\"[k])
		} else if strings.HasPrefix(s[i:], "047") {
			b.WriteByte('\'')
			i += 2
		} else {
			return "", false
		}
	}
	return b.String(), true
}
