package interp

import (
	"maps"
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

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
