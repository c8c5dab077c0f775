package interp

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/python/syntax"
)

// doubtful reports whether code that may end in these ways leaves it open whether what follows runs.
// An exception that nothing catches doesn't: it would have made the call fail.
func (m *machine) doubtful(f flow) bool {
	return f&^(proceeds|raises) != 0 || f&raises != 0 && m.trying > 0
}

func (m *machine) block(body []syntax.Stmt) flow {
	var early flow
	n, f := len(m.regions), proceeds
	for _, s := range body {
		if m.doubtful(f) {
			m.fork()
		}
		early |= f &^ proceeds
		if f = m.guard(func() flow { return m.exec(s) }); f&proceeds == 0 {
			break
		}
	}
	if early&raises != 0 {
		m.exception = nil
	}
	if len(m.regions) == n {
		return f | early
	}
	return m.guard(func() flow { m.join(n); return f | early })
}

func (m *machine) exec(s syntax.Stmt) flow {
	m.enter()
	defer m.flushUnheld(m.opened)
	switch s := s.(type) {
	case *syntax.Assign:
		v := m.eval(s.Value)
		for _, target := range s.Targets {
			m.assign(target, v)
		}
	case *syntax.Update:
		m.update(s)
	case *syntax.Keyword:
		return m.keyword(s)
	case *syntax.Import:
		m.importStmt(s)
	case *syntax.If:
		return m.branch(m.eval(s.Test), func() flow { return m.block(s.Then) }, func() flow { return m.block(s.Else) })
	case *syntax.Loop:
		return m.loopStmt(s)
	case *syntax.With:
		return m.with(s)
	case *syntax.Try:
		return m.try(s)
	case *syntax.Class:
		m.setName(s.Name, m.opaque("the script defines a class"))
	}
	return proceeds
}

func proceed() flow { return proceeds }

func (m *machine) branch(test value, then, otherwise func() flow) flow {
	switch truth(test) {
	case yes:
		return then()
	case no:
		return otherwise()
	}
	return m.either(then, otherwise)
}

func (m *machine) keyword(s *syntax.Keyword) flow {
	first := func() value {
		if len(s.Args) == 0 {
			return none{}
		}
		return m.eval(s.Args[0])
	}
	switch s.Word {
	case "break":
		return breaks
	case "continue":
		return continues
	case "return":
		v := first()
		m.scope.result = m.merge("?", m.scope.result, v)
		return returns
	case "raise":
		return m.raiseStmt(m.evalAll(s.Args))
	case "assert":
		return m.branch(first(), proceed, func() flow {
			m.evalAll(s.Args[min(1, len(s.Args)):])
			m.exception = &object{class: "AssertionError"}
			return raises
		})
	case "del":
		for _, target := range s.Args {
			m.assign(target, nil)
		}
	case "global", "nonlocal":
		m.declare(s)
	}
	return proceeds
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
		m.exit(args{list: []value{o.attrs["code"]}})
	}
	m.exception = e
	return raises
}

func (m *machine) importStmt(s *syntax.Import) {
	root, _, _ := strings.Cut(s.Module, ".")
	if !isHarmlessImport(root) || s.Member == "*" {
		m.opaque("the script imports " + strings.TrimSuffix(s.Module+"."+s.Member, "."))
	}
	switch {
	case s.Member != "":
		m.setName(cmp.Or(s.As, s.Member), m.member(ref(s.Module), s.Member))
	case s.As != "":
		m.setName(s.As, ref(s.Module))
	default:
		m.setName(root, ref(root))
	}
}

func (m *machine) loopStmt(s *syntax.Loop) flow {
	body := func() flow { return m.block(s.Body) }
	var f flow
	if s.Target != nil {
		f = m.forEach(s.Target, m.eval(s.X), body)
	} else {
		f = m.while(s.X, body)
	}
	var arms []func() flow
	if f&proceeds != 0 {
		arms = append(arms, func() flow { return m.block(s.Else) })
	}
	if f&breaks != 0 {
		arms = append(arms, proceed)
	}
	return m.resume(f&^(proceeds|breaks|continues), arms)
}

// resume goes on by one of the arms, after code that may also have ended in the ways given.
func (m *machine) resume(early flow, arms []func() flow) flow {
	if len(arms) == 1 && m.doubtful(early) {
		arms = append(arms, func() flow { return 0 })
	}
	return early | m.either(arms...)
}

