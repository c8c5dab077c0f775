package syntax

import (
	"slices"
	"strings"
)

type parser struct {
	src    string
	toks   []token
	at     int
	depth  int
	yields bool // in the function being parsed
}

// Parse parses a module. Its error is an *Error.
func Parse(src string) (body []Stmt, err error) {
	if len(src) > maxSource {
		return nil, &Error{1, "the script is too long"}
	}
	defer func() {
		r := recover()
		if e, ok := r.(*Error); ok {
			body, err = nil, e
		} else if r != nil {
			panic(r)
		}
	}()
	src = strings.ReplaceAll(strings.ReplaceAll(src, "\r\n", "\n"), "\r", "\n")
	// A declared encoding such as UTF-7 can turn a comment into code.
	first, rest, _ := strings.Cut(src, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	for _, line := range [...]string{first, second} {
		comment := strings.HasPrefix(strings.TrimSpace(line), "#")
		if comment && (strings.Contains(line, "coding:") || strings.Contains(line, "coding=")) &&
			!strings.Contains(strings.ToLower(line), "utf-8") {
			return nil, &Error{1, "the encoding is not UTF-8"}
		}
	}
	p := &parser{src: src, toks: lex(src)}
	for p.tok().kind != end {
		body = p.statement(body)
	}
	return body, nil
}

func (p *parser) tok() *token { return &p.toks[p.at] }

func (p *parser) next() *token {
	p.require(p.tok().kind != end, "the script ends too soon")
	p.at++
	return &p.toks[p.at-1]
}

func (p *parser) is(symbols ...string) bool {
	return p.tok().kind == symbol && slices.Contains(symbols, p.tok().text)
}

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.at++
	return true
}

func (p *parser) require(ok bool, cause string) {
	if !ok {
		fail(p.src, int(p.tok().at), cause)
	}
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		fail(p.src, int(p.tok().at), "expected "+symbol)
	}
}

func (p *parser) name() string {
	p.require(p.tok().kind == name, "expected a name")
	return p.next().text
}

// nest guards a level of recursion, until leave is called.
func (p *parser) nest() *parser {
	p.depth++
	p.require(p.depth < maxDepth, "the nesting is too deep")
	return p
}

func (p *parser) leave() { p.depth-- }

func (p *parser) suite() []Stmt {
	p.expect(":")
	if p.tok().kind != newline {
		return p.simpleLine(nil)
	}
	p.next()
	p.require(p.next().kind == indent, "expected an indented block")
	var body []Stmt
	for p.tok().kind != dedent {
		body = p.statement(body)
	}
	p.next()
	return body
}

func (p *parser) suiteAfter(keyword string) []Stmt {
	if !p.accept(keyword) {
		return nil
	}
	return p.suite()
}

// statement adds to body the next statement, or all those on its line.
func (p *parser) statement(body []Stmt) []Stmt {
	defer p.nest().leave()
	var s Stmt
	switch {
	case p.accept("if"):
		s = p.ifStmt()
	case p.accept("while"):
		s = &Loop{X: p.namedExpr(), Body: p.suite(), Else: p.suiteAfter("else")}
	case p.accept("for"):
		s = &Loop{Target: p.loopTarget(), X: p.testList(), Body: p.suite(), Else: p.suiteAfter("else")}
	case p.accept("with"):
		s = p.withStmt(p.parenthesizedItems() && p.accept("("))
	case p.accept("try"):
		s = p.tryStmt()
	case p.is("def", "class", "@"):
		s = p.definition()
	default:
		return p.simpleLine(body)
	}
	return append(body, s)
}

func (p *parser) ifStmt() Stmt {
	defer p.nest().leave()
	s := &If{Test: p.namedExpr(), Then: p.suite()}
	if p.accept("elif") {
		s.Else = []Stmt{p.ifStmt()}
	} else {
		s.Else = p.suiteAfter("else")
	}
	return s
}

// parenthesizedItems reports whether one pair of parentheses holds all the items of a with statement.
func (p *parser) parenthesizedItems() bool {
	depth := 0
	for i, t := range p.toks[p.at:] {
		if t.kind == symbol {
			depth += strings.Count(t.text, "(") - strings.Count(t.text, ")")
		}
		if depth == 0 {
			return i > 0 && p.toks[p.at+i+1].text == ":"
		}
	}
	return false
}

func (p *parser) withStmt(parenthesized bool) Stmt {
	defer p.nest().leave()
	s := &With{X: p.test()}
	if p.accept("as") {
		s.Target = p.primary()
	}
	if p.accept(",") && !p.is(")") {
		s.Body = []Stmt{p.withStmt(parenthesized)}
		return s
	}
	if parenthesized {
		p.expect(")")
	}
	s.Body = p.suite()
	return s
}

