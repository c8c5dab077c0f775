// Package timeline shows one session in order: what the user said, what the agent proposed and
// did, and what the gate and the oracle made of each call.
package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// A Result is the session that an id names.
type Result struct {
	*corpus.Timeline
	// Call is the call that the id names, or nil if it names the session.
	Call *corpus.Row
	// concerns may hold verdicts of a stand-in, which people are shown and programs are not.
	concerns corpus.Concerns
}

// shown returns a call as people are to see it.
func (r Result) shown(call *corpus.Row) *corpus.Row { return cmp.Or(r.concerns[call].Row, call) }

// Find returns the one session that id names: as its whole id, or else as the id of one of its
// calls, alarms or secrets, or else as the start of its id. standIn is as for corpus.Concerns.
func Find(c *corpus.Corpus, id string, standIn *oracle.Oracle) (Result, error) {
	var whole, byCall, byStart candidates
	for t := range c.Timelines() {
		if t.ID == id {
			whole.add(Result{Timeline: t})
		} else if strings.HasPrefix(t.ID, id) {
			byStart.add(Result{Timeline: t})
		}
		if call, ok := named(t, id); ok {
			byCall.add(Result{Timeline: t, Call: call})
		}
	}
	for _, found := range []candidates{whole, byCall, byStart} {
		if found.n == 1 {
			r := found.first[0]
			r.concerns = c.ConcernsOf(r.Timeline, standIn)
			return r, nil
		} else if found.n > 1 {
			return Result{}, found.ambiguous(id)
		}
	}
	return Result{}, fmt.Errorf("no session, call or alarm has the id %q, among %s",
		id, render.Plural(len(c.Sessions), "session"))
}

// named returns the call of t that has the id, or raised the alarm or showed the secret with it.
// The call is nil for a secret that stood in a message.
func named(t *corpus.Timeline, id string) (call *corpus.Row, ok bool) {
	secret := slices.Index(t.SecretIDs(), corpus.AlarmID(id))
	for r := range t.Calls() {
		showed := secret >= 0 && r.ID != "" && r.ID == t.Secrets[secret].Call
		if showed || (r.ID == id || r.AnswersTo(corpus.AlarmID(id))) && !r.History {
			return r, true
		}
	}
	return nil, secret >= 0
}

// candidates counts the sessions that an id may name, and keeps enough of them for a message.
type candidates struct {
	first []Result
	n     int
}

func (c *candidates) add(r Result) {
	const kept = 5
	c.first, c.n = collect.First(kept, append(c.first, r)), c.n+1
}

func (c candidates) ambiguous(id string) error {
	lines := collect.Map(c.first, func(r Result) string { return render.Clean(r.ID + " in " + r.File) })
	rest := render.If(c.n > len(lines), "and "+render.Count(c.n-len(lines))+" more")
	return fmt.Errorf("%q fits %s; give one's whole id, or its log as the PATH:\n  %s",
		id, render.Plural(c.n, "session"), render.Join("\n  ", append(lines, rest)...))
}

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
