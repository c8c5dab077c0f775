package interp

import (
	"slices"

	"ampstat/shellast/internal/python/syntax"
)

func (m *machine) collectionMethod(b *collection, name string, a args) value {
	switch {
	case a.open, b.shape == syntax.Generator:
		return nil
	case name == "copy":
		return m.clone(b)
	case name == "clear":
		m.beforeChange(b)
		b.items = nil
		clear(b.members)
		return none{}
	case b.shape == syntax.Dict:
		return m.dictMethod(b, name, a)
	case b.shape == syntax.Set:
		return m.setMethod(b, name, a)
	}
	return m.listMethod(b, name, a)
}

func (m *machine) extend(b *collection, from value) {
	get := m.ordered
	if b.hashed() {
		get = m.itemsOf
	}
	items, ok := get(from)
	if !ok {
		m.unknownResult(b, from)
	}
	for _, item := range items {
		m.add(b, item)
	}
}

// find returns the index of the first item equal to x, and raises ValueError if there is none.
func (m *machine) find(b *collection, x value) (int, bool) {
	for i, item := range b.items {
		if item == x && !isUnknown(x) {
			return i, true
		}
		if v := m.equal(item, x); v != no {
			return i, v == yes
		}
	}
	raise("ValueError")
	return 0, false
}

func (m *machine) listMethod(b *collection, name string, a args) value {
	switch n := len(b.items); {
	case name == "append" && a.fits(1, 1):
		m.add(b, a.at(0))
	case name == "extend" && a.fits(1, 1):
		m.extend(b, a.at(0))
	case name == "insert" && a.fits(2, 2):
		at, _, _, ok := slice{a.at(0)}.bounds(n)
		if !ok {
			return nil
		}
		m.splice(b, at, at, a.at(1))
	case name == "pop" && a.fits(0, 1):
		key := or(a.at(0), -1)
		v := m.index(b, key)
		m.setItem(b, key, nil)
		return v
	case (name == "remove" || name == "index") && a.fits(1, 1):
		i, ok := m.find(b, a.at(0))
		if !ok {
			return nil
		} else if name == "index" {
			return i
		}
		m.splice(b, i, i+1)
	case name == "count":
		return m.count(b, a.at(0))
	case name == "reverse":
		m.beforeChange(b)
		m.spend(n / 16)
		slices.Reverse(b.items)
	case name == "sort":
		sorted, ok := m.sort(slices.Clone(b.items), a)
		if !ok {
			return nil
		}
		m.splice(b, 0, len(b.items), sorted...)
	default:
		return nil
	}
	return none{}
}

func (m *machine) count(b *collection, x value) value {
	n := 0
	for _, item := range b.items {
		switch m.equal(item, x) {
		case undecided:
			return anyValue()
		case yes:
			n++
		}
	}
	return n
}

// sort orders items by the key and reverse arguments.
func (m *machine) sort(items []value, a args) ([]value, bool) {
	type entry struct{ item, key value }
	entries := make([]entry, len(items))
	for i, item := range items {
		entries[i] = entry{item, item}
		if key := a.at(-1, "key"); given(key) {
			entries[i].key = m.apply(key, item)
		}
	}
	reverse := truth(a.at(-1, "reverse"))
	known := reverse != undecided
	slices.SortStableFunc(entries, func(x, y entry) int {
		order, ok := m.compare(x.key, y.key)
		known = known && ok
		if reverse == yes {
			return -order
		}
		return order
	})
	for i, e := range entries {
		items[i] = e.item
	}
	return items, known
}

func (m *machine) newDict(a args) *collection {
	b := m.newCollection(syntax.Dict)
	m.dictMethod(b, "update", a)
	if a.open {
		m.escape(b)
	}
	return b
}

// updateDict adds to b a dict's members, or a sequence of pairs.
func (m *machine) updateDict(b *collection, from value) {
	if d, ok := as(from, syntax.Dict); ok {
		for i, v := range m.valuesOf(d) {
			m.put(b, d.items[i], v)
		}
		return
	}
	pairs, ok := m.ordered(from)
	if !ok {
		m.unknownResult(b, from)
	}
	for _, item := range pairs {
		if pair, ok := as(item, syntax.Tuple, syntax.List); ok && len(pair.items) == 2 {
			m.put(b, pair.items[0], pair.items[1])
		} else {
			m.unknownResult(b, item)
		}
	}
}

func (m *machine) view(items []value) value {
	b := m.list(items...)
	b.view = true
	return b
}

func (m *machine) dictMethod(b *collection, name string, a args) value {
	switch name {
	case "keys":
		return m.view(slices.Clone(b.items))
	case "values":
		return m.view(m.valuesOf(b))
	case "items":
		pairs := m.valuesOf(b)
		for i, v := range pairs {
			pairs[i] = m.tuple(b.items[i], v)
		}
		return m.view(pairs)
	case "update":
		for _, from := range a.list {
			m.updateDict(b, from)
		}
		for _, k := range a.named {
			m.put(b, k.name, k.value)
		}
		return none{}
	case "get", "setdefault":
		v, known := m.get(b, a.at(0))
		if !known && name == "get" {
			return m.unknownResult(append(m.valuesOf(b), a.at(1))...)
		}
		v = or(v, or(a.at(1), none{}))
		if name == "setdefault" {
			m.put(b, a.at(0), v)
		}
		if known {
			return v
		}
	case "pop":
		v := or(m.removeKey(b, a.at(0)), a.at(1))
		if v == nil {
			raise("KeyError")
		}
		if !b.escaped {
			return v
		}
	}
	return nil
}

func (m *machine) setMethod(b *collection, name string, a args) value {
	if !a.fits(1, 1) {
		return nil
	}
	switch x := a.at(0); name {
	case "add":
		m.add(b, x)
	case "update":
		m.extend(b, x)
	case "discard", "remove":
		if m.removeKey(b, x) == nil && name == "remove" {
			raise("KeyError")
		}
	case "union", "intersection", "difference", "issubset":
		other := m.newCollection(syntax.Set)
		m.extend(other, x)
		if name != "issubset" {
			return m.setAlgebra(map[string]string{"union": "|", "intersection": "&", "difference": "-"}[name], b, other)
		}
		return truth(or(m.setAlgebra("-", b, other), anyValue())).not().value()
	default:
		return nil
	}
	return none{}
}

func (m *machine) setAlgebra(op string, a, b *collection) value {
	switch {
	case a.escaped || b.escaped:
	case op == "|":
		return m.newCollection(syntax.Set, slices.Concat(a.items, b.items)...)
	case op == "&", op == "-":
		return m.newCollection(syntax.Set, slices.DeleteFunc(slices.Clone(a.items), func(x value) bool {
			return m.contains(b, x) == truthOf(op == "-")
		})...)
	}
	return nil
}

func (m *machine) deepCopy(v value) value {
	b, ok := orUnknown(v).(*collection)
	if !ok {
		return v
	}
	defer m.enter().leave()
	c := m.clone(b)
	for i, item := range b.items {
		if b.hashed() {
			member, _ := m.get(b, item)
			m.put(c, item, m.deepCopy(member))
		} else {
			c.items[i] = m.deepCopy(item)
		}
	}
	return c
}
