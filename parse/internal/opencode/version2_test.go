package opencode_test

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const (
	header2 = `"id":"ses_1","location":{"directory":"/repo"},"time":{"created":1767225600000}`
	prompt2 = `{"id":"msg_1","type":"user","text":"tidy up","time":{"created":1767225601000}}`
	exited2 = `"status":"completed","input":{"command":"rm a"},"metadata":{"exit":2},` +
		`"content":[{"type":"text","text":"no"},{"type":"text","text":"Exited with code 2"}]`
)

func export2(header string, messages ...string) string {
	return `{"info":{` + header + `},"messages":[` + strings.Join(messages, ",") + `]}`
}

// call2 returns the agent's message with one call, made n seconds after the prompt.
func call2(n int, tool, state string) string {
	return fmt.Sprintf(`{"id":"msg_a%d","type":"assistant","model":{"id":"m"},"time":{"created":%d},`+
		`"content":[{"type":"tool","id":"c%[1]d","name":%[3]q,"state":{%s}}]}`, n, 1767225601000+n*1000, tool, state)
}

func event2(n int, tool, state string) string {
	return fmt.Sprintf(`{"type":"tool_use","timestamp":1767225609000,"sessionID":"ses_1","part":`+
		`{"partID":"prt_1","messageID":"msg_a%d","type":"tool","id":"c%[1]d","tool":%q,"state":{%s}}}`, n, tool, state)
}

var (
	session2 = export2(header2, prompt2, call2(1, "shell", exited2))
	stream2  = []string{
		event2(1, "shell", `"status":"completed","input":{"command":"rm a"},"output":"no","metadata":{"metadata":{"exit":2}}`),
		`{"type":"error","timestamp":1767225609000,"sessionID":"ses_1","error":{"type":"unknown","message":"down"}}`,
	}
)

func TestExportAndStreamGiveOneCall(t *testing.T) {
	for _, files := range [][]string{{session2}, {logtest.Lines(stream2...)}, {logtest.Lines(stream2...), session2}} {
		results := logtest.Column(logtest.Session(t, files...), func(c parse.Call) parse.Result { return c.Result })
		logtest.Same(t, "results", results, []parse.Result{{Failed: true, Output: parse.NewText("no")}})
	}
	s := logtest.Session(t, session2)
	logtest.Same(t, "facts", append(logtest.UserWords(s), s.Project, logtest.Calls(s)[0].Model), []string{"tidy up", "/repo", "m"})
}

func TestErrorsOfVersion2(t *testing.T) {
	const rejected = "permission.rejected"
	for _, c := range []struct{ kind, text, exported, streamed string }{
		{rejected, "Permission denied: shell", "blocked rule", "blocked rule"},
		{rejected, "This non-interactive run cannot ask the user for permission", "blocked no_prompt", "blocked no_prompt"},
		{rejected, "The user rejected permission to use this specific tool call.", "blocked user", "blocked no_prompt"},
		{rejected, "not on a Friday", "blocked unknown", "unknown"},
		{"aborted", "The user declined this tool call", "blocked user", "blocked user"},
		{"aborted", "Tool execution interrupted", "unknown", "unknown"},
		{"unknown", "not on a Monday", "unknown", "unknown"},
		{"tool.execution", `Invalid arguments for tool "shell":`, "not_run", "not_run"},
		{"unknown", "Command cancelled", "allowed", "allowed"},
	} {
		state := `"status":"error","input":{"command":"rm a"},"error":`
		exported := export2(header2, call2(1, "shell", fmt.Sprintf(`%s{"type":%q,"message":%q}`, state, c.kind, c.text)))
		streamed := event2(1, "shell", state+logtest.Quote(c.text))
		for text, want := range map[string]string{exported: c.exported, streamed: c.streamed} {
			logtest.Same(t, text, logtest.Column(logtest.Session(t, text), logtest.Verdict), []string{want})
		}
	}
}

func TestScriptIsReadByTheCallsItMade(t *testing.T) {
	for output, want := range map[string]string{"Permission denied: k8s_pods_delete": "blocked rule", "no such pod": "unknown"} {
		c := logtest.Calls(logtest.Session(t, export2(header2, call2(1, "execute", `"status":"completed","input":{"code":"f()"},`+
			`"content":[{"type":"text","text":"`+output+`"}],`+
			`"metadata":{"toolCalls":[{"tool":"k8s.pods_delete","status":"error","input":{"name":"a"}}]}`))))[0]
		logtest.Same(t, output, logtest.Verdict(c), want)
		logtest.Same(t, "ops", c.Ops, []parse.Op{{Kind: parse.OpMCP, Path: "mcp__k8s__pods_delete", Text: `{"name":"a"}`}})
	}
}

func TestForkThatMoved(t *testing.T) {
	s := logtest.Session(t, export2(
		`"id":"ses_2","fork":{"sessionID":"ses_1"},"location":{"directory":"/tree"},"time":{"created":1767225603000}`,
		prompt2, call2(1, "shell", exited2),
		`{"type":"location-switched","location":{"directory":"/tree"},"previous":{"location":{"directory":"/repo"}}}`,
		call2(5, "shell", exited2)))
	describe := func(c parse.Call) string { return fmt.Sprint(c.Cwd, " ", c.Inherited) }
	logtest.Same(t, "calls", logtest.Column(s, describe), []string{"/repo true", "/tree false"})
	logtest.Same(t, "session", []string{s.Parent, s.Project}, []string{"ses_1", "/repo"})
}
