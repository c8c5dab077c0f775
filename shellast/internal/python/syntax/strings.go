package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// literals parses adjacent string literals.
func (p *parser) literals() Expr {
	var parts []Expr
	for p.tok().kind == quoted {
		if t := p.next(); t.prefix.formatted {
			fields, rest := p.formatted(t.text, t.prefix, false)
			p.require(rest == "", "an f-string has a single }")
			parts = append(parts, fields)
		} else {
			parts = append(parts, decode(t.text, t.prefix))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return &Joined{Parts: parts}
}

var escapeSequence = regexp.MustCompile(
	`(?s)\\([0-7]{1,3}|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)`)

func decode(s string, prefix prefix) *String {
	lit := &String{Value: s, Bytes: prefix.bytes}
	if !prefix.raw && strings.Contains(s, `\`) {
		lit.Value = escapeSequence.ReplaceAllStringFunc(s, lit.unescape)
	}
	return lit
}

// unescape returns the text that one escape sequence stands for.
func (lit *String) unescape(sequence string) string {
	letter, digits, base := sequence[1], sequence[2:], 16
	switch simple := strings.IndexByte(`abfnrtv\'"`, letter); {
	case letter == '\n':
		return ""
	case simple >= 0:
		return "\a\b\f\n\r\t\v\\'\""[simple : simple+1]
	case '0' <= letter && letter <= '7':
		digits, base = sequence[1:], 8
	case letter != 'x' && (lit.Bytes || letter != 'u' && letter != 'U'):
		lit.Lossy = lit.Lossy || letter == 'N'
		return sequence
	}
	n, err := strconv.ParseUint(digits, base, 21)
	lit.Lossy = lit.Lossy || err != nil || utf16.IsSurrogate(rune(n))
	if lit.Bytes {
		return string([]byte{byte(n)})
	}
	return string(rune(n))
}

// formatted parses an f-string's body, or a format spec, up to a } that closes nothing in it.
func (p *parser) formatted(s string, prefix prefix, spec bool) (*Joined, string) {
	defer p.nest().leave()
	j := &Joined{}
	for {
		n := strings.IndexAny(s, "{}")
		if n < 0 {
			n = len(s)
		}
		j.Parts, s = append(j.Parts, decode(s[:n], prefix)), s[n:]
		switch {
		case !spec && len(s) > 1 && s[1] == s[0]:
			j.Parts, s = append(j.Parts, &String{Value: s[:1]}), s[2:]
		case s == "" || s[0] == '}':
			return j, s
		default:
			s = p.field(j, s[1:], prefix)
		}
	}
}

// field adds to j the field that s starts with, and returns what follows it.
func (p *parser) field(j *Joined, s string, prefix prefix) string {
	n := fieldLen(s)
	p.require(n > 0, "an f-string's field is empty or not closed")
	src, s := s[:n], s[n:]
	f := &Field{}
	if bare, echoed := strings.CutSuffix(strings.TrimRight(src, " "), "="); echoed {
		j.Parts, src = append(j.Parts, &String{Value: src}), bare
		if s[0] == '}' {
			f.Conv = 'r'
		}
	}
	src = "(" + src + ")"
	inner := &parser{src: src, toks: lex(src), depth: p.depth + maxDepth/10}
	f.X = inner.test()
	if len(s) > 2 && s[0] == '!' {
		f.Conv, s = s[1], s[2:]
	}
	if s[0] == ':' {
		f.Spec, s = p.formatted(s[1:], prefix, true)
	}
	p.require(strings.HasPrefix(s, "}"), "an f-string's field is not closed")
	j.Parts = append(j.Parts, f)
	return s[1:]
}
