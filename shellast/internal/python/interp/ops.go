package interp

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"ampstat/shellast/internal/python/syntax"
)

// A truthValue is yes, no or undecided. The values are ordered so that min is "and" and max is
// "or".
type truthValue uint8

const (
	no truthValue = iota
	undecided
	yes
)

func truthOf(b bool) truthValue {
	if b {
		return yes
	}
	return no
}

func (v truthValue) not() truthValue { return yes - v }

func (v truthValue) value() value {
	if v == undecided {
		return anyValue()
	}
	return v == yes
}

func truth(v value) truthValue {
	switch v := orUnknown(v).(type) {
	case nil, none:
		return no
	case bool, int, float64:
		n, _ := number(v)
		return truthOf(n != 0)
	case string:
		return truthOf(v != "")
	case bytes:
		return truthOf(v != "")
	case *collection:
		return truthOf(len(v.items) > 0 || v.shape == syntax.Generator)
	case *unknown, ref, native:
		return undecided
	}
	return yes
}

// exactInts bounds the integers that a float holds exactly.
const exactInts = 1 << 53

func number(v value) (float64, bool) {
	switch v := v.(type) {
	case bool:
		return float64(truthOf(v) / yes), true
	case int:
		return float64(v), -exactInts < v && v < exactInts
	case float64:
		return v, true
	}
	return 0, false
}

func (m *machine) unary(op string, x value) value {
	switch _, numeric := number(x); {
	case op == "not":
		return truth(x).not().value()
	case op == "-" && numeric:
		return arithmetic("*", -1, x)
	}
	return m.unknownResult(x)
}

func (m *machine) binary(op string, x, y value) value {
	x, y = orUnknown(x), orUnknown(y)
	switch op {
	case "==":
		return m.equal(x, y).value()
	case "is":
		return identical(x, y).value()
	case "in":
		return m.contains(y, x).value()
	case "<", "<=", ">", ">=":
		if order, ok := m.compare(x, y); ok {
			return strings.Contains(op, "<=>"[order+1:order+2])
		}
		return m.unknownResult()
	case "!=", "is not", "not in":
		return m.unary("not", m.binary(opposites[op], x, y))
	}
	if result := m.combine(op, x, y); result != nil {
		return result
	}
	return m.unknownResult(x, y)
}

var opposites = map[string]string{"!=": "==", "is not": "is", "not in": "in"}

// combine applies an arithmetic operator, or returns nil.
func (m *machine) combine(op string, x, y value) value {
	if v := arithmetic(op, x, y); v != nil {
		return v
	}
	textual := func(v value) bool { return is[string](v) || is[bytes](v) || is[pathValue](v) }
	times, repeats := y.(int)
	s, isString := x.(string)
	switch {
	case op == "+" && (textual(x) || textual(y)):
		return m.concat(x, y)
	case op == "/" && (textual(x) || textual(y)):
		return m.newPath(x, y)
	case op == "%" && isString:
		return m.percent(s, y)
	case op == "*" && isString && repeats:
		m.spendText(len(s) * min(max(times, 0), maxText+1))
		return strings.Repeat(s, max(times, 0))
	}
	a, ok1 := x.(*collection)
	b, ok2 := y.(*collection)
	switch {
	case !ok1 || !ok2 || a.shape != b.shape:
	case op == "+" && !a.hashed():
		return m.newCollection(a.shape, slices.Concat(a.items, b.items)...)
	case op == "|" && a.shape == syntax.Dict:
		merged := m.clone(a)
		m.updateDict(merged, b)
		return merged
	case a.shape == syntax.Set:
		return m.setAlgebra(op, a, b)
	}
	return nil
}

// arithmetic applies an operator to numbers, or returns nil.
func arithmetic(op string, a, b value) value {
	x, ok1 := number(a)
	y, ok2 := number(b)
	floats := is[float64](a) || is[float64](b)
	if !ok1 || !ok2 || y == 0 && strings.ContainsAny(op, "/%") {
		return nil
	}
	switch {
	case op == "+":
		x += y
	case op == "-":
		x -= y
	case op == "*":
		x *= y
	case op == "/":
		x, floats = x/y, true
	case floats:
		return nil
	case op == "%":
		return (int(x)%int(y) + int(y)) % int(y)
	case op == "//":
		return (int(x) - (int(x)%int(y)+int(y))%int(y)) / int(y)
	case op == "**" && y >= 0:
		x = math.Pow(x, y)
	case op == "|" && a != true && a != false:
		return int(x) | int(y)
	default:
		return nil
	}
	switch {
	case !(math.Abs(x) < exactInts):
		return nil
	case floats:
		return x
	}
	return int(x)
}

// isPlain reports whether v is data that is wholly known at its top level.
func isPlain(v value) bool {
	switch v := v.(type) {
	case none, bool, int, float64, string, bytes:
		return true
	case *collection:
		return !v.escaped && !v.view && v.shape != syntax.Generator
	case pathValue:
		return v.Exact()
	}
	return false
}

func identical(x, y value) truthValue {
	isIndirect := func(v value) bool { return is[*unknown](v) || is[ref](v) || is[native](v) }
	singleton := func(v value) bool { return is[none](v) || is[bool](v) || is[*collection](v) }
	if isIndirect(x) || isIndirect(y) || !singleton(x) && !singleton(y) {
		return undecided
	}
	return truthOf(x == y)
}

func (m *machine) equal(x, y value) truthValue {
	defer m.enter().leave()
	if !isPlain(x) || !isPlain(y) {
		return undecided
	}
	a, ok1 := x.(*collection)
	b, ok2 := y.(*collection)
	if !ok1 || !ok2 {
		if order, ok := m.compare(x, y); ok {
			return truthOf(order == 0)
		}
		return truthOf(x == y)
	}
	v := truthOf(a.shape == b.shape && len(a.items) == len(b.items))
	for i := 0; i < len(a.items) && v != no; i++ {
		x, y = a.items[i], b.items[i]
		if a.hashed() {
			y, _ = m.get(b, x)
			x, _ = m.get(a, x)
			if y == nil {
				return no
			}
		}
		v = min(v, m.equal(x, y))
	}
	return v
}

// compare orders numbers, strings, and sequences of them.
func (m *machine) compare(x, y value) (int, bool) {
	defer m.enter().leave()
	switch x := x.(type) {
	case string:
		s, ok := y.(string)
		m.spend(min(len(x), len(s)) >> 10)
		return strings.Compare(x, s), ok
	case *collection:
		b, ok := as(y, x.shape)
		if !ok || x.escaped || x.hashed() {
			return 0, false
		}
		for i := range min(len(x.items), len(b.items)) {
			if order, ok := m.compare(x.items[i], b.items[i]); order != 0 || !ok {
				return order, ok
			}
		}
		return cmp.Compare(len(x.items), len(b.items)), true
	}
	a, ok1 := number(x)
	b, ok2 := number(y)
	return cmp.Compare(a, b), ok1 && ok2
}

func (m *machine) contains(in, x value) truthValue {
	if s, ok := in.(string); ok {
		part, ok := x.(string)
		m.spend(len(s) >> 10)
		if !ok {
			return undecided
		}
		return truthOf(strings.Contains(s, part))
	}
	if b, ok := as(in, syntax.Set, syntax.Dict); ok {
		v, known := m.get(b, x)
		if !known {
			return undecided
		}
		return truthOf(v != nil)
	}
	items, ok := m.itemsOf(in)
	if !ok {
		return undecided
	}
	v := no
	for i := 0; i < len(items) && v != yes; i++ {
		v = max(v, m.equal(items[i], x))
	}
	return v
}
