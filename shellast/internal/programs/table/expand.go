package table

import (
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// do carries out a template. value is that of the flag which brought it in, or nil.
func (r *run) do(t *template, value *proc.Word) {
	switch t.action {
	case addTraits:
	case opaque:
		r.changed = true
		if t.traits == 0 {
			r.Opaque(r.command, unseen)
		} else {
			r.Emit(proc.Unknown(r.command, unseen).Effect(effect.Run, effect.Program, t.traits))
		}
	case execute:
		var args []proc.Word
		for _, arg := range t.argv {
			args = append(args, r.expand(arg, value, asWord)...)
		}
		if len(args) > 0 {
			r.exec(proc.Child{Args: args, Traits: t.traits})
		}
	case script:
		for _, w := range r.expand(t.target, value, asWord) {
			r.exec(proc.Child{Script: w, Traits: t.traits})
		}
	case emit:
		as := asChanged
		if t.verb == effect.Read || t.kind == effect.Task {
			as = asTarget
		}
		for _, w := range r.expand(t.target, value, as) {
			if w.Provenance != unnamed || t.verb != effect.Read {
				r.emit(t, w)
			}
		}
	}
}

func (r *run) exec(child proc.Child) {
	child.Stdin, child.WantOut = r.Stdin, r.WantOut
	if dir, ok := r.dir(); ok {
		child.Dir = new(dir)
	}
	if host := r.entry.host; host != nil {
		for _, w := range r.expand(host, nil, asWord) {
			child.Host = w.Text
		}
	}
	if stdin := r.entry.stdin; stdin != nil {
		for _, w := range r.expand(stdin, nil, asWord) {
			child.Stdin = argv.Content(w)
		}
	}
	r.result, r.changed = r.Exec(child), true
}

func (r *run) dir() (proc.Word, bool) {
	for _, e := range r.entry.path {
		if dir, ok := r.args.Value(strings.Join(e.dir, " ")); ok {
			return dir, true
		}
	}
	return proc.Word{}, false
}

func (r *run) emit(t *template, target proc.Word) {
	if t.kind == effect.File {
		if !r.modelled && target.Exact() && (target.Text == "-" || target.Text == "") {
			return
		}
		if dir, ok := r.dir(); ok {
			target = argv.Under(dir, target)
		}
	}
	r.changed = r.changed || t.changes()
	switch {
	case t.kind == effect.Task:
		r.Emit(r.onServer(argv.WithText(target, strings.TrimSpace(target.Text)).Effect(t.verb, t.kind, t.traits)))
	case t.kind != effect.File:
		r.Emit(r.onServer(target.Effect(t.verb, t.kind, t.traits)))
	case t.verb == effect.Write:
		r.Write(target, proc.Data{}, t.traits)
	case t.verb == effect.Delete:
		r.Remove(target, t.traits)
	case t.traits == 0 && t.verb == effect.Read:
		r.Read(target)
	default:
		r.Emit(r.Path(target).Effect(t.verb, t.kind, t.traits))
	}
}

// onServer places e on the database server that the call names, if e changes a database or is a
// task, such as a migration, that is aimed at another machine.
func (r *run) onServer(e effect.Effect) effect.Effect {
	if r.entry.connects == nil {
		return e
	}
	placed := e
	placed.Host = r.entry.connects.Find(r.Shell, r.args).Host()
	if e.Kind == effect.Database || e.Kind == effect.Task && !placed.Local() {
		return placed
	}
	return e
}

const (
	unnamed = "the call does not name it"
	unseen  = "it runs code that we can't see into"
)

// A use is what a text is expanded for.
type use uint8

const (
	asWord    use = iota // a word of a command
	asTarget             // a target, in which a literal * makes a pattern
	asChanged            // the target of a change, which is unknown if it may be a flag's value
)

// expand returns one word for each combination of the placeholders' values.
func (r *run) expand(t text, value *proc.Word, as use) []proc.Word {
	target, operands := as != asWord, r.args.Operands
	if as == asChanged {
		operands = r.targets
	}
	words := argv.Lits("")
	for _, p := range t {
		var values []proc.Word
		if p.sources == nil {
			values = []proc.Word{literal(p.literal, target)}
		}
		for _, source := range p.sources {
			if fallback, ok := strings.CutPrefix(source, "="); ok {
				values = []proc.Word{literal(fallback, target)}
			} else {
				values = r.values(source, value, operands)
			}
			if len(values) > 0 {
				break
			}
		}
		if len(values) == 0 && !p.optional && (target || p.sources[0] != "args" || r.tool) {
			values = []proc.Word{proc.Unknown("?", unnamed)}
		}
		r.Spend(len(words) * len(values))
		var longer []proc.Word
		for _, w := range words {
			for _, v := range values {
				longer = append(longer, proc.Join(w, v))
			}
		}
		words = longer
	}
	return words
}

func literal(s string, target bool) proc.Word {
	switch {
	case s == "?":
		return proc.Unknown("?", unnamed)
	case target && strings.Contains(s, "*"):
		return argv.Glob(s)
	}
	return proc.Lit(s)
}

// values returns what one source of a placeholder stands for.
func (r *run) values(source string, value *proc.Word, ops []proc.Word) []proc.Word {
	if r.tool || source[0] == '-' {
		// The name of a tool's argument may have a space in it, so it is not a list of names.
		var values []proc.Word
		for _, f := range r.args.Flags {
			if f.Name == source {
				values = append(values, f.Value)
			}
		}
		return values
	}
	switch source {
	case "value":
		return []proc.Word{*value}
	case "command":
		return []proc.Word{proc.Lit(r.command)}
	case "sub":
		return r.sub
	case "args":
		return r.raw
	case "all":
		return ops
	case "tail":
		if r.args.Dashes < 0 {
			return nil
		}
		return ops[min(r.args.Dashes, len(ops)):]
	case "last":
		return ops[max(len(ops)-1, 0):]
	case "init":
		return ops[:max(len(ops)-1, 0)]
	}
	position, open := strings.CutSuffix(source, "..")
	n, _ := strconv.Atoi(position)
	// A word that may stand for several hides which operand comes where.
	if i := slices.IndexFunc(ops, func(w proc.Word) bool { return w.Split }); i >= 0 && i < n-1 && !r.modelled {
		return ops[i : i+1]
	}
	switch {
	case n > len(ops):
		return nil
	case open && ops[n-1].Text == "--":
		return ops[n:]
	case open:
		return ops[n-1:]
	}
	return ops[n-1 : n]
}
