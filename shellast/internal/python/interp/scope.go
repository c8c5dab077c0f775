package interp

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/python/syntax"
)

type scope struct {
	vars    map[string]*variable
	outer   *scope
	foreign map[string]*scope // names declared global or nonlocal
	inline  bool              // of a comprehension
	result  value             // of a function: what it returns
	created int
}

type variable struct {
	name     string
	value    value // nil if it is unbound
	created  int   // with its scope
	loggedIn int   // the last open region that logged a change to it
}

func (m *machine) newScope(outer *scope) *scope {
	return &scope{
		vars: map[string]*variable{}, foreign: map[string]*scope{}, outer: outer, created: m.clock,
	}
}

func (s *scope) get(name string) value {
	if x := s.vars[name]; x != nil {
		return x.value
	}
	return nil
}

func (m *machine) setName(name string, v value) {
	switch v := v.(type) {
	case *file:
		v.held = true
	case *unknown:
		if v.word.Text == "?" {
			v.word.Text = name
		}
	}
	s := cmp.Or(m.scope.foreign[name], m.scope)
	x := s.vars[name]
	if x == nil {
		x = &variable{name: name, created: s.created}
		s.vars[name] = x
	}
	m.bind(x, v)
}

func (m *machine) lookup(name string) value {
	for s := m.scope; s != nil; s = s.outer {
		if owner := s.foreign[name]; owner != nil {
			s = owner
		}
		if v := s.get(name); v != nil {
			return v
		}
	}
	switch name {
	case "None":
		return none{}
	case "True", "False":
		return name == "True"
	case "__name__":
		return "__main__"
	case "__file__":
		return m.file
	case "...", "__doc__":
		return anyValue()
	}
	if activeBuiltins[name] || isInert(ref(name)) { // it needs no import
		return ref(name)
	}
	if m.repeating > 0 && !strings.HasPrefix(name, "__") {
		return m.unknownResult() // a later round may bind it
	}
	return m.opaque("the script uses " + name)
}

func (m *machine) declare(s *syntax.Keyword) {
	for _, arg := range s.Args {
		name, ok := arg.(*syntax.Name)
		if !ok {
			continue
		}
		owner := m.scope
		for owner.outer != nil && (owner == m.scope || s.Word == "global" || owner.get(name.ID) == nil) {
			owner = owner.outer
		}
		m.scope.foreign[name.ID] = owner
	}
}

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

func (m *machine) assignStmt(s *syntax.Assign) {
	if s.Op == "" {
		v := m.eval(s.Value)
		for _, target := range s.Targets {
			m.assign(target, v)
		}
	} else if t, ok := s.Targets[0].(*syntax.Index); ok {
		x, key := m.eval(t.X), m.eval(t.Key)
		m.setItem(x, key, m.inPlace(s.Op, m.index(x, key), m.eval(s.Value)))
	} else {
		m.assign(s.Targets[0], m.inPlace(s.Op, m.eval(s.Targets[0]), m.eval(s.Value)))
	}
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
