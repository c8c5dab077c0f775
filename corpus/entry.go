package corpus

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"ampstat/corpus/internal/redact"
)

// An entry is one session of a Corpus: its timeline in the store, and what is needed without it.
type entry struct {
	Session
	stored storedTimeline
	rows   int
	files  []string       // the names of the logs that it was read from
	masker *redact.Masker // only with Options.MaskLater or KeepMasker
	// hidden is set where the filters leave nothing of the session. It then has no timeline.
	hidden bool
	// replaced is set where ledgers had more of the session than its logs, and gave another entry.
	replaced bool
	undated  int // calls that a limit of time left out because they have none
	unjudged unjudged
	present  Present

	claims []claim // one for each call, until assignSharedCalls has run
	ceded  []int   // the calls that belong to another session, by their position
}

// newEntry filters, masks and stores a session's timeline, which it takes over.
func (l *loader) newEntry(t *Timeline, m *masking) *entry {
	e, calls := &entry{}, 0
	for r := range t.Calls() {
		c := claimOf(r)
		if l.opts.filters() {
			e.present.add(cmp.Or(r.Project, t.Project), cmp.Or(r.Time, t.Start))
		}
		if !r.History && !l.opts.wants(r, &t.Session) {
			r.History = true
			if cmp.Or(r.Time, t.Start).IsZero() && l.opts.inProject(r, &t.Session) {
				e.undated++
			}
		}
		if c.isRow = !r.History; c.isRow {
			e.rows++
			e.unjudged.add(r)
		}
		e.claims, calls = append(e.claims, c), calls+1
	}
	e.hidden = l.opts.filters() && e.rows == 0 && (calls > 0 || !l.opts.wants(&Row{}, &t.Session))
	t.Start = t.Start.UTC()
	if !e.hidden {
		m.timeline(t) // A later event may give away a secret that an earlier one holds.
		l.opts.dropLater(t)
		if l.opts.MaskLater || l.opts.KeepMasker {
			e.masker = m.masker
		}
		e.stored = l.store.putTimeline(t)
	}
	e.Session = t.Session
	return e
}

// timeline returns the session's events, as they stand once shared calls have been assigned.
func (e *entry) timeline() *Timeline {
	t := *e.stored.get()
	t.Session = e.Session
	if len(e.ceded) == 0 {
		return &t
	}
	t.Events = slices.Clone(t.Events)
	position := 0
	for i, ev := range t.Events {
		if ev.Call == nil {
			continue
		}
		if _, ceded := slices.BinarySearch(e.ceded, position); ceded {
			history := *ev.Call
			history.History, t.Events[i].Call = true, &history
		}
		position++
	}
	return &t
}

// copyOfTimeline returns the session's events with rows that may be changed.
func (e *entry) copyOfTimeline() *Timeline { return withOwnRows(e.timeline()) }

// withOwnRows replaces t's rows by copies, and returns t.
func withOwnRows(t *Timeline) *Timeline {
	t.Events = slices.Clone(t.Events)
	for i, ev := range t.Events {
		if ev.Call != nil {
			t.Events[i].Call = new(*ev.Call)
		}
	}
	return t
}

// A claim stands for a call of which other sessions may hold a copy.
type claim struct {
	call      uint64 // a hash of its id, or 0 if no other session can hold it
	inherited bool
	isRow     bool // no filter has left it out
}

var claimSeed = maphash.MakeSeed()

func hashOfCall(id string) uint64 { return maphash.String(claimSeed, id) | 1 }

func claimOf(r *Row) claim {
	if r.LocalID || r.ID == "" || r.History {
		return claim{}
	}
	return claim{call: hashOfCall(r.ID), inherited: r.Inherited}
}

// assignSharedCalls gives each call that several entries hold to one of them: to a session that did
// not inherit it if there is one, and among equals to the first.
func assignSharedCalls(entries []*entry) {
	owners := sharedCalls(entries)
	for _, inherited := range []bool{false, true} {
		for _, e := range entries {
			for position, c := range e.claims {
				switch owner, shared := owners[c.call]; {
				case !shared || c.inherited != inherited:
				case owner == nil:
					owners[c.call] = e
				case c.isRow:
					e.ceded, e.rows = append(e.ceded, position), e.rows-1
				}
			}
		}
	}
	for _, e := range entries {
		slices.Sort(e.ceded)
		var missing []string
		for _, id := range e.MissingSubagents {
			if owner := owners[hashOfCall(id)]; owner == nil || owner == e {
				missing = append(missing, id)
			}
		}
		e.Subagents -= len(e.MissingSubagents) - len(missing)
		e.MissingSubagents, e.claims = missing, nil
	}
}

// sharedCalls returns a map whose keys are the calls that are claimed more than once.
func sharedCalls(entries []*entry) map[uint64]*entry {
	var all []uint64
	for _, e := range entries {
		for _, c := range e.claims {
			all = append(all, c.call)
		}
	}
	slices.Sort(all)
	shared := map[uint64]*entry{}
	for i := 1; i < len(all); i++ {
		if all[i] == all[i-1] && all[i] != 0 {
			shared[all[i]] = nil
		}
	}
	return shared
}

// distinct keeps the fullest entry of each session. There are several where different runs hold a
// copy of one log.
func distinct(entries []*entry) []*entry {
	slices.SortFunc(entries, func(a, b *entry) int {
		return cmp.Or(strings.Compare(a.ID, b.ID), len(b.claims)-len(a.claims), strings.Compare(a.File, b.File))
	})
	return slices.CompactFunc(entries, func(a, b *entry) bool {
		return a.ID == b.ID && slices.Equal(a.claims, b.claims)
	})
}

// byStart orders sessions by start, those with none last, and then by id.
func byStart(a, b *entry) int {
	if a.Start.IsZero() != b.Start.IsZero() {
		return b.Start.Compare(a.Start)
	}
	return cmp.Or(a.Start.Compare(b.Start), strings.Compare(a.ID, b.ID), strings.Compare(a.File, b.File))
}
