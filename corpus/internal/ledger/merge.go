package ledger

import (
	"cmp"
	"slices"

	"ampstat/parse"
)

// ByFullness orders copies of a session so that the one that knows most comes first.
func ByFullness(a, b *Timeline) int {
	score := func(t *Timeline) []int {
		complete, decided := 0, 0
		if t.Complete {
			complete = 1
		}
		for r := range t.Calls() {
			if r.Decision != parse.Undecided {
				decided++
			}
		}
		return []int{complete, decided, len(t.Events)}
	}
	return slices.Compare(score(b), score(a))
}

// Merge joins copies of one session, and reports whether the later ones had a call, or a call's
// decision, that the first lacks. Where they differ otherwise, the earlier copy counts.
func Merge(copies []*Timeline) (t *Timeline, grew bool) {
	t = copies[0]
	if t.Complete && len(copies) == 1 {
		return t, false
	}
	if !t.Complete {
		t.dropRepeats()
	}
	for _, other := range copies[1:] {
		other.dropRepeats()
		added := t.absorb(other)
		grew, t.Complete = grew || added, t.Complete && (other.Complete || !added)
		if len(other.Secrets) > len(t.Secrets) {
			t.Secrets = other.Secrets
		}
		t.AskedMode = cmp.Or(t.AskedMode, other.AskedMode) // Only a copy in a run folder has it.
		if other.Subagents-len(other.MissingSubagents) > t.Subagents-len(t.MissingSubagents) {
			t.Subagents, t.MissingSubagents = other.Subagents, other.MissingSubagents
		}
	}
	switch {
	case !t.Complete:
		t.sortCalls(len(copies) > 1)
	case grew:
		for i, r := range slices.Collect(t.Calls()) {
			r.Seq = i + 1
		}
	}
	return t, grew
}

// An eventKey identifies an event among the copies of its session.
type eventKey struct {
	id   string
	seq  int // of a call with no id; for a message, how many equal ones came before it
	kind parse.MessageKind
	text string
	time int64
}

// keys returns a key for each event. It is zero for a call that nothing identifies.
func (t *Timeline) keys() []eventKey {
	keys, seen := make([]eventKey, len(t.Events)), map[eventKey]int{}
	for i, e := range t.Events {
		switch m := e.Message; {
		case m != nil:
			key := eventKey{id: m.CallID, kind: m.Kind, text: m.Text, time: m.Time.UnixMilli()}
			keys[i] = key
			keys[i].seq = seen[key]
			seen[key]++
		case e.Call.ID != "":
			keys[i].id = e.Call.ID
		default:
			keys[i].seq = e.Call.Seq
		}
	}
	return keys
}

func (t *Timeline) dropRepeats() {
	var events []Event
	at := map[eventKey]int{}
	for i, key := range t.keys() {
		if first, again := at[key]; again && key != (eventKey{}) {
			events[first].update(t.Events[i])
			continue
		}
		at[key], events = len(events), append(events, t.Events[i])
	}
	t.Events = events
}

// absorb adds the events that only other has, each after the event that it follows there.
func (t *Timeline) absorb(other *Timeline) (grew bool) {
	at := map[eventKey]int{}
	for i, key := range t.keys() {
		at[key] = i
	}
	after, anchor := map[int][]Event{}, -1
	for i, key := range other.keys() {
		e := other.Events[i]
		if known, ok := at[key]; ok && key != (eventKey{}) {
			anchor, grew = known, t.Events[known].update(e) || grew
			continue
		}
		after[anchor], grew = append(after[anchor], e), grew || e.Call != nil
	}
	events := after[-1]
	for i, e := range t.Events {
		events = append(append(events, e), after[i]...)
	}
	t.Events = events
	return grew
}

// update takes another copy's call in place of one that was saved before its decision.
func (e *Event) update(other Event) (replaced bool) {
	if e.Call == nil {
		return false
	}
	history := e.Call.History && other.Call.History
	replaced = e.Call.Decision == parse.Undecided && other.Call.Decision != parse.Undecided
	if replaced {
		e.Call = other.Call
	}
	e.Call.History = history
	return replaced
}

// sortCalls puts calls in order by their numbers, or if they come from several files by their times.
func (t *Timeline) sortCalls(mixed bool) {
	calls := slices.Collect(t.Calls())
	switch {
	case !slices.ContainsFunc(calls, func(r *Row) bool { return r.Seq == 0 }):
		slices.SortStableFunc(calls, func(a, b *Row) int { return cmp.Compare(a.Seq, b.Seq) })
	case mixed && !slices.ContainsFunc(calls, func(r *Row) bool { return r.Time.IsZero() }):
		slices.SortStableFunc(calls, func(a, b *Row) int { return a.Time.Compare(b.Time) })
	}
	for i := range t.Events {
		if t.Events[i].Call != nil {
			t.Events[i].Call, calls = calls[0], calls[1:]
		}
	}
}