func (p *parser) tryStmt() Stmt {
	s := &Try{Body: p.suite()}
	for p.accept("except") {
		var h Handler
		if !p.is(":") {
			h.Type = p.test()
		}
		if p.accept("as") {
			h.Name = p.name()
		}
		h.Body = p.suite()
		s.Handlers = append(s.Handlers, h)
	}
	s.Else, s.Finally = p.suiteAfter("else"), p.suiteAfter("finally")
	return s
}

// definition parses a class, or a function as the assignment that it amounts to.
func (p *parser) definition() Stmt {
	defer p.nest().leave()
	if p.accept("@") {
		decorator := p.namedExpr()
		p.require(p.next().kind == newline, "expected a definition")
		s := p.definition()
		if def, ok := s.(*Assign); ok {
			def.Value = &Call{Func: decorator, Args: []Arg{{Value: def.Value}}}
		}
		return s
	}
	if p.accept("class") {
		s := &Keyword{Word: "class", Args: []Expr{&Name{ID: p.name()}}}
		if p.accept("(") {
			p.arguments()
		}
		p.suite()
		return s
	}
	p.expect("def")
	target := &Name{ID: p.name()}
	p.expect("(")
	f := &Func{Params: p.params(")")}
	if p.accept("->") {
		p.annotation()
	}
	outer := p.yields
	p.yields = false
	f.Body = p.suite()
	f.Yields, p.yields = p.yields, outer
	return &Assign{Targets: []Expr{target}, Value: f}
}

// annotation skips a type. One with a call in it is refused, since Python would run it.
func (p *parser) annotation() {
	start := p.at
	p.test()
	mayCall := func(t token) bool { return t.text == "(" || t.prefix.formatted }
	p.require(!slices.ContainsFunc(p.toks[start:p.at], mayCall), "an annotation has a call")
}

func (p *parser) params(closer string) []Param {
	var params []Param
	for !p.accept(closer) {
		var param Param
		if p.is("*", "**") {
			param.Stars = len(p.next().text)
		}
		if !p.accept("/") && (param.Stars != 1 || !p.is(",")) {
			param.Name = p.name()
			if closer == ")" && p.accept(":") {
				p.annotation()
			}
			if p.accept("=") {
				param.Default = p.test()
			}
			params = append(params, param)
		}
		if !p.is(closer) {
			p.expect(",")
		}
	}
	return params
}

func (p *parser) simpleLine(body []Stmt) []Stmt {
	for {
		body = p.simple(body)
		if !p.accept(";") || p.tok().kind == newline {
			p.require(p.tok().kind == newline, "expected the end of the statement")
			p.next()
			return body
		}
	}
}

func (p *parser) simple(body []Stmt) []Stmt {
	switch {
	case p.is("import", "from"):
		return p.imports(body)
	case p.is("pass", "break", "continue"):
		return append(body, &Keyword{Word: p.next().text})
	case p.accept("return"):
		return append(body, &Keyword{Word: "return", Args: []Expr{p.optionalList()}})
	case p.is("raise", "assert", "del", "global", "nonlocal"):
		s := &Keyword{Word: p.next().text}
		bare := s.Word != "assert" && (p.tok().kind == newline || p.is(";"))
		for more := !bare; more; more = p.accept(",") || p.accept("from") {
			s.Args = append(s.Args, p.test())
		}
		return append(body, s)
	}
	s := &Assign{Value: p.testList()}
	if p.is("+=", "-=", "*=", "/=", "//=", "%=", "**=", "|=", "&=", "^=", "<<=", ">>=") {
		op := strings.TrimSuffix(p.next().text, "=")
		return append(body, &Assign{Op: op, Targets: []Expr{s.Value}, Value: p.testList()})
	}
	if p.accept(":") {
		p.annotation()
		if !p.is("=") {
			if _, bare := s.Value.(*Name); bare {
				return body
			}
		}
	}
	for p.accept("=") {
		s.Targets = append(s.Targets, s.Value)
		s.Value = p.testList()
	}
	return append(body, s)
}

func (p *parser) dottedName() string {
	parts := []string{p.name()}
	for p.accept(".") {
		parts = append(parts, p.name())
	}
	return strings.Join(parts, ".")
}

func (p *parser) imports(body []Stmt) []Stmt {
	var from string
	if p.accept("from") {
		from = p.dottedName()
	}
	p.expect("import")
	if p.accept("*") {
		return append(body, &Import{Module: from, Member: "*"})
	}
	parenthesized := p.accept("(")
	for more := true; more && !p.is(")"); more = p.accept(",") {
		s := &Import{Module: p.dottedName()}
		if from != "" {
			s.Module, s.Member = from, s.Module
		}
		if p.accept("as") {
			s.As = p.name()
		}
		body = append(body, s)
	}
	if parenthesized {
		p.expect(")")
	}
	return body
}
