package interp

import (
	"maps"
	"slices"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/python/syntax"
)

// A collection is a list, tuple, set, dict or generator. A set or a dict keeps its keys in items,
// in order of insertion. A generator is computed at once, and holds the items not yet taken.
type collection struct {
	shape       syntax.Shape
	items       []value
	members     map[string]value // of a set or dict, by hashed key
	factory     value            // of a defaultdict
	finalSignal *signal          // what a generator raises after its last item
	sources     []source         // the lists that a generator was computed from
	view        bool             // a list that stands for a range or a dict's view, and prints otherwise

	created  int  // the clock when it was made
	loggedIn int  // the last region that logged a change to it
	escaped  bool // code that is not followed can reach it, so it is unknown
}

// A source is a list, with the length that it had when a generator took its items.
type source struct {
	list *collection
	size int
}

// addSource notes that the generator b reads from a list. Python would read the list lazily, so b
// is only right while the list keeps its length.
func (b *collection) addSource(from value) {
	if list, ok := as(from, syntax.List); ok {
		b.sources = append(b.sources, source{list, len(list.items)})
	} else if gen, ok := as(from, syntax.Generator); ok {
		b.sources = append(b.sources, gen.sources[:min(len(gen.sources), maxSources)]...)
	}
}

const maxSources = 8

// checkSources makes a generator unknown if one of its sources has changed length or escaped.
func (m *machine) checkSources(b *collection) {
	for _, s := range b.sources {
		if s.list.escaped || len(s.list.items) != s.size {
			m.escape(b, s.list)
		}
	}
}

func (m *machine) newCollection(shape syntax.Shape, items ...value) *collection {
	m.spend(len(items))
	b := &collection{shape: shape, items: items, created: m.clock}
	if b.hashed() {
		b.items, b.members = nil, map[string]value{}
		for _, item := range items {
			m.put(b, item, none{})
		}
	}
	return b
}

func (m *machine) list(items ...value) *collection { return m.newCollection(syntax.List, items...) }

func (m *machine) tuple(items ...value) *collection { return m.newCollection(syntax.Tuple, items...) }

func (m *machine) strings(all []string) *collection {
	return m.list(lists.Map(all, func(s string) value { return s })...)
}

func (m *machine) clone(b *collection) *collection {
	m.spend(len(b.items) / 4)
	c := *b
	c.items, c.members, c.created = slices.Clone(b.items), maps.Clone(b.members), m.clock
	return &c
}

func (b *collection) hashed() bool { return b.shape == syntax.Set || b.shape == syntax.Dict }

// as returns v if it is a known collection of one of the shapes.
func as(v value, shapes ...syntax.Shape) (*collection, bool) {
	b, ok := v.(*collection)
	return b, ok && !b.escaped && slices.Contains(shapes, b.shape)
}

// hash returns a text that equal keys share.
func (m *machine) hash(key value) (string, bool) {
	switch k := key.(type) {
	case string:
		m.spend(len(k) >> 8)
		return "s" + k, true
	case bool, float64:
		if n, _ := number(k); n == float64(int(n)) {
			key = int(n)
		}
	}
	return m.repr(key)
}

// get looks a key up in a set or dict. The value is nil if the key is absent.
func (m *machine) get(b *collection, key value) (v value, known bool) {
	h, ok := m.hash(key)
	return b.members[h], ok && !b.escaped
}

func (m *machine) put(b *collection, key, v value) {
	h, ok := m.hash(key)
	if !ok || b.escaped {
		m.escape(b, key, v)
		return
	}
	m.beforeChange(b)
	if b.members[h] == nil {
		b.items = append(b.items, key)
	}
	b.members[h] = v
}

// removeKey removes a key from a set or dict, and returns its value, or nil if it was absent.
func (m *machine) removeKey(b *collection, key value) value {
	h, ok := m.hash(key)
	if !ok || b.escaped {
		return m.unknownResult(b)
	}
	v := b.members[h]
	if v != nil {
		m.beforeChange(b)
		m.spend(len(b.items) / 4)
		delete(b.members, h)
		b.items = slices.DeleteFunc(b.items, func(k value) bool { other, _ := m.hash(k); return other == h })
	}
	return v
}

// splice replaces a run of a list's items.
func (m *machine) splice(b *collection, from, to int, items ...value) {
	if b.escaped {
		m.escape(items...)
		return
	}
	m.beforeChange(b)
	m.spend(len(items) + (len(b.items)-to)/16)
	b.items = slices.Replace(b.items, from, to, items...)
}

func (m *machine) add(b *collection, item value) {
	if b.hashed() {
		m.put(b, item, none{})
	} else {
		m.splice(b, len(b.items), len(b.items), item)
	}
}

// valuesOf returns a dict's values in order.
func (m *machine) valuesOf(b *collection) []value {
	return lists.Map(b.items, func(key value) value {
		v, _ := m.get(b, key)
		return v
	})
}

// itemsOf returns all that iterating over v yields, and uses a generator up.
func (m *machine) itemsOf(v value) ([]value, bool) {
	switch v := orUnknown(v).(type) {
	case *collection:
		m.spend(len(v.items) / 4)
		items := slices.Clone(v.items)
		m.shuffled = m.shuffled || v.shape == syntax.Set && len(items) > 1
		if v.shape == syntax.Generator {
			m.splice(v, 0, len(items))
			v.finalSignal.throw()
		}
		return items, true
	case string:
		m.spend(len(v))
		var items []value
		for _, r := range v {
			items = append(items, string(r))
		}
		return items, true
	case *file:
		if text, ok := m.readRest(v).(string); ok {
			return m.strings(keepEnds(text)).items, true
		}
	}
	return nil, false
}

// ordered is itemsOf for a use in which order matters, as a set has none.
func (m *machine) ordered(v value) ([]value, bool) {
	if b, ok := as(v, syntax.Set); ok && len(b.items) > 1 {
		return nil, false
	}
	return m.itemsOf(v)
}

// itemOf returns a value that stands for any item of something whose items aren't known.
func (m *machine) itemOf(v value) value {
	if u, ok := v.(*unknown); ok && u.each != nil {
		return u.each
	}
	return m.unknownResult(v)
}

// untuple returns the items of a tuple, or any other value alone.
func untuple(v value) []value {
	if tuple, ok := as(v, syntax.Tuple); ok {
		return tuple.items
	}
	return []value{v}
}
