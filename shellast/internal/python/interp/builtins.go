package interp

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/python/syntax"
	"ampstat/shellast/internal/text/regex"
)

// builtin calls a built-in function, or returns nil if the result is not computed.
func (m *machine) builtin(name string, a args) value {
	x := a.at(0)
	switch name {
	case "print":
		return m.print(a)
	case "input":
		m.stdout.content.Known = m.stdout.content.Known && x == nil
		if line, ok := m.readLine(m.stdin).(string); ok && line != "" {
			return strings.TrimSuffix(line, "\n")
		}
	case "len":
		return m.length(x)
	case "str":
		if a.fits(0, 1) {
			return m.str(or(x, ""))
		}
	case "repr":
		return m.formatField(x, 'r', "")
	case "format":
		return m.formatField(x, 0, or(a.at(1), ""))
	case "bool":
		return truth(x).value()
	case "int", "float":
		if isStamp(x) {
			return m.stamp()
		} else if a.fits(0, 1) {
			return convert(or(x, 0), name == "float")
		}
	case "abs":
		if n, ok := number(x); ok {
			return arithmetic("*", x, int(math.Copysign(1, n)))
		}
	case "isinstance":
		return isInstance(x, a.at(1)).value()
	case "type":
		if class := classOf(x); class != "" && a.fits(1, 1) {
			return ref(class)
		}
	case "dict":
		return m.newDict(a)
	case "range":
		return m.rangeOf(a)
	case "next":
		if b, ok := as(x, syntax.Generator); ok {
			if v := or(m.nextItem(b), a.at(1)); v != nil {
				return v
			}
			raise("StopIteration")
		}
	case "zip", "map", "filter":
		return m.zipMapFilter(name, a)
	default:
		return m.iterableBuiltin(name, a)
	}
	return nil
}

func (m *machine) print(a args) value {
	f, ok := or(a.at(-1, "file"), m.stdout).(*file)
	if !ok {
		m.stdout.content.Known = false
		return m.unknownResult(a.at(-1, "file"))
	}
	var text value // nil is not known
	if f.content.Known && !a.open {
		parts := interleave(lists.Map(a.list, m.str), or(a.at(-1, "sep"), " "))
		text = m.concat(append(parts, or(a.at(-1, "end"), "\n"))...)
	}
	m.write(f, text)
	return none{}
}

func (m *machine) length(x value) value {
	switch x := x.(type) {
	case string:
		m.spend(len(x) >> 10)
		return utf8.RuneCountInString(x)
	case bytes:
		return len(x)
	case *collection:
		return len(x.items)
	}
	m.mayRaise()
	return anyValue()
}

// convert does int(x) or float(x), or returns nil.
func convert(x value, toFloat bool) value {
	n, ok := number(x)
	if s, isString := x.(string); isString {
		s = strings.TrimSpace(s)
		var err error
		n, err = strconv.ParseFloat(s, 64)
		ok = err == nil && strings.Trim(s, "+-.0123456789") == ""
		if !toFloat && regex.IsASCII(s) && (s == "" || strings.Trim(s, "+-_0123456789") != "" || strings.Contains(s, ".")) {
			raise("ValueError")
		}
	}
	switch {
	case !ok || math.Abs(n) >= exactInts:
		return nil
	case toFloat:
		return n
	}
	return int(n)
}

// classOf returns the name of a value's built-in type, or "" if that is not known.
func classOf(x value) string {
	if b, ok := x.(*collection); ok && isPlain(b) {
		return collectionClasses[b.shape]
	}
	return scalarClasses[reflect.TypeOf(x)]
}

var collectionClasses = [...]string{
	syntax.List: "list", syntax.Tuple: "tuple", syntax.Set: "set", syntax.Dict: "dict",
}

var scalarClasses = map[reflect.Type]string{
	reflect.TypeOf(false): "bool", reflect.TypeOf(0): "int", reflect.TypeOf(0.0): "float",
	reflect.TypeOf(""): "str", reflect.TypeOf(bytes("")): "bytes", reflect.TypeOf(none{}): "NoneType",
}

func isInstance(x, classes value) truthValue {
	v, class := no, classOf(x)
	for _, item := range untuple(classes) {
		name, _ := item.(ref)
		if class == "" || !builtinTypes[string(name)] {
			v = max(v, undecided)
		} else {
			v = max(v, truthOf(class == string(name) || class == "bool" && name == "int"))
		}
	}
	return v
}

var builtinTypes = names(`bool int float str bytes list tuple set dict NoneType`)

// maxRange bounds a range that is listed. A loop over a longer one runs as over an unknown.
const maxRange = 10_000

