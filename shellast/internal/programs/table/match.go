package table

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

// names reports whether a word of a subcommand's name is sure to match w.
func names(glob string, w proc.Word) bool { return w.Exact() && argv.Match(glob, w.Text) }

// flagMatches reports whether f is among names and not switched off. A name may have the form
// name=glob, which also tests the value.
func (r *run) flagMatches(f argv.Flag, names []string) bool {
	for _, name := range names {
		switch rest, ok := strings.CutPrefix(name, f.Name); {
		case !ok:
		case rest == "" && (!argv.IsOff(f.Value) || r.takesValue(name)),
			rest != "" && rest[0] == '=' && f.Value.Exact() && argv.Match(rest[1:], f.Value.Text):
			return true
		}
	}
	return false
}

// given returns the call's flags that match names. A letter among them is short for one of
// the others, so --no-force also takes back an earlier -f.
func (r *run) given(names []string) []argv.Flag {
	if len(names) == 0 {
		return nil
	}
	var flags []argv.Flag
	for _, f := range r.args.Flags {
		if r.flagMatches(f, names) {
			flags = append(flags, f)
		} else if f.Undoes(names) {
			flags = slices.DeleteFunc(flags, func(f argv.Flag) bool { return len(f.Name) == len("-f") })
		}
	}
	return flags
}

func (r *run) takesValue(flag string) bool {
	return slices.ContainsFunc(r.entry.path, func(e *Entry) bool { return slices.Contains(e.valued, flag) })
}

// hasNoEffects reports whether the call is a dry run or asks for help.
func (r *run) hasNoEffects() bool {
	// Some programs take a switch's value from the next word: npm publish --dry-run false.
	if slices.ContainsFunc(r.args.Operands, func(w proc.Word) bool { return w.Text == "false" }) {
		return false
	}
	for _, e := range r.entry.path {
		for _, f := range slices.Concat(r.given(e.help), r.given(e.dryRun)) {
			if last, _ := r.args.Value(f.Name); last.Exact() && last.Text == f.Value.Text {
				return true
			}
		}
	}
	return r.args.Has("--help")
}

// mayChangeUnseen reports whether a call that seems only to read may change state after all, by a
// flag that is abbreviated or hidden in an unknown word.
func (r *run) mayChangeUnseen() bool {
	for _, e := range r.entry.path {
		if len(e.changing) > 0 && (r.args.MayHideFlag || slices.ContainsFunc(e.changing, r.mayBeGiven)) {
			return true
		}
	}
	// An operand of unknown value may be a subcommand that does more than the entry's own does.
	ops := r.args.Operands
	return r.entry.commands != nil && len(ops) > 0 && !ops[0].Exact()
}

// mayBeGiven reports whether a flag of the call may be the named one: an abbreviation of it, or the
// flag itself with an unknown value where the name tests the value.
func (r *run) mayBeGiven(name string) bool {
	name, _, valued := strings.Cut(name, "=")
	return slices.ContainsFunc(r.args.Flags, func(f argv.Flag) bool {
		if f.Name == name {
			return valued && !f.Value.Exact()
		}
		return strings.HasPrefix(f.Name, "--") && strings.HasPrefix(name, f.Name) && !r.takesValue(f.Name)
	})
}
