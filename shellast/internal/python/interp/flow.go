package interp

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

// mayRaise notes that the statement at hand may fail. That only matters where a handler would let the script go on.
func (m *machine) mayRaise() {
	if m.fallible = true; m.trying > 0 {
		m.pending |= raises
		m.exception = nil
	}
}

// mayFail notes a change to a file, which the system may refuse. That is only worth following into a handler that acts on it.
func (m *machine) mayFail() {
	if m.recovering > 0 {
		m.mayRaise()
	}
}

// guard runs f, and closes the regions that it leaves open.
func (m *machine) guard(f func() flow) flow {
	n := len(m.regions)
	result := m.catch(f)
	if len(m.regions) > n {
		result |= m.catch(func() flow { m.join(n); return 0 })
	}
	return result
}

// catch runs f, and adds to its flow all that the expressions in it may have done.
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

// settle brings the flow of statements back into the expression that ran them.
func (m *machine) settle(f flow) {
	if f&(proceeds|returns) == 0 {
		panic(&signal{f, m.exception})
	}
	if m.pending |= f & (raises | exits); m.doubtful(f & (raises | exits)) {
		m.fork() // the rest of the statement may not run
	}
}
