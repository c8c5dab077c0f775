package interp

import (
	"maps"
	"slices"

	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/python/syntax"
)

// A value is one of bool, int, float64, string, none, bytes, *collection, *unknown,
// pathValue, *file, *function, ref, native, *object, *pattern and *match.
// Nil stands for an absent one: an unbound name, or an argument not given.
type value any

type (
	none  struct{}
	bytes string

	// An unknown is a value that can't be told. Whatever it may refer to has escaped.
	unknown struct {
		word        proc.Word // what is known of it as text
		each        value     // stands for every item, if they are alike
		partialJSON string    // it is JSON text, as in effect.Effect
		stamp       bool      // it is a time or a process id
	}

	// A pathValue is a pathlib.Path.
	pathValue struct{ proc.Word }

	// A ref is a built-in, a module or one of its members, by its dotted name.
	ref string

	// A native is a bound method, or a function that a library made.
	native struct{ call *func(args) value }

	// An object is a library's plain record, such as a finished process or an exception.
	object struct {
		class string
		attrs map[string]value
	}

	function struct {
		*syntax.Func
		defaults   []value
		outer      *scope
		entryDepth int  // 1 + the number of regions open at its outermost active call, or 0
		widened    bool // it is running on unknown arguments
	}
)

func bound(f func(args) value) native { return native{&f} }

// anyValue returns a value of which nothing is known.
func anyValue() *unknown { return &unknown{word: computed} }

var computed = proc.Unknown("?", "a value that the script computes")

func unknownValue(text, why string) *unknown { return &unknown{word: proc.Unknown(text, why)} }

// fromWord returns a word as a Python string.
func fromWord(w proc.Word) value {
	if w.Exact() {
		return w.Text
	}
	w.Split, w.Many = false, false
	return &unknown{word: w}
}

func fromData(d proc.Data) value {
	if d.Known {
		return d.Text
	}
	return unknownValue("?", "text that the script reads")
}

// wordOf returns a string, bytes or a path as a word.
func wordOf(v value) proc.Word {
	switch v := v.(type) {
	case string:
		return proc.Lit(v)
	case bytes:
		return proc.Lit(string(v))
	case pathValue:
		return v.Word
	case *unknown:
		return v.word
	}
	return computed
}

func dataOf(v value) proc.Data {
	if w := wordOf(v); w.Exact() {
		return proc.Text(w.Text)
	}
	return proc.Data{}
}

// orUnknown returns v, or an unknown if v has escaped.
func orUnknown(v value) value {
	if b, ok := v.(*collection); ok && b.escaped {
		return anyValue()
	}
	return v
}

func isUnknown(v value) bool { return is[*unknown](orUnknown(v)) }

// given reports whether an optional argument is there and is not None.
func given(v value) bool { return v != nil && v != none{} }

// is reports whether v has the type T.
func is[T any](v value) bool {
	_, ok := v.(T)
	return ok
}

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
	m.propagate(m.repeat(always(func() { m.escape(m.call(f, args{open: true})) })))
	m.escapedCalls = m.escapedCalls[:len(m.escapedCalls)-1]
}
