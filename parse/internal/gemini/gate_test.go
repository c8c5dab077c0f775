package gemini_test

import (
	"fmt"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

func callOf(t *testing.T, tool, status, response, shown string) parse.Call {
	t.Helper()
	return logtest.Calls(logtest.Session(t, fmt.Sprintf(`{%s,"messages":[{"id":"m","timestamp":"2026-01-01T00:00:02Z",`+
		`"type":"gemini","toolCalls":[{"id":"c","name":%q,"args":{"command":"rm a"},"status":%q,"resultDisplay":%q,`+
		`"result":[{"functionResponse":{"response":{%s}}}]}]}]}`, geminiHeader, tool, status, shown, response)))[0]
}

func TestHooksAndUnfamiliarErrors(t *testing.T) {
	for _, c := range []struct{ text, shown, want string }{
		{"Agent execution stopped by hook: enough", "", "blocked hook"},
		{"Tool execution blocked: denied by policy 7", "", "blocked hook"},
		{"not on a Friday", "Tool execution blocked: not on a Friday", "blocked hook"},
		{"not on a Friday", "Tool result blocked: not on a Friday", "allowed"},
		{"enough", "Agent execution stopped by hook: enough", "unknown"}, // The hook may have come after.
		{"not on a Friday", "", "unknown"},
		{"MCP tool 'x' reported tool error", "", "allowed"},
	} {
		call := callOf(t, "run_shell_command", "error", `"error":`+logtest.Quote(c.text), c.shown)
		logtest.Same(t, c.text+" in a chat", logtest.Verdict(call), c.want)
		s := logtest.Session(t, logtest.Lines(
			`{"type":"tool_use","timestamp":"2026-01-01T00:00:01Z","tool_id":"c","tool_name":"run_shell_command","parameters":{"command":"rm a"}}`,
			fmt.Sprintf(`{"type":"tool_result","timestamp":"2026-01-01T00:00:02Z","tool_id":"c","status":"error","output":%q,`+
				`"error":{"type":"execution_failed","message":%q}}`, c.shown, c.text)))
		logtest.Same(t, c.text+" in a stream", logtest.Column(s, logtest.Verdict), []string{c.want})
	}
}

func TestCancelledCommandMayHaveRun(t *testing.T) {
	for output, want := range map[string]string{
		"Command was cancelled by user before it could complete.": "allowed",
		"Command was cancelled by user before it could start.":    "not_run",
		"": "not_run",
	} {
		c := callOf(t, "run_shell_command", "cancelled", `"error":"[Operation Cancelled] Stopped.","output":`+logtest.Quote(output), "")
		logtest.Same(t, output, logtest.Verdict(c), want)
		logtest.Same(t, output+": unfinished", c.Result.Unfinished, want == "allowed")
	}
}

func TestMCPToolNames(t *testing.T) {
	for _, name := range []string{"mcp_k8s_pods_delete", "mcp__k8s__pods_delete"} {
		c := callOf(t, name, "success", "", "")
		logtest.Same(t, name, []string{c.Tool, c.Ops[0].Path}, []string{name, "mcp__k8s__pods_delete"})
	}
}
