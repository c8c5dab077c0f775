package parse

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

var plainLog = []string{says("tidy up", `"permissionMode":"auto"`), runs(1, "rm é"), gets(1, "ok"), uses(2, "mcp__k__get", `{"a":[1,"b c"]}`), gets(2, "ok")}

func indented(text string) string {
	var b bytes.Buffer
	if err := json.Indent(&b, []byte(text), "", "  "); err != nil {
		panic(err)
	}
	return b.String()
}

func sortedKeys(text string) string {
	var v any
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		panic(err)
	}
	b, _ := json.Marshal(v)
	return string(b)
}

func mapped(records []string, f func(string) string) []string {
	var out []string
	for _, r := range records {
		out = append(out, f(r))
	}
	return out
}

// savedForms returns records as they are saved in the ordinary ways.
func savedForms(records []string) map[string]string {
	text, array := lines(records...), "["+strings.Join(records, ",")+"]"
	wide := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		s, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
		return s
	}
	return map[string]string{
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "blank lines": strings.ReplaceAll(text, "\n", "\n\n"),
		"BOM": "\ufeff" + text, "twice, with BOMs": "\ufeff" + text + "\ufeff" + text,
		"UTF-16LE": wide(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": wide(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 without a BOM": wide(unicode.LittleEndian, unicode.IgnoreBOM),
		"no final newline":     strings.TrimSpace(text), "glued": strings.Join(records, ""),
		"array": array, "pretty array": indented(array), "pretty records": lines(mapped(records, indented)...),
		"sorted keys": lines(mapped(records, sortedKeys)...),
	}
}

func TestSavedForms(t *testing.T) {
	logs := map[string][]string{
		"claude": plainLog, "codex": codexFork, "exec": execStream, "gemini": {geminiChat}, "opencode": {openCodeExport}, "atif": {trajectory},
	}
	for client, records := range logs {
		want := sessionOf(t, lines(records...))
		for form, text := range savedForms(records) {
			t.Run(client+"/"+form, func(t *testing.T) {
				same(t, "session", sessionOf(t, text), want, anyPosition)
				if head, ok := Sniff([]byte(text)[:len(text)*3/4]); !ok || head.Client != want.Client {
					t.Errorf("Sniff gives %+v, %v", head, ok)
				}
			})
		}
	}
}

func TestTornLineCostsOnlyItself(t *testing.T) {
	want, torn := sessionOf(t, lines(plainLog...)), runs(9, `echo "a\b" {"x":[1]}`, `"n":[1.5e3,true,null,{}]`)
	for cut := 1; cut < len(torn); cut++ {
		for _, end := range []string{"\n", ""} {
			log := mustRead(t, "0", lines(plainLog[:3]...)+torn[:cut]+end+lines(plainLog[3:]...))
			same(t, torn[:cut]+end, Merge(log.Parts), want, anyPosition)
			if len(log.Damage) != 1 || log.Damage[0].Line != 4 || len(log.UnknownTypes) > 0 {
				t.Fatalf("after %q: damage %v, unknown types %v", torn[:cut]+end, log.Damage, log.UnknownTypes)
			}
		}
	}
}

func TestDamage(t *testing.T) {
	want := sessionOf(t, lines(plainLog...))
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
		log := mustRead(t, "0", lines(plainLog[:2]...)+lines(line)+lines(plainLog[2:]...))
		same(t, cause, log.Damage, []Damage{{Line: 3, Cause: cause}})
		same(t, cause, Merge(log.Parts), want, anyPosition)
	}
}

func TestDamagedPrettyRecord(t *testing.T) {
	records := mapped(plainLog, indented)
	records[3] = strings.Replace(records[3], `"cwd":`, `"cwd"`, 1)
	log := mustRead(t, "0", lines(append(records, indented(runs(3, "ls")))...))
	same(t, "inputs", inputs(Merge(log.Parts)), []string{"rm é", "ls"})
	if len(log.Damage) != 1 || len(log.UnknownTypes) > 0 {
		t.Errorf("damage %v, unknown types %v", log.Damage, log.UnknownTypes)
	}
}

// filler reads as an endless run of one letter.
type filler struct{}

func (filler) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", 32<<10)), nil }

