package syntax

import "strings"

// A builder collects the parts of a string.
type builder struct {
	parts []Node
	text  strings.Builder
}

func (b *builder) add(n Node) {
	if text, ok := n.(*Text); ok {
		b.text.WriteString(text.Value)
		return
	}
	b.parts = append(b.parts, &Text{Value: b.text.String()}, n)
	b.text.Reset()
}

func (b *builder) node() Node {
	last := &Text{Value: b.text.String()}
	if b.parts == nil {
		return last
	}
	return &Interpolation{Parts: append(b.parts, last)}
}

var escapes = map[rune]rune{
	'0': 0, 'a': '\a', 'b': '\b', 'e': 0x1b, 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v',
}

// expandable reads one character, escape, variable or subexpression of a string.
func (p *parser) expandable(b *builder) {
	switch {
	case p.sees("$(") || p.atVariable():
		b.add(p.primary())
	case p.take("`u{"):
		b.add(&Variable{Name: "unicode escape"}) // no script can set it, so its value is unknown
	case p.take("`"):
		r := p.next("a string")
		if special, ok := escapes[r]; ok {
			r = special
		}
		b.text.WriteRune(r)
	default:
		b.text.WriteRune(p.next("a string"))
	}
}

// quoted reads a string in quotes, or a here-string.
func (p *parser) quoted() Node {
	here := p.take("@")
	quotes := doubleQuotes
	if p.is(0, singleQuotes) {
		quotes = singleQuotes
	}
	p.at++
	var b builder
	if here {
		p.takeWhile(func(r rune) bool { return r == ' ' || r == '\t' })
		if !p.sees("\n") {
			p.fail("a here-string must start on a new line")
		}
	}
	for first := true; ; first = false {
		switch {
		case here && p.sees("\n") && p.is(1, quotes) && p.is(2, "@"):
			p.at += 3
			return b.node()
		case here && first:
			p.at++
		case !here && p.is(0, quotes) && p.is(1, quotes):
			b.text.WriteRune(p.peek(1))
			p.at += 2
		case !here && p.is(0, quotes):
			p.at++
			return b.node()
		case quotes == singleQuotes:
			b.text.WriteRune(p.next("a string"))
		default:
			p.expandable(&b)
		}
	}
}

func (p *parser) atVariable() bool {
	return p.sees("$") && (isNamePart(p.peek(1)) || p.is(1, "{?$^"))
}

func (p *parser) variableName() string {
	if !p.atVariable() {
		p.fail("a variable is missing")
	}
	p.at++
	var name string
	switch {
	case p.take("{"):
		name = p.takeWhile(func(r rune) bool { return r != '}' })
		p.expect("}")
	case p.is(0, "?$^"):
		name = string(p.next("a variable"))
	default:
		name = p.takeWhile(isNamePart)
		if p.sees(":") && isNamePart(p.peek(1)) {
			p.at++
			name += ":" + p.takeWhile(isNamePart)
		}
	}
	return strings.ToLower(name)
}
