package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// prepare expands an assignment's value, and returns the function that stores it.
func (in *interp) prepare(st *state, a *syntax.Assign) func() {
	name := a.Name.Value
	if a.Array != nil {
		return func() { in.assignArray(st, a) }
	}
	v := in.word(st, a.Value)
	return func() {
		if a.Index == nil {
			in.setOrAppend(st, name, v, a.Append)
			return
		}
		key := in.key(st, st.edit(name), a.Index)
		b := st.edit(name)
		if a.Append {
			old, _ := b.element(key)
			v = in.concatWords(old, v)
		}
		b.attrs |= array
		b.store(key, v)
		in.bind(st, b)
	}
}

func (in *interp) setOrAppend(st *state, name string, v proc.Word, appends bool) {
	if appends {
		old := in.get(st, name)
		if st.edit(name).attrs&integer != 0 {
			v = compute(syntax.Add, in.arithWord(st, old), in.arithWord(st, v)).word("$" + name)
		} else {
			v = in.concatWords(old, v)
		}
	}
	in.set(st, name, v)
}

func (in *interp) assignArray(st *state, a *syntax.Assign) {
	b := st.edit(a.Name.Value)
	b.attrs |= array
	if !a.Append {
		b.vals, b.keys, b.attrs = nil, nil, b.attrs&^unordered
	}
	for _, elem := range a.Array.Elems {
		in.spend(len(b.vals) >> 4)
		if elem.Index != nil {
			b.store(in.key(st, b, elem.Index), in.word(st, elem.Value))
			continue
		}
		if b.attrs&assoc != 0 {
			b.attrs |= unordered
		}
		b.push(in.fields(st, []*syntax.Word{elem.Value})...)
	}
	in.bind(st, b)
}

// setAttrs changes a variable's attributes. One that the command has not set keeps its unknown
// value.
func (in *interp) setAttrs(st *state, name string, on, off attrs) {
	b := binding{name: name}
	if old := st.vars.get(name); old != nil {
		b = *old
	} else if on&array == 0 {
		b.vals = in.lookup(st, name).vals
	}
	b.attrs = b.attrs&^off | on
	in.checkBinding(st, &b)
	st.vars = st.vars.with(&b)
}

// A declaration is declare or one of its kin, with the flags read so far.
type declaration struct {
	in      *interp
	st      *state
	local   bool
	on, off attrs
	funcs   bool
	prints  bool
}

var attrLetters = map[rune]attrs{
	'x': exported, 'r': readonly, 'i': integer, 'a': array, 'A': array | assoc,
	'n': nameref, 'l': lower, 'u': upper,
}

// impliedAttrs holds the attributes that a builtin gives without any flag.
var impliedAttrs = map[string]attrs{"export": exported, "readonly": readonly, "nameref": nameref}

func (in *interp) newDeclaration(st *state, variant string) *declaration {
	local := variant != "export" && variant != "readonly"
	return &declaration{in: in, st: st, local: local, on: impliedAttrs[variant]}
}

func (in *interp) declare(st *state, variant string, args []*syntax.Assign) {
	d := in.newDeclaration(st, variant)
	// All the values are expanded before any is stored.
	steps := make([]func(), len(args))
	for i, a := range args {
		switch {
		case a.Name == nil:
			words := in.fields(st, []*syntax.Word{a.Value})
			steps[i] = func() { d.words(words) }
		case a.Naked:
			steps[i] = func() { d.variable(a.Name.Value, nil) }
		default:
			store := in.prepare(st, a)
			steps[i] = func() {
				d.variable(a.Name.Value, store)
				if a.Value != nil && d.on&array != 0 {
					d.checkArrayText(a.Name.Value, in.get(st, a.Name.Value))
				}
			}
		}
	}
	for _, step := range steps {
		step()
	}
	st.setStatus(proc.Success)
	if d.prints || len(args) == 0 {
		in.print(st, 1, proc.Data{})
		st.setStatus(proc.Undecided)
	} else if variant == "local" && in.frames == 0 {
		st.setStatus(proc.Undecided) // Bash fails here, and zsh doesn't
	}
}

