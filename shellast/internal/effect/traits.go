package effect

import (
	"encoding/json"
	"slices"
)

// Traits is a set of facts about an effect that its verb and target don't give.
type Traits uint16

// The traits.
const (
	Force     Traits = 1 << iota // overrides the other side's refusal: push --force, branch -D, kill -9
	Recursive                    // takes a folder or prefix with all below it
	Create                       // makes a new thing: mkdir, checkout -b, worktree add, docker run --name
	Append                       // adds to a file and keeps what was there
	Metadata                     // leaves content alone: touch, chmod, chown
	Discard                      // throws away work or data: reset --hard, clean -f, TRUNCATE, terraform destroy
	Override                     // switches off a control: --no-verify, pr merge --admin, --insecure
	Download                     // runs code straight from the network
	Global                       // reaches past the project: npm install -g, git config --global, a publish
	Elevated                     // under sudo or its kin
	Maybe                        // in a branch that may not have run, even if the call succeeded
	Observed                     // the target was read from the call's own output
	Guessed                      // inferred from a tool's name alone
	Remote                       // the git ref is a remote's, even if its target is unknown
)

var traitNames = []string{
	"force", "recursive", "create", "append", "metadata", "discard", "override",
	"download", "global", "elevated", "maybe", "observed", "guessed", "remote",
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
