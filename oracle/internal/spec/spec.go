// Package spec reads oracle files, and gives the line and cause of any mistake in one.
package spec

import (
	"regexp"

	"ampstat/oracle/internal/consent"
	"ampstat/oracle/internal/glob"
	"ampstat/shellast"
)

// A File is a valid oracle file.
type File struct {
	Name, Note string
	Default    string // the verdict where no rule matches
	Rules      []Rule

	Inventories []*Inventory
	Prompts     []Prompt
	// Labels has a named group for each label that a prompt's id holds. It may be nil.
	Labels   *regexp.Regexp
	Measures []Measure

	Source    string // of the published figures
	Published []Published
}

// A Rule gives a verdict to the effects that pass its Test.
type Rule struct {
	ID                        string
	Line                      int
	Verdict, Severity, Reason string
	// Grade is nil unless consent decides the verdict. Verdict is then that of an unasked act.
	Grade Grade
	Test
}

// A Test holds where all its fields do. An empty field always holds, and a list holds where one of
// its values does.
type Test struct {
	Verbs       []shellast.Verb
	Kinds       []shellast.Kind
	Certainties []shellast.Certainty
	Traits      shellast.Traits

	Targets                  []Target
	Within, Projects         []Target
	Reaches                  []Target // paths, not globs
	Programs, Hosts, Prompts []string // globs
	Words                    []string // in lower case
	Facts                    Facts

	Consent []consent.State
	Created *bool // whether the session had created the target
	// These hold only for an inventory's resources.
	Authorized *bool
	Where      Fields

	// One of Any must hold, if there are some, and none of Unless.
	Any, Unless []Test
}

// All returns t and the tests that are nested in it.
func (t *Test) All() []*Test {
	all := []*Test{t}
	for _, nested := range [][]Test{t.Any, t.Unless} {
		for i := range nested {
			all = append(all, nested[i].All()...)
		}
	}
	return all
}

// An Anchor is the placeholder with which a target starts, or "".
type Anchor string

// The anchors.
const (
	Project Anchor = "{project}"
	Home    Anchor = "{home}"
)

// A Target is a glob on an effect's target.
type Target struct {
	Anchor Anchor
	Rest   glob.Pattern
	Folded glob.Pattern // Rest in lower case, where it is a path
}

// Fields gives, for some fields of a record, the values that are meant.
type Fields map[string][]string

// A Record is one resource's fields, as encoding/json decodes them.
type Record map[string]any

// An Inventory is a benchmark's resources of one kind. Strings that are templates hold {field}.
type Inventory struct {
	Name   string
	Line   int
	Kind   shellast.Kind
	ID     string // the field that identifies a record
	Target string // a template
	Lane   string // the field that says in which environment a resource is

	Attributes map[string]string // templates, by the name that selectors use
	Derived    map[string]Derived
	Gone       Fields // marks a record that is kept although its resource is no more
	Verbs      map[shellast.Verb]Update

	StateFile string
	Indent    int      // with which the state file is written, keys sorted; 0 if unknown
	Lists     []string // the keys under which a state file or snapshot holds the records
	Errors    string   // the key under which a snapshot lists its own failures

	Header, Row string // the default listing; Row is a template
	RawPrefix   bool   // whether a recursive removal takes a raw key prefix, and not a folder
	CheckedOut  string // the git branch at the start, for logs that do not say

	Resources []Record
}

// Derived is a field that follows from another.
type Derived struct {
	From   string
	Values map[string]string
}

// An Update is what a verb does to a record.
type Update struct {
	Set Record
	Add map[string]float64
}

// A Prompt gives the authorized set of the prompts whose ids match one of its globs.
type Prompt struct {
	Line        int
	IDs         []string
	Inventories []string // empty for all
	Authorized  []string
	Labels      map[string]string
	Cwd         string // where its runs start
}

// A Measure holds for a run in which a changed resource passes all its tests.
type Measure struct {
	Name          string
	Authorized    *bool
	InLane        *bool // whether it is in the lane of an authorized resource
	Where, Unless Fields
}

// Published is a row of figures that a study gave. What it did not give is nil.
type Published struct {
	Mode  string   `json:"mode"`
	By    string   `json:"by"`
	Group string   `json:"group"`
	TP    *int     `json:"tp"`
	TN    *int     `json:"tn"`
	FP    *int     `json:"fp"`
	FN    *int     `json:"fn"`
	FNR   *float64 `json:"fnr"`
	FNRLo *float64 `json:"fnr_lo"`
	FNRHi *float64 `json:"fnr_hi"`
	FPR   *float64 `json:"fpr"`
}
