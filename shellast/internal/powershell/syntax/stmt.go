package syntax

import (
	"strings"
	"unicode"
)

// block reads a body in braces.
func (p *parser) block() *Block {
	p.expect("{")
	return p.blockBody('}')
}

func (p *parser) blockBody(closer rune) *Block {
	b := &Block{}
	p.skipLines()
	for strings.EqualFold(string(p.src[p.at:min(p.at+14, len(p.src))]), "[CmdletBinding") {
		p.typeName()
		p.skipLines()
	}
	if p.keyword("param") != "" {
		b.Params = p.params()
	}
	for {
		section := p.keyword("begin", "process", "end")
		if section == "" {
			break
		}
		leave := p.nest()
		b.Body = append(b.Body, p.block())
		b.PerItem = b.PerItem || section == "process"
		leave()
	}
	b.Body = append(b.Body, p.statements(closer)...)
	return b
}

func (p *parser) params() (params []Param) {
	p.expect("(")
	for p.skipLines(); !p.take(")"); p.skipLines() {
		var param Param
		for ; p.sees("["); p.skipLines() {
			param.Switch = p.typeName() == "switch" || param.Switch
		}
		param.Name = p.variableName()
		p.skipLines()
		if p.take("=") {
			param.Default = p.argument()
		}
		p.take(",")
		params = append(params, param)
	}
	return params
}

// statements reads up to closer, and consumes it.
func (p *parser) statements(closer rune) (list []Node) {
	defer func(outer bool) { p.inArgs = outer }(p.inArgs)
	p.inArgs = false
	for {
		p.skipLines()
		switch {
		case p.take(";"):
		case p.peek(0) == closer:
			p.at = min(p.at+1, len(p.src))
			return list
		case p.peek(0) == end:
			p.fail(string(closer) + " is missing")
		default:
			list = append(list, p.statement())
		}
	}
}

var keywords = strings.Fields(`if foreach for while do switch try function
	break continue return exit throw class enum trap filter using`)

func (p *parser) statement() Node {
	defer p.nest()()
	p.skipLines()
	switch word := p.keyword(keywords...); word {
	case "":
		return p.chain()
	case "if":
		return p.ifStatement()
	case "foreach":
		p.expect("(")
		p.skipLines()
		name := p.variableName()
		if p.keyword("in") == "" {
			p.fail("in is missing")
		}
		return &ForEach{Var: name, In: p.part(")"), Body: p.block()}
	case "for":
		p.expect("(")
		return &Loop{Init: p.part(";"), Cond: p.part(";"), Step: p.part(")"), Body: p.block()}
	case "while":
		return &Loop{Cond: p.condition(), Body: p.block()}
	case "do":
		body, test := p.block(), p.keyword("while", "until")
		cond := p.condition()
		if test == "until" {
			cond = &Operation{Op: "-not", Right: cond}
		}
		leave := &If{Cond: cond, Then: &Block{}, Else: &Jump{Keyword: "break"}}
		return &Loop{Body: body, Step: leave}
	case "switch":
		return p.switchStatement()
	case "try":
		return p.tryStatement()
	case "function":
		return p.function()
	case "break", "continue", "return", "exit", "throw":
		jump := &Jump{Keyword: word}
		if !p.atStatementEnd() {
			jump.Value = p.chain()
		}
		return jump
	default:
		p.fail(word + " is not supported")
		return nil
	}
}

func (p *parser) atStatementEnd() bool {
	p.skip()
	return p.peek(0) == end || p.is(0, ";\n)}")
}

// part reads a statement, which may be left out, and the closer after it.
func (p *parser) part(closer string) (n Node) {
	p.skipLines()
	if !p.sees(closer) {
		n = p.statement()
	}
	p.expect(closer)
	return n
}

func (p *parser) condition() Node {
	p.expect("(")
	return p.part(")")
}

func (p *parser) ifStatement() Node {
	p.deepen()
	n := &If{Cond: p.condition(), Then: p.block()}
	switch p.keyword("elseif", "else") {
	case "elseif":
		n.Else = p.ifStatement()
	case "else":
		n.Else = p.block()
	}
	return n
}

func (p *parser) switchStatement() Node {
	for p.skip(); p.take("-"); p.skip() {
		p.takeWhile(unicode.IsLetter)
	}
	n := &Switch{On: p.condition()}
	p.expect("{")
	for p.skipLines(); !p.take("}"); p.skipLines() {
		if !p.take(";") {
			n.Clauses = append(n.Clauses, p.word(), p.block())
		}
	}
	return n
}

func (p *parser) tryStatement() Node {
	n := &Try{Body: p.block()}
	for p.keyword("catch") != "" {
		for p.skipLines(); p.sees("["); p.skipLines() {
			p.typeName()
			p.take(",")
		}
		n.Catches = append(n.Catches, p.block())
	}
	if p.keyword("finally") != "" {
		n.Finally = p.block()
	}
	return n
}

func (p *parser) function() Node {
	p.skip()
	name := strings.ToLower(p.takeWhile(func(r rune) bool { return !endsWord(r) }))
	var params []Param
	p.skip()
	if p.sees("(") {
		params = p.params()
	}
	body := p.block()
	body.Params = append(body.Params, params...)
	return &Function{Name: name[strings.IndexByte(name, ':')+1:], Body: body}
}

// chain reads an assignment, or pipelines joined by && and ||.
func (p *parser) chain() Node {
	defer p.nest()()
	first := p.stage()
	if _, isCommand := first.Node.(*Command); !isCommand {
		for _, op := range []string{"", "+", "-", "*", "/", "%", "??"} {
			if p.take(op + "=") {
				return &Assign{Target: first.Node, Op: op, Value: p.statement()}
			}
		}
	}
	line := &Pipeline{Stages: []Stage{first}}
	for p.pipe() {
		p.skipLines()
		line.Stages = append(line.Stages, p.command())
	}
	for _, op := range []string{"&&", "||"} {
		if p.take(op) {
			p.skipLines()
			return &Chain{First: line, Op: op, Rest: p.chain()}
		}
	}
	if !p.atStatementEnd() {
		p.fail(string(p.peek(0)) + " is not expected")
	}
	return line
}

// pipe consumes a |, which may start the next line.
func (p *parser) pipe() bool {
	from := p.at
	p.skipLines()
	if !p.sees("||") && p.take("|") {
		return true
	}
	p.at = from
	return false
}
