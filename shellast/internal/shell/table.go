package shell

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// A table holds all that a shell has by name, sorted and never changed in place.
// A variable that it lacks may come from the environment, and is unknown.
type table []*binding

// Names in a table that no variable can have.
const (
	params      = "@"
	dirStack    = "dirs "
	funcPrefix  = "func "
	aliasPrefix = "alias "
	trapPrefix  = "trap "
	savedPrefix = "saved " // then the frame's number and a name: what a local hides
)

// A binding is a variable, or something else of the shell's that has a name.
type binding struct {
	name  string
	vals  []proc.Word // none if it is unset
	keys  []string    // of an associative or sparse array
	attrs attrs
	fn    *function
}

type attrs uint16

const (
	exported attrs = 1 << iota
	readonly
	integer
	array
	assoc
	nameref
	lower
	upper
	jumbled // which element has which index is unknown
	absent  // a saved binding that stands for none
)

type function struct {
	body       *syntax.Stmt
	src, where string
}

func (t table) find(name string) (int, bool) {
	i := sort.Search(len(t), func(i int) bool { return t[i].name >= name })
	return i, i < len(t) && t[i].name == name
}

func (t table) get(name string) *binding {
	if i, ok := t.find(name); ok {
		return t[i]
	}
	return nil
}

func (t table) with(b *binding) table {
	i, ok := t.find(b.name)
	if ok {
		return slices.Concat(t[:i], table{b}, t[i+1:])
	}
	return slices.Concat(t[:i], table{b}, t[i:])
}

func (t table) without(name string) table {
	if i, ok := t.find(name); ok {
		return slices.Concat(t[:i], t[i+1:])
	}
	return t
}

// put binds name to b, or to nothing if b is nil.
func (t table) put(name string, b *binding) table {
	if b == nil {
		return t.without(name)
	}
	return t.with(b)
}

// under returns the bindings whose names start with prefix.
func (t table) under(prefix string) table {
	i, _ := t.find(prefix)
	end := i
	for end < len(t) && strings.HasPrefix(t[end].name, prefix) {
		end++
	}
	return t[i:end]
}

// keeping returns the bindings that pass keep.
func (t table) keeping(keep func(*binding) bool) table {
	var kept table
	for _, b := range t {
		if keep(b) {
			kept = append(kept, b)
		}
	}
	return kept
}

func (t table) equal(o table) bool { return slices.EqualFunc(t, o, (*binding).equal) }

// reassigns reports whether t has another value for a variable whose value in o is exact.
func (t table) reassigns(o table) bool {
	return slices.ContainsFunc(o, func(old *binding) bool {
		b := t.get(old.name)
		return b != nil && !b.equal(old) && allExact(old.vals) && old.name != "OLDPWD" && syntax.ValidName(old.name)
	})
}

func (b *binding) equal(o *binding) bool {
	return b == o || b.name == o.name && b.attrs == o.attrs && slices.Equal(b.keys, o.keys) &&
		slices.EqualFunc(b.vals, o.vals, sameWord) && (b.fn == o.fn || b.fn != nil && o.fn != nil && b.fn.body == o.fn.body)
}

// join returns the table in which all that differs between t and o is unknown.
func (t table) join(o table) table {
	if t.equal(o) {
		return t
	}
	joint := make(table, 0, len(t))
	for _, b := range t {
		if other := o.get(b.name); other == nil || !b.equal(other) {
			b = b.blurred(other, "its value depends on the path taken")
		}
		joint = append(joint, b)
	}
	for _, b := range o {
		if t.get(b.name) == nil {
			joint = joint.with(b.blurred(nil, "its value depends on the path taken"))
		}
	}
	return joint
}

