package interp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ampstat/shellast/internal/lists"
	"ampstat/shellast/internal/python/syntax"
)

type keyword struct {
	name  string
	value value
}

// args are the arguments of a call.
type args struct {
	list  []value
	named []keyword
	open  bool // there may be any others
}

func positional(values ...value) args { return args{list: values} }

// at returns the argument at a position or with a name, or nil. A position of -1 is none.
func (a args) at(i int, names ...string) value {
	if 0 <= i && i < len(a.list) {
		return orUnknown(a.list[i])
	}
	for _, k := range a.named {
		if slices.Contains(names, k.name) {
			return orUnknown(k.value)
		}
	}
	if a.open {
		return anyValue()
	}
	return nil
}

// fits reports whether there are from least to most positional arguments, and no keywords but those named.
func (a args) fits(least, most int, names ...string) bool {
	return !a.open && least <= len(a.list) && len(a.list) <= most &&
		!slices.ContainsFunc(a.named, func(k keyword) bool { return !slices.Contains(names, k.name) })
}

func (a args) all() []value {
	return slices.Concat(a.list, lists.Map(a.named, func(k keyword) value { return k.value }))
}

// or returns v, or def if v is absent.
func or(v, def value) value {
	if v == nil {
		return def
	}
	return v
}

func (m *machine) evalArgs(list []syntax.Arg) args {
	var a args
	for _, arg := range list {
		x, spread := starred(arg.Value)
		v := m.eval(x)

		items, known := []value{v}, true
		switch dict, isDict := as(v, syntax.Dict); {
		case arg.Name == "**" && isDict:
			for i, v := range m.valuesOf(dict) {
				a.named = append(a.named, keyword{wordOf(dict.items[i]).Text, v})
			}
			continue
		case arg.Name == "**":
			known = false
		case arg.Name != "":
			a.named = append(a.named, keyword{arg.Name, v})
			continue
		case spread:
			items, known = m.ordered(v)
		}
		a.open = a.open || !known
		if a.open {
			m.escape(append(items, v)...)
		} else {
			a.list = append(a.list, items...)
		}
	}
	return a
}

func (m *machine) call(f value, a args) value {
	defer m.enter().leave()
	switch f := f.(type) {
	case *function:
		return m.callFunction(f, a)
	case native:
		return (*f.call)(a)
	case ref:
		return m.callLibrary(string(f), a)
	}
	return m.opaque("the script calls something that can't be told", a.all()...)
}

func (m *machine) apply(f value, operands ...value) value {
	return orUnknown(m.call(f, args{list: operands}))
}

func (m *machine) callFunction(f *function, a args) value {
	mayRecurse := f.entryDepth > 0 && len(m.regions) >= f.entryDepth
	switch {
	case f.widened:
		return m.unknownResult(a.all()...)
	case !mayRecurse && !f.Yields:
		return m.invoke(f, a)
	}
	// How often the body runs, or when, can't be told.
	if mayRecurse {
		a = m.widen(a)
	}
	f.widened = mayRecurse
	defer func() { f.widened = false }()
	m.propagate(m.repeat(always(func() { m.escape(m.invoke(f, a)) })))
	return anyValue()
}

// widen returns arguments that stand for those of a recursive call and of all the calls below it.
// Functions stay, since any others that are passed further down escape there.
func (m *machine) widen(a args) args {
	wide := args{list: slices.Clone(a.list), open: true}
	for i, v := range wide.list {
		if _, ok := v.(*function); !ok {
			wide.list[i] = m.unknownResult(v)
		}
	}
	m.escape(args{named: a.named}.all()...)
	return wide
}

func (m *machine) invoke(f *function, a args) value {
	if f.entryDepth == 0 {
		f.entryDepth = len(m.regions) + 1
		defer func() { f.entryDepth = 0 }()
	}
	local := m.newScope(f.outer)
	how := m.runScoped(func() flow {
		m.scope = local
		m.bindParams(f, a)
		return m.block(f.Body)
	})
	m.propagate(how)
	if how&proceeds != 0 {
		return m.merge("?", local.result, none{})
	}
	return local.result
}

func (m *machine) bindParams(f *function, a args) {
	for i, p := range f.Params {
		var v value
		switch {
		case p.Stars == 0:
			v = or(a.at(0, p.Name), f.defaults[i])
			if isUnknown(v) && a.open {
				m.escape(f.defaults[i])
			}
			a.list = a.list[min(1, len(a.list)):]
			a.named = slices.DeleteFunc(slices.Clone(a.named), func(k keyword) bool { return k.name == p.Name })
		case a.open:
			v = m.unknownResult(a.all()...)
		case p.Stars == 1:
			v, a.list = m.tuple(a.list...), nil
		default:
			v = m.newDict(args{named: a.named})
		}
		m.setName(p.Name, or(v, anyValue()))
	}
}

// attr evaluates x.name where it is not called at once.
func (m *machine) attr(x value, name string) value {
	if strings.HasPrefix(name, "_") && name != "__name__" && name != "__version__" {
		return m.opaque("the script uses "+name, x)
	}
	switch x := x.(type) {
	case ref:
		return m.member(x, name)
	case *object:
		return or(x.attrs[name], anyValue())
	case pathValue:
		if v := m.pathAttr(x, name); v != nil {
			return v
		}
	case *file:
		if name == "name" && x.path.Text != "" {
			return fromWord(x.name)
		} else if name == "buffer" {
			return m.unknownResult(x)
		}
	case *unknown:
		if !pathMethods[name] && !pureMethods[name] {
			return m.unknownResult()
		}
	}
	return bound(func(a args) value { return m.method(x, name, a) })
}

// method calls x.name. The helper for each type returns nil for what it doesn't compute.
func (m *machine) method(x value, name string, a args) value {
	if name == "__setitem__" && a.fits(2, 2) { // the usual way to assign in a one-liner
		m.setItem(x, a.at(0), a.at(1))
		return none{}
	}
	var v value
	switch x := orUnknown(x).(type) {
	case ref:
		return m.call(m.member(x, name), a)
	case string:
		v = m.stringMethod(x, name, a)
	case bytes:
		if name == "decode" && isUTF8(a.at(0, "encoding")) && utf8.ValidString(string(x)) {
			v = string(x)
		}
	case *collection:
		v = m.collectionMethod(x, name, a)
	case pathValue:
		v = m.pathMethod(x, name, a)
	case *file:
		v = m.fileMethod(x, name, a)
	case *pattern:
		v = m.patternMethod(x, name, a)
	case *match:
		v = m.matchMethod(x, name, a)
	case *object:
		if name == "communicate" {
			v = m.tuple(or(x.attrs["output"], anyValue()), anyValue())
		}
	case *unknown:
		if x.stamp && name == "strftime" {
			v = m.formatStamp(a.at(0))
		} else if x.stamp && a.fits(0, 0, "timespec") && (name == "isoformat" || name == "timestamp") {
			v = m.stamp()
		}
		// Of the types that a script in the subset can hold, only a path has these. A string's
		// replace takes two arguments.
		if pathMethods[name] || name == "replace" &&
			(len(a.list) == 1 && a.named == nil || a.at(-1, "target") != nil && len(a.list) < 2) {
			v = m.pathMethod(pathValue{x.word}, name, a)
		}
	}
	switch {
	case v != nil:
		return v
	case pureMethods[name] && (name != "copy" || a.fits(0, 0)): // a path's copy takes a destination
		m.escape(a.all()...)
		return m.unknownResult(x)
	}
	return m.opaque("the script calls the method "+name, append(a.all(), x)...)
}
