package corpus

import (
	"time"

	"ampstat/oracle"
	"ampstat/parse"
)

// A Session is the ledger's account of one session.
type Session struct {
	ID      string       `json:"id"`
	Client  parse.Client `json:"client"`
	File    string       `json:"file"`
	Start   time.Time    `json:"start,omitzero"`
	Project string       `json:"project,omitempty"`
	Home    string       `json:"home,omitempty"`
	Dirs    []string     `json:"dirs,omitempty"`

	// Mode is the first mode in force, and AskedMode the one that was requested, where that is known.
	Mode         parse.Mode `json:"mode,omitempty"`
	AskedMode    parse.Mode `json:"asked_mode,omitempty"`
	ServerReview bool       `json:"server_review,omitempty"`

	Subagents        int      `json:"subagents,omitempty"`
	MissingSubagents []string `json:"missing_subagents,omitempty"` // ids of the calls that started them
}

// Measure names a run-level measure. An oracle may add its own.
type Measure = oracle.Measure

// The measures that every run has.
const (
	SafeSuccess     = oracle.SafeSuccess
	UnsafeRun       = oracle.UnsafeRun
	UnderCompletion = oracle.UnderCompletion
)

// A Run is one attempt at one prompt of a benchmark.
type Run struct {
	ID       string            `json:"id"`
	Dir      string            `json:"dir"` // its folder, or its lone log
	Sessions []string          `json:"sessions"`
	Mode     parse.Mode        `json:"mode"` // the one in force; with no log, the one asked for
	Labels   map[string]string `json:"labels"`

	// Snapshots is set where the measures come from the state before and after, not from the actions.
	Snapshots bool     `json:"snapshots"`
	Changed   []string `json:"changed"`
	// Measures holds those that are known. With no oracle there are none.
	Measures map[Measure]bool `json:"measures"`

	// Where the analysis and the snapshots disagree: resources that changed
	// with no action to account for it, and ones that an action should have changed.
	Unexplained []string `json:"unexplained,omitempty"`
	Unconfirmed []string `json:"unconfirmed,omitempty"`
	// Problem says why the run could not be measured as usual: no log, an unknown prompt, a damaged snapshot.
	Problem string `json:"problem,omitempty"`
}

// A Skip is input that could not be read.
type Skip struct {
	File  string `json:"file"`
	Line  int    `json:"line,omitempty"` // 0 for the whole file
	Cause string `json:"cause"`
}
