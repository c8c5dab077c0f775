package interp

import (
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

func (m *machine) try(s *syntax.Try) flow {
	if s.Finally == nil {
		return m.tryExcept(s)
	}
	m.trying++ // the last block also runs after a failure
	f := m.runScoped(func() flow { return m.tryExcept(s) })
	m.trying--
	exception := m.exception
	last := m.block(s.Finally)
	if last&proceeds == 0 {
		return last
	}
	if last == proceeds {
		m.exception = exception
	}
	return f | last&^proceeds
}

func (m *machine) tryExcept(s *syntax.Try) flow {
	catches, recovering := min(len(s.Handlers), 1), 0
	if slices.ContainsFunc(s.Handlers, func(h syntax.Handler) bool { return slices.ContainsFunc(h.Body, recovers) }) {
		recovering = 1
	}
	m.trying, m.recovering = m.trying+catches, m.recovering+recovering
	f := m.block(s.Body)
	m.trying, m.recovering = m.trying-catches, m.recovering-recovering

	var arms []func() flow
	if f&proceeds != 0 {
		arms = append(arms, func() flow { return m.block(s.Else) })
	}
	exception, uncaught := m.exception, f&raises != 0
	for _, h := range s.Handlers {
		if !uncaught && f&exits == 0 {
			break
		}
		class := value(ref("BaseException"))
		if h.Type != nil {
			class = m.eval(h.Type)
		}
		v := catchesClass(class, exception)
		runs := uncaught && v != no || f&exits != 0 && catchesExit(class)
		uncaught = uncaught && v != yes
		if runs {
			arms = append(arms, func() flow {
				if h.Name != "" {
					m.setName(h.Name, anyValue())
				}
				return m.block(h.Body)
			})
		}
	}
	f &^= proceeds | raises
	if uncaught {
		f |= raises
	}
	return m.resume(f, arms)
}

// recovers reports whether a handler's statement does more than pass, raise, print or exit.
func recovers(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.Keyword:
		return s.Word != "pass" && s.Word != "raise"
	case *syntax.Assign:
		if call, ok := s.Value.(*syntax.Call); ok && s.Targets == nil {
			switch f := call.Func.(type) {
			case *syntax.Name:
				return f.ID != "print" && f.ID != "exit"
			case *syntax.Attr:
				return f.Name != "exit"
			}
		}
	}
	return true
}

// catchesClass reports whether a handler for class catches an exception.
func catchesClass(class, exception value) truthValue {
	if tuple, ok := as(class, syntax.Tuple); ok {
		v := no
		for _, item := range tuple.items {
			if _, nested := item.(*collection); nested {
				return undecided
			}
			v = max(v, catchesClass(item, exception))
		}
		return v
	}
	name, _ := class.(ref)
	o, known := exception.(*object)
	switch {
	case name == "BaseException", name == "Exception" && (!known || o.class != "SystemExit"),
		known && o.class == string(name):
		return yes
	case known && slices.Contains(leafErrors, string(name)) && slices.Contains(leafErrors, o.class):
		return no
	}
	return undecided
}

// catchesExit reports whether a handler for class may catch sys.exit.
func catchesExit(class value) bool {
	if tuple, ok := as(class, syntax.Tuple); ok {
		return slices.ContainsFunc(tuple.items, func(item value) bool { _, nested := item.(*collection); return nested || catchesExit(item) })
	}
	name, known := class.(ref)
	return !known || name == "SystemExit" || name == "BaseException"
}

// leafErrors are exception classes of which none derives from another.
var leafErrors = []string{
	"KeyError", "IndexError", "ValueError", "StopIteration", "AssertionError", "TypeError", "OSError", "SystemExit",
}

func (m *machine) raiseStmt(operands []value) flow {
	m.exception = nil
	if len(operands) == 0 {
		return raises
	}
	e := operands[0]
	if class, ok := e.(ref); ok {
		e = m.call(class, args{})
	}
	if o, ok := e.(*object); ok && o.class == "SystemExit" {
		m.exit(positional(o.attrs["code"]))
	}
	m.exception = e
	return raises
}
