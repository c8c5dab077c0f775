package parse_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

// TestRecordedTelemetry reads recordings of Claude Code 2.1.358, which have its events beside its
// session files. They were made as those of gate.tar.xz were.
func TestRecordedTelemetry(t *testing.T) {
	files, err := unpack("testdata/telemetry.tar.xz")
	if err != nil {
		t.Fatal(err)
	}
	callsOf := func(prefixes ...string) map[string]parse.Call {
		var parts []*parse.Part
		for name, text := range files {
			for _, prefix := range prefixes {
				if strings.HasPrefix(name, prefix) && strings.HasSuffix(name, ".jsonl") {
					parts = append(parts, logtest.Read(t, name, text).Parts...)
				}
			}
		}
		byID := map[string]parse.Call{}
		for _, c := range logtest.Calls(parse.Merge(parts)) {
			if _, twice := byID[c.ID]; twice {
				t.Errorf("%v: %s counts twice", prefixes, c.ID)
			}
			byID[c.ID] = c
		}
		return byID
	}
	merged := map[string][2]map[string]parse.Call{}
	for line := range strings.Lines(files["truth.jsonl"]) {
		var m struct {
			measured
			Reviewed bool
		}
		if err := json.Unmarshal([]byte(line), &m); err != nil {
			t.Fatal(err)
		}
		events := m.Recording + "/otel.jsonl"
		if merged[m.Recording][0] == nil {
			merged[m.Recording] = [2]map[string]parse.Call{callsOf(events, events), callsOf(m.Recording + "/")}
		}
		for i, calls := range merged[m.Recording] {
			c, ok := calls[m.ID]
			alone := i == 0
			if alone && (!ok && !strings.Contains(files[events], m.ID) || m.Decision[0] == parse.NotRun) {
				continue
			}
			// Events don't tell a rule from the mode, or from the lack of anyone to ask.
			told := c.Gate.Decision != parse.Blocked || slices.Contains(m.BlockedBy, c.Gate.By) ||
				alone && c.Gate.By == parse.ByUnknown
			reviewed := c.Gate.By == parse.ByClassifier
			if c.Mode != m.Mode || !slices.Contains(m.Decision, c.Gate.Decision) || !told || m.Reviewed && !reviewed ||
				alone != (c.Abridged != 0) {
				t.Errorf("%s, alone %t: %q in %s: %s, want %+v", m.Recording, alone, c.Input, c.Mode, logtest.Verdict(c), m)
			}
		}
	}
	logtest.Same(t, "recordings", len(merged), 5)
}
