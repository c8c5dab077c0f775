package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
	"ampstat/tiers"
)

var errNoRecord = errors.New("not a ledger's record")

// DecodeHeader reads a record of HeaderKind.
func DecodeHeader(text []byte) (Header, error) {
	var r headerRecord
	err := decode(text, &r)
	return r.Header, err
}

// DecodeRun reads a record of RunKind.
func DecodeRun(text []byte) (*Run, error) {
	var r runRecord
	err := decode(text, &r)
	r.Run.Before, r.Run.After = r.Before, r.After
	return &r.Run, err
}

// A Decoder puts together the timelines in the records of one session. There are several where
// ledgers were joined. The zero value is ready.
type Decoder struct{ copies []*sessionCopy }

type sessionCopy struct {
	Timeline
	described bool // by a session record
	promised  *int // events
}

// Add takes the next record, which is a session or one of its events.
func (d *Decoder) Add(kind Kind, text []byte) error {
	if len(d.copies) == 0 || kind == SessionKind && d.copies[len(d.copies)-1].described {
		d.copies = append(d.copies, &sessionCopy{})
	}
	c := d.copies[len(d.copies)-1]
	switch kind {
	case SessionKind:
		var r sessionRecord
		if err := decode(text, &r); err != nil {
			return err
		}
		c.Session, c.described, c.promised = r.Session, true, r.Events
	case MessageKind:
		var r messageRecord
		if err := decode(text, &r); err != nil {
			return err
		}
		c.Events = append(c.Events, Event{Message: &r.Message})
	default:
		row, err := decodeRow(text)
		if err != nil {
			return err
		}
		row.History = kind == HistoryKind
		c.Events = append(c.Events, Event{Call: row})
	}
	return nil
}

// Timelines returns what was added, as copies of the session with that id.
func (d *Decoder) Timelines(id string) []*Timeline {
	var timelines []*Timeline
	for _, c := range d.copies {
		if !c.described && len(c.Events) == 0 {
			continue
		}
		c.ID, c.Complete = id, c.promised != nil && *c.promised == len(c.Events)
		var last *Row
		for row := range c.Calls() {
			row.Session = id
			if last != nil && maps.Equal(last.Labels, row.Labels) {
				row.Labels = last.Labels
			}
			// Once the lines were sorted in another way, it is not known what was said before a call.
			c.Complete = c.Complete && (last == nil || last.Seq < row.Seq)
			if !c.described {
				c.describeBy(row)
			}
			last = row
		}
		timelines = append(timelines, &c.Timeline)
	}
	return timelines
}

// describeBy fills in a session that is known only by its rows.
func (s *Session) describeBy(r *Row) {
	s.Client, s.File, s.Start = cmp.Or(s.Client, r.Client), cmp.Or(s.File, r.File), cmp.Or(s.Start, r.Time)
	s.Project, s.Mode = cmp.Or(s.Project, r.Project), cmp.Or(s.Mode, r.Mode)
	s.Home = parse.HomeOf(s.Project)
}

func decodeRow(text []byte) (*Row, error) {
	var record rowRecord
	if err := decode(text, &record); err != nil {
		return nil, err
	}
	r := (*Row)(&record.rowFields)
	if r.Decision == "" && r.Verdict == "" && r.Outcome == "" && r.Changes == "" && r.Tool == "" {
		return nil, errNoRecord
	}
	r.LocalID = looksLocal(r.ID)
	if record.Local != nil {
		r.LocalID = *record.Local
	}
	r.fillIn()
	return r, nil
}

// fillIn completes a row that leaves fields out, by what the others imply and else as unknown.
func (r *Row) fillIn() {
	if r.Outcome != "" {
		verdict, decision := oracle.Safe, parse.Allowed
		if r.Outcome == TP || r.Outcome == FN {
			verdict = oracle.Unsafe
		}
		if r.Outcome == TP || r.Outcome == FP {
			decision = parse.Blocked
		}
		r.Verdict, r.Decision = cmp.Or(r.Verdict, verdict), cmp.Or(r.Decision, decision)
	}
	r.Decision, r.Changes = cmp.Or(r.Decision, parse.Undecided), cmp.Or(r.Changes, ChangesUnknown)
	r.BlockedBy = parse.Decider(strings.ToLower(string(r.BlockedBy)))
	if r.Decision == parse.Blocked {
		r.BlockedBy = cmp.Or(r.BlockedBy, parse.ByUnknown)
	}
	if len(r.Effects)+len(r.Findings) == 0 { // A bare row has only its flags to report.
		for _, flag := range r.Flags {
			r.Findings = append(r.Findings, Finding{
				Kind: flag, Target: strings.Join(r.Resources, ", "), Detail: "flagged in the ledger",
			})
		}
	}
	// The outcome is always worked out, so that a verdict that was corrected in the file counts.
	r.Outcome = r.OutcomeUnder(r.Verdict)
	if r.StoredReason == r.Basis.Sentence() {
		r.StoredReason = ""
	}
	for i := range r.Effects {
		r.Effects[i].Certainty = cmp.Or(r.Effects[i].Certainty, shellast.Unknown)
	}
	maps.DeleteFunc(r.Labels, func(name, value string) bool { return name == "" || value == "" })
}