func (m *machine) rangeOf(a args) value {
	bounds := []int{0, 0, 1}
	for i, v := range a.list[:min(len(a.list), 3)] {
		n, ok := v.(int)
		if _, small := number(v); !ok || !small {
			return nil
		}
		bounds[i] = n
	}
	if len(a.list) == 1 {
		bounds[0], bounds[1] = 0, bounds[0]
	}
	if !a.fits(1, 3) || bounds[2] == 0 || stride(bounds[0], bounds[1], bounds[2]) > maxRange {
		return nil
	}
	items := make([]value, stride(bounds[0], bounds[1], bounds[2]))
	for i := range items {
		items[i] = bounds[0] + i*bounds[2]
	}
	return m.view(items)
}

// zipMapFilter does zip, map and filter.
func (m *machine) zipMapFilter(name string, a args) value {
	if !a.fits(2, math.MaxInt) {
		return nil
	}
	f, sources := a.at(0), a.list[1:]
	if name == "zip" {
		sources = a.list
	}
	var columns [][]value
	n := math.MaxInt
	for _, source := range sources {
		items, ok := m.ordered(source)
		if !ok {
			m.escape(slices.Concat(columns...)...)
			return nil
		}
		columns, n = append(columns, items), min(n, len(items))
	}
	out := m.newCollection(syntax.Generator)
	for _, from := range sources {
		out.addSource(from)
	}
	for i := range n {
		row := lists.Map(columns, func(column []value) value { return column[i] })
		switch name {
		case "zip":
			m.add(out, m.tuple(row...))
		case "map":
			m.add(out, m.apply(f, row...))
		default:
			keep := row[0]
			if given(f) {
				keep = m.apply(f, row...)
			}
			m.propagate(m.branch(keep, always(func() { m.add(out, row[0]) }), proceed))
		}
	}
	return out
}

// iterableBuiltin does the built-ins that take one iterable.
func (m *machine) iterableBuiltin(name string, a args) value {
	x, get := or(a.at(0), m.list()), m.itemsOf
	switch name {
	case "min", "max":
		if len(a.list) > 1 {
			x = m.list(a.list...)
		}
	case "list", "tuple", "iter", "reversed", "enumerate":
		get = m.ordered
	case "any", "all":
		return m.quantify(x, truthOf(name == "any"))
	case "set", "frozenset", "sorted", "sum":
	default:
		return nil
	}
	if u, ok := x.(*unknown); ok && u.each != nil && a.fits(1, 1) &&
		slices.Contains([]string{"list", "sorted", "set", "reversed"}, name) {
		return &unknown{word: u.word, each: u.each}
	}
	items, ok := get(x)
	if set, isSet := as(x, syntax.Set); !ok && isSet {
		return m.unknownResult(set.items...) // the set itself stays known
	} else if !ok {
		return nil
	}
	if v := m.applyToItems(name, items, a); v != nil {
		if gen, ok := as(v, syntax.Generator); ok && (name == "enumerate" || name == "iter") {
			gen.addSource(x)
		}
		return v
	}
	m.escape(items...)
	return nil
}

// quantify does any or all, each of which stops at the first item that is decisive.
func (m *machine) quantify(x value, decisive truthValue) value {
	b, ok := as(x, syntax.List, syntax.Tuple, syntax.Set, syntax.Generator)
	if !ok {
		return nil
	}
	result := decisive.not()
	for _, item := range b.items {
		if v := truth(item); v == decisive {
			return v.value()
		} else if v == undecided {
			result = v
		}
	}
	m.itemsOf(b)
	return result.value()
}

func (m *machine) applyToItems(name string, items []value, a args) value {
	switch name {
	case "list":
		return m.list(items...)
	case "tuple":
		return m.tuple(items...)
	case "set", "frozenset":
		return m.newCollection(syntax.Set, items...)
	case "sum":
		total := or(a.at(1, "start"), 0)
		for _, item := range items {
			total = m.binary("+", total, item)
		}
		return total
	case "sorted", "min", "max":
		if name == "max" {
			a.named = append(slices.Clip(a.named), keyword{"reverse", true})
		}
		switch sorted, ok := m.sort(items, a); {
		case !ok:
			return nil
		case name == "sorted":
			return m.list(sorted...)
		case len(sorted) == 0:
			return a.at(-1, "default")
		}
		return items[0]
	case "reversed":
		slices.Reverse(items)
	case "enumerate":
		for i, item := range items {
			items[i] = m.tuple(m.binary("+", or(a.at(1, "start"), 0), i), item)
		}
	}
	return m.newCollection(syntax.Generator, items...)
}
