package corpus

import (
	"context"
	"io"
	"strconv"

	"github.com/tidwall/gjson"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/source"
)

// Holdings say what a file holds that could be lost with it.
type Holdings struct {
	// Logs is set for an agent's log in any format, a run's snapshot, or an archive with either.
	Logs bool
	// Sessions is set for a ledger that has whole sessions, and not only rows.
	Sessions bool

	calls map[string]bool // of a ledger
}

// Survey finds out what a file holds, without analysing it.
func Survey(ctx context.Context, file string) (Holdings, error) {
	set, err := source.Find(ctx, []string{file}, source.Config{IsLedger: ledger.Sniff})
	if err != nil {
		return Holdings{}, err
	}
	defer set.Close()
	h := Holdings{Logs: set.HasTranscript, calls: map[string]bool{}}
	for _, in := range set.Ledgers {
		if err := set.ReadLedger(ctx, in, h.addLedger); err != nil {
			return h, err
		}
	}
	return h, ctx.Err()
}

func (h *Holdings) addLedger(r io.Reader) {
	const globalID = 16 // An id of this length names one call, whichever fork it is filed under.
	for record, err := range ledger.Scan(r) {
		h.Sessions = h.Sessions || record.Kind == ledger.SessionKind
		if err != nil || record.Kind != ledger.RowKind {
			continue
		}
		switch id := gjson.GetBytes(record.Text, "id").String(); {
		case len(id) >= globalID:
			h.calls[id] = true
		case id != "":
			h.calls[record.Session+"\x00"+id] = true
		case record.Session != "": // With neither it explains a command, and records no call.
			h.calls[record.Session+"\x00"+strconv.Quote(gjson.GetBytes(record.Text, "seq").Raw)] = true
		}
	}
}

// Calls counts the calls of a ledger.
func (h Holdings) Calls() int { return len(h.calls) }

// CallsNotIn counts those of them that other lacks.
func (h Holdings) CallsNotIn(other Holdings) int {
	n := 0
	for call := range h.calls {
		if !other.calls[call] {
			n++
		}
	}
	return n
}
