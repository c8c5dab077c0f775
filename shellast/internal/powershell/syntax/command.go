package syntax

import (
	"strconv"
	"strings"
	"unicode"
)

// stage reads the start of a pipeline.
func (p *parser) stage() Stage {
	from := p.at
	isNumber := p.number() != ""
	p.at = from
	if !isNumber && !p.is(0, "$(@[{!,+"+dashes+singleQuotes+doubleQuotes) {
		return p.command()
	}
	s := Stage{Node: p.expression()}
	for p.skip(); p.redirect(&s); {
		p.skip()
	}
	return s
}

func (p *parser) command() Stage {
	c := &Command{Dotted: p.sees(".") && p.is(1, " \t$({'\"")}
	if c.Dotted || p.sees("&") {
		p.at++
		p.skip()
	}
	c.Name = p.word()
	s := Stage{Node: c}
	for !p.atStatementEnd() && !p.is(0, "|&") {
		switch {
		case p.redirect(&s):
		case p.sees("<"):
			p.fail("PowerShell has no < redirect")
		case p.take("--% "):
			c.Args = append(c.Args, p.verbatim()...)
		default:
			c.Args = append(c.Args, p.arg())
		}
	}
	return s
}

// verbatim reads the arguments after --%, which PowerShell passes on as they are.
func (p *parser) verbatim() (args []Arg) {
	rest := p.takeWhile(func(r rune) bool { return r != '\n' && r != '|' })
	if strings.Contains(rest, "%") {
		p.fail("variables after --% are not supported")
	}
	quoted := false
	for _, word := range strings.FieldsFunc(rest, func(r rune) bool {
		quoted = quoted != (r == '"')
		return r == ' ' && !quoted
	}) {
		args = append(args, Arg{Value: &Text{Value: strings.ReplaceAll(word, `"`, "")}})
	}
	return args
}

// redirect reads a redirect into s, if one comes next.
func (p *parser) redirect(s *Stage) bool {
	r := Redirect{Output: p.is(0, ">1*")}
	if p.is(0, "123456*") && p.is(1, ">") {
		p.at++
	}
	if !p.take(">") {
		return false
	}
	if p.take("&1") || p.take("&2") {
		return true
	}
	r.Append = p.take(">")
	p.skip()
	r.To = p.word()
	s.Redirects = append(s.Redirects, r)
	return true
}

func (p *parser) arg() Arg {
	from := p.at
	if p.sees("@") && isNamePart(p.peek(1)) {
		p.at++
		name := strings.ToLower(p.takeWhile(isNamePart))
		if endsWord(p.peek(0)) {
			return Arg{Value: &Variable{Name: name}, Splat: true}
		}
	} else if p.is(0, dashes) && (unicode.IsLetter(p.peek(1)) || p.is(1, "?")) {
		p.at++
		name := "-" + p.takeWhile(func(r rune) bool { return isNamePart(r) || r == '-' || r == '?' })
		if p.take(":") {
			p.skip()
			return Arg{Name: name, Value: p.words()}
		}
		if endsWord(p.peek(0)) && !p.sees(",") {
			return Arg{Name: name}
		}
	}
	p.at = from
	return Arg{Value: p.words()}
}

// words reads one word, or a list of them.
func (p *parser) words() Node {
	list := &List{Items: []Node{p.word()}, Tight: true}
	for {
		from := p.at
		p.skip()
		if !p.take(",") {
			break
		}
		p.skipLines()
		list.Tight = list.Tight && p.at == from+1
		list.Items = append(list.Items, p.word())
	}
	if len(list.Items) == 1 {
		return list.Items[0]
	}
	return list
}

// word reads a command's name or one of its values.
func (p *parser) word() Node {
	defer p.nest()()
	from := p.at
	if p.is(0, "({"+singleQuotes+doubleQuotes) || p.sees("$(") || p.sees("@") && p.is(1, "({'\"") {
		return p.postfix(p.primary())
	}
	if p.atVariable() {
		// A variable with text after it, as in $dir\a, is the start of a string.
		p.variableName()
		alone := endsWord(p.peek(0)) || p.is(0, "[>") || p.sees(".") && isNamePart(p.peek(1))
		p.at = from
		if alone {
			return p.postfix(p.primary())
		}
	}
	var s builder
	for !endsWord(p.peek(0)) && !p.sees("`\n") {
		if p.is(0, singleQuotes+doubleQuotes) {
			s.add(p.quoted())
		} else {
			p.expandable(&s)
		}
	}
	if p.at == from {
		p.fail("a word is missing")
	}
	n := s.node()
	if text, ok := n.(*Text); ok && text.Value == string(p.src[from:p.at]) {
		text.Bare = true
		if i, err := strconv.Atoi(text.Value); err == nil && strconv.Itoa(i) == text.Value {
			return &Number{Value: text.Value}
		}
	}
	return n
}
