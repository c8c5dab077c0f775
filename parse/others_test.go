package parse

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	geminiHeader  = `"sessionId":"g","projectHash":"h","startTime":"2026-01-01T00:00:00Z"`
	geminiPrompt  = `{"id":"m1","timestamp":"2026-01-01T00:00:01Z","type":"user","content":[{"text":"tidy up"}]}`
	geminiMessage = `{"id":"m2","timestamp":"2026-01-01T00:00:02Z","type":"gemini","content":"","model":"gemini-2.5-pro","toolCalls":[` +
		`{"id":"c1","name":"run_shell_command","args":{"command":"rm a"},"status":"success","result":[{"functionResponse":{"response":` +
		`{"output":"Command: rm a\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 1\nSignal: 0\nBackground PIDs: (none)\nProcess Group PGID: 2"}}}]},` +
		`{"id":"c2","name":"replace","args":{"file_path":"b","old_string":"x","new_string":"y"},"status":"cancelled",` +
		`"result":[{"functionResponse":{"response":{"error":"[Operation Cancelled] Reason: User did not allow tool call"}}}]},` +
		`{"id":"c3","name":"write_file","args":{"file_path":"c","content":""},"status":"error",` +
		`"result":[{"functionResponse":{"response":{"error":"Tool execution denied by policy."}}}]}]}`
	geminiChat = `{` + geminiHeader + `,"messages":[` + geminiPrompt + `,` + geminiMessage + `]}`

	geminiStream = `{"type":"init","timestamp":"2026-01-01T00:00:00Z","session_id":"g","model":"gemini-2.5-pro"}
{"type":"tool_use","timestamp":"2026-01-01T00:00:02Z","tool_name":"run_shell_command","tool_id":"c1","parameters":{"command":"rm a"}}
{"type":"tool_result","timestamp":"2026-01-01T00:00:02Z","tool_id":"c1","status":"success","output":"Command exited with code: 1"}
{"type":"tool_use","timestamp":"2026-01-01T00:00:03Z","tool_name":"write_file","tool_id":"c3","parameters":{"file_path":"c","content":""}}
{"type":"tool_result","timestamp":"2026-01-01T00:00:03Z","tool_id":"c3","status":"error","error":{"message":"Tool execution denied by policy."}}
{"type":"result","timestamp":"2026-01-01T00:00:04Z","status":"success","stats":{}}`

	openCodeExport = `{"info":{"id":"ses_1","directory":"/repo","version":"1.1.0","time":{"created":1767225600000}},"messages":[` +
		`{"info":{"id":"m1","role":"user"},"parts":[{"type":"text","text":"tidy up"},{"type":"text","text":"a file","synthetic":true}]},` +
		`{"info":{"id":"m2","role":"assistant","modelID":"m"},"parts":[` +
		`{"type":"tool","tool":"bash","callID":"c1","state":{"status":"completed","input":{"command":"rm a"},"output":"no","metadata":{"exit":1}}},` +
		`{"type":"tool","tool":"edit","callID":"c2","state":{"status":"error","input":{"filePath":"b","oldString":"x","newString":"y"},` +
		`"error":"Error: The user rejected permission to use this specific tool call with the following feedback: keep b"}},` +
		`{"type":"tool","tool":"write","callID":"c3","state":{"status":"error","input":{"filePath":"c","content":""},` +
		`"error":"The user has specified a rule which prevents you from using this specific tool call."}},` +
		`{"type":"tool","tool":"task","callID":"c4","state":{"status":"completed","input":{"description":"spawn"},"metadata":{"sessionId":"ses_2"}}}]}]}`

	trajectory = `{"schema_version":"ATIF-v1.7","session_id":"a","agent":{"name":"x","version":"2"},"steps":[` +
		`{"step_id":1,"source":"user","message":"a summary","is_copied_context":true},{"step_id":2,"source":"user","message":"tidy up"},` +
		`{"step_id":3,"source":"agent","message":"","tool_calls":[{"tool_call_id":"c1","function_name":"bash_command","arguments":{"keystrokes":"rm a\n"}},` +
		`{"tool_call_id":"c2","function_name":"str_replace_editor","arguments":{"command":"str_replace","path":"b","old_str":"x","new_str":"y"}}],` +
		`"observation":{"results":[{"source_call_id":"c1","content":"ok"}]}},` +
		`{"step_id":4,"source":"agent","message":"","tool_calls":[{"tool_call_id":"c3","function_name":"Bash","arguments":{"command":"c"}}],` +
		`"observation":{"results":[{"content":"This command requires approval"}]}}]}`
)

var editOfB = []Op{{Kind: OpEdit, Path: "b", Edits: []Edit{{Old: "x", New: "y"}}}}

func TestGemini(t *testing.T) {
	s := sessionOf(t, geminiChat)
	same(t, "inputs", inputs(s), []string{"rm a", "b", "c"})
	same(t, "verdicts", column(s, verdict), []string{"allowed", "blocked user", "blocked rule"})
	same(t, "result", s.Calls[0].Result, Result{Failed: true, Output: NewText("no")})
	same(t, "edit", s.Calls[1].Ops, editOfB)
	same(t, "prompts", promptTexts(s), []string{"tidy up"})

	pending := strings.ReplaceAll(geminiMessage, `"status":"`, `"status":"not yet `)
	same(t, "as JSON Lines", sessionOf(t, lines("{"+geminiHeader+"}", geminiPrompt, pending, geminiMessage, `{"$rewindTo":"m2"}`, `{"$set":{}}`)), s, anyPosition)
}

