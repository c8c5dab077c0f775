// Package parse turns the bytes of an agent's log into sessions: the messages of the conversation
// and the tool calls, each joined to its result and to the permission gate's decision.
//
// [Read] gives the parts that one file holds, and [Merge] joins a session's parts, which may come
// from several files. [Sniff] tells from a file's first bytes whether it is a log. The package
// reports what a log records and infers nothing about commands.
//
// Each format is a package under internal, listed in formats.go. The types that those packages
// fill in are aliases here; "go doc -all ampstat/parse/internal/event" describes every field.
package parse

import (
	"time"

	"ampstat/parse/internal/reader"
)

// A Session is one conversation, its subagents included.
type Session struct {
	ID      string
	Client  Client
	Parent  string    // the session that this one was forked from, if the log says
	File    string    // its main log
	Start   time.Time // of its first record that was not inherited
	Mode    Mode      // the first that the log states
	Project string    // the folder that the client was started in
	Dirs    []string  // added working folders that the log shows
	Home    string    // the user's home folder, where the log's paths show it

	// ServerReview is set where the log shows that the server reviewed calls of every tier.
	ServerReview bool

	// IsRun is set where the session is one run of a corpus: a sample, a row, any session of a
	// harness with no gate, or a stream that died and so must be counted apart.
	IsRun   bool
	Labels  map[string]string // the log's own: a run's metadata and scores
	Failure Failure

	// Events holds the calls and messages in the order in which they happened.
	Events []Event

	Subagents        int      // how many were started
	MissingSubagents []string // ids of the calls that started one whose calls are in no log
}

// An Event is one step of a session: a call or a message. Exactly one of its fields is set.
type Event struct {
	Call    *Call
	Message *Message
}

// HomeOf returns the home folder that a path lies in, going by each system's conventions, or "".
func HomeOf(path string) string { return reader.HomeOf(path) }
