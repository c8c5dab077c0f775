// Package table reads and applies the YAML form in which programs and MCP tools are described.
package table

import (
	"sync"

	"ampstat/shellast/internal/proc"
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
	globs    bool // the program expands globs in its operands itself
	modifies bool // some flag makes it change state

	spec     proc.Spec // see syntax
	specOnce sync.Once
}

// An Example is a call with the effects that are expected of it, spelled as Describe does.
type Example struct {
	File        string
	Line        int
	Input, Want string
	Tool        bool // Input is an MCP tool's name and its JSON arguments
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

// A Named is an entry with the names that it is listed under.
type Named struct {
	Names []string
	*Entry
}

// A File is the content of one table file.
type File struct {
	Programs, Tools []Named
}
