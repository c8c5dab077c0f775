// Package argv reads the command lines of programs.
//
// A [Syntax] describes a program's flags, and [Syntax.Parse] sorts its arguments into [Args]: the
// flags, in the order given, and the operands. The models in Go, the table of programs and the
// shell's built-ins all use it, so a rule about flags is written here once. The package also
// holds what models share for building words, recording effects and printing listings.
//
// Every list of names is one string with white space between the names, and flags are spelled
// with their dashes: "-f --force".
package argv

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/proc"
)

// A Flag is one flag as it was given.
type Flag struct {
	Name     string
	Value    proc.Word // the exact empty word if it has none
	Position int       // the number of operands before it
	Unlisted bool      // the syntax doesn't say whether it takes a value
	// MayTakeOperand marks an unlisted flag whose value may be the operand at Position.
	MayTakeOperand bool
}

// Args is a parsed argument list.
type Args struct {
	Flags    []Flag // in the order given
	Operands []proc.Word
	// Dashes is the number of operands before --, or -1 if there was none.
	Dashes int
	// MayHideFlag is set where a word of unknown value may be a flag that is not in Flags.
	MayHideFlag bool
}

// In reports whether s is one of the words in list.
func In(s, list string) bool {
	for from := 0; s != ""; {
		i := strings.Index(list[from:], s)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(s)
		if (start == 0 || list[start-1] <= ' ') && (from == len(list) || list[from] <= ' ') {
			return !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' })
		}
	}
	return false
}

// IsOff reports whether value switches a flag off, as in --force=false.
func IsOff(value proc.Word) bool {
	return value.Text != "" && len(value.Text) <= len("false") && value.Exact() &&
		In(strings.ToLower(value.Text), "false 0 f no none")
}

// Add appends a flag that was not read by a Syntax, such as one that the program's name implies.
func (a *Args) Add(name string, value proc.Word) {
	a.Flags = append(a.Flags, Flag{Name: name, Value: value, Position: len(a.Operands)})
}

// Has reports whether any of the flags was given.
func (a Args) Has(names string) bool {
	_, ok := a.Value(names)
	return ok
}

// MayBeOn reports whether any of the switches was given, and the last is not known to be off.
func (a Args) MayBeOn(names string) bool {
	v, ok := a.Value(names)
	return ok && !IsOff(v)
}

// IsOn reports whether the last of the switches is known to be on, as a dry run has to be.
func (a Args) IsOn(names string) bool {
	v, ok := a.Value(names)
	return ok && v.Exact() && !IsOff(v)
}

// Wins reports whether one of the flags in names comes after all those in contrary.
func (a Args) Wins(names, contrary string) bool {
	wins := false
	for _, f := range a.Flags {
		wins = In(f.Name, names) || wins && !In(f.Name, contrary)
	}
	return wins
}

// Value returns the value of the last of the flags.
func (a Args) Value(names string) (proc.Word, bool) {
	for _, f := range slices.Backward(a.Flags) {
		if In(f.Name, names) {
			return f.Value, true
		}
	}
	return proc.Word{}, false
}

// ValueOr returns the value of the last of the flags, or else fallback.
func (a Args) ValueOr(names string, fallback proc.Word) proc.Word {
	if v, ok := a.Value(names); ok {
		return v
	}
	return fallback
}

// TextOr is ValueOr for the value's text, which is only display text if the value is not known.
func (a Args) TextOr(names, fallback string) string {
	return a.ValueOr(names, proc.Lit(fallback)).Text
}

// Values returns the values of all the flags, in order.
func (a Args) Values(names string) []proc.Word {
	var values []proc.Word
	for _, f := range a.Flags {
		if In(f.Name, names) {
			values = append(values, f.Value)
		}
	}
	return values
}

// Only reports whether every flag is sure to be among names, and has a known value.
func (a Args) Only(names string) bool {
	return !a.MayHideFlag && !slices.ContainsFunc(a.Flags, func(f Flag) bool {
		return !In(f.Name, names) || !f.Value.Exact()
	})
}

// OnlyExact is Only, but also requires that every operand is known.
func (a Args) OnlyExact(names string) bool { return a.Only(names) && AllExact(a.Operands) }

// Unlisted returns the name of the last flag that the syntax doesn't list, or "".
func (a Args) Unlisted() string {
	for _, f := range slices.Backward(a.Flags) {
		if f.Unlisted {
			return f.Name
		}
	}
	return ""
}

// Operand returns operand i, which is unknown if there is none.
func (a Args) Operand(i int) proc.Word {
	if i < 0 || i >= len(a.Operands) {
		return proc.Unknown("?", "the command does not name it")
	}
	return a.Operands[i]
}

// Text returns the text of operand i if it is known, or else "".
func (a Args) Text(i int) string {
	if w := a.Operand(i); w.Exact() {
		return w.Text
	}
	return ""
}

// From returns the operands from i on.
func (a Args) From(i int) []proc.Word { return a.Operands[min(i, len(a.Operands)):] }

// DropOverridden removes each switch that a later one contradicts, as --no-force and --force=false
// contradict --force, and the other way round. The flags in valued are no switches.
func (a *Args) DropOverridden(valued string) {
	if !slices.ContainsFunc(a.Flags, turnsOff) {
		return
	}
	last := map[string]Flag{}
	for _, f := range a.Flags {
		last[switchName(f)] = f
	}
	a.Flags = slices.DeleteFunc(a.Flags, func(f Flag) bool {
		final := last[switchName(f)]
		isSwitch := f.Value.Text == "" || f.Value.Text == "true" || IsOff(f.Value)
		return turnsOff(f) != turnsOff(final) && isSwitch && !In(f.Name, valued) && !In(final.Name, valued)
	})
}

// Undoes reports whether f switches off one of the flags in names.
func (f Flag) Undoes(names []string) bool {
	return turnsOff(f) && slices.Contains(names, switchName(f))
}

func turnsOff(f Flag) bool { return strings.HasPrefix(f.Name, "--no-") != IsOff(f.Value) }

// switchName returns --x for both --x and --no-x.
func switchName(f Flag) string {
	if name, negated := strings.CutPrefix(f.Name, "--no-"); negated {
		return "--" + name
	}
	return f.Name
}
