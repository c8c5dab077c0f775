package interp

import (
	"maps"
	"math"
	"slices"

	"ampstat/shellast/internal/effect"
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

// mayRaise notes that the statement at hand may fail. That only matters where a handler would let the script go on.
func (m *machine) mayRaise() {
	if m.fallible = true; m.trying > 0 {
		m.pending |= raises
		m.exception = anything()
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

type binding struct {
	scope *scope
	name  string
}

// A region is a stretch of code that may or may not run. It notes what it changes of all that is older than itself.
type region struct {
	born    int
	names   []binding
	before  map[binding]value
	touched []value
}

func (m *machine) fork() {
	m.clock++
	m.regions = append(m.regions, &region{born: m.clock})
}

// region returns the innermost open region if it is younger than something born at the time given.
func (m *machine) region(born int) *region {
	if n := len(m.regions); n > 0 && m.regions[n-1].born > born {
		return m.regions[n-1]
	}
	return nil
}

func (m *machine) maybe() effect.Traits {
	if len(m.regions) > 0 {
		return effect.Maybe
	}
	return 0
}

func (m *machine) bind(b binding, v value) {
	if r := m.region(b.scope.born); r != nil {
		if _, noted := r.before[b]; !noted {
			if r.before == nil {
				r.before = map[binding]value{}
			}
			r.names, r.before[b] = append(r.names, b), b.scope.vars[b.name]
		}
	}
	b.scope.vars[b.name] = v
}

// touch must come before each change to a collection.
func (m *machine) touch(b *box) {
	if r := m.region(b.born); r != nil && b.saved != r.born {
		b.saved = r.born
		r.touched = append(r.touched, b, m.clone(b))
	}
}

// leave closes the innermost region: it undoes its bindings and returns them, and gives up the collections that it changed.
func (m *machine) leave() ([]binding, map[binding]value) {
	r := m.regions[len(m.regions)-1]
	m.regions = m.regions[:len(m.regions)-1]
	for _, b := range r.names {
		r.before[b], b.scope.vars[b.name] = b.scope.vars[b.name], r.before[b]
	}
	m.escape(r.touched...)
	return r.names, r.before
}

// join closes all but the outermost n regions, and reports whether that changed a binding.
func (m *machine) join(n int) (changed bool) {
	for len(m.regions) > n {
		names, after := m.leave()
		for _, b := range names {
			old := b.scope.vars[b.name]
			v := m.merge(b.name, old, after[b])
			changed = changed || !same(old, v)
			m.bind(b, v)
		}
	}
	return changed
}

// either runs alternatives of which one happens, and merges what they leave.
func (m *machine) either(arms ...func() flow) flow {
	if len(arms) == 1 {
		return m.guard(arms[0])
	}
	var result flow
	var names []binding
	var outcomes []map[binding]value
	for _, arm := range arms {
		m.fork()
		result |= m.guard(arm)
		changed, after := m.leave()
		names, outcomes = append(names, changed...), append(outcomes, after)
	}
	merged := make([]value, len(names))
	for i, b := range names {
		for _, after := range outcomes {
			v, changed := after[b]
			if !changed {
				v = b.scope.vars[b.name]
			}
			merged[i] = m.merge(b.name, merged[i], v)
		}
	}
	for i, b := range names {
		m.bind(b, merged[i])
	}
	if result&raises != 0 {
		m.exception = anything()
	}
	return result
}

// choose is either for expressions.
func (m *machine) choose(a, b func() value) value {
	var x, y value
	m.settle(m.either(func() flow { x = a(); return proceeds }, func() flow { y = b(); return proceeds }))
	return m.merge("?", x, y)
}

// repeat runs a body that happens any number of times, until another round would tell nothing new.
func (m *machine) repeat(body func() flow) flow {
	if m.repeating++; m.repeating == 1 {
		m.done = map[deed]bool{}
	}
	defer func() { m.repeating-- }()
	result := proceeds
	for {
		n, deeds, eldest := len(m.regions), len(m.done), m.eldestLost
		m.fork()
		start := m.clock
		m.eldestLost = math.MaxInt
		f := m.guard(body)
		changed := m.join(n) || m.eldestLost < start || len(m.done) > deeds
		m.eldestLost = min(m.eldestLost, eldest)
		if result |= f; !changed || f&(proceeds|continues) == 0 {
			return result
		}
	}
}

func same(a, b value) bool {
	x, ok1 := a.(*unknown)
	y, ok2 := b.(*unknown)
	if f, ok := a.(*function); ok { // a def that a loop runs again
		g, ok := b.(*function)
		return ok && f.Func == g.Func && f.outer == g.outer && slices.Equal(f.defaults, g.defaults)
	}
	return a == b || ok1 && ok2 && x.word == y.word && x.stamp == y.stamp && x.sketch == y.sketch && x.each == nil && y.each == nil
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
	return vague(name, "it depends on a condition that can't be decided")
}

// blur is the result of an operation that has no effect of its own, but that we don't compute.
func (m *machine) blur(operands ...value) value {
	m.escape(operands...)
	m.mayRaise()
	return anything()
}

// escape gives up track of values that code we don't follow can reach:
// it may change a collection, use a file, and call a function at any time.
func (m *machine) escape(values ...value) {
	for _, v := range values {
		switch v := v.(type) {
		case *box:
			m.lose(v)
		case *unknown:
			v.each = nil
		case *file:
			m.loseFile(v)
		case *object:
			for _, name := range slices.Sorted(maps.Keys(v.attrs)) {
				m.escape(v.attrs[name])
			}
		case *function, native:
			m.callBlindly(v)
		case ref:
			if !isInert(v) {
				m.callBlindly(v)
			}
		}
	}
}

func (m *machine) lose(b *box) {
	if b.lost {
		return
	}
	contents := slices.Clone(b.items)
	if b.shape == syntax.Dict {
		contents = append(m.valuesOf(b), append(contents, b.factory)...)
	}
	b.lost, m.eldestLost = true, min(m.eldestLost, b.born)
	m.escape(contents...)
}

// callBlindly accounts for any number of calls of f, with any arguments.
func (m *machine) callBlindly(f value) {
	if slices.Contains(m.blind, f) {
		return
	}
	m.blind = append(m.blind, f)
	m.settle(m.repeat(func() flow {
		m.escape(m.call(f, args{open: true}))
		return proceeds
	}))
	m.blind = m.blind[:len(m.blind)-1]
}
