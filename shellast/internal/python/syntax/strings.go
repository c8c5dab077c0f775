package syntax

import (
	"strconv"
	"strings"
)

// literals parses adjacent string literals.
func (p *parser) literals() Expr {
	var parts []Expr
	for p.tok().kind == quoted {
		if t := p.next(); strings.Contains(t.prefix, "f") {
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

func decode(s, prefix string) *String {
	lit := &String{Value: s, Bytes: strings.Contains(prefix, "b")}
	if strings.Contains(prefix, "r") || !strings.Contains(s, `\`) {
		return lit
	}
	var b strings.Builder
	for {
		plain, rest, _ := strings.Cut(s, `\`)
		b.WriteString(plain)
		if rest == "" {
			lit.Value = b.String() + s[len(plain):]
			return lit
		}
		s = rest[1:]
		octal := len(rest) - len(strings.TrimLeft(rest, "01234567"))
		switch simple := strings.IndexByte(`abfnrtv\'"`, rest[0]); {
		case rest[0] == '\n':
		case simple >= 0:
			b.WriteByte("\a\b\f\n\r\t\v\\'\""[simple])
		case octal > 0:
			s = lit.code(&b, rest, min(octal, 3), 8)
		case rest[0] == 'x':
			s = lit.code(&b, s, 2, 16)
		case rest[0] == 'u' && !lit.Bytes:
			s = lit.code(&b, s, 4, 16)
		case rest[0] == 'U' && !lit.Bytes:
			s = lit.code(&b, s, 8, 16)
		default:
			lit.Lossy = lit.Lossy || rest[0] == 'N'
			b.WriteString(`\` + rest[:1])
		}
	}
}

// code writes the character whose number s starts with, and returns the rest of s.
func (lit *String) code(b *strings.Builder, s string, digits, base int) string {
	digits = min(digits, len(s))
	n, err := strconv.ParseUint(s[:digits], base, 21)
	lit.Lossy = lit.Lossy || err != nil || 0xD800 <= n && n < 0xE000
	if lit.Bytes {
		b.WriteByte(byte(n))
	} else {
		b.WriteRune(rune(n))
	}
	return s[digits:]
}

// formatted parses an f-string's body, or a format spec, up to a } that closes nothing in it.
func (p *parser) formatted(s, prefix string, spec bool) (*Joined, string) {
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
func (p *parser) field(j *Joined, s, prefix string) string {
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