// rounds runs a loop for as long as next can tell that it goes on, and then rest, if any, any number of times.
func (m *machine) rounds(next func() verdict, body, rest func() flow) flow {
	var result flow
	f := m.guard(func() flow {
		for {
			m.spend(1)
			switch next() {
			case no:
				return proceeds
			case unsure:
				return m.repeat(rest)
			}
			f := m.guard(body)
			if result |= f &^ (proceeds | continues); f&(proceeds|continues) == 0 {
				return 0
			}
			if m.doubtful(f &^ continues) {
				m.fork()
			}
		}
	})
	return (result | f) &^ continues
}

func (m *machine) forEach(target syntax.Expr, over value, body func() flow) flow {
	// A list is read as the loop goes, since the body may change it.
	b, ok := as(over, syntax.List, syntax.Generator)
	if !ok {
		items, known := m.itemsOf(over)
		b = &box{items: items, lost: !known}
		if f, isFile := over.(*file); isFile {
			f.content.Known = false // how far the loop reads is not tracked
		}
	}
	i := 0
	next := func() verdict {
		switch {
		case b.lost:
			return unsure
		case b.shape == syntax.Generator:
			item := m.advance(b)
			if item != nil {
				m.assign(target, item)
			}
			return sure(item != nil)
		case i < len(b.items):
			m.assign(target, b.items[i])
		}
		i++
		return sure(i <= len(b.items))
	}
	return m.rounds(next, body, func() flow {
		m.assign(target, m.itemOf(over))
		return body()
	})
}

// advance takes a generator's next item, or returns nil at its end.
func (m *machine) advance(b *box) value {
	if len(b.items) == 0 {
		b.fault.throw()
		return nil
	}
	m.touch(b)
	item := b.items[0]
	b.items = b.items[1:]
	return item
}

func (m *machine) while(test syntax.Expr, body func() flow) flow {
	// A loop that may end in any round, as polling does, is not worth following round by round.
	n := len(m.regions)
	next := func() verdict {
		if len(m.regions) > n {
			return unsure
		}
		return truth(m.eval(test))
	}
	return m.rounds(next, body, func() flow { m.eval(test); return body() })
}

func (m *machine) with(s *syntax.With) flow {
	v := m.eval(s.X)
	if f, ok := v.(*file); ok {
		f.held = true
		defer m.closeFile(f)
	}
	if s.Target != nil {
		m.assign(s.Target, v)
	}
	if o, ok := v.(*object); !ok || o.class != "suppress" {
		return m.block(s.Body)
	}
	m.trying++
	f := m.block(s.Body)
	if m.trying--; f&raises != 0 {
		f |= proceeds
	}
	return f
}

func (m *machine) try(s *syntax.Try) flow {
	if s.Finally == nil {
		return m.tryExcept(s)
	}
	m.trying++ // the last block also runs after a failure
	f := m.guard(func() flow { return m.tryExcept(s) })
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
	catches, recovers := min(len(s.Handlers), 1), 0
	if slices.ContainsFunc(s.Handlers, func(h syntax.Handler) bool { return slices.ContainsFunc(h.Body, acts) }) {
		recovers = 1
	}
	m.trying, m.recovering = m.trying+catches, m.recovering+recovers
	f := m.block(s.Body)
	m.trying, m.recovering = m.trying-catches, m.recovering-recovers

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
		if uncaught = uncaught && v != yes; runs {
			arms = append(arms, func() flow {
				if h.Name != "" {
					m.setName(h.Name, anything())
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

// acts reports whether a handler's statement does more than pass, raise, print or exit.
func acts(s syntax.Stmt) bool {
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
func catchesClass(class, exception value) verdict {
	if tuple, ok := as(class, syntax.Tuple); ok {
		v := no
		for _, item := range tuple.items {
			if _, nested := item.(*box); nested {
				return unsure
			}
			v = max(v, catchesClass(item, exception))
		}
		return v
	}
	name, _ := class.(ref)
	o, known := exception.(*object)
	switch {
	case name == "BaseException", name == "Exception" && (!known || o.class != "SystemExit"), known && o.class == string(name):
		return yes
	case known && slices.Contains(leafErrors, string(name)) && slices.Contains(leafErrors, o.class):
		return no
	}
	return unsure
}

// catchesExit reports whether a handler for class may catch sys.exit.
func catchesExit(class value) bool {
	if tuple, ok := as(class, syntax.Tuple); ok {
		return slices.ContainsFunc(tuple.items, func(item value) bool { _, nested := item.(*box); return nested || catchesExit(item) })
	}
	name, known := class.(ref)
	return !known || name == "SystemExit" || name == "BaseException"
}

// leafErrors are exception classes of which none derives from another.
var leafErrors = []string{
	"KeyError", "IndexError", "ValueError", "StopIteration", "AssertionError", "TypeError", "OSError", "SystemExit",
}
