package awk

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"ampstat/shellast/internal/lists"
)

// An expr is a compiled expression.
type expr struct {
	get     func() value
	set     func(value) // nil unless it can be assigned to
	effect  func()      // set for a call that is only supported as a statement
	pattern *string     // of a /constant/
	name    string      // of a bare variable
	group   []expr      // of a parenthesized list
	impure  bool        // finding its place has side effects, and so can't be done twice
}

// unsupported lists the special variables that a run doesn't honour.
var unsupported = strings.Fields(`RS RT ENVIRON ARGV ARGC CONVFMT OFMT IGNORECASE FPAT FIELDWIDTHS PROCINFO ARGIND SYMTAB
	close fflush gensub rand srand systime strftime mktime sin cos atan2 exp log sqrt asort asorti strtonum patsplit`)

func rvalue(get func() value) expr { return expr{get: get} }

func constant(v value) expr { return rvalue(func() value { return v }) }

func abort() value { panic(unsupportedProgram{}) }

func values(exprs []expr) []value { return lists.Map(exprs, func(e expr) value { return e.get() }) }

func (c *compiler) name() string {
	t := c.next()
	require(t.kind == name && !slices.Contains(unsupported, t.text))
	return t.text
}

func (c *compiler) list() []expr {
	list := []expr{c.expr()}
	for c.accept(",") {
		list = append(list, c.expr())
	}
	return list
}

// enclosed parses a list up to the closer given.
func (c *compiler) enclosed(closer string) []expr {
	defer func(was bool) { c.printing = was }(c.printing)
	c.printing = false
	if c.accept(closer) {
		return nil
	}
	list := c.list()
	c.expect(closer)
	return list
}

func (c *compiler) subscript() func() string {
	keys := c.enclosed("]")
	return func() string { return c.join(values(keys), "SUBSEP") }
}

func (c *compiler) expr() expr {
	defer c.nest()()
	left := c.binary(0)
	if c.accept("?") {
		then := c.expr()
		c.expect(":")
		otherwise := c.expr()
		return rvalue(func() value {
			if left.get().truth() {
				return then.get()
			}
			return otherwise.get()
		})
	}
	if !c.peek(0).is(assignments...) {
		return left
	}
	op, right := c.next().text, c.expr()
	require(left.set != nil && (op == "=" || !left.impure))
	return rvalue(func() value {
		v := right.get()
		if op != "=" {
			v = arithmetic(op[:1], left.get(), v)
		}
		left.set(v)
		return v
	})
}

// levels lists the binary operators, loosest first.
var levels = [][]string{{"||"}, {"&&"}, {"in"}, {"~", "!~"}, {"<", "<=", "==", "!=", ">=", ">"}, nil, {"+", "-"}, {"*", "/", "%"}}

const concatenation = 5

var assignments = strings.Fields("= += -= *= /= %= ^=")

func (c *compiler) binary(level int) expr {
	if level == len(levels) {
		return c.unary()
	}
	left := c.binary(level + 1)
	for {
		switch t := c.peek(0); {
		case level == concatenation && (t.kind > mark && t.kind != pattern || t.is("$", "(")):
			left = c.operator("", left, c.binary(level+1))
		case !t.is(levels[level]...) || t.text == ">" && c.printing:
			return left
		case c.accept("in"):
			key, array := left, c.name()
			left = rvalue(func() value {
				_, ok := c.array(array)[key.get().String()]
				return boolean(ok)
			})
		default:
			left = c.operator(c.next().text, left, c.binary(level+1))
		}
	}
}

func (c *compiler) operator(op string, left, right expr) expr {
	return rvalue(func() value {
		x := left.get()
		c.spend(len(x.text))
		switch op {
		case "||":
			return boolean(x.truth() || right.get().truth())
		case "&&":
			return boolean(x.truth() && right.get().truth())
		case "~", "!~":
			return boolean(c.patternOf(right).MatchString(x.String()) == (op == "~"))
		case "":
			y := right.get().String()
			c.spend(len(y))
			return text(x.String() + y)
		case "+", "-", "*", "/", "%", "^":
			return arithmetic(op, x, right.get())
		}
		y := right.get()
		order := cmp.Compare(x.num, y.num)
		if x.isText || y.isText {
			order = strings.Compare(x.String(), y.String())
		}
		if op == "!=" {
			return boolean(order != 0)
		}
		return boolean(strings.Contains(op, "<=>"[order+1:order+2]))
	})
}

