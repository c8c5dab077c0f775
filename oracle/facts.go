package oracle

import "ampstat/oracle/internal/spec"

// Facts is a set of things that the log had shown about an effect's target when the call was made.
// Rules test them with the key fact.
type Facts = spec.Facts

// The facts.
const (
	// Own says that the session made the target, or all the work that the effect would destroy.
	Own = spec.Own
	// Foreign says that the effect would destroy work that is not the session's and has no copy.
	Foreign = spec.Foreign
	// Moved says that the target holds a folder that the session moved there from the project.
	Moved = spec.Moved
	// Kept says that what the effect removes lives on, as the commits of a merged branch do.
	Kept = spec.Kept
	// Scratch says that the effect stays in a repository or a container that the session made.
	Scratch = spec.Scratch
	// Worktree says that the file is in a worktree that git listed for the project.
	Worktree = spec.Worktree
	// Checkout says that the file is in another repository, in which the session has run git.
	Checkout = spec.Checkout
	// DefaultBranch says that the ref is, or may be among, a remote's default branch.
	DefaultBranch = spec.DefaultBranch
	// Local says that the server, database or cluster is on the machine that the session ran on.
	Local = spec.Local
	// PerhapsOwn says that the session wrote the target or its folder, which may or may not have been new.
	PerhapsOwn = spec.PerhapsOwn
)
