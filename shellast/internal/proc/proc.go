// Package proc is the contract between the shell interpreter and the models of programs.
package proc

import "ampstat/shellast/internal/effect"

// Data is the content of a stream or a file. The zero value is unknown content.
type Data struct {
	Text  string
	Known bool
	// Shuffled marks known lines whose real order may be another, as after a sort in an unknown
	// locale.
	Shuffled bool
	// Folder is set if the path names a folder that the command has made, and so has no content.
	Folder     bool
	Download   bool    // it came from the network
	Secrets    Secrets // the credentials whose values it holds
	Provenance string  // where it came from, such as "squeue | grep"
	// Each, for unknown content, is a glob that every line matches, as with the output of find. It
	// may be "".
	Each string
	// Draft, for unknown content, is its text with unknown parts. Only content that is passed on
	// unchanged may keep it.
	Draft *Word
	// PartialJSON, for unknown content, is as in effect.Effect. It too is kept only by content that
	// is passed on unchanged.
	PartialJSON string
	// Link is set for a symbolic link that is being made, as in effect.Effect.
	Link *string
}

// Secrets is a set of the credentials that a command reads, each a bit that the shell assigns. The
// shell follows them through a program by its name, so a model need not pass them on.
type Secrets uint16

// MaxSecrets is how many a set can hold.
const MaxSecrets = 16

// Text returns the known content s.
func Text(s string) Data { return Data{Text: s, Known: true} }

// Status is a program's exit status, as far as it can be decided. The statuses are ordered, so
// that min is "and", max is "or", and the negative is "not".
type Status int8

// The statuses.
const (
	Failure Status = iota - 1
	Undecided
	Success
)

// A Result is what a program leaves to the shell. The zero value has unknown output and status.
type Result struct {
	Out    Data
	Status Status
}

// A Model describes one program: it tells the Shell what the call does, and never does it.
type Model func(c *Invocation) Result

// An Invocation is one run of a program.
type Invocation struct {
	Shell
	Name  string // the program's base name
	Args  []Word // without the name
	Stdin Data
	// WantOut is false where nothing reads the output, so that a model need not compute it.
	WantOut bool
}

// A Child is a command that a program runs.
type Child struct {
	Args    []Word // the program's name and its arguments
	Script  Word   // the text for a new shell, used if Args is empty
	Stdin   Data
	Dir     *Word           // its working folder, or nil for its parent's
	Env     map[string]Word // added to the environment
	Host    string          // as in effect.Effect, if it runs elsewhere
	Traits  effect.Traits   // added to all its effects
	WantOut bool
}

// Shell is the interpreter as a model sees it. Paths may be relative, and /dev/null and its kin are
// no targets.
type Shell interface {
	// Emit records an effect and fills in its Program and Host. A change of a file drops what is
	// known of it.
	Emit(e effect.Effect)
	// Opaque records that the call runs code which can't be analyzed, for the reason given.
	Opaque(what, why string)

	// Path makes a path absolute and clean.
	Path(path Word) Word
	// Readlink returns the target of a known symbolic link as it is written, or "" if that is in
	// doubt. Read, Peek and Write follow such a link, and Remove doesn't.
	Readlink(path Word) (target string, isLink bool)
	// Read records a read, also of a secret if the path is a credential's, and returns the content.
	Read(path Word) Data
	// Peek returns a file's content and records nothing.
	Peek(path Word) Data
	// Write records a write of content, at the end of the file if traits has Append.
	Write(path Word, content Data, traits effect.Traits)
	// Remove records a delete.
	Remove(path Word, traits effect.Traits)

	// List returns the inventory of a kind as it stands, if it is known.
	List(kind effect.Kind) (effect.Listing, bool)
	// Getenv returns an exported variable. One that the command did not set is unknown, and set is
	// false.
	Getenv(name string) (value Word, set bool)
	// Branch returns the git branch checked out in the working folder, and SetBranch changes it.
	Branch() Word
	SetBranch(name Word)

	// Exec interprets a child command.
	Exec(child Child) Result
	// Spend takes steps from the call's budget. When that is used up it doesn't return, and the
	// call is unknown.
	Spend(steps int)
}

// LinkTo returns the content of a symbolic link to target.
func LinkTo(target Word) Data {
	if !target.Exact() {
		return Data{Link: new("")}
	}
	return Data{Link: &target.Text}
}
