package table

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
)

// A run is one call, matched against an entry.
type run struct {
	*proc.Invocation
	entry    *Entry // of the program, or of the last subcommand
	args     argv.Args
	targets  []proc.Word // the operands, as [argv.Args.Targets] gives them
	raw      []proc.Word // what follows the subcommand
	sub      []proc.Word // the last word of the subcommand
	command  string      // the program with its subcommands
	wildcard bool        // the last subcommand ended in a wildcard
	tool     bool
	modelled bool // a Go model has read the arguments
	result   proc.Result
	changed  bool
}

// Run is the entry's proc.Model.
func (e *Entry) Run(c *proc.Invocation) proc.Result {
	if len(c.Args) == 1 && c.Args[0].Exact() {
		if only := c.Args[0].Text; argv.In(only, "--version --help") || slices.Contains(e.version, only) {
			return proc.Result{}
		}
	}

	r := &run{Invocation: c, raw: c.Args, command: c.Name}
	if e.slashes {
		r.raw = argv.Slashes(r.raw)
	}
	for ; e != nil; e = r.enterSubcommand() {
		r.entry = e
		if e.syntax.OneDash {
			r.raw = argv.SingleDashes(r.raw, e.ownFlags)
		}
	}
	if model := r.entry.model; model != nil {
		inner := *c
		inner.Args = r.raw
		return model(&inner)
	}
	if r.wildcard && r.entry.ordered {
		// A script or task has been named, and the flags after it are its own.
		r.add(argv.Args{Operands: r.raw, Dashes: -1})
	} else {
		r.add(r.entry.syntax.Parse(r.raw))
	}
	r.apply()
	return r.result
}

// RunTool applies the entry to an MCP call whose arguments are given as flags. It reports whether
// the entry fits the call.
func (e *Entry) RunTool(sh proc.Shell, name string, args argv.Args) bool {
	for _, need := range e.needs {
		if !args.Has(need) {
			return false
		}
	}
	r := &run{Invocation: &proc.Invocation{Shell: sh, Name: name}, entry: e, args: args, command: name, tool: true}
	r.apply()
	return true
}

func (r *run) add(a argv.Args) {
	for i := range a.Flags {
		// Most of the table's programs read -n=x as -n x.
		if f := &a.Flags[i]; len(f.Name) == 2 && len(f.Value.Text) > 1 {
			f.Value, _ = argv.Trim(f.Value, "=")
		}
	}
	r.args.Flags = append(r.args.Flags, a.Flags...)
	r.args.DropOverridden(r.entry.syntax.Valued)
	r.args.Operands, r.args.Dashes, r.targets = a.Operands, a.Dashes, a.Operands
	if r.entry.builtin {
		r.targets = a.Targets(0).Operands
	}
	r.args.MayHideFlag = r.args.MayHideFlag || a.MayHideFlag
}

// enterSubcommand consumes the first of the entry's subcommands that the arguments start with, and
// returns its entry, or nil.
func (r *run) enterSubcommand() *Entry {
	e := r.entry
	if e.commands == nil {
		return nil
	}
	syntax := e.syntax
	syntax.Ordered = true
	var parsed []argv.Args // one for each leading operand, parsed as needed
	matches := func(phrase []string) bool {
		for i, glob := range phrase {
			if i == len(parsed) {
				rest := r.raw
				if i > 0 {
					rest = parsed[i-1].Operands[1:]
				}
				parsed = append(parsed, syntax.Parse(rest))
			}
			if ops := parsed[i].Operands; len(ops) == 0 || !names(glob, ops[0]) {
				return false
			}
		}
		return true
	}
	for _, c := range e.commands {
		i := slices.IndexFunc(c.phrases, matches)
		if i < 0 {
			continue
		}
		phrase := c.phrases[i]
		r.wildcard = strings.Contains(phrase[len(phrase)-1], "*")
		for _, args := range parsed[:len(phrase)] {
			r.add(args)
			r.sub = args.Operands[:1]
			r.command += " " + args.Operands[0].Text
			r.raw = args.Operands[1:]
		}
		return c.entry
	}
	return nil
}

// A plannedEffects is a list of templates to carry out, with the value of the flag that selected
// them, if one did.
type plannedEffects struct {
	does  []template
	value *proc.Word
}

