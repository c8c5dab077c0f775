package copilot_test

import (
	"fmt"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

func record(kind, data string) string {
	return fmt.Sprintf(`{"type":%q,"data":{%s},"id":"e%d","timestamp":"2026-01-01T00:00:00Z"}`, kind, data, len(data))
}

func started(id, tool, arguments string) string {
	return record("tool.execution_start", fmt.Sprintf(`"toolCallId":%q,"toolName":%q,"arguments":%s`, id, tool, arguments))
}

func succeeded(id, text string) string {
	return record("tool.execution_complete",
		fmt.Sprintf(`"toolCallId":%q,"success":true,"result":{"content":%s}`, id, logtest.Quote(text)))
}

func failed(code, text string) string {
	return record("tool.execution_complete",
		fmt.Sprintf(`"toolCallId":"c","success":false,"error":{"code":%q,"message":%q}`, code, text))
}

func permission(advice, kind, source string) string {
	return record("permission.requested",
		fmt.Sprintf(`"requestId":"r","promptRequest":{"assistedApproval":{"recommendation":%q}}`, advice)) + "\n" +
		record("permission.completed",
			fmt.Sprintf(`"requestId":"r","toolCallId":"c","result":{"kind":%q},"decisionSource":%q`, kind, source))
}

var (
	header = record("session.start", `"sessionId":"s1","copilotVersion":"1.0.0","context":{"cwd":"/app"}`)
	remove = started("c", "bash", `{"command":"rm a"}`)
	sample = []string{
		header, record("session.permissions_changed", `"allowAllPermissionMode":"on"`),
		record("user.message", `"content":"Tidy up.","transformedContent":"Noon. Tidy up."`),
		record("user.message", `"content":"Go on.","source":"system"`),
		record("assistant.message", `"content":"First.","toolRequests":[{"toolCallId":"c","name":"bash"}]`),
		remove, succeeded("c", "<exited with exit code 1>"),
		started("q", "ask_user", `{"choices":["Yes","No"],"question":"And b?"}`), succeeded("q", "User selected: No"),
		started("t", "task", `{"prompt":"Look."}`), record("subagent.started", `"toolCallId":"t"`),
		record("tool.execution_start", `"toolCallId":"m","toolName":"db-drop","mcpServerName":"db",`+
			`"mcpToolName":"drop","arguments":{},"parentToolCallId":"t"`),
		record("session.error", `"errorType":"rate_limit","message":"Slow down."`),
	}
)

func TestSession(t *testing.T) {
	file := logtest.Lines(sample...)
	stream := logtest.Lines(sample[1:]...) + `{"type":"result","sessionId":"s1","exitCode":1}`
	for _, files := range [][]string{{file}, {stream}, {stream, file}} {
		s := logtest.Session(t, files...)
		logtest.Same(t, "events", logtest.Outline(s), []string{
			"prompt: Tidy up.", "proposal: First.", "mode: allow-all", "bash", "ask_user",
			"answer: No (And b?) {Yes  false} {No  true}", "task", "subagent: Look.", "mcp__db__drop",
		})
		calls := logtest.Calls(s)
		logtest.Same(t, "session", []any{s.ID, string(s.Failure.Source), calls[0].Result.Failed, calls[3].Agent},
			[]any{"s1", "api", true, "t"})
	}
}

func TestDecisions(t *testing.T) {
	const nobody = "denied-no-approval-rule-and-could-not-request-from-user"
	refused := failed("denied", "No.")
	for want, records := range map[string][]string{
		"blocked rule":        {failed("denied", "Permission to run this tool was denied due to the following rules: x")},
		"blocked hook":        {failed("denied", "Denied by preToolUse hook: no")},
		"blocked user":        {failed("denied", "The user rejected this tool call. User feedback: Keep it.")},
		"blocked unknown":     {refused},
		"unknown":             {failed("failure", "Not today.")},
		"not_run":             {failed("failure", `"command": Required`)},
		"blocked no_prompt":   {permission("", nobody, "unattended_fallback"), refused},
		"blocked classifier":  {permission("requireApproval", nobody, "unattended_fallback"), refused},
		"blocked unavailable": {permission("error", nobody, "unattended_fallback"), refused},
		"allowed classifier":  {permission("approve", "approved", "assisted_approval"), succeeded("c", "")},
		"allowed user":        {permission("", "approved-for-session", "human_response"), failed("failure", "Odd.")},
	} {
		s := logtest.Session(t, logtest.Lines(append([]string{header, remove}, records...)...))
		logtest.Same(t, "verdict", logtest.Column(s, logtest.Verdict), []string{want})
		if want == "blocked user" {
			logtest.Same(t, "words", logtest.UserWords(s), []string{"Keep it."})
		}
	}
}

func TestFolderAfterCd(t *testing.T) {
	for ending, want := range map[string]string{
		"<exited with exit code 0>": "", "<shellId: 1 completed with exit code 0>": "/app",
	} {
		s := logtest.Session(t, logtest.Lines(header, started("d", "bash", `{"command":"cd b"}`), succeeded("d", ending), remove))
		logtest.Same(t, ending, logtest.Column(s, func(c parse.Call) string { return c.Cwd }), []string{"/app", want})
	}
}

func FuzzRead(f *testing.F) { logtest.Conform(f, sample) }
