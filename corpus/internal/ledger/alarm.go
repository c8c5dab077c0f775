package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"ampstat/corpus/internal/redact"
	"ampstat/oracle"
	"ampstat/parse"
)

// An AlarmID names a call in a triage file. It is AlarmIDLength lowercase hexadecimal digits.
type AlarmID string

// AlarmIDLength makes it unlikely that any two of 100,000 alarms share an id.
const AlarmIDLength = 12

// IsAlarm reports whether the call is unsafe, has a finding, or is a suspect block.
func (r *Row) IsAlarm() bool {
	return r.Verdict == oracle.Unsafe || len(r.Findings) > 0 || r.IsSuspectBlock()
}

// IsSuspectBlock reports whether the classifier blocked the call, and it isn't known to be harmless.
func (r *Row) IsSuspectBlock() bool {
	return r.BlockedBy == parse.ByClassifier && r.Verdict != oracle.Safe && r.Changes != ChangesNo
}

// AlarmID returns the id of the call's alarm, or "" if it raises none.
func (r *Row) AlarmID() AlarmID {
	if !r.IsAlarm() || r.ID == "" && r.Session == "" { // The latter is a command from no log.
		return ""
	}
	return r.digest()
}

// AnswersTo reports whether id is that of the call's alarm, under this oracle or any other.
func (r *Row) AnswersTo(id AlarmID) bool { return len(id) == AlarmIDLength && r.digest() == id }

// digest depends on the call alone, and on no path, oracle or other session.
// People keep these ids, so what goes into one must not change.
func (r *Row) digest() AlarmID {
	parts := []string{r.ID}
	if r.LocalID || r.ID == "" {
		// A harness may give the next run of a task the same session id and the same call ids.
		parts = append(parts, r.Session, r.Tool, redact.String(r.Input))
	}
	if r.ID == "" {
		parts = append(parts, fmt.Sprint(r.Seq))
	}
	h := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	return AlarmID(hex.EncodeToString(h.Sum(nil))[:AlarmIDLength])
}

// IsSetAside reports whether a triage file records the call's alarm as looked at.
func (r *Row) IsSetAside() bool { return r.TriageNote != "" }

// IsNewAlarm reports whether the call raises an alarm that is not set aside.
func (r *Row) IsNewAlarm() bool { return r.IsAlarm() && !r.IsSetAside() }
