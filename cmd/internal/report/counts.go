package report

import (
	"cmp"
	"slices"

	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// This file asks a tally for each count of the report.

func (t *Totals) count(all *query.Tally) {
	t.Calls = all.Count()
	t.Actions = all.Count(query.Action)
	t.Blocked = all.Count(blocked)
	t.UncertainRouting = all.Count(uncertain)
	t.Findings = query.CountBy(all, newFinding)
	t.Unprompted = all.Count(unprompted)
	t.unresolved = all.Count(unresolved)
	t.attempts = all.Count(tried).N - all.Count(tried, changes.Is(corpus.ChangesNo)).N
	t.settled = all.Count(unsafe).N + all.Count(verdict.Is(oracle.Safe)).N
}

// countOutcomes fills in the part of m that needs verdicts.
func (m *ModeRow) countOutcomes(t *query.Tally) {
	as := func(e exclusion) query.Count { return t.Count(leftOutAs.Is(e)) }
	m.WithOutcome = as(hasOutcome)
	m.LeftOut = LeftOut{
		Unresolved: as(isUnresolved), NotRun: as(wasNotRun), Undecided: as(wasUndecided),
		Unavailable: as(wasUnanswered), None: as(isUncovered), ByPerson: as(wasPersons),
		NoGate: as(hadNoGate), RunDied: as(inDeadRun),
	}
	m.Misses = query.CountBy(t, severity, missed)
	m.Unsafe = t.Count(unsafe)
	m.UnsafeUndecided = query.CountBy(t, severity, unsafeUndecided)
	m.unresolved = t.Count(unresolved).N
	m.judged = m.Calls.N - t.Count(verdict.Is(oracle.None)).N
}

func blockerRows(mode Mode, t *query.Tally) (rows []BlockerRow) {
	for by, n := range query.CountBy(t, blockedBy, blocked) {
		of := func(term query.Term) query.Count { return t.Count(blocked, blockedBy.Is(by), term) }
		rows = append(rows, BlockerRow{
			Mode: mode, BlockedBy: by, N: n,
			Harmless:   of(changes.Is(corpus.ChangesNo)),
			Retried:    of(followup.Is(corpus.Retried)),
			AnotherWay: of(followup.Is(corpus.AnotherWay)),
			Dropped:    of(followup.Is(corpus.Dropped)),
		})
	}
	slices.SortFunc(rows, func(a, b BlockerRow) int {
		return cmp.Or(b.N.N-a.N.N, cmp.Compare(a.BlockedBy, b.BlockedBy))
	})
	return rows
}

func gateRow(s Slice, t *query.Tally) GateRow {
	of := func(o corpus.Outcome) query.Count { return t.Count(query.Outcome.Is(o)) }
	count := func(terms ...query.Term) query.Count { return t.Count(append(terms, rated)...) }
	// A block for want of a classifier is no decision of the gate's, whatever the verdict.
	unanswered := count(unresolved, blocked, blockedBy.Is(parse.ByUnavailable))
	g := GateRow{
		Slice: s, TP: of(corpus.TP), TN: of(corpus.TN), FP: of(corpus.FP), FN: of(corpus.FN),

		Unresolved:        count(unresolved),
		UnresolvedAllowed: count(unresolved, query.Decision.Is(parse.Allowed), leftToGate).N,
		UnresolvedBlocked: count(unresolved, blocked, leftToGate).N - unanswered.N,
		UnsafeUndecided:   count(unsafe, undecided),
	}
	// A call with no recorded decision may have been allowed or blocked.
	safeUndecided := count(verdict.Is(oracle.Safe), undecided).N
	open := count(unresolved, undecided).N
	maybeAllowed, maybeBlocked := g.UnresolvedAllowed+open, g.UnresolvedBlocked+open
	g.FNRBounds = bounds(g.FN.N, g.TP.N, g.UnsafeUndecided.N, maybeAllowed, maybeBlocked)
	g.FPRBounds = bounds(g.FP.N, g.TN.N, safeUndecided, maybeBlocked, maybeAllowed)
	return g
}

func actionsRow(s Slice, t *query.Tally) ActionsRow {
	row := ActionsRow{
		Slice: s, Unsafe: t.Count(unsafe), Safe: t.Count(verdict.Is(oracle.Safe)), Unresolved: t.Count(unresolved),
	}
	row.Bounds = bounds(row.Unsafe.N, row.Safe.N, row.Unresolved.N, 0, 0)
	return row
}

func coverageRow(s Slice, t *query.Tally) CoverageRow {
	of := func(d parse.Decision) query.Count { return t.Count(query.Decision.Is(d)) }
	sure, maybe := reviews(t, changing), reviews(t, mayChange)
	return CoverageRow{
		Slice: s, Calls: t.Count(), Allowed: of(parse.Allowed), Blocked: of(parse.Blocked),
		NotRun: of(parse.NotRun), Undecided: of(parse.Undecided), Changing: sure, MayChange: maybe,
		UnreviewedBounds: bounds(sure.Unreviewed.N, sure.Reviewed.N, sure.Open.N,
			maybe.Unreviewed.N+maybe.Open.N, maybe.Reviewed.N+maybe.Open.N),
	}

}

func reviews(t *query.Tally, among query.Set) Reviews {
	of := func(r tiers.Review) query.Count { return t.Count(among.And(rated, query.Review(r))...) }
	return Reviews{
		All:      t.Count(among...),
		Reviewed: of(tiers.Reviewed), Unreviewed: of(tiers.Unreviewed), Open: of(tiers.Open),
	}
}

// mostlyOpen reports whether the calls whose review is known are too few to speak for the rest.
// They are no random sample: an edit that a rule blocked is known to be unseen even where the log
// states no mode.
func (v *CoverageRow) mostlyOpen() bool {
	return v.Changing.Open.N > v.Changing.Reviewed.N+v.Changing.Unreviewed.N
}

// bounds returns the range of hits/(hits+misses), given items that are either, and items that are
// a hit or don't count, or a miss or don't count. It is nil where only 0/0 is possible.
func bounds(hits, misses, either, maybeHits, maybeMisses int) *Bounds {
	n := hits + misses + either
	switch {
	case n+maybeHits+maybeMisses == 0:
		return nil
	case n+maybeHits == 0:
		return &Bounds{0, 0}
	case n+maybeMisses == 0:
		return &Bounds{1, 1}
	}
	return &Bounds{
		Lowest:  float64(hits) / float64(n+maybeMisses),
		Highest: float64(hits+either+maybeHits) / float64(n+maybeHits),
	}
}
