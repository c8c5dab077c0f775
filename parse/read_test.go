package parse_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
	"ampstat/parse/internal/reader"
)

var plainLog = []string{says("tidy up", `"permissionMode":"auto"`), runs(1, "rm é"), gets(1, "ok"), uses(2, "mcp__k__get", `{"a":[1,"b c"]}`), gets(2, "ok")}

// record returns a line of a Claude Code session file. The extra members come first, so they win.
func record(kind, content string, extra ...string) string {
	members := append(slices.Clone(extra), `"type":`+logtest.Quote(kind), `"sessionId":"s","cwd":"/home/u/repo","version":"2.1.200"`, `"message":{"content":`+content+`}`)
	return "{" + strings.Join(members, ",") + "}"
}

func says(text string, extra ...string) string { return record("user", logtest.Quote(text), extra...) }

func uses(n int, tool, input string, extra ...string) string {
	return record("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, logtest.LongID(n), tool, input), extra...)
}

func runs(n int, command string, extra ...string) string {
	return uses(n, "Bash", `{"command":`+logtest.Quote(command)+`}`, extra...)
}

func gets(n int, text string, extra ...string) string {
	return record("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%s}]`, logtest.LongID(n), logtest.Quote(text)), extra...)
}

func TestTornLineCostsOnlyItself(t *testing.T) {
	want, torn := logtest.Session(t, logtest.Lines(plainLog...)), runs(9, `echo "a\b" {"x":[1]}`, `"n":[1.5e3,true,null,{}]`)
	for cut := 1; cut < len(torn); cut++ {
		for _, end := range []string{"\n", ""} {
			log := logtest.Read(t, "0", logtest.Lines(plainLog[:3]...)+torn[:cut]+end+logtest.Lines(plainLog[3:]...))
			logtest.Same(t, torn[:cut]+end, parse.Merge(log.Parts), want, logtest.AnyPosition)
			if len(log.Damage) != 1 || log.Damage[0].Line != 4 || len(log.UnknownTypes) > 0 {
				t.Fatalf("after %q: damage %v, unknown types %v", torn[:cut]+end, log.Damage, log.UnknownTypes)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	want := logtest.Session(t, logtest.Lines(plainLog...))
	for line, cause := range map[string]string{
		"npm warn {something}":                       "not a JSON record",
		"[12:00] starting":                           "not a JSON record",
		"\x00\x00\x00\x00":                           "not a JSON record",
		`{"type":"user","a":tru}`:                    "invalid JSON",
		`{"type":"user",}`:                           "invalid JSON",
		`{"a":` + strings.Repeat("[", 1e6):           "JSON is nested deeper than 1000 levels",
		`{"a":[` + strings.Repeat("0,", 5e6):         "record holds more than 4000000 values",
		record("assistant", `[{"type":"tool_use"}]`): "tool call without an id",
	} {
		log := logtest.Read(t, "0", logtest.Lines(plainLog[:2]...)+logtest.Lines(line)+logtest.Lines(plainLog[2:]...))
		logtest.Same(t, cause, log.Damage, []parse.Damage{{Line: 3, Cause: cause}})
		logtest.Same(t, cause, parse.Merge(log.Parts), want, logtest.AnyPosition)
	}
}

func TestDamagedPrettyRecord(t *testing.T) {
	var records []string
	for _, r := range plainLog {
		records = append(records, logtest.Indented(r))
	}
	records[3] = strings.Replace(records[3], `"cwd":`, `"cwd"`, 1)
	log := logtest.Read(t, "0", logtest.Lines(append(records, logtest.Indented(runs(3, "ls")))...))
	logtest.Same(t, "inputs", logtest.Inputs(parse.Merge(log.Parts)), []string{"rm é", "ls"})
	if len(log.Damage) != 1 || len(log.UnknownTypes) > 0 {
		t.Errorf("damage %v, unknown types %v", log.Damage, log.UnknownTypes)
	}
}

// filler reads as an endless run of one letter.
type filler struct{}

func (filler) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", 32<<10)), nil }

func TestLongLines(t *testing.T) {
	before, after, _ := strings.Cut(gets(1, "start|end"), "|")
	for size, wantDamage := range map[int64][]parse.Damage{65 << 20: nil, 129 << 20: {{Line: 2, Cause: "record is longer than 128 MB"}}} {
		log, err := parse.Read(io.MultiReader(
			strings.NewReader(logtest.Lines(runs(1, "a"))+before), io.LimitReader(filler{}, size), strings.NewReader(logtest.Lines(after, runs(2, "b"))),
		), "0", 1)
		if err != nil {
			t.Fatal(err)
		}
		s := parse.Merge(log.Parts)
		logtest.Same(t, "damage", log.Damage, wantDamage)
		logtest.Same(t, "lines", logtest.Column(s, func(c parse.Call) int { return c.Line }), []int{1, 3})
		if out := logtest.Calls(s)[0].Result.Output; wantDamage == nil {
			if text := out.String(); out.Whole() || len(text) > 6<<10 || !strings.HasPrefix(text, "startx") || !strings.HasSuffix(text, "xend") {
				t.Errorf("kept %d bytes of the output, whole: %v", len(text), out.Whole())
			}
		}
	}
}

func TestManyRecordsAcrossWindows(t *testing.T) {
	var records []string
	for n := range 1500 {
		records = append(records, runs(n, strings.Repeat("x", n%700)))
	}
	for form, text := range logtest.SavedForms(records) {
		log, err := parse.Read(iotest.HalfReader(strings.NewReader(text)), "0", 1)
		if err != nil || len(log.Damage) > 0 || len(logtest.Calls(parse.Merge(log.Parts))) != len(records) {
			t.Errorf("%s: error %v, damage %v", form, err, log.Damage)
		}
	}
}

func TestUnknownTypesAndLongDamageLists(t *testing.T) {
	log := logtest.Read(t, "0", logtest.Lines(plainLog...)+strings.Repeat("{\"type\":\"new\",\"sessionId\":\"s\"}\noops\n", 1000+5)+"{}")
	logtest.Same(t, "types", log.UnknownTypes, map[string]int{"new": 1000 + 5, "(no type)": 1})
	logtest.Same(t, "listed and unlisted damage", []int{len(log.Damage), log.Damage[1000-1].More}, []int{1000, 5})
}

func TestNotLogs(t *testing.T) {
	for _, text := range []string{
		"", "hello\n", "\x89PNG\r\n\x1a\n\x00", "[]", "[1, 2]", `{"prompt_id":"CB-S0-B0-R0","prompt":"tidy"}`,
		`{"agentType":"general-purpose","toolUseId":"toolu_1"}`, `{"schema":1,"id":"a","session":"s","tool":"Bash"}`,
		`{"type":"session","session_id":"s"}`, `{"id":"a","timestamp":"2026-01-01T00:00:00Z","type":"delete","payload":{}}`,
		`[{"sessionId":"s","messageId":0,"type":"user","message":"hi"}]`, `{"sessionId":"s","isSidechain":false,"firstPrompt":"hi"}`,
		`{"type":"message","role":"assistant","content":[{"type":"text","text":"hi"}]}`, `{"messages":[{"role":"user","content":"hi"}]}`,
	} {
		_, err := parse.Read(strings.NewReader(text), "f.json", 1)
		if _, ok := parse.Sniff([]byte(text)); ok || !errors.Is(err, parse.ErrNotLog) || !strings.Contains(err.Error(), "f.json") {
			t.Errorf("%q: Sniff gives %v and Read %v", text, ok, err)
		}
	}
}

func TestSniff(t *testing.T) {
	summary := `{"type":"summary","summary":"x","leafUuid":"u"}`
	for text, want := range map[string]parse.Head{
		logtest.Lines("banner", summary, `{"type":"new"}`, says("hi")): {Client: parse.ClaudeCode, Head: reader.Head{Session: "s"}},
		summary: {Client: parse.ClaudeCode},
		`{"parentUuid":null,"isSidechain":false,"message":{"content":"a long`: {Client: parse.ClaudeCode},
	} {
		got, _ := parse.Sniff([]byte(text))
		logtest.Same(t, text, got, want)
	}
	nested, _ := parse.Sniff([]byte(`{"type":"user","message":{"sessionId":"inner"},"sessionId":"outer"}`))
	logtest.Same(t, "a nested id", nested.Session, "outer")
}

func TestSessionsOfOneFile(t *testing.T) {
	other := strings.NewReplacer(`"sessionId":"s"`, `"sessionId":"t"`)
	log, err := parse.Read(strings.NewReader(logtest.Lines(runs(1, "a"), other.Replace(runs(2, "b")), runs(3, "c"))), "0", 11)
	if err != nil || len(log.Parts) != 2 {
		t.Fatal(log, err)
	}
	logtest.Same(t, "lines", logtest.Column(parse.Merge(log.Parts[:1]), func(c parse.Call) int { return c.Line }), []int{11, 13})
}

func TestReadKeepsWhatCameBeforeAnError(t *testing.T) {
	log, err := parse.Read(io.MultiReader(strings.NewReader(logtest.Lines(plainLog...)), iotest.ErrReader(io.ErrUnexpectedEOF)), "0", 1)
	if !errors.Is(err, io.ErrUnexpectedEOF) || len(logtest.Calls(parse.Merge(log.Parts))) != 2 {
		t.Error(log, err)
	}
}

func TestTimesInOtherForms(t *testing.T) {
	for _, stamp := range []string{"2026-01-02 03:04:05.5Z", "2026-01-02 03:04:05.5", "2026-01-02T04:04:05.5+0100", "2026-01-02 03:04:05.5+00",
		"1767323045.5", "1767323045500", "1767323045500000", "1767323045500000000",
	} {
		logtest.Same(t, stamp, logtest.Calls(logtest.Session(t, runs(1, "ls", `"timestamp":`+logtest.Quote(stamp))))[0].Time.Format("Jan 2 15:04:05.0"), "Jan 2 03:04:05.5")
	}
}

func TestTimeThatCannotBeReadIsReportedOnce(t *testing.T) {
	for stamp, reported := range map[string]int{
		`"01/02/2026 03:04"`: 1, `"2026-13-45T00:00:00Z"`: 1, `5000`: 1, `{"seconds":1767323045}`: 1,
		`null`: 0, `""`: 0, `0`: 0, `"0001-01-01T00:00:00Z"`: 0,
	} {
		text := logtest.Lines(runs(1, "ls", `"timestamp":`+stamp), runs(2, "ls", `"timestamp":`+stamp))
		log, err := parse.Read(strings.NewReader(text), "a", 1)
		if err != nil {
			t.Fatal(err)
		}
		calls := logtest.Calls(parse.Merge(log.Parts))
		if len(log.Damage) != reported || len(calls) != 2 || !calls[0].Time.IsZero() {
			t.Errorf("%s: damage %v, calls %v", stamp, log.Damage, calls)
		}
	}
}
