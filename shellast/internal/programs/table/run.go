package table

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/effect"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/kit"
)

// A run is one call, matched against an entry.
type run struct {
	*proc.Call
	path    []*Entry // from the program down to the subcommand
	args    proc.Args
	raw     []proc.Word // what follows the subcommand
	sub     []proc.Word // the last word of the subcommand
	command string      // the program with its subcommands
	open    bool        // the last subcommand ended in a wildcard
	tool    bool
	result  proc.Result
	changed bool
}

// Run is the entry's proc.Model.
func (e *Entry) Run(c *proc.Call) proc.Result {
	if len(c.Args) == 1 && c.Args[0].Exact() && (kit.In(c.Args[0].Text, "--version --help") || slices.Contains(e.version, c.Args[0].Text)) {
		return proc.Result{}
	}
	r := &run{Call: c, raw: c.Args, command: c.Name, path: make([]*Entry, 0, 3)}
	var spec proc.Spec
	for e != nil {
		r.path = append(r.path, e)
		if spec = e.syntax(spec); spec.OneDash {
			r.raw = e.singleDashes(r.raw)
		}
		e = r.descend(e, spec)
	}
	if model := r.leaf().model; model != nil {
		inner := *c
		inner.Args = r.raw
		return model(&inner)
	}
	spec.Ordered = r.leaf().ordered
	if r.open && spec.Ordered {
		// A script or task has been named, and the flags after it are its own.
		r.add(proc.Args{Operands: r.raw, Dashes: -1})
	} else {
		r.add(spec.Parse(r.raw))
	}
	r.apply()
	return r.result
}

// syntax returns the entry's flag syntax, given that of the one command above it.
func (e *Entry) syntax(above proc.Spec) proc.Spec {
	e.specOnce.Do(func() {
		e.spec = proc.Spec{
			Valued:   slices.DeleteFunc(slices.Concat(above.Valued, e.valued), func(f string) bool { return slices.Contains(e.switches, f) }),
			Optional: slices.Concat(above.Optional, e.attached),
			OneDash:  above.OneDash || e.oneDash,
		}
	})
	return e.spec
}

// RunTool applies the entry to an MCP call whose arguments are given as flags. It reports whether the entry fits the call.
func (e *Entry) RunTool(sh proc.Shell, name string, args proc.Args) bool {
	for _, need := range e.needs {
		if !args.Has(need) {
			return false
		}
	}
	r := &run{Call: &proc.Call{Shell: sh, Name: name}, path: []*Entry{e}, args: args, command: name, tool: true}
	r.apply()
	return true
}

// singleDashes respells --name as -name where the entry lists only that, since Go's programs take either.
func (e *Entry) singleDashes(args []proc.Word) []proc.Word {
	if !slices.ContainsFunc(args, func(w proc.Word) bool { return w.HasPrefix("--") }) {
		return args
	}
	args = slices.Clone(args)
	for i, w := range args {
		if name, _, _ := strings.Cut(w.Text, "="); w.HasPrefix("--") && !e.lists(name) && e.lists(name[1:]) {
			args[i] = w.Cut(1)
		}
	}
	return args
}

func (e *Entry) lists(flag string) bool {
	names := slices.Concat(e.valued, e.dryRun)
	for _, r := range slices.Concat(e.when, e.flags) {
		names = append(names, r.flags...)
	}
	return slices.ContainsFunc(names, func(name string) bool { return name == flag || strings.HasPrefix(name, flag+"=") })
}

func (r *run) leaf() *Entry { return r.path[len(r.path)-1] }

func (r *run) add(a proc.Args) {
	for _, f := range a.Flags {
		// Most of the table's programs read -n=x as -n x.
		if len(f.Name) == 2 && len(f.Value.Text) > 1 {
			f.Value, _ = kit.Trim(f.Value, "=")
		}
		r.args.Flags = append(r.args.Flags, f)
	}
	r.args.Operands, r.args.Dashes = a.Operands, a.Dashes
	r.args.Vague = r.args.Vague || a.Vague
}

