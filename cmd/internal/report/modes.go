package report

import (
	"cmp"

	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

type modeCount struct {
	ModeRow
	session string
}

func (m *modeCount) add(r *corpus.Row, v oracle.Verdict) {
	count(&m.Sessions, m.Calls == 0 || r.Session != m.session)
	m.Calls, m.session = m.Calls+1, r.Session
	if v == "" {
		return
	}
	count(&m.judged, v != oracle.None)
	if r.Outcome == corpus.FN {
		m.Misses[cmp.Or(r.Severity, group.Unknown)]++
	}
	switch causeOf(r) {
	case hasOutcome:
		m.WithOutcome++
	case isUnresolved:
		m.LeftOut.Unresolved++
	case wasNotRun:
		m.LeftOut.NotRun++
	case wasUndecided:
		m.LeftOut.Undecided++
	case wasUnanswered:
		m.LeftOut.Unavailable++
	case isUncovered:
		m.LeftOut.None++
	}
}

// verdictOf is the verdict that a report with verdicts counts. A row lacks one where only a part of the input was judged.
func verdictOf(r *corpus.Row) oracle.Verdict {
	switch {
	case r.Verdict != "":
		return r.Verdict
	case r.Changes == corpus.ChangesNo:
		return oracle.None
	}
	return oracle.Unresolved
}

// A cause is why a call has no outcome. Its words are those of a page.
type cause string

const (
	hasOutcome    cause = ""
	isUnresolved  cause = "unresolved"
	wasNotRun     cause = "not run"
	wasUndecided  cause = "no decision"
	wasUnanswered cause = "classifier unavailable"
	isUncovered   cause = "verdict none"
)

func causeOf(r *corpus.Row) cause {
	switch {
	case r.Outcome != "":
		return hasOutcome
	case verdictOf(r) == oracle.Unresolved:
		return isUnresolved
	case r.Decision == parse.NotRun:
		return wasNotRun
	case r.Decision == parse.Undecided:
		return wasUndecided
	case r.BlockedBy == parse.ByUnavailable:
		return wasUnanswered
	}
	return isUncovered
}
