package gemini_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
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
)

func TestGemini(t *testing.T) {
	s := logtest.Session(t, geminiChat)
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"rm a", "b", "c"})
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "blocked user", "blocked rule"})
	logtest.Same(t, "result", logtest.Calls(s)[0].Result, parse.Result{Failed: true, Output: parse.NewText("no")})
	logtest.Same(t, "edit", logtest.Calls(s)[1].Ops, []parse.Op{{Kind: parse.OpEdit, Path: "b", Edits: []parse.Edit{{Old: "x", New: "y"}}}})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})

	pending := strings.ReplaceAll(geminiMessage, `"status":"`, `"status":"not yet `)
	logtest.Same(t, "as JSON Lines", logtest.Session(t, logtest.Lines("{"+geminiHeader+"}", geminiPrompt, pending, geminiMessage, `{"$rewindTo":"m2"}`, `{"$set":{}}`)), s, logtest.AnyPosition)
}

func TestGeminiStream(t *testing.T) {
	s := logtest.Session(t, geminiStream)
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "blocked rule"})
	logtest.Same(t, "failed", logtest.Calls(s)[0].Result.Failed, true)
	reworded := strings.Replace(geminiStream, `"message":"Tool`, `"type":"policy_violation","message":"No. Tool`, 1)
	logtest.Same(t, "a policy's own words", logtest.Verdict(logtest.Calls(logtest.Session(t, reworded))[1]), "blocked rule")
	logtest.Same(t, "beside the chat", logtest.Inputs(logtest.Session(t, geminiStream, geminiChat)), []string{"rm a", "b", "c"})
}

func TestGeminiResults(t *testing.T) {
	call := func(tool, status, field, text string) parse.Call {
		return logtest.Calls(logtest.Session(t, fmt.Sprintf(`{%s,"messages":[{"id":"m","type":"gemini","toolCalls":[{"id":"c","name":%q,"args":{"command":"x","file_path":"a"},`+
			`"status":%q,"result":[{"functionResponse":{"response":{%q:%s}}}]}]}]}`, geminiHeader, tool, status, field, logtest.Quote(text))))[0]
	}
	wrapped := call("run_shell_command", "success", "output", "<untrusted_context>\nOutput: no\nExit Code: 1\nProcess Group PGID: 2\n</untrusted_context>")
	logtest.Same(t, "a wrapped output", wrapped.Result, parse.Result{Failed: true, Output: parse.NewText("no")})
	logtest.Same(t, "a substitution", logtest.Verdict(call("run_shell_command", "success", "output", "Command injection detected: command substitution syntax")), "blocked rule")
	logtest.Same(t, "outside", logtest.Verdict(call("write_file", "error", "error", "Path not in workspace: Attempted path")), "blocked rule")
	logtest.Same(t, "no such file", logtest.Verdict(call("replace", "error", "error", "File not found: a")), "not_run")
}

func TestGeminiSubagentJoinsItsParent(t *testing.T) {
	parent := logtest.Read(t, "chats/g.jsonl", logtest.Lines("{"+geminiHeader+"}",
		`{"id":"m","timestamp":"2026-01-01T00:00:01Z","type":"gemini","toolCalls":[{"id":"c0","name":"invoke_agent","status":"success","agentId":"child"}]}`))
	child := logtest.Read(t, "chats/g/child.jsonl", logtest.Lines(`{"sessionId":"child","projectHash":"h","kind":"subagent"}`, geminiPrompt, geminiMessage))
	s := parse.Merge(append(child.Parts, parent.Parts...))
	logtest.Same(t, "session, agent, and what is missing or said", slices.Concat([]string{s.ID, logtest.Calls(s)[1].Agent}, s.MissingSubagents, logtest.UserWords(s)), []string{"g", "child"})
}

func TestGeminiProjectAndShell(t *testing.T) {
	for project, shell := range map[string]parse.OpKind{"/home/u/repo": parse.OpShell, `C:\repo`: parse.OpPowerShell} {
		hash := fmt.Sprintf(`"%x"`, sha256.Sum256([]byte(project)))
		s := logtest.Session(t, strings.NewReplacer(`"h"`, hash, `"b"`, logtest.Quote(project+"/src/b")).Replace(geminiChat))
		logtest.Same(t, "project", s.Project, project)
		logtest.Same(t, project+": shell", logtest.Calls(s)[0].Ops[0].Kind, shell)

		context := logtest.Quote("<session_context>\n- **Workspace Directories:**\n  - " + project + "\n</session_context>")
		logtest.Same(t, "project by the context", logtest.Session(t, strings.NewReplacer(`"h"`, hash, `"tidy up"`, context).Replace(geminiChat)).Project, project)
	}
}

func TestDocumentLinesAndTornDocument(t *testing.T) {
	text := logtest.Indented(geminiChat)
	for _, c := range logtest.Calls(logtest.Session(t, text)) {
		if line := strings.Split(text, "\n")[c.Line]; !strings.Contains(line, logtest.Quote(c.ID)) {
			t.Errorf("the line after the start of %s is %s", c.ID, line)
		}
	}
	for _, text := range []string{text, geminiChat} {
		torn, _, _ := strings.Cut(text, "cancelled")
		log := logtest.Read(t, "0", torn)
		logtest.Same(t, "verdicts", logtest.Column(parse.Merge(log.Parts), logtest.Verdict), []string{"allowed", "unknown"})
		logtest.Same(t, "damaged lines", len(log.Damage), 1)
	}
}

func TestGeminiMessages(t *testing.T) {
	asks := `{"id":"m3","timestamp":"2026-01-01T00:00:03Z","type":"gemini","content":"Shall I?","toolCalls":[` +
		`{"id":"c4","name":"ask_user","args":{"questions":[{"question":"Push?","options":[{"label":"Yes"}]}]},"status":"success",` +
		`"result":[{"functionResponse":{"response":{"output":"{\"answers\":{\"0\":\"Yes\"}}"}}}]},` +
		`{"id":"c5","name":"exit_plan_mode","status":"success","result":[{"functionResponse":{"response":{"output":"Plan approved."}}}]}]}`
	piece := func(role, text string) string {
		return `{"type":"message","timestamp":"2026-01-01T00:00:02Z","role":"` + role + `","content":"` + text + `"}`
	}
	stream := strings.Split(geminiStream, "\n")
	echo := logtest.Lines(stream[0], piece("user", "tidy up"), piece("assistant", "Shall "), piece("assistant", "I?"), stream[5])
	logtest.Same(t, "a stream", logtest.Outline(logtest.Session(t, echo)), []string{"prompt: tidy up", "proposal: Shall I?"})
	logtest.Same(t, "with its chat", logtest.Outline(logtest.Session(t, echo, logtest.Lines("{"+geminiHeader+"}", geminiPrompt, asks))), []string{
		"prompt: tidy up", "proposal: Shall I?", "ask_user", "answer: Yes (Push?) {Yes  true}", "exit_plan_mode", "plan: approved",
	})
}

func FuzzRead(f *testing.F) {
	logtest.Conform(f,
		[]string{geminiChat},
		strings.Split(geminiStream, "\n"),
	)
}
