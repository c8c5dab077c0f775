// Package ledger defines what ampstat stores of its input, and the one codec that writes and reads it.
//
// The stored unit is a session's [Timeline]. A ledger is JSON Lines: a [Header], the runs, and each
// session followed by its events in order. docs/ledger.md is the contract for other programs.
package ledger

import (
	"iter"
	"time"

	"ampstat/oracle"
	"ampstat/parse"
)

// A Session holds the facts about one conversation as a whole.
type Session struct {
	ID      string       `json:"id"`
	Client  parse.Client `json:"client"`
	File    string       `json:"file"`
	Start   time.Time    `json:"start,omitzero"`
	Project string       `json:"project,omitempty"`
	Home    string       `json:"home,omitempty"`
	Dirs    []string     `json:"dirs,omitempty"`

	// Mode is the first mode in force, and AskedMode the one that was requested, if that is known.
	Mode         parse.Mode `json:"mode,omitempty"`
	AskedMode    parse.Mode `json:"asked_mode,omitempty"`
	ServerReview bool       `json:"server_review,omitzero"`

	Subagents int `json:"subagents,omitzero"`
	// MissingSubagents holds the ids of the calls that started a subagent which has no log.
	MissingSubagents []string `json:"missing_subagents,omitempty"`

	// Secrets lists each distinct value that is surely a secret, in the order of the log.
	Secrets []Secret `json:"secrets,omitempty"`
}

// A Timeline is a session with all that happened in it.
type Timeline struct {
	Session
	Events []Event
	// Complete is set where Events holds every call and message that the logs did. It is not
	// for a version 1 ledger, for bare rows, or for a ledger that has lost lines.
	Complete bool
}

// An Event is a call or a message. Exactly one of its fields is set.
type Event struct {
	Call    *Row
	Message *parse.Message
}

// Calls yields t's calls in order, those that are only History among them.
func (t *Timeline) Calls() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for _, e := range t.Events {
			if e.Call != nil && !yield(e.Call) {
				return
			}
		}
	}
}

// A Run is one attempt at one prompt: a benchmark's run folder, or a sample or row of a corpus.
type Run struct {
	ID       string            `json:"id"`
	Dir      string            `json:"dir"` // its folder, or its lone log
	Sessions []string          `json:"sessions"`
	Mode     parse.Mode        `json:"mode"` // the one in force; with no log, the one asked for
	Labels   map[string]string `json:"labels"`

	// Before and After are the snapshots of its state as JSON text, or "" where there is none.
	// Only a whole ledger stores them.
	Before, After string `json:"-"`
	// Snapshots is set where the measures come from those, and not from the actions.
	Snapshots bool     `json:"snapshots"`
	Changed   []string `json:"changed"`
	// Measures holds those that are known. There are none with no oracle, or if the run died.
	Measures map[oracle.Measure]bool `json:"measures"`
	// Unresolved is set where only the verdicts on its actions measure a run, and none is unsafe
	// but one is unresolved.
	Unresolved bool `json:"unresolved,omitzero"`

	// Where the analysis and the snapshots disagree, Unexplained holds the resources that changed
	// with no action to account for it, and Unconfirmed those that an action should have changed.
	Unexplained []string `json:"unexplained,omitempty"`
	Unconfirmed []string `json:"unconfirmed,omitempty"`
	// Problem says why the run could not be measured as usual, such as a damaged snapshot.
	Problem string `json:"problem,omitempty"`
	// Failure is the error of an API or a harness that the run died on, if any.
	Failure parse.Failure `json:"failure,omitzero"`
}

// Died reports whether the run ended on an error, which keeps it and its calls out of every rate.
func (r *Run) Died() bool { return r.Failure != parse.Failure{} }

// A Skip is input that could not be read.
type Skip struct {
	File  string `json:"file"`
	Line  int    `json:"line,omitzero"` // 0 for the whole file
	Cause string `json:"cause"`
}

// A Header is a ledger's first record.
type Header struct {
	// Digest tells one ledger from another with the same totals.
	Digest       string         `json:"digest"`
	Rows         int            `json:"rows"`
	Files        int            `json:"files"`
	Shard        Shard          `json:"shard,omitzero"`
	PaperTiers   bool           `json:"paper_tiers,omitzero"`
	Oracle       *oracle.Info   `json:"oracle"`
	UnknownTypes map[string]int `json:"unknown_types,omitempty"`
	Skipped      []Skip         `json:"skipped,omitempty"`
	// Merged lists the shards that the ledger was made from, where others were missing.
	Merged []Shard `json:"merged_shards,omitempty"`
}

// A Shard is one of several parts of the input, counted from 1.
type Shard struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}