// baseEffects returns what the call does before flags add to it, or nothing if the table doesn't
// say.
func (r *run) baseEffects() []plannedEffects {
	var todo []plannedEffects
	for _, e := range slices.Backward(r.entry.path) {
		for _, w := range e.when {
			for _, f := range r.given(w.flags) {
				if len(todo) == 0 || r.takesValue(f.Name) {
					todo = append(todo, plannedEffects{w.does, &f.Value})
				}
			}
			if len(todo) > 0 {
				return todo
			}
		}
	}
	switch e := r.entry; {
	case e.bare != nil && len(r.args.Operands) == 0:
		return []plannedEffects{{does: e.bare}}
	case e.does != nil:
		return []plannedEffects{{does: e.does}}
	}
	return nil
}

// apply records the effects of the call, once its entry and arguments are known.
func (r *run) apply() {
	if r.hasNoEffects() {
		return
	}
	r.args.Operands, r.targets = r.operands(r.args.Operands), r.operands(r.targets)
	todo := r.baseEffects()
	if len(todo) == 0 {
		r.unlisted()
		return
	}
	r.carryOut(todo)
	if !r.changed && r.mayChangeUnseen() {
		argv.HiddenFlag(r.Invocation)
	}
}

// operands returns the words without those that the entry ignores, and with its globs as patterns.
func (r *run) operands(words []proc.Word) []proc.Word {
	if !r.entry.path[0].globs && r.entry.ignore == nil {
		return words
	}
	var kept []proc.Word
	for _, w := range words {
		if r.entry.path[0].globs && w.Exact() && strings.ContainsAny(w.Text, "*{") {
			w.Certainty = effect.Pattern
		}
		if !slices.ContainsFunc(r.entry.ignore, func(glob string) bool { return argv.Match(glob, w.Text) }) {
			kept = append(kept, w)
		}
	}
	return kept
}

// carryOut records the base effects in todo, with the effects and traits that flags add to them.
func (r *run) carryOut(todo []plannedEffects) {
	for _, e := range r.entry.path {
		for _, rule := range e.flags {
			for _, f := range r.given(rule.flags) {
				todo = append(todo, plannedEffects{rule.does, &f.Value})
			}
		}
	}
	var traits effect.Traits
	for _, s := range todo {
		for _, t := range s.does {
			traits |= effect.If(t.action == addTraits, t.traits)
		}
	}
	for _, s := range todo {
		for _, t := range s.does {
			t.traits |= effect.If(t.changes(), traits)
			r.do(&t, s.value)
		}
	}
}

func (r *run) unlisted() {
	ops := r.args.Operands
	switch {
	case len(ops) == 0:
		r.Opaque(r.command, "this use of it is not known")
	case len(r.entry.path) == 1 && ops[0].Exact() &&
		(ops[0].Text == "help" || ops[0].Text == "version" && len(ops) == 1):
	default:
		r.Opaque(r.command+" "+ops[0].Text, "the subcommand is not known")
	}
}

// Apply records the effects of a call whose arguments a Go model has read, and reports whether the
// entry describes it. Help, dry runs and hidden flags are left to the model. Operands count by
// their position, - is a file like any other, and a repeated flag has its last value.
func (e *Entry) Apply(c *proc.Invocation, a argv.Args) bool {
	r := &run{Invocation: c, command: c.Name, modelled: true}
	for _, f := range slices.Backward(a.Flags) {
		if !r.args.Has(f.Name) {
			r.args.Add(f.Name, f.Value)
		}
	}
	r.args.Operands = a.Operands
	for e != nil {
		r.entry = e
		var words int
		e, words = e.Subcommand(r.args.Operands)
		for _, w := range r.args.Operands[:words] {
			r.command += " " + w.Text
			r.sub = []proc.Word{w}
		}
		r.args.Operands = r.args.From(words)
	}
	consumed := len(a.Operands) - len(r.args.Operands)
	r.targets = a.Targets(consumed).From(consumed)
	base := r.baseEffects()
	if base != nil {
		r.carryOut(base)
	}
	return base != nil
}

// Subcommand returns the entry of the subcommand that operands start with, or nil, and the number
// of words in its name.
func (e *Entry) Subcommand(operands []proc.Word) (*Entry, int) {
	for _, c := range e.commands {
		for _, phrase := range c.phrases {
			if len(phrase) <= len(operands) && slices.EqualFunc(phrase, operands[:len(phrase)], names) {
				return c.entry, len(phrase)
			}
		}
	}
	return nil, 0
}
