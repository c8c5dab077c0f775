package syntax

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

func (p *parser) expression() Node {
	defer p.nest()()
	n := p.binary(1)
	if !p.sees("??") && p.take("?") {
		then := p.expression()
		p.expect(":")
		return &If{Cond: n, Then: then, Else: p.expression()}
	}
	return n
}

// argument reads an expression that a comma ends, and the space after it.
func (p *parser) argument() Node {
	defer func(outer bool) { p.inArgs = outer }(p.inArgs)
	p.inArgs = true
	n := p.expression()
	p.skipLines()
	return n
}

// operator consumes a binary operator and returns how tightly it binds, or 0 if none comes next.
func (p *parser) operator() (op string, level int) {
	switch {
	case p.is(1, "=") || p.sees("??=") || p.sees("*>"):
		return "", 0
	case p.is(0, dashes) && unicode.IsLetter(p.peek(1)):
		p.at++
		switch op = "-" + strings.ToLower(p.takeWhile(unicode.IsLetter)); op {
		case "-and", "-or", "-xor":
			return op, 1
		case "-band", "-bor", "-bxor":
			return op, 2
		case "-f":
			return op, 7
		}
		return op, 3
	case p.take("??"):
		return "??", 4
	case p.is(0, "+"+dashes):
		return string(p.next("an operator")), 5
	case p.is(0, "*/%"):
		return string(p.next("an operator")), 6
	case p.take(".."):
		return "..", 8
	}
	return "", 0
}

// binary reads operations that bind at least as tightly as least.
func (p *parser) binary(least int) Node {
	defer p.nest()()
	n := p.list()
	for {
		p.skip()
		from := p.at
		op, level := p.operator()
		if level < least {
			p.at = from
			return n
		}
		p.deepen()
		n = &Operation{Op: op, Left: n, Right: p.binary(level + 1)}
	}
}

func (p *parser) list() Node {
	items := []Node{p.unary()}
	for p.skip(); !p.inArgs && p.take(","); p.skip() {
		items = append(items, p.unary())
	}
	if len(items) == 1 {
		return items[0]
	}
	return &List{Items: items}
}

func increment(target Node) Node {
	// The step is left unknown, since nothing depends on a counter's value after it has moved.
	return &Assign{Target: target, Op: "step", Value: &Number{Value: "1"}}
}

func (p *parser) unary() Node {
	defer p.nest()()
	p.skipLines()
	switch {
	case p.take("++") || p.take("--"):
		return increment(p.unary())
	case p.take(","):
		return &List{Items: []Node{p.unary()}}
	case p.take("!"):
		return &Operation{Op: "-not", Right: p.unary()}
	case p.is(0, "+"+dashes):
		op := string(p.next("an operator")) + strings.ToLower(p.takeWhile(unicode.IsLetter))
		return &Operation{Op: op, Right: p.unary()}
	case p.sees("["):
		t := &Type{Name: p.typeName()}
		if p.is(0, ":.") {
			return p.postfix(t)
		}
		p.skip()
		negative := p.sees("-") && unicode.IsDigit(p.peek(1))
		if negative || p.is(0, "$(@[{!0123456789"+singleQuotes+doubleQuotes) {
			t.Of = p.unary()
		}
		return t
	}
	return p.postfix(p.primary())
}

// typeName reads a type or an attribute in brackets.
func (p *parser) typeName() string {
	from := p.at
	for open := 0; open > 0 || p.at == from; {
		if p.is(0, singleQuotes+doubleQuotes) {
			p.quoted()
			continue
		}
		switch p.next("a type") {
		case '[':
			open++
		case ']':
			open--
		case '{':
			p.fail("code in an attribute is not supported")
		}
	}
	return strings.TrimPrefix(strings.ToLower(string(p.src[from+1:p.at-1])), "system.")
}

// postfix reads the members and indexes that directly follow n.
func (p *parser) postfix(n Node) Node {
	defer p.nest()()
	for ; ; p.deepen() {
		switch {
		case p.take("["):
			n = &Operation{Op: "[", Left: n, Right: &Group{Body: p.index()}}
		case p.take("++") || p.take("--"):
			return increment(n)
		case p.sees(".") && (isNamePart(p.peek(1)) || p.is(1, "$('\"\n")) && p.take("."),
			p.take("::"), p.take("?."):
			n = p.member(n)
		default:
			return n
		}
	}
}

func (p *parser) index() []Node {
	defer func(outer bool) { p.inArgs = outer }(p.inArgs)
	p.inArgs = false
	n := p.expression()
	p.expect("]")
	return []Node{n}
}

func (p *parser) member(of Node) Node {
	m := &Member{Of: of}
	p.skipLines()
	m.Name = p.nameOr(p.primary)
	switch {
	case p.sees("{"):
		m.Call, m.Args = true, []Node{p.block()}
	case p.take("("):
		m.Call = true
		for p.skipLines(); !p.take(")"); p.take(",") {
			m.Args = append(m.Args, p.argument())
		}
	}
	return m
}

// nameOr reads a plain name if one comes next, and else calls other.
func (p *parser) nameOr(other func() Node) Node {
	if isNamePart(p.peek(0)) {
		return &Text{Value: p.takeWhile(isNamePart)}
	}
	return other()
}

func (p *parser) primary() Node {
	defer p.nest()()
	switch {
	case p.take("(") || p.take("$("):
		return &Group{Body: p.statements(')')}
	case p.take("@("):
		return &Group{Body: p.statements(')'), Array: true}
	case p.take("@{"):
		return p.hash()
	case p.sees("{"):
		return p.block()
	case p.is(0, singleQuotes+doubleQuotes) || p.sees("@") && p.is(1, singleQuotes+doubleQuotes):
		return p.quoted()
	case p.atVariable():
		return &Variable{Name: p.variableName()}
	}
	digits := p.number()
	if digits == "" {
		p.fail("a value is missing")
	}
	return &Number{Value: digits}
}

func (p *parser) hash() Node {
	defer func(outer bool) { p.inArgs = outer }(p.inArgs)
	p.inArgs = false
	h := &Hash{}
	for p.skipLines(); !p.take("}"); p.skipLines() {
		if !p.take(";") {
			h.Keys = append(h.Keys, p.nameOr(p.unary))
			p.expect("=")
			h.Values = append(h.Values, p.statement())
		}
	}
	return h
}

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(0x[0-9a-f]+|(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?)[ld]?([kmgtp]b)?`)
})

// number consumes a number, or returns "". A word such as 7z is none.
func (p *parser) number() string {
	if !p.is(0, ".0123456789") {
		return ""
	}
	digits := numberPattern().FindString(string(p.src[p.at:min(p.at+40, len(p.src))]))
	if isNamePart(p.peek(len(digits))) {
		return ""
	}
	p.at += len(digits)
	return digits
}
