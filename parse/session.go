// Package parse turns the bytes of an agent's log into sessions of tool calls,
// each joined to its result and to the permission gate's decision.
//
// It reports what a log records and infers nothing about commands.
package parse

import "time"

// Client is the agent program that wrote a log.
type Client string

// The clients whose logs can be read.
const (
	ClaudeCode Client = "claude-code"
	Codex      Client = "codex"
	GeminiCLI  Client = "gemini-cli"
	OpenCode   Client = "opencode"
	ATIF       Client = "atif"
)

// Mode is a permission mode in the client's own spelling, or "" where the log states none.
type Mode string

// Auto is Claude Code's auto mode, the one in which the classifier decides.
const Auto Mode = "auto"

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

	// Events holds the calls and messages in the order in which they happened.
	Events []Event

	Calls   []Call   // in the order in which they were made
	Prompts []Prompt // in order

	Subagents        int      // how many were started
	MissingSubagents []string // ids of the calls that started one whose calls are in no log
}

// A Prompt is text that a human typed, or chose as the answer to a question.
// Text that a machine wrote in the user's role is not one.
type Prompt struct {
	Text   string
	Time   time.Time
	Answer bool // given to the agent's question or with a rejection, not as a new prompt
}