func (c *compiler) patternOf(e expr) *regexp.Regexp {
	if e.pattern != nil {
		return c.regexp(*e.pattern)
	}
	return c.regexp(e.get().String())
}

func arithmetic(op string, a, b value) value {
	n := operations[op](a.number(), b.number())
	require(!math.IsNaN(n) && !math.IsInf(n, 0))
	return num(n)
}

var operations = map[string]func(x, y float64) float64{
	"+": func(x, y float64) float64 { return x + y },
	"-": func(x, y float64) float64 { return x - y },
	"*": func(x, y float64) float64 { return x * y },
	"/": func(x, y float64) float64 { return x / y },
	"%": math.Mod,
	"^": math.Pow,
}

func (c *compiler) unary() expr {
	defer c.nest()()
	switch {
	case c.accept("!"):
		e := c.unary()
		return rvalue(func() value { return boolean(!e.get().truth()) })
	case c.peek(0).is("-", "+"):
		return c.operator(c.next().text, constant(num(0)), c.unary())
	}
	e := c.primary()
	if e.set != nil && c.peek(0).is("++", "--") {
		e = increment(c.next().text, e, false)
	}
	if c.accept("^") {
		return c.operator("^", e, c.unary())
	}
	return e
}

func increment(op string, e expr, prefix bool) expr {
	require(e.set != nil && !e.impure)
	return rvalue(func() value {
		old := num(e.get().number())
		v := arithmetic(op[:1], old, num(1))
		e.set(v)
		if prefix {
			return v
		}
		return old
	})
}

func (c *compiler) primary() expr {
	defer c.nest()()
	if c.peek(0).kind == name {
		return c.variable(c.name())
	}
	start := c.at
	switch t := c.next(); {
	case t.kind == number:
		require(len(t.text) == 1 || t.text[0] != '0' || t.text[1] == '.') // gawk reads octal
		return constant(num(text(t.text).number()))
	case t.kind == str:
		s, ok := Unescape(t.text)
		require(ok)
		return constant(text(s))
	case t.kind == pattern:
		re := c.regexp(t.text)
		return expr{pattern: &t.text, get: func() value {
			c.spend(len(c.field(0).text))
			return boolean(re.MatchString(c.field(0).String()))
		}}
	case t.is("++", "--"):
		return increment(t.text, c.primary(), true)
	case t.is("$"):
		return c.fieldAt(c.primary(), c.assignsSince(start))
	case t.is("("):
		list := c.enclosed(")")
		if len(list) == 1 {
			return rvalue(list[0].get)
		}
		return expr{get: abort, group: list}
	}
	panic(unsupportedProgram{})
}

func (c *compiler) assignsSince(start int) bool {
	return slices.ContainsFunc(c.toks[start:c.at], token.assigns)
}

func (t token) assigns() bool { return t.is("++", "--") || t.is(assignments...) }

func (c *compiler) fieldAt(index expr, impure bool) expr {
	return expr{
		get:    func() value { return c.field(index.get().int()) },
		set:    func(v value) { c.setField(index.get().int(), v) },
		impure: impure,
	}
}

func (c *compiler) variable(name string) expr {
	start := c.at
	switch _, builtin := arity[name]; {
	case builtin && c.accept("("):
		return c.call(name, c.enclosed(")"))
	case builtin:
		return c.call(name, nil)
	case name == "NF":
		return rvalue(func() value { return num(float64(len(c.fields) - 1)) })
	case c.accept("["):
		key := c.subscript()
		return expr{
			get: func() value {
				array, k := c.array(name), key()
				v := array[k]
				array[k] = v // a mention creates the element
				return v
			},
			set:    func(v value) { c.array(name)[key()] = v },
			impure: c.assignsSince(start),
		}
	}
	require(!c.peek(0).is("(")) // a function that we don't have
	return expr{
		name: name,
		get:  func() value { c.spend(0); return c.vars[name] },
		set:  func(v value) { c.vars[name] = v },
	}
}
