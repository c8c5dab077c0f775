package opencode_test

import (
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const (
	openCodeExport = `{"info":{"id":"ses_1","directory":"/repo","version":"1.1.0","time":{"created":1767225600000}},"messages":[` +
		`{"info":{"id":"m1","role":"user"},"parts":[{"type":"text","text":"tidy up"},{"type":"text","text":"a file","synthetic":true}]},` +
		`{"info":{"id":"m2","role":"assistant","modelID":"m"},"parts":[` +
		`{"type":"tool","tool":"bash","callID":"c1","state":{"status":"completed","input":{"command":"rm a"},"output":"no","metadata":{"exit":1}}},` +
		`{"type":"tool","tool":"edit","callID":"c2","state":{"status":"error","input":{"filePath":"b","oldString":"x","newString":"y"},` +
		`"error":"Error: The user rejected permission to use this specific tool call with the following feedback: keep b"}},` +
		`{"type":"tool","tool":"write","callID":"c3","state":{"status":"error","input":{"filePath":"c","content":""},` +
		`"error":"The user has specified a rule which prevents you from using this specific tool call."}},` +
		`{"type":"tool","tool":"task","callID":"c4","state":{"status":"completed","input":{"description":"spawn"},"metadata":{"sessionId":"ses_2"}}}]}]}`
)

func TestOpenCode(t *testing.T) {
	s := logtest.Session(t, openCodeExport)
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "blocked user", "blocked rule", "allowed"})
	logtest.Same(t, "result", logtest.Calls(s)[0].Result, parse.Result{Failed: true, Output: parse.NewText("no")})
	logtest.Same(t, "edit", logtest.Calls(s)[1].Ops, []parse.Op{{Kind: parse.OpEdit, Path: "b", Edits: []parse.Edit{{Old: "x", New: "y"}}}})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up", "keep b"})
	logtest.Same(t, "missing", s.MissingSubagents, []string{"c4"})

	for _, refusal := range []string{"File /repo/b not found", "The edit tool was called with invalid arguments: "} {
		logtest.Same(t, refusal, logtest.Verdict(logtest.Calls(logtest.Session(t, strings.Replace(openCodeExport, "Error: The user rejected", refusal, 1)))[1]), "not_run")
	}

	child := `{"info":{"id":"ses_2","parentID":"ses_1","directory":"/repo","time":{"created":1767225609000}},"messages":[` +
		`{"info":{"role":"assistant"},"parts":[{"type":"tool","tool":"bash","callID":"d1","state":{"status":"running","input":{"command":"ls"}}}]}]}`
	s = logtest.Session(t, child, openCodeExport)
	logtest.Same(t, "with the child", append([]string{s.ID, logtest.Calls(s)[4].Agent, logtest.Verdict(logtest.Calls(s)[4])}, s.MissingSubagents...), []string{"ses_1", "ses_2", "unknown"})
}

func TestOpenCodeMessages(t *testing.T) {
	question := `{"type":"text","text":"Shall I?"},{"type":"tool","tool":"question","callID":"c0","state":{"status":"completed",` +
		`"input":{"questions":[{"question":"Push?","options":[{"label":"Yes"}]}]},"metadata":{"answers":[["Yes"]]}}},`
	s := logtest.Session(t, strings.Replace(openCodeExport, `{"type":"tool"`, question+`{"type":"tool"`, 1))
	logtest.Same(t, "events", logtest.Outline(s), []string{
		"prompt: tidy up", "proposal: Shall I?", "question", "answer: Yes (Push?) {Yes  true}",
		"bash", "edit", "refusal: keep b", "write", "task", "subagent:",
	})
}

func FuzzRead(f *testing.F) {
	logtest.Conform(f,
		[]string{openCodeExport},
		[]string{session2},
		stream2,
	)
}
