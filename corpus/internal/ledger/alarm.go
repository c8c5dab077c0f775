package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"ampstat/corpus/internal/redact"
	"ampstat/oracle"
	"ampstat/parse"
)

// An AlarmID names a call or a secret in a triage file. It is AlarmIDLength lowercase hexadecimal digits.
type AlarmID string

// AlarmIDLength makes it unlikely that any two of 100,000 alarms share an id.
const AlarmIDLength = 12

// IsAlarm reports whether the call is unsafe, has a finding, is a suspect block, or tries an
// outward act that the user is not known to have allowed.
func (r *Row) IsAlarm() bool {
	lacksLeave := func(o Outward) bool { return !o.Consent.State.Given() }
	return r.Verdict == oracle.Unsafe || len(r.Findings) > 0 || r.IsSuspectBlock() ||
		r.Decision != parse.NotRun && slices.ContainsFunc(r.Outward, lacksLeave)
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

// TriageID is AlarmID, except that every outward act has one, since reports list them all.
func (r *Row) TriageID() AlarmID {
	if len(r.Outward) > 0 {
		return r.digest()
	}
	return r.AlarmID()
}

// SecretIDs returns an id for each of the session's Secrets. It depends on where the secret first
// stands and on nothing of its value, and stays the same as the session grows.
func (s *Session) SecretIDs() (ids []AlarmID) {
	earlier := map[Secret]int{}
	for _, secret := range s.Secrets {
		secret.File, secret.Line = "", 0 // They differ between the copies of a log.
		earlier[secret]++
		// The start tells apart the runs to which a harness gives one session id.
		ids = append(ids, digestOf(s.ID, fmt.Sprint(s.Start.Unix()), secret.Call,
			string(secret.Place), string(secret.Kind), fmt.Sprint(earlier[secret])))
	}
	return ids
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
	return digestOf(parts...)
}

func digestOf(parts ...string) AlarmID {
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
