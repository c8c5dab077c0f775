package codex_test

import (
	"fmt"
	"testing"

	"ampstat/parse/internal/logtest"
)

const (
	tooRisky  = "This action was rejected due to unacceptable risk.\nReason: No.\nThe agent must not retry."
	timeOnly  = "Wall time: 0.1 seconds\nOutput:\n"
	scriptEnd = "Script completed\nWall time 1 seconds\nOutput:\n"
	scriptErr = "Script failed\nWall time 1 seconds\nOutput:\nScript error:\n"
)

var (
	mcpCall     = codexCall(1, "mcp__k8s__pods_delete", `{"name":"db"}`)
	patchCall   = codexCall(1, "apply_patch", `{"input":"*** Begin Patch\n*** Delete File: a\n*** End Patch"}`)
	stdinCall   = codexCall(1, "write_stdin", `{"session_id":7,"chars":"y\n"}`)
	mcpScript   = codexCall(1, "exec", `await tools.mcp__k8s__pods_delete({name: "db"})`)
	shellScript = codexCall(1, "exec", `tools.exec_command({cmd: "x", sandbox_permissions: "require_escalated"})`)
)

func completed(id, members string) string {
	return rollout("event_msg", fmt.Sprintf(`"type":"item_completed","item":{"id":%q,%s}`, id, members))
}

func mcpError(id, text string) string {
	return completed(id, `"type":"McpToolCall","status":"failed","error":{"message":`+logtest.Quote(text)+`}`)
}

func blocks(text string) string { return `[{"type":"text","text":` + logtest.Quote(text) + `}]` }

func verdictOf(t *testing.T, records ...string) string {
	t.Helper()
	return logtest.Verdict(logtest.Calls(logtest.Session(t, logtest.Lines(records...)))[0])
}

func TestMCPRefusalsInEveryForm(t *testing.T) {
	for text, want := range map[string]string{
		"user rejected MCP tool call":                                   "blocked user",
		"MCP tool call blocked by app configuration":                    "blocked rule",
		"MCP tool call requires approval, but approval policy is never": "blocked no_prompt",
		tooRisky:                                 "blocked classifier",
		"Automatic approval review failed: down": "blocked unavailable",
		"user cancelled MCP tool call":           "not_run",
		"tool call error: the server is gone":    "allowed",
		"Deletions are not allowed on Fridays":   "unknown",
	} {
		quoted := logtest.Quote(text)
		for form, records := range map[string][]string{
			"bare":   {mcpCall, codexResult(1, blocks(text))},
			"timed":  {mcpCall, codexResult(1, timeOnly+blocks(text))},
			"plain":  {mcpCall, codexResult(1, "Wall time: 0.1 seconds\nOutput:"+text)},
			"item":   {mcpCall, mcpError(logtest.LongID(1), text)},
			"event":  {mcpCall, rollout("event_msg", `"type":"mcp_tool_call_end","call_id":"`+logtest.LongID(1)+`","result":{"Err":`+quoted+`}`)},
			"script": {mcpScript, codexResult(1, scriptEnd+`{"content":`+blocks(text)+`,"isError":true}`)},
			"silent": {mcpScript, mcpError("exec-1", text), codexResult(1, scriptEnd)},
			"stream": {`{"type":"item.completed","item":{"id":"i","type":"mcp_tool_call","server":"k","tool":"t","status":"failed","error":{"message":` + quoted + `}}}`},
		} {
			logtest.Same(t, form+": "+text, verdictOf(t, records...), want)
		}
	}
}

func TestNoticesAndOwnWords(t *testing.T) {
	id, own := logtest.LongID(1), "not on a Friday"
	declined := `"type":"FileChange","status":"declined"`
	for name, c := range map[string]struct {
		records []string
		want    string
	}{
		"a server's reply":           {[]string{mcpCall, codexResult(1, timeOnly+blocks("gone"))}, "allowed"},
		"a server's error":           {[]string{mcpCall, completed(id, `"type":"McpToolCall","status":"failed","result":{}`), codexResult(1, timeOnly+"Forbidden")}, "allowed"},
		"a reply that quotes":        {[]string{mcpCall, completed(id, `"type":"McpToolCall","status":"completed"`), codexResult(1, timeOnly+tooRisky)}, "allowed"},
		"a hook on an MCP call":      {[]string{mcpCall, mcpError(id, own), codexResult(1, timeOnly+own)}, "unknown"},
		"an MCP call's bare error":   {[]string{mcpCall, codexResult(1, own)}, "unknown"},
		"a command that never began": {[]string{codexCall(1, "exec_command", `{"cmd":"x"}`), completed(id, `"type":"CommandExecution","command":["x"],"status":"failed"`), codexResult(1, own)}, "unknown"},
		"a declined patch":           {[]string{patchCall, completed(id, declined), codexResult(1, own)}, "blocked unknown"},
		"declined after its result":  {[]string{patchCall, codexResult(1, own), completed(id, declined)}, "blocked unknown"},
		"a patch's bare error":       {[]string{patchCall, codexResult(1, own)}, "unknown"},
		"a hook after the patch":     {[]string{patchCall, completed(id, `"type":"FileChange","status":"completed"`), codexResult(1, own)}, "allowed"},
		"a hook's stock words":       {[]string{patchCall, codexResult(1, "PermissionRequest hook denied approval")}, "blocked hook"},
		"input, by the reviewer":     {[]string{stdinCall, codexResult(1, "write_stdin rejected: "+tooRisky)}, "blocked classifier"},
		"input, by a hook":           {[]string{stdinCall, codexResult(1, "write_stdin rejected: "+own)}, "blocked unknown"},
		"declined in a script":       {[]string{shellScript, completed("exec-1", declined), codexResult(1, scriptErr+own)}, "blocked unknown"},
		"a script's odd error":       {[]string{shellScript, codexResult(1, scriptErr+own)}, "unknown"},
		"a script's own fault":       {[]string{shellScript, codexResult(1, scriptErr+"TypeError: x is null")}, "allowed"},
		"a script that caught it":    {[]string{shellScript, codexResult(1, scriptEnd+`Rejected("rejected by user")`)}, "unknown"},
		"a stream's failed patch":    {[]string{`{"type":"item.completed","item":{"id":"i","type":"file_change","changes":[{"path":"/a"}],"status":"failed"}}`}, "unknown"},
		"stopped under a reviewer":   {append(codexTurn(parentTurn, "go"), shellScript, codexResult(1, "aborted by user after 0.7s")), "unknown"},
	} {
		logtest.Same(t, name, verdictOf(t, c.records...), c.want)
	}
}
