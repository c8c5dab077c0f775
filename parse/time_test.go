package parse

import (
	"strconv"
	"testing"

	"ampstat/parse/internal/scan"
)

func TestMinuteAgreesWithFullReading(t *testing.T) {
	var m minute
	for _, text := range []string{
		"2026-03-01T10:15:07.250Z", "2026-03-01T10:15:59.999Z", "2026-03-01T10:15:00.000Z", "2026-03-01T10:15:60.000Z",
		"2026-03-01T10:15:0x.000Z", "2026-03-01T10:15:01.-10Z", "2026-03-01T10:15:01+02:00", "2026-03-01T10:16:01.001Z",
		"2026-13-01T10:16:01.001Z", "2026-13-01T10:16:02.001Z", "2026-03-01T10:16:02Z", "",
	} {
		stamp := scan.Parse(strconv.Quote(text))
		if got, want := m.timeOf(stamp), timeOf(stamp); !got.Equal(want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}
