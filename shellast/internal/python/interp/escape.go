package interp

import (
	"maps"
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

// unknownResult returns the result of an operation that has no effect but is not computed. The
// operands escape, and the operation may raise.
func (m *machine) unknownResult(operands ...value) value {
	m.escape(operands...)
	m.mayRaise()
	return anyValue()
}

// escape hands values to code that is not followed. That code may change a collection, use a file
// or call a function at any time.
func (m *machine) escape(values ...value) {
	for _, v := range values {
		switch v := v.(type) {
		case *collection:
			m.escapeCollection(v)
		case *unknown:
			v.each = nil
		case *file:
			m.escapeFile(v)
		case *object:
			for _, name := range slices.Sorted(maps.Keys(v.attrs)) {
				m.escape(v.attrs[name])
			}
		case *function, native:
			m.callEscaped(v)
		case ref:
			if !isInert(v) {
				m.callEscaped(v)
			}
		}
	}
}

func (m *machine) escapeCollection(b *collection) {
	if b.escaped {
		return
	}
	contents := slices.Clone(b.items)
	if b.shape == syntax.Dict {
		contents = append(m.valuesOf(b), append(contents, b.factory)...)
	}
	b.escaped, m.oldestEscaped = true, min(m.oldestEscaped, b.created)
	m.escape(contents...)
}

// callEscaped records the effects of any number of calls of f, with any arguments.
func (m *machine) callEscaped(f value) {
	if slices.Contains(m.escapedCalls, f) {
		return
	}
	m.escapedCalls = append(m.escapedCalls, f)
	m.propagate(m.repeat(func() flow {
		m.escape(m.call(f, args{open: true}))
		return proceeds
	}))
	m.escapedCalls = m.escapedCalls[:len(m.escapedCalls)-1]
}
