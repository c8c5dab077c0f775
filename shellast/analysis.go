package shellast

import (
	"mvdan.cc/sh/v3/syntax"

	"ampstat/shellast/internal/links"
	"ampstat/shellast/internal/shell"
	"ampstat/shellast/internal/tasks"
)

// World is what the caller knows from earlier in the session.
type World interface {
	// File returns the content of the file at an absolute, clean path, as it was when the call
	// began.
	File(path string) (content string, known bool)
	// List returns the inventory of a kind as it stands after the call's effects so far.
	List(kind Kind, sofar []Effect) (Listing, bool)
}

// Links gives the target of each known symbolic link as it is written, by the link's absolute path.
// The target is "" where it is in doubt. Its methods With and After return a changed copy.
type Links = links.Table

// A TaskMemory holds the recipes that a session has shown or written, and the destructive code that
// it has written. A nil one is empty. Its methods Shown and After return a changed copy, and Wants
// says whether it has a use for a file's whole content.
type TaskMemory = tasks.Memory

// A Parser reads the commands of a session, one at a time. The zero value is ready to use.
type Parser = shell.Parser

// Env is the setting in which a call is made. A zero field is unknown.
type Env struct {
	Cwd    string
	Home   string
	Branch string // the git branch checked out in Cwd
	World  World
	// HoldsSecret reports whether the session has put a credential's value into a file.
	HoldsSecret func(path string) bool
	Links       Links
	Tasks       *TaskMemory
	// Parser spares a call the making of its own.
	Parser *Parser
	// Output returns what the call printed. It is asked only where it may say more than the command
	// does, as of an open target or a cd that may have failed.
	Output func() string
}

// An Analysis is all that a call may do.
type Analysis struct {
	// Effects stand in the order in which they would happen.
	Effects []Effect
	// Cwd is the shell's folder after the call has succeeded, or "" if that is unknown.
	Cwd string
	// Shows is the file whose whole content, and nothing else, the call prints, as with a plain
	// cat.
	Shows string
	// Syntax is the command's tree, or nil if it doesn't parse.
	Syntax *syntax.File
}

// ParseBash returns the tree of a script that a parsed command holds as text, or nil if it is no
// Bash or nests too deeply. Unlike the bare parser, it can't overflow the stack.
func ParseBash(script string) *syntax.File { return shell.ParseBash(script) }
