package interp

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"ampstat/shellast/internal/python/syntax"
)

// A verdict is a truth value. They are ordered so that min is "and" and max is "or".
type verdict uint8

const (
	no verdict = iota
	unsure
	yes
)

func sure(b bool) verdict {
	if b {
		return yes
	}
	return no
}

func (v verdict) not() verdict { return yes - v }

func (v verdict) value() value {
	if v == unsure {
		return anything()
	}
	return v == yes
}

func truth(v value) verdict {
	switch v := live(v).(type) {
	case nil, none:
		return no
	case bool, int, float64:
		n, _ := number(v)
		return sure(n != 0)
	case string:
		return sure(v != "")
	case bytes:
		return sure(v != "")
	case *box:
		return sure(len(v.items) > 0 || v.shape == syntax.Generator)
	case *unknown, ref, native:
		return unsure
	}
	return yes
}

// exactInts bounds the integers that a float holds exactly.
const exactInts = 1 << 53

func number(v value) (float64, bool) {
	switch v := v.(type) {
	case bool:
		return float64(sure(v) / yes), true
	case int:
		return float64(v), -exactInts < v && v < exactInts
	case float64:
		return v, true
	}
	return 0, false
}

func isFloat(v value) bool {
	_, ok := v.(float64)
	return ok
}

func (m *machine) unary(op string, x value) value {
	switch _, numeric := number(x); {
	case op == "not":
		return truth(x).not().value()
	case op == "-" && numeric:
		return arithmetic("*", -1, x)
	}
	return m.blur(x)
}

func (m *machine) binary(op string, x, y value) value {
	x, y = live(x), live(y)
	var v verdict
	switch op {
	case "==", "!=":
		v = m.equal(x, y)
	case "is", "is not":
		v = identical(x, y)
	case "in", "not in":
		v = m.contains(y, x)
	case "<", "<=", ">", ">=":
		order, ok := m.compare(x, y)
		if !ok {
			return m.blur()
		}
		return strings.Contains(op, "<=>"[order+1:order+2])
	default:
		if result := m.combine(op, x, y); result != nil {
			return result
		}
		return m.blur(x, y)
	}
	if op == "!=" || strings.Contains(op, "not") {
		v = v.not()
	}
	return v.value()
}

// combine applies an arithmetic operator, or returns nil.
func (m *machine) combine(op string, x, y value) value {
	if v := arithmetic(op, x, y); v != nil {
		return v
	}
	textual := func(v value) bool {
		switch v.(type) {
		case string, bytes, pathValue:
			return true
		}
		return false
	}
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
		m.allot(len(s) * min(max(times, 0), maxText+1))
		return strings.Repeat(s, max(times, 0))
	}
	a, ok1 := x.(*box)
	b, ok2 := y.(*box)
	switch {
	case !ok1 || !ok2 || a.shape != b.shape:
	case op == "+" && !a.hashed():
		return m.newBox(a.shape, slices.Concat(a.items, b.items)...)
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
	floats := isFloat(a) || isFloat(b)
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
	case *box:
		return !v.lost && !v.view && v.shape != syntax.Generator
	case pathValue:
		return v.Exact()
	}
	return false
}

func identical(x, y value) verdict {
	vagueRef := func(v value) bool {
		switch v.(type) {
		case *unknown, ref, native:
			return true
		}
		return false
	}
	singleton := func(v value) bool {
		switch v.(type) {
		case none, bool, *box:
			return true
		}
		return false
	}
	if vagueRef(x) || vagueRef(y) || !singleton(x) && !singleton(y) {
		return unsure
	}
	return sure(x == y)
}

func (m *machine) equal(x, y value) verdict {
	m.enter()
	defer func() { m.depth-- }()
	if !isPlain(x) || !isPlain(y) {
		return unsure
	}
	a, ok1 := x.(*box)
	b, ok2 := y.(*box)
	if !ok1 || !ok2 {
		if order, ok := m.compare(x, y); ok {
			return sure(order == 0)
		}
		return sure(x == y)
	}
	v := sure(a.shape == b.shape && len(a.items) == len(b.items))
	for i := 0; i < len(a.items) && v != no; i++ {
		x, y = a.items[i], b.items[i]
		if a.hashed() {
			y, _ = m.get(b, x)
			if x, _ = m.get(a, x); y == nil {
				return no
			}
		}
		v = min(v, m.equal(x, y))
	}
	return v
}

// compare orders numbers, strings, and sequences of them.
func (m *machine) compare(x, y value) (int, bool) {
	m.enter()
	defer func() { m.depth-- }()
	switch x := x.(type) {
	case string:
		s, ok := y.(string)
		m.spend(min(len(x), len(s)) >> 10)
		return strings.Compare(x, s), ok
	case *box:
		b, ok := as(y, x.shape)
		if !ok || x.lost || x.hashed() {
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

func (m *machine) contains(in, x value) verdict {
	if s, ok := in.(string); ok {
		part, ok := x.(string)
		if m.spend(len(s) >> 10); !ok {
			return unsure
		}
		return sure(strings.Contains(s, part))
	}
	if b, ok := as(in, syntax.Set, syntax.Dict); ok {
		v, known := m.get(b, x)
		if !known {
			return unsure
		}
		return sure(v != nil)
	}
	items, ok := m.itemsOf(in)
	if !ok {
		return unsure
	}
	v := no
	for i := 0; i < len(items) && v != yes; i++ {
		v = max(v, m.equal(items[i], x))
	}
	return v
}
