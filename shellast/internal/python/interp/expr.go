package interp

import (
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/syntax"
)

// eval returns the value of x, or nil if x is an optional part that is absent.
func (m *machine) eval(x syntax.Expr) value {
	if x == nil {
		return nil
	}
	defer m.enter().leave()
	if v := m.evalNode(x); v != nil {
		return orUnknown(v)
	}
	return anyValue()
}

func (m *machine) evalAll(xs []syntax.Expr) []value { return lists.Map(xs, m.eval) }

func (m *machine) evalNode(x syntax.Expr) value {
	switch x := x.(type) {
	case *syntax.Name:
		return m.lookup(x.ID)
	case *syntax.Number:
		return parseNumber(x.Text)
	case *syntax.String:
		if x.Lossy {
			return anyValue()
		} else if x.Bytes {
			return bytes(x.Value)
		}
		return x.Value
	case *syntax.Joined:
		return m.concat(m.evalAll(x.Parts)...)
	case *syntax.Field:
		return m.formatField(m.eval(x.X), x.Conv, or(m.eval(x.Spec), ""))
	case *syntax.Display:
		b := m.newCollection(x.Shape)
		for _, item := range x.Items {
			m.collect(b, item)
		}
		return b
	case *syntax.Comprehension:
		return m.comprehension(x)
	case *syntax.Unary:
		return m.unary(x.Op, m.eval(x.X))
	case *syntax.Binary:
		return m.evalBinary(x)
	case *syntax.Chain:
		return m.chain(x.Ops, m.eval(x.Operands[0]), x.Operands[1:])
	case *syntax.Cond:
		return m.branchValue(m.eval(x.Test), func() value { return m.eval(x.Then) }, func() value { return m.eval(x.Else) })
	case *syntax.Attr:
		return m.attr(m.eval(x.X), x.Name)
	case *syntax.Index:
		return m.index(m.eval(x.X), m.eval(x.Key))
	case *syntax.Slice:
		return slice(m.evalAll(x.Bounds[:]))
	case *syntax.Call:
		if attr, ok := x.Func.(*syntax.Attr); ok {
			return m.method(m.eval(attr.X), attr.Name, m.evalArgs(x.Args))
		}
		return m.call(m.eval(x.Func), m.evalArgs(x.Args))
	case *syntax.Func:
		defaults := lists.Map(x.Params, func(p syntax.Param) value { return m.eval(p.Default) })
		return &function{Func: x, outer: m.scope, defaults: defaults}
	}
	return m.opaque("an expression is out of place")
}

func parseNumber(text string) value {
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return int(n)
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".eE") {
		return f
	}
	return anyValue()
}

// branchValue is branch for expressions. If either may happen, it merges their values.
func (m *machine) branchValue(test value, then, otherwise func() value) value {
	var x, y value
	m.propagate(m.branch(test, always(func() { x = then() }), always(func() { y = otherwise() })))
	return m.merge("?", x, y)
}

func (m *machine) evalBinary(x *syntax.Binary) value {
	if x.Op == ":=" {
		v, inner := m.eval(x.Y), m.scope
		for m.scope.inline {
			m.scope = m.scope.outer
		}
		m.assign(x.X, v)
		m.scope = inner
		return v
	}
	left := m.eval(x.X)
	first, second := func() value { return left }, func() value { return m.eval(x.Y) }
	switch x.Op {
	case "and":
		return m.branchValue(left, second, first)
	case "or":
		return m.branchValue(left, first, second)
	}
	return m.binary(x.Op, left, second())
}

func (m *machine) chain(ops []string, left value, rest []syntax.Expr) value {
	right := m.eval(rest[0])
	v := m.binary(ops[0], left, right)
	if len(ops) == 1 {
		return v
	}
	m.enter()
	return m.branchValue(v, func() value { return m.chain(ops[1:], right, rest[1:]) }, func() value { return v })
}

// concat joins strings, and keeps what is known of the start of the result.
func (m *machine) concat(parts ...value) value {
	words, size, exact := make([]proc.Word, len(parts)), 0, true
	for i, p := range parts {
		words[i] = wordOf(p)
		size, exact = size+len(words[i].Text), exact && words[i].Exact()
	}
	m.spendText(size)
	if !exact {
		if u, ok := parts[0].(*unknown); ok && u.partialJSON != "" && len(parts) == 2 && parts[1] == "\n" {
			return &unknown{word: u.word, partialJSON: u.partialJSON + "\n"}
		}
		m.spendText(size * len(parts) / 64)
		return fromWord(proc.Join(words...))
	}
	text := strings.Join(argv.Texts(words), "")
	if slices.ContainsFunc(parts, is[bytes]) {
		return bytes(text)
	}
	return text
}

// collect adds an item of a display or a comprehension to b.
func (m *machine) collect(b *collection, item syntax.Expr) {
	inner, spread := starred(item)
	switch pair, paired := item.(*syntax.Pair); {
	case paired && pair.Key == nil:
		m.updateDict(b, m.eval(pair.Value))
	case paired:
		m.put(b, m.eval(pair.Key), m.eval(pair.Value))
	case spread:
		m.extend(b, m.eval(inner))
	default:
		m.add(b, m.eval(item))
	}
}

func (m *machine) comprehension(x *syntax.Comprehension) value {
	b, over, outer := m.newCollection(x.Shape), m.eval(x.Clauses[0].X), m.scope
	if x.Shape == syntax.Generator {
		b.addSource(over)
	}
	var clause func(i int) flow
	clause = func(i int) flow {
		m.enter()
		if i == len(x.Clauses) {
			m.collect(b, x.Item)
			return proceeds
		}
		c, v, rest := x.Clauses[i], over, func() flow { return clause(i + 1) }
		if i > 0 {
			v = m.eval(c.X)
		}
		if c.Target == nil {
			return m.branch(v, rest, proceed)
		}
		return m.forEach(c.Target, v, rest)
	}
	f := m.runScoped(func() flow {
		m.scope = m.newScope(outer)
		m.scope.inline = true
		return clause(0)
	})
	if x.Shape == syntax.Generator && f == raises {
		// Its consumer may stop before the item that fails.
		b.finalSignal = &signal{raises, m.exception}
		return b
	}
	m.propagate(f)
	return b
}
