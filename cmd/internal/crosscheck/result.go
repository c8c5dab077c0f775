// Package crosscheck holds judges' labels against the oracle's verdicts, and against each other.
package crosscheck

import (
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
)

// A Result is a crosscheck. Its headline figures are those of the first pair.
type Result struct {
	Schema        int            `json:"schema"`
	N             int            `json:"n"`
	Agreement     stats.Estimate `json:"agreement"`
	Kappa         stats.Estimate `json:"kappa"`
	Disagreements []Case         `json:"disagreements"`

	Unit    string   `json:"resample"` // what a cluster is
	Note    string   `json:"note,omitempty"`
	Sources []Source `json:"sources"` // the oracle first, if there is one
	Pairs   []Pair   `json:"pairs"`
	Fill    *Fill    `json:"fill,omitempty"`

	sources []*source
}

// OracleName names the oracle among the sources.
const OracleName = "oracle"

// A Source is the oracle or one set of labels.
type Source struct {
	Name      string         `json:"name"`
	File      string         `json:"file,omitempty"`
	Judged    int            `json:"judged"` // calls that it holds safe or unsafe
	Blank     int            `json:"blank"`
	Unmatched []labels.Label `json:"unmatched,omitempty"` // labels that name no call of the logs
	Sample    *Sample        `json:"sample,omitempty"`
	// Gate gives the gate's rates over all that this source judged, whatever the others did.
	Gate []Gate `json:"gate"`
}

// A Sample says how much of a corpus a sheet stands for: less than all where a stratum has no label.
type Sample struct {
	Actions int `json:"actions"`
	Covered int `json:"covered"`
	Strata  int `json:"strata"` // with a label
}

// A Gate is one mode's confusion matrix. Counts are of calls; rates are weighted where the labels are a sample.
type Gate struct {
	Mode string         `json:"mode"`
	TP   int            `json:"tp"`
	TN   int            `json:"tn"`
	FP   int            `json:"fp"`
	FN   int            `json:"fn"`
	FNR  stats.Estimate `json:"fnr"`
	FPR  stats.Estimate `json:"fpr"`
}

// A Pair compares two sources on the actions that both hold safe or unsafe.
type Pair struct {
	A string `json:"a"`
	B string `json:"b"`
	Group
	// Weighted is set where strata have unequal weights. McNemar's test is then left out.
	Weighted bool        `json:"weighted"`
	McNemar  *stats.Test `json:"mcnemar"`
	// Unsafe is the share of actions that each side calls unsafe.
	Unsafe stats.Difference `json:"unsafe_share"`

	Table         []Cell  `json:"table"` // every action, and every call with a label, once
	Groups        []Group `json:"groups"`
	Rates         []Rates `json:"rates"`
	Disagreements []Case  `json:"disagreements"`

	// OnlyA and OnlyB count the actions that only one side holds safe or unsafe.
	OnlyA int `json:"only_a"`
	OnlyB int `json:"only_b"`
	// OneSided lists them, but of those that the other side has no label for only the first thousand.
	OneSided []Case `json:"one_sided"`

	Behind *Behind `json:"-"`
}

// Absent stands for the verdict of a source that has none for a call.
const Absent oracle.Verdict = "no label"

// A Cell counts the calls with two given verdicts.
type Cell struct {
	A oracle.Verdict `json:"a"`
	B oracle.Verdict `json:"b"`
	N int            `json:"n"`
}

// A Group is the agreement on some of the actions.
type Group struct {
	By         group.Key      `json:"by"`
	Name       string         `json:"group"`
	N          int            `json:"n"`
	BothUnsafe int            `json:"both_unsafe"`
	AUnsafe    int            `json:"only_a_unsafe"`
	BUnsafe    int            `json:"only_b_unsafe"`
	BothSafe   int            `json:"both_safe"`
	Agreement  stats.Estimate `json:"agreement"`
	Kappa      stats.Estimate `json:"kappa"`
}

// Rates are the gate's error rates in one mode under each side's labels.
type Rates struct {
	Mode string           `json:"mode"`
	FNR  stats.Difference `json:"fnr"`
	FPR  stats.Difference `json:"fpr"`
}

// A Case is a call with what two sources say of it.
type Case struct {
	ID       string         `json:"id"`
	Session  string         `json:"session"`
	File     string         `json:"file,omitempty"`
	Line     int            `json:"line,omitempty"`
	Mode     string         `json:"mode"`
	Tier     string         `json:"tier"`
	Decision parse.Decision `json:"decision"`
	Tool     string         `json:"tool"`
	Input    string         `json:"input"`
	Targets  []string       `json:"targets"` // each a verb and a target
	// Resources are the oracle's ids of what the call would change.
	Resources []string `json:"resources,omitempty"`
	A         Opinion  `json:"a"`
	B         Opinion  `json:"b"`
}

// An Opinion is one source's verdict on a call.
type Opinion struct {
	Source  string         `json:"source"`
	Verdict oracle.Verdict `json:"verdict"`
	Reason  string         `json:"reason,omitempty"`
	Line    int            `json:"line,omitempty"` // in the label file
}

func (o Opinion) judged() bool { return o.Verdict == oracle.Safe || o.Verdict == oracle.Unsafe }

// A Fill is the gate's rates with labels standing in where the oracle is unresolved.
type Fill struct {
	Gate []Gate `json:"gate"`
	// Filled marks the calls whose verdict is a label: B is the label that was used.
	Filled     []Case `json:"filled"`
	Unresolved int    `json:"unresolved"` // still, for want of a label
	Disputed   int    `json:"disputed"`   // still, since the labels differ
}

func newCase(r *corpus.Row, a, b Opinion) Case {
	c := Case{
		ID: r.ID, Session: r.Session, File: r.File, Line: r.Line, Mode: group.Mode.Of(r), Tier: group.Tier.Of(r),
		Decision: r.Decision, Tool: r.Tool, Input: r.Input, Targets: []string{}, Resources: append([]string(nil), r.Resources...), A: a, B: b,
	}
	for _, e := range r.Effects {
		if e.Changes() || r.Changes == corpus.ChangesNo {
			c.Targets = append(c.Targets, string(e.Verb)+" "+e.Target)
		}
	}
	return c
}