// blurred returns a binding of unknown value that covers b and o, which may be nil.
func (b *binding) blurred(o *binding, why string) *binding {
	w := proc.Unknown("$"+b.name, why)
	w.Digits = o != nil && b.numeric() && o.numeric()
	a, vals := b.attrs, b.vals
	if o != nil {
		a, vals = a|o.attrs, slices.Concat(vals, o.vals)
	}
	w.Download = slices.ContainsFunc(vals, func(v proc.Word) bool { return v.Download })
	if a&array != 0 {
		w.Split, w.Digits, a = true, false, a|jumbled
	}
	return &binding{name: b.name, vals: []proc.Word{w}, attrs: a &^ absent}
}

func (b *binding) numeric() bool {
	if len(b.vals) != 1 {
		return false
	}
	_, isInt := toInt(b.vals[0])
	return isInt || b.vals[0].Digits
}

func toInt(w proc.Word) (int, bool) {
	if !w.Exact() {
		return 0, false
	}
	n, err := strconv.Atoi(strings.TrimSpace(w.Text))
	return n, err == nil
}

// counted reports whether the number and order of b's elements are known.
func (b *binding) counted() bool {
	return b.attrs&jumbled == 0 && !slices.ContainsFunc(b.vals, several)
}

func (b *binding) key(i int) string {
	if b.keys != nil {
		return b.keys[i]
	}
	return strconv.Itoa(i)
}

// element returns the value at a key, and whether it is set.
func (b *binding) element(key proc.Word) (proc.Word, proc.Status) {
	n, isInt := toInt(key)
	if isInt && n < 0 && b.attrs&assoc == 0 && b.counted() {
		key = number(b.end() + n)
	}
	for i, v := range b.vals {
		if !key.Exact() || b.attrs&jumbled != 0 || several(v) {
			// If it is the last, and those before it are ruled out, it covers whichever element is meant.
			if passed := i == 0 || isInt && n >= i && b.attrs&jumbled == 0; i < len(b.vals)-1 || !passed {
				v = proc.Unknown("${"+b.name+"["+key.Text+"]}", "which element it is, is unknown")
			}
			return single(v), proc.Undecided
		}
		if b.key(i) == key.Text {
			return v, proc.Success
		}
	}
	return proc.Lit(""), proc.Failure
}

// end returns the index after an indexed array's last.
func (b *binding) end() int {
	if len(b.keys) == 0 {
		return len(b.vals)
	}
	n, _ := strconv.Atoi(b.keys[len(b.keys)-1])
	return n + 1
}

func (b *binding) allKeys() []string {
	keys := make([]string, len(b.vals))
	for i := range keys {
		keys[i] = b.key(i)
	}
	return keys
}

// store sets an element of b, which must be the caller's own copy.
func (b *binding) store(key, v proc.Word) {
	n, isInt := toInt(key)
	indexed := b.attrs&assoc == 0
	if !key.Exact() || !b.counted() {
		b.vals, b.keys, b.attrs = append(b.vals[:len(b.vals):len(b.vals)], v), nil, b.attrs|jumbled
		b.vals = slices.CompactFunc(b.vals, sameWord)
		return
	}
	if indexed && isInt && n < 0 {
		n += b.end()
		key = number(n)
	}
	keys := b.allKeys()
	at := slices.Index(keys, key.Text)
	if b.vals = slices.Clone(b.vals); at >= 0 {
		b.vals[at] = v
		return
	}
	for at = len(keys); indexed && at > 0; at-- {
		if k, _ := strconv.Atoi(keys[at-1]); k < n {
			break
		}
	}
	if !indexed || b.keys != nil || n != len(keys) {
		b.keys = slices.Insert(keys, at, key.Text)
	}
	b.vals = slices.Insert(b.vals, at, v)
}

// push appends elements to b, which must be the caller's own copy.
func (b *binding) push(vals ...proc.Word) {
	if b.keys != nil {
		end := b.end()
		b.keys = slices.Clip(b.keys)
		for i := range vals {
			b.keys = append(b.keys, strconv.Itoa(end+i))
		}
	}
	b.vals = slices.Concat(b.vals, vals)
}
