package interp

import (
	"cmp"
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
	if isBuiltin(name) {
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
