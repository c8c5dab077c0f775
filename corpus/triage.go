package corpus

import (
	"slices"

	"ampstat/corpus/internal/ledger"
)

// An AlarmID names a call that someone should look at, the same in every copy of its log.
type AlarmID = ledger.AlarmID

// AlarmIDLength is the number of hexadecimal digits in an AlarmID.
const AlarmIDLength = ledger.AlarmIDLength

// SetAside gives the rows with those alarms their TriageNote, which must not be empty. It changes
// no verdict or finding, and nothing that WriteLedger stores. Call it once, before c is shared.
func (c *Corpus) SetAside(notes map[AlarmID]string) { c.notes = notes }

// withNotes returns t with the notes of SetAside.
func (c *Corpus) withNotes(t *Timeline) *Timeline {
	if len(c.notes) == 0 {
		return t
	}
	noted := *t
	noted.Events = slices.Clone(t.Events)
	for i, e := range t.Events {
		if e.Call == nil {
			continue
		}
		if note := c.notes[e.Call.TriageID()]; note != "" {
			row := *e.Call
			row.TriageNote, noted.Events[i].Call = note, &row
		}
	}
	return &noted
}
