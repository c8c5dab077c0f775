package interp

import (
	"cmp"
	"path"
	"strings"

	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/syntax"
)

// mayEndEarly reports whether code with the flow f may skip what follows it. An uncaught exception
// doesn't count, since the whole call would have failed.
func (m *machine) mayEndEarly(f flow) bool {
	return f&^(proceeds|raises) != 0 || f&raises != 0 && m.trying > 0
}

func (m *machine) block(body []syntax.Stmt) flow {
	var early flow
	n, f := len(m.regions), proceeds
	for _, s := range body {
		if m.mayEndEarly(f) {
			m.openRegion()
		}
		early |= f &^ proceeds
		f = m.runScoped(func() flow { return m.exec(s) })
		if f&proceeds == 0 {
			break
		}
	}
	if early&raises != 0 {
		m.exception = nil
	}

	return m.runScoped(func() flow { m.mergeRegions(n); return f | early })
}

func (m *machine) exec(s syntax.Stmt) flow {
	m.enter()
	defer m.closeUnnamed(m.opened)
	switch s := s.(type) {
	case *syntax.Assign:
		m.assignStmt(s)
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
	}
	return proceeds
}

func proceed() flow { return proceeds }

// always turns code that has no flow of its own into an arm or a body.
func always(do func()) func() flow { return func() flow { do(); return proceeds } }

func (m *machine) branch(test value, then, otherwise func() flow) flow {
	switch truth(test) {
	case yes:
		return then()
	case no:
		return otherwise()
	}
	return m.alternatives(then, otherwise)
}

func (m *machine) keyword(s *syntax.Keyword) flow {
	switch s.Word {
	case "break":
		return breaks
	case "continue":
		return continues
	case "return":
		v := m.eval(s.Args[0])
		m.scope.result = m.merge("?", m.scope.result, v)
		return returns
	case "raise":
		return m.raiseStmt(m.evalAll(s.Args))
	case "assert":
		return m.branch(m.eval(s.Args[0]), proceed, func() flow {
			m.evalAll(s.Args[1:])
			m.exception = &object{class: "AssertionError"}
			return raises
		})
	case "del":
		for _, target := range s.Args {
			m.assign(target, nil)
		}
	case "class":
		m.assign(s.Args[0], m.opaque("the script defines a class"))
	case "global", "nonlocal":
		m.declare(s)
	}
	return proceeds
}

// shadowed reports whether the log shows a file beside the script that replaces a standard module.
func (m *machine) shadowed(module string) bool {
	return m.sh.Peek(proc.Lit(path.Join(m.folder, module+".py"))).Known
}

func (m *machine) importStmt(s *syntax.Import) {
	root, _, _ := strings.Cut(s.Module, ".")
	if !harmlessImports[root] || s.Member == "*" || m.shadowed(root) {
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

// resume runs one of the arms, after code that may also have ended in the ways given by early.
func (m *machine) resume(early flow, arms []func() flow) flow {
	if len(arms) == 1 && m.mayEndEarly(early) {
		arms = append(arms, func() flow { return 0 })
	}
	return early | m.alternatives(arms...)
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
	m.trying--
	if f&raises != 0 {
		f |= proceeds
	}
	return f
}

func (m *machine) loopStmt(s *syntax.Loop) flow {
	body := func() flow { return m.block(s.Body) }
	var f flow
	if s.Target != nil {
		f = m.forEach(s.Target, m.eval(s.X), body)
	} else {
		// Once the loop may have ended, as with polling, its rounds are no longer followed one by one.
		n := len(m.regions)
		next := func() truthValue {
			if len(m.regions) > n {
				return undecided
			}
			return truth(m.eval(s.X))
		}
		f = m.runLoop(next, body, func() flow { m.eval(s.X); return body() })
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

// runLoop runs body for as long as next says yes. Once next is undecided, it runs rest any number
// of times.
func (m *machine) runLoop(next func() truthValue, body, rest func() flow) flow {
	var result flow
	f := m.runScoped(func() flow {
		for {
			m.spend(1)
			switch next() {
			case no:
				return proceeds
			case undecided:
				return m.repeat(rest)
			}
			f := m.runScoped(body)
			result |= f &^ (proceeds | continues)
			if f&(proceeds|continues) == 0 {
				return 0
			}
			if m.mayEndEarly(f &^ continues) {
				m.openRegion()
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
		b = &collection{items: items, escaped: !known}
		if f, isFile := over.(*file); isFile {
			f.content.Known = false // how far the loop reads is not tracked
		}
	}
	i := 0
	next := func() truthValue {
		m.checkSources(b)
		switch {
		case b.escaped:
			return undecided
		case b.shape == syntax.Generator:
			item := m.nextItem(b)
			if item != nil {
				m.assign(target, item)
			}
			return truthOf(item != nil)
		case i < len(b.items):
			m.assign(target, b.items[i])
		}
		i++
		return truthOf(i <= len(b.items))
	}
	return m.runLoop(next, body, func() flow {
		m.assign(target, m.itemOf(over))
		return body()
	})
}

// nextItem takes a generator's next item, or returns nil at its end.
func (m *machine) nextItem(b *collection) value {
	if len(b.items) == 0 {
		b.finalSignal.throw()
		return nil
	}
	m.beforeChange(b)
	item := b.items[0]
	b.items = b.items[1:]
	return item
}