// descend takes the first subcommand of e that the arguments start with.
func (r *run) descend(e *Entry, spec proc.Spec) *Entry {
	spec.Ordered = true
	steps := make([]proc.Args, 0, 4) // one for each leading operand, parsed as needed
	matches := func(phrase []string) bool {
		for i, glob := range phrase {
			if i == len(steps) {
				rest := r.raw
				if i > 0 {
					rest = steps[i-1].Operands[1:]
				}
				steps = append(steps, spec.Parse(rest))
			}
			if ops := steps[i].Operands; len(ops) == 0 || !ops[0].Exact() || !kit.Match(glob, ops[0].Text) {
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
		r.open = strings.Contains(phrase[len(phrase)-1], "*")
		for _, step := range steps[:len(phrase)] {
			r.add(step)
			r.sub = step.Operands[:1]
			r.command += " " + step.Operands[0].Text
			r.raw = step.Operands[1:]
		}
		return c.entry
	}
	return nil
}

// given returns the flags of the call that are among names and not switched off.
func (r *run) given(names []string) []proc.Flag {
	var found []proc.Flag
	for _, f := range r.args.Flags {
		if slices.ContainsFunc(names, func(name string) bool {
			name, glob, valued := strings.Cut(name, "=")
			if valued {
				return f.Name == name && f.Value.Exact() && kit.Match(glob, f.Value.Text)
			}
			return f.Name == name && (!kit.Off(f.Value) || r.takesValue(name))
		}) {
			found = append(found, f)
		}
	}
	return found
}

func (r *run) takesValue(flag string) bool {
	return slices.ContainsFunc(r.path, func(e *Entry) bool { return slices.Contains(e.valued, flag) })
}

// idle reports whether the call is a dry run or asks for help.
func (r *run) idle() bool {
	// Some programs take a switch's value from the next word: npm publish --dry-run false.
	if slices.ContainsFunc(r.args.Operands, func(w proc.Word) bool { return w.Text == "false" }) {
		return false
	}
	for _, e := range r.path {
		for _, f := range r.given(slices.Concat(e.help, e.dryRun)) {
			if last, _ := r.args.Value(f.Name); last.Exact() && last.Text == f.Value.Text {
				return true
			}
		}
	}
	return r.args.Has("--help")
}

// A step is a template with the flag that brought it in.
type step struct {
	template
	value proc.Word
}

func steps(does []template, value proc.Word) []step {
	all := make([]step, len(does))
	for i, t := range does {
		all[i] = step{t, value}
	}
	return all
}

// base returns what the call does before flags add to it, or nothing if the table doesn't say.
func (r *run) base() []step {
	for _, e := range slices.Backward(r.path) {
		for _, w := range e.when {
			var all []step
			for i, f := range r.given(w.flags) {
				if i == 0 || r.takesValue(f.Name) {
					all = append(all, steps(w.does, f.Value)...)
				}
			}
			if all != nil {
				return all
			}
		}
	}
	e := r.leaf()
	if e.bare != nil && len(r.args.Operands) == 0 {
		return steps(e.bare, proc.Word{})
	}
	return steps(e.does, proc.Word{})
}

func (r *run) apply() {
	if r.idle() {
		return
	}
	if ignore := r.leaf().ignore; len(ignore) > 0 || r.path[0].globs {
		r.args.Operands = slices.DeleteFunc(slices.Clone(r.args.Operands), func(w proc.Word) bool {
			return slices.ContainsFunc(ignore, func(glob string) bool { return kit.Match(glob, w.Text) })
		})
	}
	for i, w := range r.args.Operands {
		if r.path[0].globs && w.Exact() && strings.ContainsAny(w.Text, "*{") {
			r.args.Operands[i].Certainty = effect.Pattern
		}
	}
	todo := r.base()
	if len(todo) == 0 {
		r.unlisted()
		return
	}
	for _, e := range r.path {
		for _, rule := range e.flags {
			for _, f := range r.given(rule.flags) {
				todo = append(todo, steps(rule.does, f.Value)...)
			}
		}
	}
	var traits effect.Traits
	for _, s := range todo {
		traits |= kit.If(s.action == addTraits, s.traits)
	}
	for _, s := range todo {
		s.traits |= kit.If(s.changes(), traits)
		r.do(s)
	}
	if !r.changed && r.doubtful() {
		kit.Vague(r.Call)
	}
}

func (r *run) unlisted() {
	ops := r.args.Operands
	switch {
	case len(ops) == 0:
		r.Opaque(r.command, "this use of it is not known")
	case len(r.path) == 1 && ops[0].Exact() && (ops[0].Text == "help" || ops[0].Text == "version" && len(ops) == 1):
	default:
		r.Opaque(r.command+" "+ops[0].Text, "the subcommand is not known")
	}
}

// doubtful reports whether a call that seems only to read may hold a flag that changes state, unseen or abbreviated.
func (r *run) doubtful() bool {
	for _, e := range r.path {
		if !e.modifies {
			continue
		}
		if r.args.Vague {
			return true
		}
		for _, rule := range slices.Concat(e.when, e.flags) {
			if slices.ContainsFunc(rule.does, template.changes) && slices.ContainsFunc(rule.flags, r.resembles) {
				return true
			}
		}
	}
	// An operand of unknown value may be a subcommand that does more than the entry's own does.
	ops := r.args.Operands
	return r.leaf().commands != nil && len(ops) > 0 && !ops[0].Exact()
}

func (r *run) resembles(name string) bool {
	name, _, valued := strings.Cut(name, "=")
	return slices.ContainsFunc(r.args.Flags, func(f proc.Flag) bool {
		if f.Name == name {
			return valued && !f.Value.Exact()
		}
		return strings.HasPrefix(f.Name, "--") && strings.HasPrefix(name, f.Name) && !r.takesValue(f.Name)
	})
}
