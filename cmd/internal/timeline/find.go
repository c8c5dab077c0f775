// Package timeline shows one session in order: what the user said, what the agent proposed and
// did, and what the gate and the oracle made of each call.
package timeline

import (
	"fmt"
	"strings"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// A Result is the session that an id names.
type Result struct {
	*corpus.Timeline
	// Call is the call that the id names, or nil if it names the session.
	Call *corpus.Row
}

// Find returns the one session that id names: as its whole id, or else as the id of one of its
// calls, or else as the start of its id.
func Find(c *corpus.Corpus, id string) (Result, error) {
	var whole, byCall, byStart candidates
	for t := range c.Timelines() {
		if t.ID == id {
			whole.add(Result{Timeline: t})
		} else if strings.HasPrefix(t.ID, id) {
			byStart.add(Result{Timeline: t})
		}
		for r := range t.Calls() {
			if r.ID == id && !r.History {
				byCall.add(Result{t, r})
				break
			}
		}
	}
	for _, found := range []candidates{whole, byCall, byStart} {
		if found.n == 1 {
			return found.first[0], nil
		} else if found.n > 1 {
			return Result{}, found.ambiguous(id)
		}
	}
	return Result{}, fmt.Errorf("no session or call has the id %q, among %s",
		id, render.Plural(len(c.Sessions), "session"))
}

// candidates counts the sessions that an id may name, and keeps enough of them for a message.
type candidates struct {
	first []Result
	n     int
}

func (c *candidates) add(r Result) {
	const kept = 5
	if c.n++; c.n <= kept {
		c.first = append(c.first, r)
	}
}

func (c candidates) ambiguous(id string) error {
	var lines string
	for _, r := range c.first {
		lines += "\n  " + render.Clean(r.ID+" in "+r.File)
	}
	if rest := c.n - len(c.first); rest > 0 {
		lines += "\n  and " + render.Count(rest) + " more"
	}
	return fmt.Errorf("%q fits %s; give one's whole id, or its log as the PATH:%s",
		id, render.Plural(c.n, "session"), lines)
}
