package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/proc"
)

// resolve follows name references.
func (st *state) resolve(name string) (string, *binding) {
	b := st.vars.get(name)
	for range 8 { // The bound ends a cycle of references.
		if b == nil || b.attrs&nameref == 0 || len(b.vals) != 1 || !b.vals[0].Exact() {
			break
		}
		name = b.vals[0].Text
		b = st.vars.get(name)
	}
	return name, b
}

// edit returns a copy of a variable's binding, to change and then bind.
func (st *state) edit(name string) *binding {
	name, b := st.resolve(name)
	if b != nil {
		return new(*b)
	}
	if name == "HOME" || name == "PATH" {
		return &binding{name: name, attrs: exported}
	}
	return &binding{name: name}
}

// bind stores a binding, unless the variable is read-only.
func (in *interp) bind(st *state, b *binding) {
	if len(b.vals) > maxFields {
		panic(limit("an array grows too long"))
	}
	in.spend(len(st.vars)>>5 + len(b.vals)>>4)
	if old := st.vars.get(b.name); old != nil && old.attrs&readonly != 0 {
		return
	}
	if b.name == "SECONDS" || b.name == "RANDOM" {
		return // Their values change without an assignment.
	}
	in.checkBinding(st, b)
	if st.opts&allexport != 0 {
		b.attrs |= exported
	}
	st.vars = st.vars.with(b)
}

// set assigns to a variable.
func (in *interp) set(st *state, name string, v proc.Word) {
	b := st.edit(name)
	v.Split = false
	switch {
	case b.attrs&nameref != 0 && len(b.vals) > 0:
		st.forgetVars("a reference of unknown name may have changed it")
		return
	case b.attrs&integer != 0:
		v = in.arithWord(st, v).word(v.Text)
	case b.attrs&lower != 0:
		v = mapText(v, strings.ToLower)
	case b.attrs&upper != 0:
		v = mapText(v, strings.ToUpper)
	}
	if b.attrs&array != 0 {
		b.store(number(0), v)
	} else {
		b.vals = []proc.Word{v}
	}
	in.bind(st, b)
}

// setArray makes a variable an indexed array.
func (in *interp) setArray(st *state, name string, vals []proc.Word) {
	b := st.edit(name)
	b.vals, b.keys, b.attrs = vals, nil, b.attrs&^(assoc|unordered)|array
	in.bind(st, b)
}

// setNamed assigns to the variable or element that name spells.
func (in *interp) setNamed(st *state, name, v proc.Word) {
	base, index, indexed := strings.Cut(name.Text, "[")
	switch {
	case !name.Exact():
		st.forgetVars("an assignment to an unknown name may have changed it")
	case indexed:
		b := st.edit(base)
		b.attrs |= array
		b.store(in.keyOfText(st, b, strings.TrimSuffix(index, "]")), v)
		in.bind(st, b)
	case syntax.ValidName(base):
		in.set(st, base, v)
	}
}

// forgetVars makes every variable unknown.
func (st *state) forgetVars(why string) {
	st.vars = slices.Clone(st.vars)
	for i, b := range st.vars {
		if syntax.ValidName(b.name) && b.attrs&readonly == 0 {
			st.vars[i] = b.widened(nil, why)
		}
	}
}

// get returns a variable's value.
func (in *interp) get(st *state, name string) proc.Word {
	b := in.lookup(st, name)
	if len(b.vals) == 1 && b.attrs&array == 0 {
		return b.vals[0]
	}
	v, _ := b.element(number(0))
	return v
}

// lookup returns the binding of a variable or special parameter, making one up if the command has
// not set it.
func (in *interp) lookup(st *state, name string) *binding {
	name, b := st.resolve(name)
	if b != nil {
		return b
	}
	const outside = "the environment, which the log doesn't record"
	v := proc.Unknown("$"+name, outside)
	v.Secrets = in.variableSecret(name)
	switch name {
	case "HOME":
		v = unknownDir("~", "the home folder is unknown")
		if in.Home != "" && in.host == "" {
			v = proc.Lit(in.Home)
		}
	case "PWD":
		v = *st.cwd
	case "IFS":
		v = proc.Lit(defaultIFS)
	case "?":
		v = unknownNumber("$?", "an exit status")
		if st.status == proc.Success || st.code != 0 {
			v = number(int(st.code))
		}
	case "$", "!", "RANDOM", "SRANDOM", "SECONDS", "EPOCHSECONDS", "LINENO",
		"PPID", "BASHPID", "UID", "EUID", "OPTIND":
		v = unknownNumber("$"+name, "a number that the shell picks")
	case params:
		return newBinding(name, unknownWords("$@", "the arguments are unknown"), array)
	}
	return newBinding(name, v, absent)
}

// localize hides a variable until the running function returns.
func (in *interp) localize(st *state, name string) {
	key := savedKey(in.frames) + name
	if in.frames == 0 || st.vars.get(key) != nil {
		return
	}
	saved := binding{attrs: absent}
	if old := st.vars.get(name); old != nil {
		saved = *old
	}
	saved.name = key
	st.vars = st.vars.with(&saved).with(&binding{name: name, attrs: saved.attrs & exported})
}

func savedKey(frame int) string { return savedPrefix + strconv.Itoa(frame) + " " }

// restoreLocals brings back the variables that a frame's locals hid.
func (st *state) restoreLocals(frame int) {
	prefix := savedKey(frame)
	for _, saved := range st.vars.withPrefix(prefix) {
		b := *saved
		b.name = saved.name[len(prefix):]
		st.vars = st.vars.without(saved.name).without(b.name)
		if b.attrs&absent == 0 {
			st.vars = st.vars.with(&b)
		}
	}
}
