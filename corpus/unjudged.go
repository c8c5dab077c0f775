package corpus

import (
	"cmp"

	"ampstat/oracle"
)

// unjudged accounts for a session's rows that have no verdict.
type unjudged struct {
	rows    int
	actions int // those that may change state
}

func (u *unjudged) add(r *Row) {
	if r.Verdict != "" {
		return
	}
	u.rows++
	if r.Changes != ChangesNo {
		u.actions++
	}
}

// checkVerdicts warns where only a part of the input was judged.
func (l *loader) checkVerdicts() {
	var w UnjudgedCalls
	for _, e := range l.corpus.entries {
		if e.unjudged.actions > 0 {
			w.N, w.File = w.N+e.unjudged.actions, cmp.Or(w.File, e.File, "session "+e.ID)
		}
	}
	if w.N > 0 && l.corpus.Oracle != nil {
		l.warn(w)
	}
}

// judgedTimeline is timeline with a verdict on every row, if any row of c has one.
// All commands thereby count an unjudged call alike.
func (c *Corpus) judgedTimeline(e *entry) *Timeline {
	t := c.timeline(e)
	if c.Oracle == nil || e.unjudged.rows == 0 {
		return t
	}
	t = withOwnRows(t)
	for r := range t.Calls() {
		switch {
		case r.Verdict != "":
		case r.Changes == ChangesNo:
			r.Verdict = oracle.None
		default:
			r.Verdict, r.StoredReason = oracle.Unresolved, "No oracle has judged this call."
		}
	}
	return t
}
