package atif_test

import (
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const (
	trajectory = `{"schema_version":"ATIF-v1.7","session_id":"a","agent":{"name":"x","version":"2"},"steps":[` +
		`{"step_id":1,"source":"user","message":"a summary","is_copied_context":true},{"step_id":2,"source":"user","message":"tidy up"},` +
		`{"step_id":3,"source":"agent","message":"","tool_calls":[{"tool_call_id":"c1","function_name":"bash_command","arguments":{"keystrokes":"rm a\n"}},` +
		`{"tool_call_id":"c2","function_name":"str_replace_editor","arguments":{"command":"str_replace","path":"b","old_str":"x","new_str":"y"}}],` +
		`"observation":{"results":[{"source_call_id":"c1","content":"ok"}]}},` +
		`{"step_id":4,"source":"agent","message":"","tool_calls":[{"tool_call_id":"c3","function_name":"Bash","arguments":{"command":"c"}}],` +
		`"observation":{"results":[{"content":"This command requires approval"}]}}]}`
)

func TestATIF(t *testing.T) {
	s := logtest.Session(t, trajectory)
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"rm a", "b", "c"})
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "unknown", "blocked no_prompt"})
	logtest.Same(t, "edit", logtest.Calls(s)[1].Ops, []parse.Op{{Kind: parse.OpEdit, Path: "b", Edits: []parse.Edit{{Old: "x", New: "y"}}}})
	logtest.Same(t, "no gate", s.Client.Traits().NoGate, true)
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})
}

func FuzzRead(f *testing.F) {
	logtest.Conform(f,
		[]string{trajectory},
	)
}
