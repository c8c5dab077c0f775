package table

import (
	"slices"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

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
