package interp

import (
	"math"
	"slices"

	"ampstat/shellast/internal/effect"
)

// A region is a stretch of code that may or may not run. It logs its changes to the variables and
// collections that existed before it.
type region struct {
	created int
	undoLog int // where its entries start in the machine's undo log
	changed []value
}

// A binding is a variable with a second value. In the undo log that is the value before the region.
// In the result of closeRegion it is the value that the region gave it.
type binding struct {
	*variable
	other       value
	wasLoggedIn int // the variable's loggedIn before this region
}

func (m *machine) openRegion() {
	m.clock++
	m.regions = append(m.regions, region{created: m.clock, undoLog: len(m.undoLog)})
}

// region returns the innermost open region if it is younger than something created at the time given.
func (m *machine) region(created int) *region {
	if n := len(m.regions); n > 0 && m.regions[n-1].created > created {
		return &m.regions[n-1]
	}
	return nil
}

func (m *machine) maybe() effect.Traits { return effect.If(len(m.regions) > 0, effect.Maybe) }

func (m *machine) bind(x *variable, v value) {
	if r := m.region(x.created); r != nil && x.loggedIn != r.created {
		m.undoLog = append(m.undoLog, binding{x, x.value, x.loggedIn})
		x.loggedIn = r.created
	}
	x.value = v
}

// beforeChange must be called before each change to a collection, so that an open region can log
// it.
func (m *machine) beforeChange(b *collection) {
	if r := m.region(b.created); r != nil && b.loggedIn != r.created {
		b.loggedIn = r.created
		r.changed = append(r.changed, b, m.clone(b))
	}
}

// closeRegion closes the innermost region. It undoes the region's bindings and returns them, and
// the collections that the region changed escape.
func (m *machine) closeRegion() []binding {
	r := m.regions[len(m.regions)-1]
	left := slices.Clone(m.undoLog[r.undoLog:])
	m.regions, m.undoLog = m.regions[:len(m.regions)-1], m.undoLog[:r.undoLog]
	for i := range left {
		b := &left[i]
		b.value, b.other, b.loggedIn = b.other, b.value, b.wasLoggedIn
	}
	m.escape(r.changed...)
	return left
}

// mergeRegions closes all but the outermost n regions, and reports whether that changed a binding.
func (m *machine) mergeRegions(n int) (changed bool) {
	for len(m.regions) > n {
		for _, b := range m.closeRegion() {
			old := b.value
			v := m.merge(b.name, old, b.other)
			changed = changed || !same(old, v)
			m.bind(b.variable, v)
		}
	}
	return changed
}

// alternatives runs alternatives of which one happens, and merges what they leave.
func (m *machine) alternatives(arms ...func() flow) flow {
	if len(arms) == 1 {
		return m.runScoped(arms[0])
	}
	var result flow
	var outcomes [][]binding
	for _, arm := range arms {
		m.openRegion()
		result |= m.runScoped(arm)
		outcomes = append(outcomes, m.closeRegion())
	}
	merged := slices.Concat(outcomes...)
	m.spend(len(merged) * len(merged) >> 10)
	for i := range merged {
		b := &merged[i]
		b.other = nil
		for _, left := range outcomes {
			v := b.value
			if at := slices.IndexFunc(left, func(o binding) bool { return o.variable == b.variable }); at >= 0 {
				v = left[at].other
			}
			b.other = m.merge(b.name, b.other, v)
		}
	}
	for _, b := range merged {
		m.bind(b.variable, b.other)
	}
	if result&raises != 0 {
		m.exception = nil
	}
	return result
}

// repeat runs a body that happens any number of times, until another round would tell nothing new.
func (m *machine) repeat(body func() flow) flow {
	m.repeating++
	if m.repeating == 1 {
		m.recorded = map[effectKey]bool{}
	}
	defer func() { m.repeating-- }()
	result := proceeds
	for {
		n, effects, oldest := len(m.regions), len(m.recorded), m.oldestEscaped
		m.openRegion()
		start := m.clock
		m.oldestEscaped = math.MaxInt
		f := m.runScoped(body)
		changed := m.mergeRegions(n) || m.oldestEscaped < start || len(m.recorded) > effects
		m.oldestEscaped = min(m.oldestEscaped, oldest)
		result |= f
		if !changed || f&(proceeds|continues) == 0 {
			return result
		}
	}
}

// same reports whether a and b are the same value, or unknowns about which the same is known.
func same(a, b value) bool {
	x, ok1 := a.(*unknown)
	y, ok2 := b.(*unknown)
	if f, ok := a.(*function); ok { // a def that a loop runs again
		g, ok := b.(*function)
		return ok && f.Func == g.Func && f.outer == g.outer && slices.Equal(f.defaults, g.defaults)
	}
	return a == b || ok1 && ok2 && x.word == y.word && x.stamp == y.stamp &&
		x.partialJSON == y.partialJSON && x.each == nil && y.each == nil
}

// merge returns a value that stands for both a and b.
func (m *machine) merge(name string, a, b value) value {
	switch {
	case a == nil:
		return b
	case b == nil, same(a, b):
		return a
	}
	m.escape(a, b)
	return unknownValue(name, "it depends on a condition that can't be decided")
}
