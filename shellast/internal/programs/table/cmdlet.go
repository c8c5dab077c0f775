package table

import (
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
)

const cmdletKeys = "does when flags positional piped valued switches globs examples"

// A Cmdlet is the entry of a PowerShell command. A parameter is listed with its spellings joined
// by |, and goes by the first.
type Cmdlet struct {
	Name                         string // the first of those that it is listed under
	Positional, Valued, Switches []string
	Piped                        string // the parameter that takes piped values, or ""
	Globs                        bool   // its -Path may have wildcards
	User                         bool   // it comes from a user's file
	entry                        *Entry
}

// IndexCmdlets adds entries to an index, under their names in lower case.
func IndexCmdlets(index map[string]*Cmdlet, entries []NamedEntry, user bool) {
	for _, e := range entries {
		c := &Cmdlet{
			Name: e.Names[0], Positional: e.positional, Valued: e.valued, Piped: strings.Join(e.piped, ""),
			Switches: slices.Concat(e.switches, strings.Fields(e.syntax.Switches)),
			Globs:    e.globs, User: user, entry: e.Entry,
		}
		for _, name := range e.Names {
			index[strings.ToLower(name)] = c
		}
	}
}

// Apply records the effects of a call whose parameters are bound, with a flag for each value.
func (c *Cmdlet) Apply(sh proc.Shell, args argv.Args) {
	call := &proc.Invocation{Shell: sh, Name: c.Name}
	r := &run{Invocation: call, entry: c.entry, args: args, command: c.Name, modelled: true}
	if base := r.baseEffects(); base != nil {
		r.carryOut(base)
	} else {
		r.unlisted()
	}
}
