package interp

import (
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

// assign binds v to a target. A nil v deletes the target.
func (m *machine) assign(target syntax.Expr, v value) {
	switch t := target.(type) {
	case *syntax.Name:
		m.setName(t.ID, v)
	case *syntax.Display:
		m.unpack(t.Items, v)
	case *syntax.Index:
		m.setItem(m.eval(t.X), m.eval(t.Key), v)
	default:
		m.opaque("the script assigns to an attribute", v)
	}
}

func starred(x syntax.Expr) (syntax.Expr, bool) {
	if u, ok := x.(*syntax.Unary); ok && u.Op == "*" {
		return u.X, true
	}
	return x, false
}

func (m *machine) unpack(targets []syntax.Expr, v value) {
	star := slices.IndexFunc(targets, func(x syntax.Expr) bool { _, ok := starred(x); return ok })
	items, known := m.ordered(v)
	if extra := len(items) - len(targets) + 1; known && star >= 0 && extra >= 0 {
		items = slices.Replace(items, star, star+extra, value(m.list(slices.Clone(items[star:star+extra])...)))
	}
	if known && len(items) != len(targets) {
		raise("ValueError")
	}
	for i, target := range targets {
		target, _ = starred(target)
		switch {
		case known:
			m.assign(target, items[i])
		case v == nil:
			m.assign(target, nil)
		default:
			m.assign(target, m.unknownResult(v))
		}
	}
}

func (m *machine) update(s *syntax.Update) {
	if t, ok := s.Target.(*syntax.Index); ok {
		x, key := m.eval(t.X), m.eval(t.Key)
		m.setItem(x, key, m.inPlace(s.Op, m.index(x, key), m.eval(s.Value)))
		return
	}
	m.assign(s.Target, m.inPlace(s.Op, m.eval(s.Target), m.eval(s.Value)))
}

// inPlace applies op=, which changes a mutable collection and doesn't replace it.
func (m *machine) inPlace(op string, x, y value) value {
	b, ok := as(x, syntax.List, syntax.Set, syntax.Dict)
	if !ok {
		return m.binary(op, x, y)
	}
	if b.shape == syntax.List && op == "+" {
		m.method(b, "extend", positional(y))
		return b
	}
	result, ok := as(m.binary(op, b, y), b.shape)
	if !ok {
		return m.unknownResult(b, y)
	}
	m.beforeChange(b)
	b.items, b.members = result.items, result.members
	return b
}
