package table

import (
	"slices"
	"strconv"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/kit"
)

// do carries out one step.
func (r *run) do(s step) {
	switch s.action {
	case addTraits:
	case opaque:
		r.changed = true
		if s.traits == 0 {
			r.Opaque(r.command, unseen)
		} else {
			r.Emit(proc.Unknown(r.command, unseen).Effect(effect.Run, effect.Program, s.traits))
		}
	case execute:
		var argv []proc.Word
		for _, t := range s.argv {
			argv = append(argv, r.expand(t, s.value, false)...)
		}
		if len(argv) > 0 {
			r.exec(proc.Child{Args: argv, Traits: s.traits})
		}
	case script:
		for _, w := range r.expand(s.target, s.value, false) {
			r.exec(proc.Child{Script: w, Traits: s.traits})
		}
	case emit:
		for _, w := range r.expand(s.target, s.value, true) {
			if named := w.Via != unnamed; named || s.verb != effect.Read {
				r.emit(s, w)
			}
		}
	}
}

func (r *run) exec(child proc.Child) {
	child.Stdin, child.WantOut = r.Stdin, r.WantOut
	if dir, ok := r.dir(); ok {
		child.Dir = &dir
	}
	if host := r.leaf().host; host != nil {
		for _, w := range r.expand(host, proc.Word{}, false) {
			child.Host = w.Text
		}
	}
	if stdin := r.leaf().stdin; stdin != nil {
		for _, w := range r.expand(stdin, proc.Word{}, false) {
			child.Stdin = proc.Data{Text: w.Text, Known: w.Exact()}
		}
	}
	r.result, r.changed = r.Exec(child), true
}

func (r *run) dir() (proc.Word, bool) {
	for _, e := range r.path {
		if dir, ok := r.args.Value(e.dir...); ok {
			return dir, true
		}
	}
	return proc.Word{}, false
}

func (r *run) emit(s step, target proc.Word) {
	if s.kind == effect.File {
		if target.Exact() && (target.Text == "-" || target.Text == "") {
			return
		}
		if dir, ok := r.dir(); ok {
			target = kit.Under(dir, target)
		}
	}
	r.changed = r.changed || s.changes()
	switch {
	case s.kind == effect.Task:
		r.Emit(kit.With(target, strings.TrimSpace(target.Text)).Effect(s.verb, s.kind, s.traits))
	case s.kind != effect.File:
		r.Emit(target.Effect(s.verb, s.kind, s.traits))
	case s.verb == effect.Write:
		r.Write(target, proc.Data{}, s.traits)
	case s.verb == effect.Delete:
		r.Remove(target, s.traits)
	case s.traits == 0 && s.verb == effect.Read:
		r.Read(target)
	default:
		r.Emit(r.Path(target).Effect(s.verb, s.kind, s.traits))
	}
}

const (
	unnamed = "the call does not name it"
	unseen  = "it runs code that we can't see into"
)

// expand returns one word for each combination of the placeholders' values. In a target, a literal * makes a pattern.
func (r *run) expand(t text, value proc.Word, target bool) []proc.Word {
	literal := func(s string) []proc.Word {
		switch {
		case s == "?":
			return []proc.Word{proc.Unknown("?", unnamed)}
		case target && strings.Contains(s, "*"):
			return []proc.Word{kit.Glob(s)}
		}
		return kit.Lits(s)
	}
	words := kit.Lits("")
	for _, p := range t {
		var values []proc.Word
		if p.sources == nil {
			values = literal(p.literal)
		}
		for _, source := range p.sources {
			if fallback, ok := strings.CutPrefix(source, "="); ok {
				values = literal(fallback)
			} else {
				values = r.values(source, value)
			}
			if len(values) > 0 {
				break
			}
		}
		if len(values) == 0 && !p.optional && (target || p.sources[0] != "args" || r.tool) {
			values = []proc.Word{proc.Unknown("?", unnamed)}
		}
		if !r.Spend(len(words) * len(values)) {
			return nil
		}
		var next []proc.Word
		for _, w := range words {
			for _, v := range values {
				next = append(next, proc.Join(w, v))
			}
		}
		words = next
	}
	return words
}

func (r *run) values(source string, value proc.Word) []proc.Word {
	if r.tool || source[0] == '-' {
		return r.args.Values(source)
	}
	ops := r.args.Operands
	switch source {
	case "value":
		return []proc.Word{value}
	case "command":
		return kit.Lits(r.command)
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
	if i := slices.IndexFunc(ops, func(w proc.Word) bool { return w.Split }); i >= 0 && i < n-1 {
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
