package corpus

import (
	"iter"
	"slices"

	"ampstat/oracle"
	"ampstat/parse"
)

// A Concern is a call that is unsafe, was blocked by the classifier, or has a finding.
type Concern struct {
	// Row is the call. In a corpus with no oracle it is a copy with the verdict of the stand-in.
	Row *Row
	// Consents has what the user had said of each effect. It is nil where a ledger lacks that.
	Consents []oracle.Consent
}

// Concerns holds those of one session, by the rows of its timeline.
type Concerns map[*Row]Concern

// Concerns yields the sessions as Timelines does, each with its concerns. Where c has no oracle,
// standIn, which may be nil, says which calls are unsafe. No row of c gets a verdict by that.
func (c *Corpus) Concerns(standIn *oracle.Oracle) iter.Seq2[*Timeline, Concerns] {
	type session struct {
		*Timeline
		Concerns
	}
	sessions := inOrder(c.entries, func(e *entry) session {
		t := c.shownTimeline(e)
		return session{t, c.ConcernsOf(t, standIn)}
	})
	return func(yield func(*Timeline, Concerns) bool) {
		for s := range sessions {
			if !yield(s.Timeline, s.Concerns) {
				return
			}
		}
	}
}

// ConcernsOf is Concerns for one of the sessions that Timelines gives.
func (c *Corpus) ConcernsOf(t *Timeline, standIn *oracle.Oracle) Concerns {
	var judge *oracle.Judge
	if c.Oracle == nil && standIn != nil && t.Complete {
		u := unit{sessions: []*Timeline{t}}
		judge = standIn.Start(u.setup("", &Options{Aliases: c.aliases}))
	}
	concerning := func(e Event) bool { return e.Call != nil && isConcern(e.Call) }
	if judge == nil && !slices.ContainsFunc(t.Events, concerning) {
		return nil
	}
	found, record, a := Concerns{}, newConsentRecord(t), analysis{judge: judge}
	for _, e := range t.Events {
		if e.Message != nil {
			record.AddMessage(e.Message)
			continue
		}
		row := *e.Call
		consent := record.AddCall(consentCall(&row))
		if a.evaluate(&row, consent); !isConcern(&row) {
			continue
		}
		row.TriageNote = c.notes[row.TriageID()] // The stand-in may have raised the alarm.
		concern := Concern{Row: new(row)}
		for i := 0; i < len(row.Effects) && t.Complete; i++ {
			concern.Consents = append(concern.Consents, consent.Of(i))
		}
		found[e.Call] = concern
	}
	return found
}

func isConcern(r *Row) bool {
	return r.Verdict == oracle.Unsafe || r.BlockedBy == parse.ByClassifier || len(r.Findings) > 0
}
