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
		switch m.recheck(b); {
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
