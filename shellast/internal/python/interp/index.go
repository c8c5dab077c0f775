package interp

import "ampstat/shellast/internal/python/syntax"

// A slice is the value of start:stop:step.
type slice [3]value

// bounds returns the indices that a slice selects from n items, as a start, a count and a step.
func (s slice) bounds(n int) (start, count, step int, ok bool) {
	if step, ok = intOr(s[2], 1); !ok || step == 0 || step < -maxText || step > maxText {
		return 0, 0, 0, false
	}
	lo, hi := 0, n
	ends := [2]int{0, n}
	if step < 0 {
		lo, hi, ends = -1, n-1, [2]int{n - 1, -1}
	}
	for i := range ends {
		if !given(s[i]) {
			continue
		}
		if ends[i], ok = s[i].(int); !ok {
			return 0, 0, 0, false
		}
		if ends[i] < 0 {
			ends[i] += n
		}
		ends[i] = min(max(ends[i], lo), hi)
	}
	return ends[0], stride(ends[0], ends[1], step), step, true
}

// stride counts the numbers in range(start, stop, step).
func stride(start, stop, step int) int {
	if step < 0 {
		start, stop, step = stop, start, -step
	}
	return max(stop-start+step-1, 0) / step
}

func intOr(v value, def int) (int, bool) {
	if !given(v) {
		return def, true
	}
	n, ok := v.(int)
	return n, ok
}

// position turns an index into an offset among n items.
func position(i, n int) int {
	if i < -n || i >= n {
		raise("IndexError")
	}
	return (i + n) % n
}

// pick applies an index or a slice to items.
func pick[T any](items []T, key value) (picked []T, single, ok bool) {
	switch key := key.(type) {
	case int:
		return items[position(key, len(items)):][:1], true, true
	case slice:
		start, count, step, ok := key.bounds(len(items))
		picked = make([]T, count)
		for i := range picked {
			picked[i] = items[start+i*step]
		}
		return picked, false, ok
	}
	return nil, false, false
}

func (m *machine) index(x, key value) value {
	if class := classOf(x); classOf(key) == "str" && class != "" && class != "dict" {
		raise("TypeError")
	}
	switch x := orUnknown(x).(type) {
	case string:
		m.spend(len(x) >> 6)
		if picked, _, ok := pick([]rune(x), key); ok {
			return string(picked)
		}
	case *collection:
		return m.indexCollection(x, key)
	case *match:
		return m.matchMethod(x, "group", positional(key))
	case *unknown:
		if _, sliced := key.(slice); x.each != nil && sliced {
			return &unknown{word: x.word, each: x.each}
		}
		m.mayRaise()
		return m.itemOf(x)
	case ref:
		if x == "os.environ" {
			return m.getenv(positional(key))
		}
	}
	return m.unknownResult(x, key)
}

func (m *machine) indexCollection(b *collection, key value) value {
	if b.shape != syntax.Dict {
		picked, single, ok := pick(b.items, key)
		switch {
		case !ok:
			return m.unknownResult(b.items...)
		case single:
			return picked[0]
		}
		return m.newCollection(b.shape, picked...)
	}
	v, known := m.get(b, key)
	switch {
	case !known && b.factory == nil:
		return m.unknownResult(m.valuesOf(b)...)
	case !known:
		return m.unknownResult(b, key)
	case v == nil && b.factory == nil:
		raise("KeyError")
	case v == nil:
		v = m.call(b.factory, args{})
		m.put(b, key, v)
	}
	return v
}

// setItem does x[key] = v, or del x[key] if v is nil.
func (m *machine) setItem(x, key, v value) {
	if b, ok := as(x, syntax.Dict); ok {
		if v != nil {
			m.put(b, key, v)
		} else if m.removeKey(b, key) == nil {
			raise("KeyError")
		}
		return
	}
	if b, ok := as(x, syntax.List); ok && m.setListItem(b, key, v) {
		return
	}
	if name, ok := key.(string); ok && x == ref("os.environ") {
		m.env[name] = wordOf(v)
		if len(m.regions) > 0 {
			m.env[name] = computed
		}
		return
	}
	m.unknownResult(x, key, v)
}

func (m *machine) setListItem(b *collection, key, v value) bool {
	var items []value
	switch key := key.(type) {
	case int:
		if v != nil {
			items = []value{v}
		}
		i := position(key, len(b.items))
		m.splice(b, i, i+1, items...)
		return true
	case slice:
		known := true
		if v != nil {
			items, known = m.ordered(v)
		}
		if start, count, step, ok := key.bounds(len(b.items)); ok && known && step == 1 {
			m.splice(b, start, start+count, items...)
			return true
		}
		m.escape(items...)
	}
	return false
}
