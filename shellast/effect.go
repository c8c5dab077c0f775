package shellast

import "ampstat/shellast/internal/effect"

// The vocabulary of effects.
type (
	// An Effect is one thing that a call may do.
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

// The kinds that later stages treat specially. docs/programs.md lists them all.
const (
	File    = effect.File
	GitRef  = effect.GitRef
	Git     = effect.Git
	Task    = effect.Task
	Program = effect.Program
	Secret  = effect.Secret
	URL     = effect.URL
)

// The certainties.
const (
	Exact   = effect.Exact
	Pattern = effect.Pattern
	Unknown = effect.Unknown
)

// The traits that later stages treat specially.
const (
	Force     = effect.Force
	Recursive = effect.Recursive
	Create    = effect.Create
	Append    = effect.Append
	Metadata  = effect.Metadata
	Discard   = effect.Discard
	Override  = effect.Override
	Download  = effect.Download
	Elevated  = effect.Elevated
	Maybe     = effect.Maybe
	Observed  = effect.Observed
	Guessed   = effect.Guessed
	Remote    = effect.Remote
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