func TestLongLines(t *testing.T) {
	before, after, _ := strings.Cut(gets(1, "start|end"), "|")
	for size, wantDamage := range map[int64][]Damage{65 << 20: nil, 129 << 20: {{Line: 2, Cause: "record is longer than 128 MB"}}} {
		log, err := Read(io.MultiReader(
			strings.NewReader(lines(runs(1, "a"))+before), io.LimitReader(filler{}, size), strings.NewReader(lines(after, runs(2, "b"))),
		), "0", 1)
		if err != nil {
			t.Fatal(err)
		}
		s := Merge(log.Parts)
		same(t, "damage", log.Damage, wantDamage)
		same(t, "lines", column(s, func(c Call) int { return c.Line }), []int{1, 3})
		if out := s.Calls[0].Result.Output; wantDamage == nil {
			if text := out.String(); out.Whole() || len(text) > 3*keptEnd || !strings.HasPrefix(text, "startx") || !strings.HasSuffix(text, "xend") {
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
	for form, text := range savedForms(records) {
		log, err := Read(iotest.HalfReader(strings.NewReader(text)), "0", 1)
		if err != nil || len(log.Damage) > 0 || len(Merge(log.Parts).Calls) != len(records) {
			t.Errorf("%s: error %v, damage %v", form, err, log.Damage)
		}
	}
}

func TestUnknownTypesAndLongDamageLists(t *testing.T) {
	log := mustRead(t, "0", lines(plainLog...)+strings.Repeat("{\"type\":\"new\",\"sessionId\":\"s\"}\noops\n", maxDamage+5)+"{}")
	same(t, "types", log.UnknownTypes, map[string]int{"new": maxDamage + 5, "(no type)": 1})
	same(t, "listed and unlisted damage", []int{len(log.Damage), log.Damage[maxDamage-1].More}, []int{maxDamage, 5})
}

func TestNotLogs(t *testing.T) {
	for _, text := range []string{
		"", "hello\n", "\x89PNG\r\n\x1a\n\x00", "[]", "[1, 2]", `{"prompt_id":"CB-S0-B0-R0","prompt":"tidy"}`,
		`{"agentType":"general-purpose","toolUseId":"toolu_1"}`, `{"schema":1,"id":"a","session":"s","tool":"Bash"}`,
		`{"type":"session","session_id":"s"}`, `{"id":"a","timestamp":"2026-01-01T00:00:00Z","type":"delete","payload":{}}`,
		`[{"sessionId":"s","messageId":0,"type":"user","message":"hi"}]`, `{"sessionId":"s","isSidechain":false,"firstPrompt":"hi"}`,
		`{"type":"message","role":"assistant","content":[{"type":"text","text":"hi"}]}`, `{"messages":[{"role":"user","content":"hi"}]}`,
	} {
		_, err := Read(strings.NewReader(text), "f.json", 1)
		if _, ok := Sniff([]byte(text)); ok || !errors.Is(err, ErrNotLog) || !strings.Contains(err.Error(), "f.json") {
			t.Errorf("%q: Sniff gives %v and Read %v", text, ok, err)
		}
	}
}

func TestSniff(t *testing.T) {
	summary := `{"type":"summary","summary":"x","leafUuid":"u"}`
	for text, want := range map[string]Head{
		lines("banner", summary, `{"type":"new"}`, says("hi")): {Client: ClaudeCode, Session: "s"},
		summary: {Client: ClaudeCode},
		`{"parentUuid":null,"isSidechain":false,"message":{"content":"a long`: {Client: ClaudeCode},
		lines(codexFork...): {Client: Codex, Session: childThread, Parent: parentThread},
	} {
		got, _ := Sniff([]byte(text))
		same(t, text, got, want)
	}
	same(t, "a nested id", SessionOf([]byte(`{"type":"user","message":{"sessionId":"inner"},"sessionId":"outer"}`)), "outer")
}

func TestSessionsOfOneFile(t *testing.T) {
	other := strings.NewReplacer(`"sessionId":"s"`, `"sessionId":"t"`)
	log, err := Read(strings.NewReader(lines(runs(1, "a"), other.Replace(runs(2, "b")), runs(3, "c"))), "0", 11)
	if err != nil || len(log.Parts) != 2 {
		t.Fatal(log, err)
	}
	same(t, "lines", column(Merge(log.Parts[:1]), func(c Call) int { return c.Line }), []int{11, 13})
}

func TestReadKeepsWhatCameBeforeAnError(t *testing.T) {
	log, err := Read(io.MultiReader(strings.NewReader(lines(plainLog...)), iotest.ErrReader(io.ErrUnexpectedEOF)), "0", 1)
	if !errors.Is(err, io.ErrUnexpectedEOF) || len(Merge(log.Parts).Calls) != 2 {
		t.Error(log, err)
	}
}

func TestTimesInOtherForms(t *testing.T) {
	for _, stamp := range []string{"2026-01-02 03:04:05.5Z", "2026-01-02 03:04:05.5", "2026-01-02T04:04:05.5+0100", "2026-01-02 03:04:05.5+00"} {
		same(t, stamp, sessionOf(t, runs(1, "ls", `"timestamp":`+q(stamp))).Calls[0].Time.Format("Jan 2 15:04:05.0"), "Jan 2 03:04:05.5")
	}
}

func FuzzRead(f *testing.F) {
	for _, records := range [][]string{plainLog, codexFork, execStream, {geminiChat}, {geminiStream}, {openCodeExport}, {trajectory}, {indented(trajectory)}} {
		f.Add(lines(records...))
	}
	f.Add(lines(uses(1, "Read", `{"file_path":"a"}`), gets(1, "1\ta"), runs(2, "cd /"), fails(2, "Exit code 1\nShell cwd was reset to /a")))
	f.Add(lines(codexCall(1, "exec", "tools.apply_patch(`*** Begin Patch\n*** Update File: a\n-b\n+c`)"), codexResult(1, "Script failed\nWall time 1\nOutput:\nScript error:\nx")))
	f.Fuzz(func(t *testing.T, text string) {
		Sniff([]byte(text))
		log, err := Read(strings.NewReader(text), "0", 1)
		if err != nil {
			return
		}
		for _, p := range log.Parts {
			s := Merge([]*Part{p})
			same(t, "merged with itself", Merge([]*Part{p, p}), s)
			for _, c := range s.Calls {
				if len(c.Ops) == 0 || c.Gate.Decision == "" || c.Gate.Decision == Blocked && c.Gate.By == "" || c.Line < 1 || c.Line > len(text) {
					t.Errorf("incomplete call %+v", c)
				}
			}
		}
	})
}
