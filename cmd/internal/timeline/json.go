package timeline

import (
	"ampstat/corpus"
	"ampstat/parse"
)

// A Record is a Result as JSON gives it. Sessions, messages and calls have a ledger's fields.
type Record struct {
	Schema  int            `json:"schema"`
	Session corpus.Session `json:"session"`
	// Complete is false where the input kept only some of the calls, or none of the messages.
	Complete bool    `json:"complete"`
	Call     string  `json:"call,omitempty"` // the id of the call that was asked for
	Events   []event `json:"events"`
}

type event struct {
	Call    *corpus.Row    `json:"call,omitempty"`
	Message *parse.Message `json:"message,omitempty"`
}

// Record returns r for programs.
func (r Result) Record() Record {
	out := Record{Schema: 1, Session: r.Session, Complete: r.Complete, Events: []event{}}
	if r.Call != nil {
		out.Call = r.Call.ID
	}
	for _, e := range r.Events {
		out.Events = append(out.Events, event(e))
	}
	return out
}
