package interp

import (
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

// A flow is the set of ways in which code may end.
type flow uint8

const (
	proceeds flow = 1 << iota
	breaks
	continues
	returns
	raises
	exits // with success
)

// A signal is the panic that carries an exception or an exit up to the statement in which it arose.
type signal struct {
	flow      flow
	exception value
}

func (s *signal) throw() {
	if s != nil {
		panic(s)
	}
}

func raise(class string) value { panic(&signal{raises, &object{class: class}}) }

// mayRaise notes that the current statement may fail. That matters only where a handler would let
// the script go on.
func (m *machine) mayRaise() {
	m.mayHaveRaised = true
	if m.trying > 0 {
		m.pending |= raises
		m.exception = nil
	}
}

// mayFail notes that the system may refuse a change to a file. That is followed only into a handler
// that does more than report it.
func (m *machine) mayFail() {
	if m.recovering > 0 {
		m.mayRaise()
	}
}

// runScoped runs f as catch does, and then merges the regions that f left open.
func (m *machine) runScoped(f func() flow) flow {
	n := len(m.regions)
	result := m.catch(f)
	if len(m.regions) > n {
		result |= m.catch(func() flow { m.mergeRegions(n); return 0 })
	}
	return result
}

// catch runs f and returns all the ways in which it may end, including exceptions and exits from
// within its expressions.
func (m *machine) catch(f func() flow) (result flow) {
	pending, depth, sc := m.pending, m.depth, m.scope
	m.pending = 0
	defer func() {
		r := recover()
		if s, ok := r.(*signal); ok {
			result, m.exception = s.flow, s.exception
		} else if r != nil {
			panic(r)
		}
		result |= m.pending
		m.pending, m.depth, m.scope = pending, depth, sc
	}()
	return f()
}

// propagate passes the flow of nested statements, such as a function's body, to the expression that
// ran them.
func (m *machine) propagate(f flow) {
	if f&(proceeds|returns) == 0 {
		panic(&signal{f, m.exception})
	}
	m.pending |= f & (raises | exits)
	if m.mayEndEarly(f & (raises | exits)) {
		m.openRegion() // the rest of the statement may not run
	}
}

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
		class := or(m.eval(h.Type), ref("BaseException"))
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

// catchesClass reports whether a handler for classes catches an exception.
func catchesClass(classes, exception value) truthValue {
	o, known := exception.(*object)
	v := no
	for _, class := range untuple(classes) {
		switch name, _ := class.(ref); {
		case is[*collection](class):
			return undecided
		case name == "BaseException", name == "Exception" && (!known || o.class != "SystemExit"),
			known && o.class == string(name):
			v = yes
		case !known || !leafErrors[string(name)] || !leafErrors[o.class]:
			v = max(v, undecided)
		}
	}
	return v
}

// catchesExit reports whether a handler for classes may catch sys.exit.
func catchesExit(classes value) bool {
	return slices.ContainsFunc(untuple(classes), func(class value) bool {
		return !is[ref](class) || class == ref("SystemExit") || class == ref("BaseException")
	})
}

// leafErrors are exception classes of which none derives from another.
var leafErrors = names(`KeyError IndexError ValueError StopIteration AssertionError TypeError
	OSError SystemExit`)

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
