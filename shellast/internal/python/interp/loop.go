package interp

import "ampstat/shellast/internal/python/syntax"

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

func (m *machine) while(test syntax.Expr, body func() flow) flow {
	// Once the loop may have ended, as with polling, its rounds are no longer followed one by one.
	n := len(m.regions)
	next := func() truthValue {
		if len(m.regions) > n {
			return undecided
		}
		return truth(m.eval(test))
	}
	return m.runLoop(next, body, func() flow { m.eval(test); return body() })
}
