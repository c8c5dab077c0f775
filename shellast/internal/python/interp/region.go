package interp

import (
	"math"
	"slices"

	"ampstat/shellast/internal/effect"
)

// A region is a stretch of code that may or may not run. It notes what it changes of all that is older than itself.
type region struct {
	born    int
	trail   int // where its entries start in the machine's trail
	touched []value
}

// A binding is a variable with another value: in the trail the one before a region, and once that is left, the one in it.
type binding struct {
	*variable
	other value
	noted int // the variable's saved, before the region noted it
}

func (m *machine) fork() {
	m.clock++
	m.regions = append(m.regions, region{born: m.clock, trail: len(m.trail)})
}

// region returns the innermost open region if it is younger than something born at the time given.
func (m *machine) region(born int) *region {
	if n := len(m.regions); n > 0 && m.regions[n-1].born > born {
		return &m.regions[n-1]
	}
	return nil
}

func (m *machine) maybe() effect.Traits { return effect.If(len(m.regions) > 0, effect.Maybe) }

func (m *machine) bind(x *variable, v value) {
	if r := m.region(x.born); r != nil && x.saved != r.born {
		m.trail = append(m.trail, binding{x, x.value, x.saved})
		x.saved = r.born
	}
	x.value = v
}

// touch must come before each change to a collection.
func (m *machine) touch(b *box) {
	if r := m.region(b.born); r != nil && b.saved != r.born {
		b.saved = r.born
		r.touched = append(r.touched, b, m.clone(b))
	}
}

// leave closes the innermost region: it undoes its bindings and returns them, and gives up the collections that it changed.
func (m *machine) leave() []binding {
	r := m.regions[len(m.regions)-1]
	left := slices.Clone(m.trail[r.trail:])
	m.regions, m.trail = m.regions[:len(m.regions)-1], m.trail[:r.trail]
	for i := range left {
		b := &left[i]
		b.value, b.other, b.saved = b.other, b.value, b.noted
	}
	m.escape(r.touched...)
	return left
}

// join closes all but the outermost n regions, and reports whether that changed a binding.
func (m *machine) join(n int) (changed bool) {
	for len(m.regions) > n {
		for _, b := range m.leave() {
			old := b.value
			v := m.merge(b.name, old, b.other)
			changed = changed || !same(old, v)
			m.bind(b.variable, v)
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
	outcomes := make([][]binding, 0, 2)
	for _, arm := range arms {
		m.fork()
		result |= m.guard(arm)
		outcomes = append(outcomes, m.leave())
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

// choose is either for expressions.
func (m *machine) choose(a, b func() value) value {
	var x, y value
	m.settle(m.either(func() flow { x = a(); return proceeds }, func() flow { y = b(); return proceeds }))
	return m.merge("?", x, y)
}

// repeat runs a body that happens any number of times, until another round would tell nothing new.
func (m *machine) repeat(body func() flow) flow {
	if m.repeating++; m.repeating == 1 {
		m.done = nil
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
