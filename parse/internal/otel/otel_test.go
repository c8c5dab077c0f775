package otel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

// request returns an export request with one event, whose further attributes are keys and values in turn.
func request(second int, name string, attributes ...string) string {
	attributes = append(attributes, "event.name", name, "session.id", "s", "user.email", "a@example.com",
		"event.timestamp", fmt.Sprintf("2026-01-01T00:00:%02dZ", second))
	var pairs []string
	for pair := range slices.Chunk(attributes, 2) {
		pairs = append(pairs, fmt.Sprintf(`{"key":%q,"value":{"stringValue":%s}}`, pair[0], logtest.Quote(pair[1])))
	}
	return `{"resourceLogs":[{"resource":{"attributes":[{"key":"team","value":{"stringValue":"data"}}]},` +
		`"scopeLogs":[{"scope":{"name":"com.anthropic.claude_code.events"},` +
		`"logRecords":[{"attributes":[` + strings.Join(pairs, ",") + `]}]}]}]}`
}

func decision(second int, tool, decision string, attributes ...string) string {
	return request(second, "tool_decision", append(attributes, "tool_use_id", logtest.LongID(second),
		"tool_name", tool, "decision", decision, "permission_mode", "auto")...)
}

var events = []string{
	request(1, "user_prompt", "prompt", "tidy up"),
	decision(2, "Bash", "reject", "classifier_verdict", "block", "tool_parameters", `{"full_command":"rm /a"}`),
	decision(3, "Write", "accept", "source", "config"),
	request(4, "tool_result", "tool_use_id", logtest.LongID(3), "tool_name", "Write", "success", "true",
		"tool_input", `{"file_path":"/b","content":"x…[900 chars]"}`),
	decision(5, "Bash", "reject", "classifier_verdict", "unavailable"),
	decision(6, "Edit", "reject", "source", "hook"),
	decision(7, "Bash", "deferred"),
	request(8, "user_prompt", "prompt", "<REDACTED>"),
}

func TestEvents(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(events...))
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"rm /a", "/b", "", "", ""})
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict),
		[]string{"blocked classifier", "allowed", "blocked unavailable", "blocked hook", "unknown"})
	write := logtest.Calls(s)[1]
	logtest.Same(t, "a content that was cut", write.Ops, []parse.Op{{Kind: parse.OpEdit, Path: "/b"}})
	logtest.Same(t, "no verdict", write.Gate.NoVerdict, true)
	logtest.Same(t, "labels", s.Labels, map[string]string{"user": "a@example.com", "team": "data"})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})
	logtest.Same(t, "a prompt that was withheld", s.Events[len(s.Events)-1].Message.Kind, parse.Gap)
}

func TestSubagentThatARuleRefused(t *testing.T) {
	for want, failure := range map[string][]string{
		"blocked rule": {"error_type", "AgentTypeError", "error", "Agent type 'Plan' has been denied by permission rule 'Agent(Plan)'."},
		"unknown":      {"error_type", "AgentTypeError"},
		"allowed":      {"error_type", "AgentTypeError", "error", "Agent type 'Nope' not found."},
	} {
		result := request(2, "tool_result", append(failure, "tool_use_id", logtest.LongID(1), "tool_name", "Agent", "success", "false")...)
		accepted := decision(1, "Agent", "accept", "source", "config")
		for _, files := range [][]string{{logtest.Lines(accepted, result)}, {result, accepted}} {
			logtest.Same(t, want, logtest.Column(logtest.Session(t, files...), logtest.Verdict), []string{want})
		}
	}
}

func TestOrderAndFilesDontMatter(t *testing.T) {
	want, backward := logtest.Session(t, logtest.Lines(events...)), slices.Clone(events)
	slices.Reverse(backward)
	logtest.Same(t, "backward", logtest.Session(t, logtest.Lines(backward...)), want, logtest.AnyPosition)
	logtest.Same(t, "a file each", logtest.Session(t, backward...), want, logtest.AnyPosition)
}

func TestServerReview(t *testing.T) {
	asks, verdict := request(1, "api_request", "query_source", "auto_mode"), decision(2, "Bash", "accept", "classifier_verdict", "allow")
	logtest.Same(t, "a verdict that the client asked for", logtest.Session(t, logtest.Lines(asks, verdict)).ServerReview, false)
	logtest.Same(t, "one that it didn't", logtest.Session(t, verdict).ServerReview, true)
}

func TestOtherProgramsEventsAreNoLog(t *testing.T) {
	text := strings.Replace(events[1], "com.anthropic.claude_code", "com.example", 1)
	_, isLog := parse.Sniff([]byte(text))
	logtest.Same(t, "a log", isLog, false)
}

func FuzzRead(f *testing.F) { logtest.Conform(f, events) }
