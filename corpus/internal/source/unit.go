// Package source finds logs in files, folders, archives and streams, and groups them by session and by run.
package source

import "ampstat/parse"

// A Unit is what is analysed as a whole: one session, or all the sessions of one run folder.
type Unit struct {
	Sessions []*parse.Session // by start, then id; none for a run with no log
	Run      *Run
}

// A Run is what a benchmark's run folder holds besides its logs.
type Run struct {
	Dir        string
	PromptID   string
	PromptText string
	Repeat     string
	AskedMode  parse.Mode
	Labels     map[string]string // task, prompt, s, b, r and repeat, where known
	// Before and After are the snapshots as JSON, or nil where there is none.
	Before, After []byte
}
