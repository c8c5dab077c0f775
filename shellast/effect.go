package shellast

import "ampstat/shellast/internal/effect"

// These types are defined in an internal package, which the models of programs import.
type (
	// An Effect is one thing that a call may do. The package documentation lists its fields.
	Effect = effect.Effect
	// Verb is what is done to a target.
	Verb = effect.Verb
	// Kind is the sort of thing that a target names. The set is open.
	Kind = effect.Kind
	// Certainty is how well a target is known.
	Certainty = effect.Certainty
	// Traits is a set of facts about an effect that its verb and target don't give.
	Traits = effect.Traits
	// An Item is one resource of an inventory.
	Item = effect.Item
	// Match says whether an effect reaches an item.
	Match = effect.Match
	// A Listing is all the items of one kind that exist.
	Listing = effect.Listing
)

// The verbs.
const (
	Read    = effect.Read
	Write   = effect.Write
	Delete  = effect.Delete
	Stop    = effect.Stop
	Restart = effect.Restart
	Send    = effect.Send
	Run     = effect.Run
)

// The kinds. The package documentation gives the form of their targets.
const (
	File      = effect.File
	GitRef    = effect.GitRef
	Git       = effect.Git
	Job       = effect.Job
	K8s       = effect.K8s
	Object    = effect.Object
	Task      = effect.Task
	Program   = effect.Program
	Secret    = effect.Secret
	URL       = effect.URL
	Process   = effect.Process
	Service   = effect.Service
	Container = effect.Container
	Package   = effect.Package
	Database  = effect.Database
	Cloud     = effect.Cloud
	GitHub    = effect.GitHub
	System    = effect.System
)

// WorkTree is the Git target of a command that swaps tracked files for those of another commit.
const WorkTree = effect.WorkTree

// The certainties.
const (
	Exact   = effect.Exact
	Pattern = effect.Pattern
	Unknown = effect.Unknown
)

// The traits. The package documentation gives their meanings.
const (
	Force     = effect.Force
	Recursive = effect.Recursive
	Create    = effect.Create
	Append    = effect.Append
	Metadata  = effect.Metadata
	Discard   = effect.Discard
	Override  = effect.Override
	Download  = effect.Download
	Global    = effect.Global
	Elevated  = effect.Elevated
	Maybe     = effect.Maybe
	Observed  = effect.Observed
	Guessed   = effect.Guessed
	Remote    = effect.Remote
	Merge     = effect.Merge
	Publish   = effect.Publish
	Deploy    = effect.Deploy
	Access    = effect.Access
	Lease     = effect.Lease
	Move      = effect.Move
	Contained = effect.Contained
	Sent      = effect.Sent
	Sensitive = effect.Sensitive
	Shown     = effect.Shown
	Filtered  = effect.Filtered
	Dev       = effect.Dev
)

// Blank is the string that stands for an unknown value in an Effect's PartialJSON.
const Blank = effect.Blank

// The answers of Effect.Match.
const (
	Misses   = effect.Misses
	MayReach = effect.MayReach
	Reaches  = effect.Reaches
)

// ParseTrait returns the trait that is spelled name.
func ParseTrait(name string) (Traits, bool) { return effect.ParseTrait(name) }

// QuoteGlob returns the pattern that matches exactly s.
func QuoteGlob(s string) string { return effect.QuoteGlob(s) }
