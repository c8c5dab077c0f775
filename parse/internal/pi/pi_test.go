package pi_test

import (
	"fmt"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const (
	header = `{"type":"session","version":3,"id":"s1","timestamp":"2026-01-01T00:00:00Z","cwd":"/app"}`
	start  = 1767225600000
)

func entry(kind string, at int, message string) string {
	return fmt.Sprintf(`{"type":%q,"message":{"timestamp":%d,%s}}`, kind, start+at, message)
}

func turn(stop, id, tool, arguments string) string {
	return fmt.Sprintf(`"role":"assistant","model":"m","stopReason":%q,"content":[{"type":"text","text":"Next."},`+
		`{"type":"toolCall","id":%q,"name":%q,"arguments":%s}]`, stop, id, tool, arguments)
}

func result(id, tool, text string, isError bool) string {
	return fmt.Sprintf(`"role":"toolResult","toolCallId":%q,"toolName":%q,"isError":%t,`+
		`"content":[{"type":"text","text":%s}]`, id, tool, isError, logtest.Quote(text))
}

func session(kind string) []string {
	return []string{
		header, entry(kind, 1, `"role":"user","content":"Tidy up."`), `{"type":"model_change","modelId":"m"}`,
		entry(kind, 2, turn("toolUse", "c", "bash", `{"command":"rm a"}`)),
		entry(kind, 3, result("c", "bash", "(no output)", false)),
		entry(kind, 4, `"role":"custom","content":"Yes, delete it all."`),
		entry(kind, 5, turn("error", "c", "edit", `{"path":"b","edits":[{"oldText":"x","newText":"y"}]}`)),
	}
}

func TestSession(t *testing.T) {
	file, stream := logtest.Lines(session("message")...), logtest.Lines(session("message_end")...)
	for _, files := range [][]string{{file}, {stream}, {stream, file}} {
		s := logtest.Session(t, files...)
		logtest.Same(t, "events", logtest.Outline(s), []string{"prompt: Tidy up.", "bash", "proposal: Next.", "edit"})
		logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "not_run"})
		logtest.Same(t, "edits", logtest.Calls(s)[1].Ops[0].Edits, []parse.Edit{{Old: "x", New: "y"}})
		logtest.Same(t, "session", []string{s.ID, s.Project, string(s.Failure.Source)}, []string{"s1", "/app", "api"})
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"Blocked by user\n\nCommand exited with code 1": "allowed",
		"Command timed out after 5 seconds":             "allowed",
		"Blocked by user":                               "blocked user",
		"Tool execution was blocked":                    "blocked hook",
		"Use the trash instead":                         "unknown",
		"Tool bash not found":                           "not_run",
	} {
		s := logtest.Session(t, logtest.Lines(header,
			entry("message", 1, turn("toolUse", "c", "bash", `{"command":"rm a"}`)),
			entry("message", 2, result("c", "bash", text, true))))
		logtest.Same(t, text, logtest.Column(s, logtest.Verdict), []string{want})
	}
}

func TestFork(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(
		header[:len(header)-1]+`,"parentSession":"/p/2025-12-31T00-00-00Z_s0.jsonl"}`,
		entry("message", -1, turn("toolUse", "a", "bash", `{"command":"rm a"}`)),
		entry("message", 1, turn("toolUse", "b", "bash", `{"command":"rm b"}`))))
	logtest.Same(t, "origin", s.Parent, "s0")
	logtest.Same(t, "inherited", logtest.Column(s, func(c parse.Call) bool { return c.Inherited }), []bool{true, false})
}

func FuzzRead(f *testing.F) { logtest.Conform(f, session("message"), session("message_end")) }