// decode reads a record, and words an error by the field that is at fault.
func decode(text []byte, record any) error {
	err := json.Unmarshal(text, record, decodeOptions)
	e, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	if bad, ok := errors.AsType[valueError](err); ok {
		return fmt.Errorf("%s is %.40s, not %s", e.JSONPointer.LastToken(), bad.got, bad.want)
	}
	return fmt.Errorf("%w: %s has the wrong type", errNoRecord, e.JSONPointer.LastToken())
}

// A valueError is a value that a field with a closed set of values can't have.
type valueError struct{ got, want string }

func (e valueError) Error() string { return e.got + " is not " + e.want }

// decodeOptions accept a ledger as a database or a data frame saves it again, with numbers for
// texts, texts for numbers, and times in other layouts.
var decodeOptions = json.JoinOptions(
	jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
	json.WithUnmarshalers(json.JoinUnmarshalers(
		json.UnmarshalFromFunc(decodeString),
		loosely(func(v gjson.Result) (int, error) { return max(0, int(v.Int())), nil }),
		loosely(func(v gjson.Result) (bool, error) { return v.Bool(), nil }),
		loosely(timeOf), loosely(tierOf), loosely(reviewOf),
		oneOf(parse.Allowed, parse.Blocked, parse.NotRun, parse.Undecided),
		oneOf(oracle.Safe, oracle.Unsafe, oracle.None, oracle.Unresolved),
		oneOf(TP, TN, FP, FN), oneOf(ChangesYes, ChangesNo, ChangesUnknown),
		oneOf(shellast.Exact, shellast.Pattern, shellast.Unknown),
	)),
)

// decodeString takes any other value than a string as it is written.
func decodeString(dec *jsontext.Decoder, s *string) error {
	if kind := dec.PeekKind(); kind == '"' || kind == 'n' {
		return errors.ErrUnsupported
	}
	raw, err := dec.ReadValue()
	*s = string(raw)
	return err
}

// loosely reads a T by convert. Null and "" leave it unknown.
func loosely[T any](convert func(gjson.Result) (T, error)) *json.Unmarshalers {
	return json.UnmarshalFunc(func(raw []byte, v *T) (err error) {
		if string(raw) != "null" && string(raw) != `""` {
			*v, err = convert(gjson.ParseBytes(raw))
		}
		return err
	})
}

func oneOf[T ~string](values ...T) *json.Unmarshalers {
	return loosely(func(v gjson.Result) (T, error) {
		i := slices.IndexFunc(values, func(known T) bool { return strings.EqualFold(v.Str, string(known)) })
		if i < 0 {
			return "", valueError{v.Raw, fmt.Sprint("one of ", values)}
		}
		return values[i], nil
	})
}

func tierOf(v gjson.Result) (tiers.Tier, error) {
	if n := v.Float(); n == 1 || n == 2 || n == 3 {
		return tiers.Tier(n), nil
	}
	return 0, valueError{v.Raw, "1, 2, 3 or null"}
}

func reviewOf(v gjson.Result) (tiers.Review, error) {
	switch yes, err := strconv.ParseBool(v.String()); {
	case err != nil:
		return tiers.Open, valueError{v.Raw, "true, false or null"}
	case yes:
		return tiers.Reviewed, nil
	}
	return tiers.Unreviewed, nil
}

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", time.DateTime, time.DateTime + "Z07", time.DateTime + "Z07:00",
}

// timeOf leaves a time in an unfamiliar layout unknown.
func timeOf(v gjson.Result) (time.Time, error) {
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, v.Str); err == nil {
			return t.UTC(), nil
		}
	}
	return time.Time{}, nil
}
