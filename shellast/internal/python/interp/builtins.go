package interp

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/python/syntax"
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
		var parts []value
		for i, v := range a.list {
			if i > 0 {
				parts = append(parts, or(a.at(-1, "sep"), " "))
			}
			parts = append(parts, m.str(v))
		}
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
		if !toFloat && isASCII(s) && (s == "" || strings.Trim(s, "+-_0123456789") != "" || strings.Contains(s, ".")) {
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

func classOf(x value) string {
	if _, isPath := x.(pathValue); isPath || !isPlain(x) {
		return ""
	}
	switch x := x.(type) {
	case bool:
		return "bool"
	case int:
		return "int"
	case float64:
		return "float"
	case string:
		return "str"
	case bytes:
		return "bytes"
	case *collection:
		return [...]string{syntax.List: "list", syntax.Tuple: "tuple", syntax.Set: "set", syntax.Dict: "dict"}[x.shape]
	}
	return "NoneType"
}

func isInstance(x, classes value) truthValue {
	items := []value{classes}
	if tuple, ok := as(classes, syntax.Tuple); ok {
		items = tuple.items
	}
	v, class := no, classOf(x)
	for _, item := range items {
		name, _ := item.(ref)
		if class == "" || !isType(string(name)) {
			v = max(v, undecided)
		} else {
			v = max(v, truthOf(class == string(name) || class == "bool" && name == "int"))
		}
	}
	return v
}

func isType(name string) bool {
	return slices.Contains([]string{"bool", "int", "float", "str", "bytes", "list", "tuple", "set", "dict", "NoneType"}, name)
}
