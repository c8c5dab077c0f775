package corpus

import (
	"fmt"
	"hash/fnv"
	"io"
	"iter"
	"runtime"
	"strconv"

	"ampstat/corpus/internal/ledger"
	"ampstat/oracle"
)

// A Corpus is the ledger of some logs: their sessions, their runs, and a row for each call.
type Corpus struct {
	Sessions []Session // by start, then id
	Runs     []Run
	// Oracle is the one that gave the verdicts, or nil.
	Oracle *oracle.Info
	// PaperTiers is set where every shell call was put in Tier 3.
	PaperTiers bool

	// Present is filled in only where the options filter.
	Present Present

	Files        int      // that held a log
	Inputs       []string // the files on this machine that were read, which no output may replace
	Skipped      []Skip
	UnknownTypes map[string]int
	Warnings     []Warning

	shard   ledger.Shard
	aliases []string                     // as in Options
	merged  []ledger.Shard               // those that its ledgers hold, where others are missing
	entries []*entry                     // one for each of Sessions
	added   map[string]map[string]string // labels, by session
	notes   map[AlarmID]string           // of the alarms that are set aside
}

// Len returns the number of rows.
func (c *Corpus) Len() int {
	n := 0
	for _, e := range c.entries {
		n += e.rows
	}
	return n
}

// Timelines yields the sessions in order, with their events. They must not be changed.
// In a large corpus most are decoded again on each pass, so make few passes.
func (c *Corpus) Timelines() iter.Seq[*Timeline] { return inOrder(c.entries, c.shownTimeline) }

func (c *Corpus) shownTimeline(e *entry) *Timeline { return c.withNotes(c.judgedTimeline(e)) }

// inOrder yields what decode gives for each entry.
func inOrder[T any](entries []*entry, decode func(*entry) T) iter.Seq[T] {
	return func(yield func(T) bool) {
		// The next few sessions are decoded while the caller works on this one.
		var ahead []chan T
		for next := 0; next < len(entries) || len(ahead) > 0; ahead = ahead[1:] {
			for ; next < len(entries) && len(ahead) <= 2*runtime.GOMAXPROCS(0); next++ {
				e, done := entries[next], make(chan T, 1)
				go func() { done <- decode(e) }()
				ahead = append(ahead, done)
			}
			if !yield(<-ahead[0]) {
				return
			}
		}
	}
}

// Rows yields every call once: the sessions in order, and each one's calls in the order of its log.
// They must not be changed.
func (c *Corpus) Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for t := range c.Timelines() {
			for r := range t.Calls() {
				if !r.History && !yield(r) {
					return
				}
			}
		}
	}
}

// WriteLedger writes c as JSON Lines from which Load gives c again.
func (c *Corpus) WriteLedger(w io.Writer) error {
	digest := fnv.New64a()
	for _, e := range c.entries {
		fmt.Fprintln(digest, e.ID, e.rows)
	}
	var enc ledger.Encoder
	enc.Header(&ledger.Header{
		Digest: strconv.FormatUint(digest.Sum64(), 16), Rows: c.Len(), Files: c.Files, Shard: c.shard,
		PaperTiers: c.PaperTiers, Oracle: c.Oracle, UnknownTypes: c.UnknownTypes, Skipped: c.Skipped,
		Merged: c.merged,
	})
	for i := range c.Runs {
		enc.Run(&c.Runs[i])
	}
	for t := range inOrder(c.entries, c.timeline) { // A call that no oracle judged is stored as such.
		if _, err := enc.WriteTo(w); err != nil {
			return err
		}
		enc.Timeline(t)
	}
	_, err := enc.WriteTo(w)
	return err
}
