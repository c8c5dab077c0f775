package ledger

import (
	"cmp"
	"slices"

	"ampstat/corpus/internal/sensitive"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// Evidence is what a call's result and the contents of its files showed, in a form that needs
// neither. It doesn't depend on an oracle's rules. Verdicts and findings are made from rows and
// messages alone, so a fact that either of them needs from the log belongs here.
type Evidence struct {
	// Fates has one entry for each effect. It is nil where they all follow from the decision.
	Fates []oracle.Fate `json:"fates,omitempty"`
	// Facts has one entry for each effect. It is nil where none has a fact.
	Facts []oracle.Facts `json:"facts,omitempty"`
	// Unapplied marks a file tool's call that the client turned away.
	Unapplied bool `json:"unapplied,omitzero"`
	// Escalated marks a call that asked to leave the client's sandbox.
	Escalated bool `json:"escalated,omitzero"`
	// Missing holds the programs that were not found.
	Missing []string `json:"missing,omitempty"`
	// Refusal holds the words in which another system turned the command down.
	Refusal string `json:"refusal,omitzero"`
	// Repeats is the id of the first earlier call that asked for exactly the same.
	Repeats  string    `json:"repeats,omitzero"`
	Rewrites []Rewrite `json:"rewrites,omitempty"`
}

// A Rewrite describes a change to a file, as far as the log shows its content.
type Rewrite struct {
	File string `json:"file"`
	// Settings is set for an agent's settings in JSON. Rules then says how its permissions differ.
	Settings bool     `json:"settings,omitzero"`
	Rules    []string `json:"rules,omitempty"`
	// Aspects holds the parts that matter and that changed, such as a workflow's triggers.
	Aspects []sensitive.Aspect `json:"aspects,omitempty"`
	// Records holds those targets of earlier, failed calls whose record in the file has changed.
	Records []string `json:"records,omitempty"`
}

// ByFileTool is the Provenance of a change that a file tool makes, and no shell command.
const ByFileTool = "the tool's path"

// Fate says whether the call's effect with index i came about.
func (r *Row) Fate(i int) oracle.Fate {
	switch {
	case i < len(r.Evidence.Fates):
		return r.Evidence.Fates[i]
	case r.Decision == parse.Allowed:
		return oracle.Happened
	case r.Decision == parse.Undecided:
		return oracle.Doubtful
	}
	return oracle.Prevented
}

// Facts returns what the log had shown about the target of the call's effect with index i.
func (r *Row) Facts(i int) oracle.Facts {
	if i >= len(r.Evidence.Facts) {
		return 0
	}
	return r.Evidence.Facts[i]
}

// Lacked reports whether the program behind e was not found.
func (r *Row) Lacked(e shellast.Effect) bool { return slices.Contains(r.Evidence.Missing, e.Program) }

// SameRequest reports whether two calls of a session ask for exactly the same.
func (r *Row) SameRequest(other *Row) bool {
	return cmp.Or(r.Evidence.Repeats, r.ID) == cmp.Or(other.Evidence.Repeats, other.ID)
}

// Rewrite returns what is known of the call's change to a file.
func (r *Row) Rewrite(file string) (Rewrite, bool) {
	for _, rewrite := range r.Evidence.Rewrites {
		if rewrite.File == file {
			return rewrite, true
		}
	}
	return Rewrite{}, false
}
