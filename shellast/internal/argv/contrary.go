package argv

import (
	"slices"
	"strings"
)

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
