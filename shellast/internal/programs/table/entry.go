// Package table reads and applies the YAML form in which programs and MCP tools are described.
package table

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/shellast/internal/argv"
	"ampstat/shellast/internal/proc"
	"ampstat/shellast/internal/programs/server"
)

// An Entry describes a program, one of its subcommands, or an MCP tool.
type Entry struct {
	Examples []Example

	model    proc.Model // stands for the rest of the entry
	does     []template
	bare     []template // replaces does where there is no operand
	when     []rule     // the first that matches replaces does
	flags    []rule     // each that matches adds to does
	commands []command

	valued   []string
	switches []string // take no value here, though they do above
	attached []string // take a value only in the same word
	dryRun   []string
	version  []string // flags that have no effects if they are the only argument
	help     []string
	dir      []string // flags that name the working folder
	ignore   []string // globs of operands that are no targets
	needs    []string // arguments that an MCP call must have
	host     text     // where the commands that it runs take effect
	stdin    text     // what the commands that it runs are given to read
	ordered  bool
	oneDash  bool
	slashes  bool // its switches are spelled /name, in any case
	globs    bool // the program expands globs in its operands itself
	// connects says how a call names its database server.
	connects *server.Convention
	// builtin is set where an unlisted flag may take a value. In a user's entry it is a switch.
	builtin bool

	positional, piped []string // of a cmdlet

	// link derives these from the fields above.
	path     []*Entry // from the program down to this entry
	syntax   argv.Syntax
	ownFlags string   // the flags that this entry lists, without those that it inherits
	changing []string // the flags of the rules that change state

}

// link completes the entry and its subcommands, given the entry above it.
func (e *Entry) link(above *Entry) {
	e.path = append(slices.Clip(above.path), e)
	e.connects = cmp.Or(e.connects, above.connects)
	rules := slices.Concat(e.when, e.flags)
	own := slices.Concat(e.valued, e.dryRun)
	for _, r := range rules {
		for _, flag := range r.flags {
			name, _, _ := strings.Cut(flag, "=")
			own = append(own, name)
		}
	}
	e.ownFlags = strings.Join(own, " ")

	inherit := func(list string, more ...string) []string { return append(strings.Fields(list), more...) }
	valued := slices.DeleteFunc(inherit(above.syntax.Valued, e.valued...), func(flag string) bool {
		return slices.Contains(e.switches, flag)
	})
	switches := slices.DeleteFunc(slices.Concat(own, e.switches, e.help, e.version), func(flag string) bool {
		return slices.Contains(valued, flag)
	})
	e.syntax = argv.Syntax{
		Valued:   strings.Join(valued, " "),
		Optional: strings.Join(inherit(above.syntax.Optional, e.attached...), " "),
		Switches: strings.Join(inherit(above.syntax.Switches, switches...), " "),
		OneDash:  above.syntax.OneDash || e.oneDash || e.slashes,
		Ordered:  e.ordered,
	}
	for _, r := range rules {
		if slices.ContainsFunc(r.does, template.changes) {
			e.changing = append(e.changing, r.flags...)
		}
	}

	for _, c := range e.commands {
		c.entry.link(e)
	}
}

// An Example is a call with the effects that are expected of it, spelled as Describe does.
type Example struct {
	File        string
	Line        int
	Input, Want string
	Tool        bool // Input is an MCP tool's name and its JSON arguments
	PowerShell  bool // Input is for PowerShell
}

// A rule ties effects to flags, each of which is a name or name=glob.
type rule struct {
	flags []string
	does  []template
}

// A command is a subcommand, named by any of its phrases of globs.
type command struct {
	phrases [][]string
	entry   *Entry
}

// A NamedEntry is an entry with the names that it is listed under.
type NamedEntry struct {
	Names []string
	*Entry
}

// A File is the content of one table file.
type File struct {
	Programs, Cmdlets, Tools []NamedEntry
}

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
