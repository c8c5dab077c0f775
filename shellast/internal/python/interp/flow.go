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
