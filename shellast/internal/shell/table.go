package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// A table holds everything that a shell has by name: variables, functions, aliases and traps. It is
// sorted and never changed in place. A variable that it lacks may come from the environment, and is
// unknown.
type table []*binding

// These names and prefixes are for the bindings that are not variables. No variable can have them.
const (
	params      = "@"
	dirStack    = "dirs "
	funcPrefix  = "func "
	aliasPrefix = "alias "
	trapPrefix  = "trap "
	savedPrefix = "saved " // followed by a frame's number and the name that a local hides
)

// A binding is a variable, or something else of the shell's that has a name.
type binding struct {
	name  string
	vals  []proc.Word // none if it is unset
	keys  []string    // the keys of an associative or sparse array
	attrs attrs
	fn    *function
}

// newBinding returns a binding that has one value.
func newBinding(name string, value proc.Word, a attrs) *binding {
	return &binding{name: name, vals: []proc.Word{value}, attrs: a}
}

// attrs is the set of a binding's attributes.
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
	unordered // which element has which index is unknown
	absent    // the command has not set the variable
)

// A function is a shell function, with the text and the file that it was parsed from.
type function struct {
	body       *syntax.Stmt
	src, where string
}

func (t table) find(name string) (int, bool) {
	return slices.BinarySearchFunc(t, name, func(b *binding, name string) int {
		return strings.Compare(b.name, name)
	})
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

// withPrefix returns the bindings whose names start with prefix.
func (t table) withPrefix(prefix string) table {
	i, _ := t.find(prefix)
	end := i
	for end < len(t) && strings.HasPrefix(t[end].name, prefix) {
		end++
	}
	return t[i:end]
}

func (t table) equal(o table) bool { return slices.EqualFunc(t, o, (*binding).equal) }

// reassigns reports whether t has another value for a variable whose value in o is exact.
func (t table) reassigns(o table) bool {
	return slices.ContainsFunc(o, func(old *binding) bool {
		b := t.get(old.name)
		variable := old.name != "OLDPWD" && syntax.ValidName(old.name)
		return variable && b != nil && !b.equal(old) && argv.AllExact(old.vals)
	})
}

func (b *binding) equal(o *binding) bool {
	return b == o || b.name == o.name && b.attrs == o.attrs && slices.Equal(b.keys, o.keys) &&
		slices.EqualFunc(b.vals, o.vals, sameWord) &&
		(b.fn == o.fn || b.fn != nil && o.fn != nil && b.fn.body == o.fn.body)
}

// join returns the table in which all that differs between t and o is unknown.
func (t table) join(o table) table {
	if t.equal(o) {
		return t
	}
	joint := make(table, 0, len(t))
	for _, b := range t {
		if other := o.get(b.name); other == nil || !b.equal(other) {
			b = b.widened(other, "its value depends on the path taken")
		}
		joint = append(joint, b)
	}
	for _, b := range o {
		if t.get(b.name) == nil {
			joint = joint.with(b.widened(nil, "its value depends on the path taken"))
		}
	}
	return joint
}

// widened returns a binding of unknown value that covers b and o. o may be nil.
func (b *binding) widened(o *binding, why string) *binding {
	w := proc.Unknown("$"+b.name, why)
	w.Digits = o != nil && b.numeric() && o.numeric()
	a, vals := b.attrs, b.vals
	if o != nil {
		a, vals = a|o.attrs, slices.Concat(vals, o.vals)
	}
	w.Download = anyDownload(vals)
	if a&array != 0 {
		w.Split, w.Digits, a = true, false, a|unordered
	}
	return newBinding(b.name, w, a&^absent)
}

func (b *binding) numeric() bool {
	if len(b.vals) != 1 {
		return false
	}
	_, isInt := toInt(b.vals[0])
	return isInt || b.vals[0].Digits
}
