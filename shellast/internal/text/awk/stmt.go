package awk

import (
	"maps"
	"slices"
)

// A flow is the keyword of the jump with which a statement ends.
type flow string

const (
	proceeding flow = ""
	breaking   flow = "break"
	nextRecord flow = "next"
	exit       flow = "exit"
)

type stmt func() flow

// A compiler turns tokens into closures over its machine.
type compiler struct {
	*machine
	toks     []token
	at       int
	depth    int
	printing bool // a > is a redirect here
}

func (c *compiler) peek(ahead int) token { return c.toks[min(c.at+ahead, len(c.toks)-1)] }

func (c *compiler) next() token {
	t := c.peek(0)
	require(t.kind != end)
	c.at++
	return t
}

func (c *compiler) accept(m string) bool { return c.peek(0).is(m) && c.next().is(m) }

func (c *compiler) expect(mark string) { require(c.accept(mark)) }

func (c *compiler) skip(marks ...string) {
	for c.peek(0).is(marks...) {
		c.at++
	}
}

// nest guards a level of recursion, until the function that it returns is called.
func (c *compiler) nest() func() {
	c.depth++
	require(c.depth < maxDepth)
	return func() { c.depth-- }
}

func (c *compiler) program() (begin, main, last []stmt) {
	for c.skip("\n", ";"); c.peek(0).kind != end; c.skip("\n", ";") {
		switch {
		case c.accept("BEGIN"):
			begin = append(begin, c.block())
		case c.accept("END"):
			last = append(last, c.block())
		case c.peek(0).is("{"):
			main = append(main, c.block())
		default:
			main = append(main, c.rule())
		}
	}
	return begin, main, last
}

func (c *compiler) rule() stmt {
	selects := c.expr()
	if c.accept(",") {
		from, to, inside := selects, c.expr(), false
		selects = rvalue(func() value {
			selected := inside || from.get().truth()
			inside = selected && !to.get().truth()
			return boolean(selected)
		})
	}
	action := c.printer(false, nil, "", expr{})
	if c.peek(0).is("{") {
		action = c.block()
	}
	return choose(selects, action, sequence(nil))
}

func choose(cond expr, then, otherwise stmt) stmt {
	return func() flow {
		if cond.get().truth() {
			return then()
		}
		return otherwise()
	}
}

func sequence(stmts []stmt) stmt {
	return func() flow {
		for _, s := range stmts {
			if f := s(); f != proceeding {
				return f
			}
		}
		return proceeding
	}
}

func (c *compiler) block() stmt {
	var stmts []stmt
	c.expect("{")
	for c.skip("\n", ";"); !c.accept("}"); c.skip("\n", ";") {
		stmts = append(stmts, c.stmt())
	}
	return sequence(stmts)
}

func (c *compiler) stmt() stmt {
	defer c.nest()()
	c.skip("\n")
	switch {
	case c.peek(0).is("{"):
		return c.block()
	case c.accept(";"):
		return sequence(nil)
	case c.accept("if"):
		cond, then, otherwise := c.condition(), c.stmt(), sequence(nil)
		c.skip("\n", ";")
		if c.accept("else") {
			otherwise = c.stmt()
		}
		return choose(cond, then, otherwise)
	case c.accept("while"):
		return c.loop(c.condition(), c.stmt(), sequence(nil))
	case c.accept("for"):
		return c.forLoop()
	}
	s := c.simple()
	require(c.atEnd())
	return s
}

func (c *compiler) atEnd() bool { return c.peek(0).is(";", "\n", "}") }

func (c *compiler) condition() expr {
	c.expect("(")
	defer c.expect(")")
	return c.expr()
}

func (c *compiler) forLoop() stmt {
	c.expect("(")
	if c.peek(1).is("in") {
		key := c.primary()
		c.expect("in")
		array := c.name()
		c.expect(")")
		body := c.stmt()
		require(key.set != nil)
		return func() flow {
			keys := slices.Sorted(maps.Keys(c.array(array)))
			c.Unordered = c.Unordered || len(keys) > 1
			more := rvalue(func() value {
				if len(keys) == 0 {
					return num(0)
				}
				key.set(text(keys[0]))
				keys = keys[1:]
				return num(1)
			})
			return c.loop(more, body, sequence(nil))()
		}
	}
	first := c.simple()
	c.expect(";")
	cond := c.expr()
	c.expect(";")
	step := c.simple()
	c.expect(")")
	return sequence([]stmt{first, c.loop(cond, c.stmt(), step)})
}

func (c *compiler) loop(cond expr, body, step stmt) stmt {
	return func() flow {
		for ; cond.get().truth(); step() {
			c.spend(0)
			if f := body(); f == breaking {
				break
			} else if f == nextRecord || f == exit {
				return f
			}
		}
		return proceeding
	}
}

func (c *compiler) simple() stmt {
	jump := func(f flow) stmt { return func() flow { return f } }
	do := func(f func()) stmt { return func() flow { f(); return proceeding } }
	switch {
	case c.peek(0).is("next", "break", "continue"):
		return jump(flow(c.next().text))
	case c.accept("exit"):
		if c.atEnd() {
			return jump(exit)
		}
		status := c.expr()
		return func() flow { c.Status = status.get().int(); return exit }
	case c.accept("delete"):
		array := c.name()
		if !c.accept("[") {
			return do(func() { clear(c.array(array)) })
		}
		key := c.subscript()
		return do(func() { delete(c.array(array), key()) })
	case c.peek(0).is("print", "printf"):
		return c.print(c.next().text == "printf")
	}
	e := c.expr()
	if e.effect != nil {
		return do(e.effect)
	}
	return do(func() { e.get() })
}

func (c *compiler) print(formatted bool) stmt {
	var args []expr
	if !c.atEnd() && !c.peek(0).is(">", ">>", "|") {
		c.printing = true
		args = c.list()
		c.printing = false
	}
	if len(args) == 1 && args[0].group != nil {
		args = args[0].group
	}
	if c.peek(0).is(">", ">>", "|") {
		return c.printer(formatted, args, c.next().text, c.binary(concatenation))
	}
	return c.printer(formatted, args, "", expr{})
}

func (c *compiler) printer(formatted bool, args []expr, op string, dest expr) stmt {
	return func() flow {
		var s, to string
		switch {
		case formatted:
			s = c.sprintf(values(args))
		case args == nil:
			s = c.field(0).String() + c.vars["ORS"].String()
		default:
			s = c.join(values(args), "OFS") + c.vars["ORS"].String()
		}
		if op != "" {
			to = dest.get().String()
			require(to != "")
		}
		c.write(op, to, s)
		return proceeding
	}
}