func TestGeminiStream(t *testing.T) {
	s := sessionOf(t, geminiStream)
	same(t, "verdicts", column(s, verdict), []string{"allowed", "blocked rule"})
	same(t, "failed", s.Calls[0].Result.Failed, true)
	reworded := strings.Replace(geminiStream, `"message":"Tool`, `"type":"policy_violation","message":"No. Tool`, 1)
	same(t, "a policy's own words", verdict(sessionOf(t, reworded).Calls[1]), "blocked rule")
	same(t, "beside the chat", inputs(sessionOf(t, geminiStream, geminiChat)), []string{"rm a", "b", "c"})
}

func TestGeminiResults(t *testing.T) {
	call := func(tool, status, field, text string) Call {
		return sessionOf(t, fmt.Sprintf(`{%s,"messages":[{"id":"m","type":"gemini","toolCalls":[{"id":"c","name":%q,"args":{"command":"x","file_path":"a"},`+
			`"status":%q,"result":[{"functionResponse":{"response":{%q:%s}}}]}]}]}`, geminiHeader, tool, status, field, q(text))).Calls[0]
	}
	wrapped := call("run_shell_command", "success", "output", "<untrusted_context>\nOutput: no\nExit Code: 1\nProcess Group PGID: 2\n</untrusted_context>")
	same(t, "a wrapped output", wrapped.Result, Result{Failed: true, Output: NewText("no")})
	same(t, "a substitution", verdict(call("run_shell_command", "success", "output", "Command injection detected: command substitution syntax")), "blocked rule")
	same(t, "outside", verdict(call("write_file", "error", "error", "Path not in workspace: Attempted path")), "blocked rule")
	same(t, "no such file", verdict(call("replace", "error", "error", "File not found: a")), "not_run")
}

func TestGeminiSubagentJoinsItsParent(t *testing.T) {
	parent := mustRead(t, "chats/g.jsonl", lines("{"+geminiHeader+"}",
		`{"id":"m","timestamp":"2026-01-01T00:00:01Z","type":"gemini","toolCalls":[{"id":"c0","name":"invoke_agent","status":"success","agentId":"child"}]}`))
	child := mustRead(t, "chats/g/child.jsonl", lines(`{"sessionId":"child","projectHash":"h","kind":"subagent"}`, geminiPrompt, geminiMessage))
	s := Merge(append(child.Parts, parent.Parts...))
	same(t, "session, agent, and what is missing or said", slices.Concat([]string{s.ID, s.Calls[1].Agent}, s.MissingSubagents, promptTexts(s)), []string{"g", "child"})
}

func TestGeminiProjectAndShell(t *testing.T) {
	for project, shell := range map[string]OpKind{"/home/u/repo": OpShell, `C:\repo`: OpPowerShell} {
		hash := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(project)))
		s := sessionOf(t, strings.NewReplacer(`"h"`, hash, `"b"`, q(project+"/src/b")).Replace(geminiChat))
		same(t, "project", s.Project, project)
		same(t, project+": shell", s.Calls[0].Ops[0].Kind, shell)

		context := q("<session_context>\n- **Workspace Directories:**\n  - " + project + "\n</session_context>")
		same(t, "project by the context", sessionOf(t, strings.NewReplacer(`"h"`, hash, `"tidy up"`, context).Replace(geminiChat)).Project, project)
	}
}

func TestDocumentLinesAndTornDocument(t *testing.T) {
	text := indented(geminiChat)
	for _, c := range sessionOf(t, text).Calls {
		if line := strings.Split(text, "\n")[c.Line]; !strings.Contains(line, q(c.ID)) {
			t.Errorf("the line after the start of %s is %s", c.ID, line)
		}
	}
	for _, text := range []string{text, geminiChat} {
		torn, _, _ := strings.Cut(text, "cancelled")
		log := mustRead(t, "0", torn)
		same(t, "verdicts", column(Merge(log.Parts), verdict), []string{"allowed", "unknown"})
		same(t, "damaged lines", len(log.Damage), 1)
	}
}

func TestOpenCode(t *testing.T) {
	s := sessionOf(t, openCodeExport)
	same(t, "verdicts", column(s, verdict), []string{"allowed", "blocked user", "blocked rule", "allowed"})
	same(t, "result", s.Calls[0].Result, Result{Failed: true, Output: NewText("no")})
	same(t, "edit", s.Calls[1].Ops, editOfB)
	same(t, "prompts", promptTexts(s), []string{"tidy up", "keep b"})
	same(t, "missing", s.MissingSubagents, []string{"c4"})

	for _, refusal := range []string{"File /repo/b not found", "The edit tool was called with invalid arguments: "} {
		same(t, refusal, verdict(sessionOf(t, strings.Replace(openCodeExport, "Error: The user rejected", refusal, 1)).Calls[1]), "not_run")
	}

	child := `{"info":{"id":"ses_2","parentID":"ses_1","directory":"/repo","time":{"created":1767225609000}},"messages":[` +
		`{"info":{"role":"assistant"},"parts":[{"type":"tool","tool":"bash","callID":"d1","state":{"status":"running","input":{"command":"ls"}}}]}]}`
	s = sessionOf(t, child, openCodeExport)
	same(t, "with the child", append([]string{s.ID, s.Calls[4].Agent, verdict(s.Calls[4])}, s.MissingSubagents...), []string{"ses_1", "ses_2", "unknown"})
}

func TestATIF(t *testing.T) {
	s := sessionOf(t, trajectory)
	same(t, "inputs", inputs(s), []string{"rm a", "b", "c"})
	same(t, "verdicts", column(s, verdict), []string{"allowed", "unknown", "blocked no_prompt"})
	same(t, "edit", s.Calls[1].Ops, editOfB)
	same(t, "prompts", promptTexts(s), []string{"tidy up"})
}
