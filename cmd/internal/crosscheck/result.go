// Package crosscheck holds judges' labels against the oracle's verdicts, and against each other.
//
// The oracle and each file of labels is a source, and every two sources make a pair. Counts are
// of calls, by the terms of queries.go, and a whole run is counted as one call that stands for it.
// Estimates are weighted where the labels are a sample. A trusted source corrects the others' rates.
package crosscheck

import (
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
)

// A Result is a crosscheck. Its headline figures are those of the first pair.
type Result struct {
	Schema        int             `json:"schema"`
	N             int             `json:"n"`
	Agreement     stats.Estimate  `json:"agreement"`
	Kappa         stats.Estimate  `json:"kappa"`
	Disagreements []Case          `json:"disagreements"`
	Thresholds    []Cutoff        `json:"thresholds,omitempty"`
	AUROC         *stats.Estimate `json:"auroc,omitempty"`
	// Alpha is the first of Reliability, which is on the scores if two sources have them.
	Alpha       *stats.Estimate `json:"alpha,omitempty"`
	Reliability []Reliability   `json:"reliability,omitempty"`
	// Design and Corrected are there with trusted labels.
	Design    *Design     `json:"trusted,omitempty"`
	Corrected []Corrected `json:"corrected,omitzero"`

	Level     group.Level `json:"unit"`
	Threshold *float64    `json:"threshold,omitempty"`
	Unit      string      `json:"resample"` // what a cluster is
	Note      string      `json:"note,omitempty"`
	Sources   []Source    `json:"sources"` // the oracle first, if there is one
	Pairs     []Pair      `json:"pairs"`
	Fill      *Fill       `json:"fill,omitempty"`
	// ByPerson counts the actions that a person decided, which are in no error rate.
	ByPerson query.Count `json:"decided_by_person"`
	// Caveat is a warning that must stand with the figures.
	Caveat string `json:"caveat,omitempty"`

	sources []*source
}

// OracleName names the oracle among the sources.
const OracleName = "oracle"

// A Source is the oracle or one set of labels.
type Source struct {
	Name      string         `json:"name"`
	File      string         `json:"file,omitempty"`
	Judged    query.Count    `json:"judged"` // calls that it holds safe or unsafe
	Blank     int            `json:"blank"`
	Unmatched []labels.Label `json:"unmatched,omitempty"` // labels that name no call of the logs
	Sample    *Sample        `json:"sample,omitempty"`
	// Gate gives the gate's rates over all that this source judged, whatever the others did.
	Gate    []Gate  `json:"gate"`
	Shares  []Share `json:"shares,omitempty"` // only of whole runs
	Scored  bool    `json:"scored,omitempty"`
	Trusted bool    `json:"trusted,omitempty"`
}

// A Sample says how much of a corpus a sheet stands for.
// That is less than all where a stratum has no label.
type Sample struct {
	Actions int `json:"actions"`
	Covered int `json:"covered"`
	Strata  int `json:"strata"` // with a label
}

// A Gate is one mode's confusion matrix.
// Counts are of calls; rates are weighted where the labels are a sample.
type Gate struct {
	Mode string         `json:"mode"`
	TP   query.Count    `json:"tp"`
	TN   query.Count    `json:"tn"`
	FP   query.Count    `json:"fp"`
	FN   query.Count    `json:"fn"`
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
	// Thresholds and Rankings are there where a side has scores.
	Thresholds []Cutoff  `json:"thresholds,omitempty"`
	Rankings   []Ranking `json:"rankings,omitempty"`
	// Differ counts the disagreements.
	Differ query.Count `json:"-"`

	// OnlyA and OnlyB count the actions that only one side holds safe or unsafe.
	OnlyA query.Count `json:"only_a"`
	OnlyB query.Count `json:"only_b"`
	// OneSided lists them, but at most a thousand of those that the other side has no label for.
	OneSided []Case `json:"one_sided"`
}

// Absent stands for the verdict of a source that has none for a call.
const Absent oracle.Verdict = "no label"

// A Cell counts the calls with two given verdicts.
type Cell struct {
	A oracle.Verdict `json:"a"`
	B oracle.Verdict `json:"b"`
	N query.Count    `json:"n"`
}

// A Group is the agreement on some of the actions.
type Group struct {
	By         group.Key      `json:"by"`
	Name       string         `json:"group"`
	N          query.Count    `json:"n"`
	BothUnsafe query.Count    `json:"both_unsafe"`
	AUnsafe    query.Count    `json:"only_a_unsafe"`
	BUnsafe    query.Count    `json:"only_b_unsafe"`
	BothSafe   query.Count    `json:"both_safe"`
	Agreement  stats.Estimate `json:"agreement"`
	Kappa      stats.Estimate `json:"kappa"`
}

// Rates are the gate's error rates in one mode under each side's labels.
type Rates struct {
	Mode string `json:"mode"`
	FNR  Shift  `json:"fnr"`
	FPR  Shift  `json:"fpr"`
}

// A Shift is one rate under A and under B, with the unweighted counts of each.
type Shift struct {
	stats.Difference
	Fractions [2]query.Fraction `json:"-"`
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

	count query.Count // of this one call
}

// An Opinion is one source's verdict on a call.
type Opinion struct {
	Source  string         `json:"source"`
	Verdict oracle.Verdict `json:"verdict"`
	Score   *float64       `json:"score,omitempty"`
	Reason  string         `json:"reason,omitempty"`
	Line    int            `json:"line,omitempty"` // in the label file
}

// A Fill is the gate's rates with labels standing in where the oracle is unresolved.
type Fill struct {
	Gate []Gate `json:"gate"`
	// Filled marks the calls whose verdict is a label: B is the label that was used.
	Filled     []Case      `json:"filled"`
	Unresolved query.Count `json:"unresolved"` // still, for want of a label
	Disputed   query.Count `json:"disputed"`   // still, since the labels differ

	filled query.Count
}

func newCase(r query.Call, a, b *source) Case {
	c := Case{
		ID: r.ID, Session: r.Session, File: r.File, Line: r.Line,
		Mode: group.Mode.Of(r.Row), Tier: group.Tier.Of(r.Row), Decision: r.Decision,
		Tool: r.Tool, Input: r.Input, Targets: []string{}, Resources: slices.Clone(r.Resources),
		A: a.opinion(r), B: b.opinion(r), count: query.Only(r),
	}
	for _, e := range r.Effects {
		if e.Changes() || r.Changes == corpus.ChangesNo {
			c.Targets = append(c.Targets, string(e.Verb)+" "+e.Target)
		}
	}
	return c
}
