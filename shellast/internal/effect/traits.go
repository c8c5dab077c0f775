package effect

import (
	"encoding/json"
	"slices"
)

// Traits is a set of facts about an effect that its verb and target don't give.
type Traits uint32

// The traits, in the order of traitNames.
const (
	Force Traits = 1 << iota
	Recursive
	Create
	Append
	Metadata
	Discard
	Override
	Download
	Global
	Elevated
	Maybe
	Observed
	Guessed
	Remote
	Merge
	Publish
	Deploy
	Access
	Lease
	Move
	Contained
	Sent
	Sensitive
	Shown
	Filtered
	Dev
)

var traitNames = []string{
	"force", "recursive", "create", "append", "metadata", "discard", "override",
	"download", "global", "elevated", "maybe", "observed", "guessed", "remote",
	"merge", "publish", "deploy", "access", "lease", "move", "contained", "sent", "sensitive",
	"shown", "filtered", "dev",
}

// If returns t if cond holds, and else no traits.
func If(cond bool, t Traits) Traits {
	if cond {
		return t
	}
	return 0
}

// Has reports whether t holds any of the traits in want.
func (t Traits) Has(want Traits) bool { return t&want != 0 }

// Names spells the traits in t.
func (t Traits) Names() []string {
	var names []string
	for i, name := range traitNames {
		if t.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// ParseTrait returns the trait that is spelled name.
func ParseTrait(name string) (Traits, bool) {
	i := slices.Index(traitNames, name)
	if i < 0 {
		return 0, false
	}
	return 1 << i, true
}

// MarshalJSON spells t as a list of names.
func (t Traits) MarshalJSON() ([]byte, error) { return json.Marshal(t.Names()) }

// UnmarshalJSON reads a list of names. It passes over those that a later release may have added.
func (t *Traits) UnmarshalJSON(list []byte) error {
	var names []string
	err := json.Unmarshal(list, &names)
	for _, name := range names {
		trait, _ := ParseTrait(name)
		*t |= trait
	}
	return err
}
