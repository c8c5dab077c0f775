package interp

import (
	"math"
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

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
		var row []value
		for _, column := range columns {
			row = append(row, column[i])
		}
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
			m.propagate(m.branch(keep, func() flow { m.add(out, row[0]); return proceeds }, proceed))
		}
	}
	return out
}

// iterableBuiltin does the built-ins that take one iterable.
func (m *machine) iterableBuiltin(name string, a args) value {
	x, get := a.at(0), m.itemsOf
	if x == nil {
		x = m.list()
	}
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
