package syntax

// itemOrTuple parses one item, or a tuple of them without parentheses.
func (p *parser) itemOrTuple(item func() Expr) Expr {
	first := item()
	if !p.is(",") {
		return first
	}
	tuple := &Display{Shape: Tuple, Items: []Expr{first}}
	for p.accept(",") && p.tok().kind != newline && !p.is("=", ")", "]", ":", ";", "in") {
		tuple.Items = append(tuple.Items, item())
	}
	return tuple
}

func (p *parser) testList() Expr { return p.itemOrTuple(p.namedExpr) }

// optionalList parses the operand of return or yield, which is None if it is left out.
func (p *parser) optionalList() Expr {
	if p.tok().kind == newline || p.is(")", ";") {
		return &Name{ID: "None"}
	}
	return p.testList()
}

func (p *parser) loopTarget() Expr {
	target := p.itemOrTuple(func() Expr {
		if p.accept("*") {
			return &Unary{Op: "*", X: p.primary()}
		}
		return p.primary()
	})
	p.expect("in")
	return target
}

// namedExpr parses an expression that may be starred, a yield or an assignment.
func (p *parser) namedExpr() Expr {
	switch {
	case p.accept("*"):
		return &Unary{Op: "*", X: p.test()}
	case p.accept("yield"):
		defer p.nest().leave()
		p.yields = true
		p.accept("from")
		return &Unary{Op: "yield", X: p.optionalList()}
	}
	x := p.test()
	if p.accept(":=") {
		return &Binary{Op: ":=", X: x, Y: p.test()}
	}
	return x
}

func (p *parser) test() Expr {
	defer p.nest().leave()
	if p.accept("lambda") {
		return &Func{Params: p.params(":"), Body: []Stmt{&Keyword{Word: "return", Args: []Expr{p.test()}}}}
	}
	x := p.binary(precOr)
	if !p.accept("if") {
		return x
	}
	test := p.binary(precOr)
	p.expect("else")
	return &Cond{Test: test, Then: x, Else: p.test()}
}

const (
	precOr = iota + 1
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precProduct
	precSign
	precPower
)

var precedences = map[string]int{
	"or": precOr, "and": precAnd, "|": precBitOr, "^": precBitXor, "&": precBitAnd,
	"<": precCompare, "<=": precCompare, ">": precCompare, ">=": precCompare, "==": precCompare,
	"!=": precCompare, "in": precCompare, "not": precCompare, "is": precCompare,
	"<<": precShift, ">>": precShift, "+": precSum, "-": precSum, "**": precPower,
	"*": precProduct, "/": precProduct, "//": precProduct, "%": precProduct, "@": precProduct,
}

// precedence returns the precedence of the next token, or 0 if it is no binary operator.
func (p *parser) precedence() int {
	if p.tok().kind != symbol {
		return 0
	}
	return precedences[p.tok().text]
}

// binary parses operators that bind at least as tightly as least.
func (p *parser) binary(least int) Expr {
	defer p.nest().leave()
	var x Expr
	switch {
	case p.accept("not"):
		x = &Unary{Op: "not", X: p.binary(precNot)}
	case p.is("-", "+", "~"):
		x = &Unary{Op: p.next().text, X: p.binary(precSign)}
	default:
		x = p.primary()
	}
	for prec := p.precedence(); prec >= least; prec = p.precedence() {
		switch prec {
		case precCompare:
			x = p.comparison(x)
		case precPower:
			x = &Binary{X: x, Op: p.next().text, Y: p.binary(precSign)}
		default:
			x = &Binary{X: x, Op: p.next().text, Y: p.binary(prec + 1)}
		}
	}
	return x
}

func (p *parser) comparison(first Expr) Expr {
	ops, operands := []string{}, []Expr{first}
	for p.precedence() == precCompare {
		op := p.next().text
		if op == "not" {
			p.expect("in")
			op = "not in"
		} else if op == "is" && p.accept("not") {
			op = "is not"
		}
		ops, operands = append(ops, op), append(operands, p.binary(precBitOr))
	}
	return &Chain{Ops: ops, Operands: operands}
}

func (p *parser) primary() Expr {
	for x := p.atom(); ; {
		switch {
		case p.accept("."):
			x = &Attr{X: x, Name: p.name()}
		case p.accept("("):
			x = &Call{Func: x, Args: p.arguments()}
		case p.accept("["):
			x = &Index{X: x, Key: p.itemOrTuple(p.subscript)}
			p.expect("]")
		default:
			return x
		}
	}
}

func (p *parser) subscript() Expr {
	var bounds [3]Expr
	for i := range bounds {
		if !p.is(":", "]", ",") {
			bounds[i] = p.namedExpr()
		}
		if !p.accept(":") {
			if i == 0 {
				p.require(bounds[0] != nil, "expected an index")
				return bounds[0]
			}
			break
		}
	}
	return &Slice{Bounds: bounds}
}

func (p *parser) arguments() []Arg {
	var args []Arg
	for !p.accept(")") {
		var arg Arg
		if p.accept("**") {
			arg.Name = "**"
		} else if p.tok().kind == name && p.toks[p.at+1].kind == symbol && p.toks[p.at+1].text == "=" {
			arg.Name = p.name()
			p.next()
		}
		arg.Value = p.namedExpr()
		if p.is("for") {
			arg.Value = p.comprehension(Generator, arg.Value)
		}
		args = append(args, arg)
		if !p.is(")") {
			p.expect(",")
		}
	}
	return args
}

func (p *parser) atom() Expr {
	switch {
	case p.tok().kind == name:
		return &Name{ID: p.next().text}
	case p.tok().kind == number:
		return &Number{Text: p.next().text}
	case p.tok().kind == quoted:
		return p.literals()
	case p.accept("("):
		return p.display(Tuple, ")")
	case p.accept("["):
		return p.display(List, "]")
	}
	p.require(p.accept("{"), "expected an expression")
	return p.display(Dict, "}")
}

func (p *parser) display(shape Shape, closer string) Expr {
	defer p.nest().leave()
	d := &Display{Shape: shape}
	for !p.accept(closer) {
		item := p.item(shape)
		if shape == Dict {
			_, paired := item.(*Pair)
			p.require(d.Items == nil || paired == (d.Shape == Dict), "a display mixes pairs and items")
			if !paired {
				d.Shape = Set
			}
		}
		if d.Items == nil && p.is("for") {
			if shape == Tuple {
				d.Shape = Generator
			}
			c := p.comprehension(d.Shape, item)
			p.expect(closer)
			return c
		}
		if d.Items == nil && shape == Tuple && p.accept(")") {
			return item
		}
		d.Items = append(d.Items, item)
		if !p.is(closer) {
			p.expect(",")
		}
	}
	return d
}

func (p *parser) item(shape Shape) Expr {
	if shape == Dict && p.accept("**") {
		return &Pair{Value: p.test()}
	}
	x := p.namedExpr()
	if shape == Dict && p.accept(":") {
		return &Pair{Key: x, Value: p.test()}
	}
	return x
}

func (p *parser) comprehension(shape Shape, item Expr) Expr {
	c := &Comprehension{Shape: shape, Item: item}
	for p.is("for", "if") {
		var clause Clause
		if p.next().text == "for" {
			clause.Target = p.loopTarget()
		}
		clause.X = p.binary(precOr)
		c.Clauses = append(c.Clauses, clause)
	}
	return c
}
