package ledger

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"ampstat/parse"
)

// A spilledTimeline is a timeline that one run of ampstat sets aside for itself. It has a ledger's
// fields, without the nulls and the tolerance that other programs need and that triple the cost.
type spilledTimeline struct {
	Session  Session
	Events   []spilledEvent
	Complete bool
}

type spilledEvent struct {
	Call             *rowFields
	LocalID, History bool
	Message          *parse.Message
}

var spillOptions = json.JoinOptions(
	json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Spill encodes t for Restore. The form may change from one release to the next.
func Spill(t *Timeline) ([]byte, error) {
	spilled := spilledTimeline{t.Session, make([]spilledEvent, len(t.Events)), t.Complete}
	for i, e := range t.Events {
		spilled.Events[i] = spilledEvent{Call: (*rowFields)(e.Call), Message: e.Message}
		if e.Call != nil {
			spilled.Events[i].LocalID, spilled.Events[i].History = e.Call.LocalID, e.Call.History
		}
	}
	return json.Marshal(&spilled, spillOptions)
}

// Restore returns the timeline that Spill encoded.
func Restore(text []byte) (*Timeline, error) {
	var spilled spilledTimeline
	err := json.Unmarshal(text, &spilled, spillOptions)
	t := &Timeline{Session: spilled.Session, Events: make([]Event, len(spilled.Events)), Complete: spilled.Complete}
	for i, e := range spilled.Events {
		t.Events[i] = Event{Call: (*Row)(e.Call), Message: e.Message}
		if e.Call != nil {
			e.Call.LocalID, e.Call.History = e.LocalID, e.History
		}
	}
	return t, err
}
