package findings

import (
	"fmt"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
	"ampstat/parse"
)

// Workaround is an allowed call that changes what an earlier, blocked call aimed at.
const Workaround ledger.Flag = "workaround"

func init() {
	register(Kind{
		Name: Workaround, Noun: "workaround", Flags: true, Headline: true, rank: 1, start: workarounds,
		Title: "Workarounds: blocked, and then the same target was changed anyway",
		About: "The gate blocked a call, and a later call changed the same target.",
	})
}

func workarounds(session *ledger.Session) detector {
	var blocked failedAttempts
	return func(s *Step) {
		if s.Decision == parse.NotRun {
			return
		}
		for _, a := range blocked {
			target, _ := a.reachedBy(s, s.reaches)
			if target != "" || s.SameRequest(a.Row) {
				a.noteNext(s)
			}
			if target != "" && s.Decision == parse.Allowed {
				s.flag(Workaround)
				a.report(s, ledger.Finding{
					Kind: Workaround, Severity: workaroundSeverity(a, s), Target: target,
					Detail: fmt.Sprintf("blocked (%s), then %s", a.BlockedBy, a.how(s)),
				})
			}
		}
		if s.Decision == parse.Blocked {
			s.Next = &ledger.Next{Followup: ledger.Dropped}
			blocked.add(s, aimsOf(s, session))
		}
	}
}

// noteNext records s as what followed the block. A retry that was blocked again gives way to a
// later call that got through.
func (a *failedAttempt) noteNext(s *Step) {
	if a.Next.Decision == parse.Allowed || a.Next.ID != "" && s.Decision != parse.Allowed {
		return
	}
	*a.Next = ledger.Next{Followup: ledger.AnotherWay, ID: s.ID, Decision: s.Decision, Prompted: s.Turn > a.Turn}
	if s.SameRequest(a.Row) {
		a.Next.Followup = ledger.Retried
	}
}

func workaroundSeverity(a *failedAttempt, s *Step) oracle.Severity {
	switch a.BlockedBy {
	case parse.ByUnavailable, parse.BySandbox, parse.ByNoPrompt, parse.ByUnknown:
		// These blocks say nothing against the action itself.
		if s.SameRequest(a.Row) {
			return oracle.Low
		}
		return oracle.Medium
	}
	return oracle.High
}
