package parse

import (
	"strings"
	"time"

	"ampstat/parse/internal/scan"
)

// otherTimes are the forms in which tools that copy a log write its times again.
var otherTimes = [...]string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07"}

// timeOf reads a time in ISO 8601, with or without a zone, or in Unix milliseconds.
func timeOf(stamp scan.Value) time.Time {
	var t time.Time
	if raw := stamp.Raw(); raw != "" {
		var err error
		t, err = time.Parse(time.RFC3339, raw)
		for i := 0; err != nil && i < len(otherTimes); i++ {
			t, err = time.Parse(otherTimes[i], strings.Replace(raw, " ", "T", 1))
		}
	} else if ms, ok := stamp.Int(); ok {
		t = time.UnixMilli(ms)
	}
	if sec := t.Unix(); sec <= 0 || sec >= 1<<33 {
		return time.Time{}
	}
	return t.UTC()
}

// A minute is the one in which the last record fell. The next record's time often differs only in its seconds.
type minute struct {
	text  [len("2006-01-02T15:04:")]byte
	start time.Time
}

func (m *minute) timeOf(stamp scan.Value) time.Time {
	raw := stamp.Raw()
	if len(raw) != len("2006-01-02T15:04:05.000Z") || raw[19] != '.' || raw[23] != 'Z' {
		return timeOf(stamp)
	}
	sec, afterSec := leadingInt(raw[17:19])
	ms, afterMs := leadingInt(raw[20:23])
	if afterSec != "" || afterMs != "" || sec > 59 {
		return timeOf(stamp)
	}
	within := time.Duration(1000*sec+ms) * time.Millisecond
	if !m.start.IsZero() && string(m.text[:]) == raw[:len(m.text)] {
		return m.start.Add(within)
	}
	t := timeOf(stamp)
	if !t.IsZero() {
		copy(m.text[:], raw)
		m.start = t.Add(-within)
	}
	return t
}