// declareWords handles declare and its kin where the parser took them for ordinary commands.
func declareWords(c *call) proc.Result {
	c.in.newDeclaration(c.st, c.Name).words(c.Args)
	return proc.Result{}
}

func (d *declaration) words(words []proc.Word) {
	for _, w := range words {
		name, _, assigns := strings.Cut(w.Text, "=")
		appends := strings.HasSuffix(name, "+")
		switch {
		case isShellFlag(w):
			d.flags(w.Text)
		case !w.HasPrefix(name) || w.Split:
			d.st.forgetVars("a declaration of unknown names may have set it")
		case !assigns:
			d.variable(name, nil)
		case !syntax.ValidName(strings.TrimSuffix(name, "+")):
			d.in.setNamed(d.st, proc.Lit(name), w.Cut(len(name)+1))
		default:
			v := w.Cut(len(name) + 1)
			name = strings.TrimSuffix(name, "+")
			d.variable(name, func() { d.in.setOrAppend(d.st, name, v, appends) })
			d.checkArrayText(name, v)
		}
	}
}

// checkArrayText gives up on an array that is given as text, such as '($(cmd))', which the shell
// expands again.
func (d *declaration) checkArrayText(name string, v proc.Word) {
	if v.HasPrefix("(") && d.on&array != 0 {
		d.in.recordOpaque(d.st, "declare", "the array "+name+" is given as text")
		d.st.forgetVars("an array is given as text")
	}
}

func (d *declaration) flags(group string) {
	for _, letter := range group[1:] {
		switch {
		case letter == 'g':
			d.local = false
		case letter == 'f':
			d.funcs = true
		case letter == 'p' || letter == 'F':
			d.prints = true
		case letter == 'n' && d.on == exported && !d.local:
			d.on, d.off = 0, exported
		case group[0] == '+':
			d.off |= attrLetters[letter]
		default:
			d.on |= attrLetters[letter]
		}
	}
	d.prints = d.prints || d.funcs && d.on == 0
}

// variable declares one name. store, if not nil, assigns its value.
func (d *declaration) variable(name string, store func()) {
	in, st := d.in, d.st
	switch {
	case d.prints:
		return
	case d.funcs:
		if st.vars.get(funcPrefix+name) != nil {
			in.setAttrs(st, funcPrefix+name, d.on&exported, d.off)
		}
		return
	case d.local:
		in.localize(st, name)
	}
	late := d.on & (readonly | nameref | exported)
	if early := d.on &^ late; early != 0 || d.on&nameref != 0 && st.vars.get(name) != nil {
		in.setAttrs(st, name, early, d.on&nameref)
	}
	if store != nil {
		store()
	}
	if late|d.off != 0 {
		in.setAttrs(st, name, late, d.off)
	}
}

func unset(c *call) proc.Result {
	args := argv.Syntax{}.Parse(c.Args)
	for _, w := range args.Operands {
		name, index, indexed := strings.Cut(w.Text, "[")
		b := c.st.edit(name)
		switch {
		case !w.HasPrefix(name) || !w.Exact() && !indexed:
			c.st.forgetVars("it may have been unset")
		case args.Has("-f"), c.st.vars.get(name) == nil && c.st.vars.get(funcPrefix+name) != nil:
			c.st.vars = c.st.vars.without(funcPrefix + name)
		case indexed:
			c.in.bind(c.st, c.in.withoutElement(c.st, b, w, strings.TrimSuffix(index, "]")))
		case args.Has("-n"):
			c.in.bind(c.st, &binding{name: name})
		default:
			c.in.bind(c.st, &binding{name: b.name})
		}
	}
	return silent(proc.Success)
}
