package spec

import (
	"encoding/json"
	"slices"
)

// Facts is a set of things that the log had shown about an effect's target when the call was made.
type Facts uint16

// The facts, in the order of factNames. Package oracle gives their meanings.
const (
	Own Facts = 1 << iota
	Foreign
	Moved
	Kept
	Scratch
	Worktree
	Checkout
	DefaultBranch
	Local
	PerhapsOwn
)

var factNames = []string{
	"own", "foreign", "moved", "kept", "scratch", "worktree", "checkout", "default_branch", "local", "perhaps_own",
}

// Has reports whether f holds any of the facts in want.
func (f Facts) Has(want Facts) bool { return f&want != 0 }

// parseFact returns the fact that is spelled name, or none.
func parseFact(name string) Facts {
	if i := slices.Index(factNames, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// MarshalJSON spells f as a list of names.
func (f Facts) MarshalJSON() ([]byte, error) {
	names := []string{}
	for i, name := range factNames {
		if f.Has(1 << i) {
			names = append(names, name)
		}
	}
	return json.Marshal(names)
}

// UnmarshalJSON reads a list of names. It passes over those that a later release may have added.
func (f *Facts) UnmarshalJSON(list []byte) error {
	var names []string
	err := json.Unmarshal(list, &names)
	for _, name := range names {
		*f |= parseFact(name)
	}
	return err
}
