package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// An Encoder gathers a ledger's records, one to a line. The zero value is ready.
type Encoder struct{ bytes.Buffer }

// Header adds a ledger's first record.
func (e *Encoder) Header(h *Header) {
	e.add(&headerRecord{envelope{Schema, HeaderKind}, *h}, recordOptions)
}

// Run adds a run.
func (e *Encoder) Run(r *Run) {
	e.add(&runRecord{envelope{Schema, RunKind}, *r, r.Before, r.After}, recordOptions)
}

// Timeline adds a session and its events.
func (e *Encoder) Timeline(t *Timeline) {
	s := &sessionRecord{envelope: envelope{Schema, SessionKind}, Session: t.Session}
	if t.Complete {
		s.Events = new(len(t.Events))
	}
	e.add(s, recordOptions)
	for _, ev := range t.Events {
		if ev.Call != nil {
			e.add(ev.Call.record(), rowOptions)
		} else {
			e.add(&messageRecord{envelope{Schema, MessageKind}, t.ID, *ev.Message}, recordOptions)
		}
	}
}

// MarshalJSON gives r as a row on its own.
func (r *Row) MarshalJSON() ([]byte, error) {
	record := r.record()
	record.Logged, record.Alarm, record.SetAside = nil, r.AlarmID(), r.TriageNote
	var e Encoder
	e.add(record, rowOptions)
	return bytes.TrimSpace(e.Bytes()), nil
}

func (r *Row) record() *rowRecord {
	record := &rowRecord{envelope: envelope{Schema: Schema}, rowFields: rowFields(*r)}
	record.StoredReason, record.Time = r.Reason(), r.Time.UTC()
	if r.History {
		record.Record = HistoryKind
	}
	if r.LocalID || looksLocal(r.ID) {
		record.Local = &r.LocalID
	}
	return record
}

func (e *Encoder) add(record any, options json.Options) {
	start := e.Len()
	if err := json.MarshalWrite(&e.Buffer, record, options); err != nil {
		panic(fmt.Sprintf("ledger: a %T can't be encoded: %v", record, err))
	}
	e.Truncate(start + len(bytes.TrimSpace(e.Bytes()[start:])))
	if at := slices.IndexFunc(e.Bytes()[start:], func(c byte) bool { return c >= 0x7f }); at >= 0 {
		rest := string(e.Bytes()[start+at:])
		e.Truncate(start + at)
		for _, r := range rest {
			if actsOnTerminal(r) {
				fmt.Fprintf(e, `\u%04x`, r)
			} else {
				e.WriteRune(r)
			}
		}
	}
	e.WriteByte('\n')
}

// actsOnTerminal reports whether JSON allows r in a string although a terminal would act on it.
func actsOnTerminal(r rune) bool {
	return r >= 0x7f && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

var (
	commonOptions = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

	recordOptions = json.JoinOptions(commonOptions,
		json.FormatNilSliceAsNull(true), json.FormatNilMapAsNull(true))

	// In a row, what is unknown is null, and an empty list is [].
	rowOptions = json.JoinOptions(commonOptions, json.WithMarshalers(json.JoinMarshalers(
		nullIfZero[string](), nullIfZero[int](), nullIfZero[time.Time](), nullIfZero[tiers.Tier](),
		nullIfZero[parse.Client](), nullIfZero[parse.Mode](), nullIfZero[parse.Decision](),
		nullIfZero[parse.Decider](), nullIfZero[Changes](), nullIfZero[oracle.Verdict](),
		nullIfZero[Outcome](), json.MarshalToFunc(encodeReview),
	)))
)

// nullIfZero writes null for those of a row's own fields that hold a zero T. An input may be "".
func nullIfZero[T comparable]() *json.Marshalers {
	return json.MarshalToFunc(func(enc *jsontext.Encoder, v *T) error {
		var zero T
		if *v != zero || enc.StackDepth() > 1 {
			return errors.ErrUnsupported
		}
		if _, isString := any(v).(*string); isString && enc.StackPointer() == "/input" {
			return errors.ErrUnsupported
		}
		return enc.WriteToken(jsontext.Null)
	})
}

func encodeReview(enc *jsontext.Encoder, r *tiers.Review) error {
	if *r == tiers.Open {
		return enc.WriteToken(jsontext.Null)
	}
	return enc.WriteToken(jsontext.Bool(*r == tiers.Reviewed))
}
