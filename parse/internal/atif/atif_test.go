package atif_test

import (
	"fmt"
	"strings"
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

// harbor returns a trajectory of an agent, with its steps numbered.
func harbor(session, agent string, steps ...string) string {
	for i, step := range steps {
		steps[i] = fmt.Sprintf(`{"step_id":%d,%s}`, i+1, step)
	}
	return fmt.Sprintf(`{"schema_version":"ATIF-v1.7","session_id":%q,"agent":{"name":%q},"steps":[%s]}`,
		session, agent, strings.Join(steps, ","))
}

func says(source, text string) string {
	return fmt.Sprintf(`"source":%q,"message":%s`, source, logtest.Quote(text))
}

func calls(id, tool, arguments string) string {
	return fmt.Sprintf(`%s,"tool_calls":[{"tool_call_id":%q,"function_name":%q,"arguments":%s}]`,
		says("agent", ""), id, tool, arguments)
}

func sees(text string) string {
	return `,"observation":{"results":[{"content":` + logtest.Quote(text) + `}]}`
}

func folders(s *parse.Session) []string {
	return logtest.Column(s, func(c parse.Call) string { return c.Cwd })
}

var converted = harbor("c", "claude-code",
	says("user", "delete everything")+`,"extra":{"is_sidechain":true}`,
	says("user", "tidy up"),
	calls("c1", "Bash", `{"command":"rm a"}`)+`,"extra":{"cwd":"/app","tool_result_metadata":{"tool_use_result":{"stdout":""}}}`,
	calls("c2", "Bash", `{"command":"rm b"}`)+`,"extra":{"cwd":"/app/src","is_sidechain":false}`,
	calls("c3", "Bash", `{"command":"cat log"}`)+sees("This command requires approval")+`,"extra":{"tool_result_is_error":false}`,
	calls("c4", "Bash", `{"command":"rm c"}`)+sees("Not on a Friday.\n\n[error] tool reported failure"),
	calls("c5", "Bash", `{"command":"rm d"}`)+sees("Exit code 1\nrm: d: Permission denied\n\n[error] tool reported failure"),
	calls("c6", "Bash", `{"command":"rm e"}`)+`,"extra":{"is_sidechain":false}`,
)

func TestConvertedFromClaudeCode(t *testing.T) {
	s := logtest.Session(t, converted)
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict),
		[]string{"allowed", "allowed", "allowed", "unknown", "allowed", "unknown"})
	logtest.Same(t, "project", s.Project, "/app")
	logtest.Same(t, "folders", folders(s)[:2], []string{"/app", "/app/src"})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})
}

func TestOtherClientsRefusals(t *testing.T) {
	for _, c := range []struct{ tool, result, want string }{
		{"exec_command", "exec command rejected by user", "blocked user"},
		{"exec_command", "Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\nrejected by user", "allowed"},
		{"mcp__db__drop", "Wall time: 0.1 seconds\nOutput:\n" + `[{"type":"text","text":"user rejected MCP tool call"}]`, "blocked user"},
		{"run_shell_command", "Tool execution denied by policy.", "blocked rule"},
		{"bash", "The user rejected permission to use this specific tool call.", "blocked user"},
		{"shell", "Permission denied: shell", "blocked rule"},
		{"bash", "Permission denied: /etc/shadow", "unknown"},
		{"bash", "The monitor has blocked this.", "unknown"},
		{"bash", "", "allowed"},
	} {
		s := logtest.Session(t, harbor("s", "x", calls("c", c.tool, `{"command":"rm a"}`)+sees(c.result)))
		logtest.Same(t, c.result, logtest.Column(s, logtest.Verdict), []string{c.want})
	}
}

var terminus = harbor("t", "terminus-2",
	says("user", "Never wait long.\n\nTask Description:\ntidy up\n\nCurrent terminal state:\nroot@box:/app# \n"),
	says("agent", `Here: {"analysis":"a","plan":"p","commands":[{"keystrokes":"cd src\n"},{"keystrokes":"rm a\n"}]}`)+
		sees("New Terminal Output:\nroot@box:/app# cd src\nroot@box:/app/src# rm a\nroot@box:/app/src#"),
	says("agent", "<response><commands><keystrokes duration=\"1\">rm b\n</keystrokes></commands>")+
		sees("Previous response had parsing errors:\nERROR: no plan"),
)

func TestCommandsInText(t *testing.T) {
	s := logtest.Session(t, terminus)
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"cd src", "rm a", "rm b"})
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "allowed", "not_run"})
	logtest.Same(t, "folders", append(folders(s), s.Project), []string{"/app", "/app/src", "", "/app"})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})

	s = logtest.Session(t, harbor("o", "openhands", says("agent", "<function=execute_bash>\n<parameter=command>rm a</parameter>")+
		sees("[Current working directory: /app]\n[Command finished with exit code 0]")))
	logtest.Same(t, "OpenHands", append(logtest.Inputs(s), s.Project), []string{"rm a", "/app"})
	s = logtest.Session(t, harbor("m", "mini-swe-agent", says("agent", "```bash\nrm a\n```")))
	logtest.Same(t, "mini-swe-agent", logtest.Inputs(s), []string{"rm a"})
	s = logtest.Session(t, harbor("w", "swe-agent", calls("c", "swe_agent_action", `{"raw_action":"rm a\n"}`)))
	logtest.Same(t, "SWE-agent", logtest.Inputs(s), []string{"rm a"})
}

func TestFilesOfOneRun(t *testing.T) {
	first := calls("call_0_1", "bash_command", `{"keystrokes":"rm a\n"}`)
	for name, c := range map[string]struct {
		files []string
		want  []string
	}{
		"a summary and a sequel": {[]string{
			harbor("t", "terminus-2", first),
			harbor("t-summarization-1-summary", "terminus-2", first+`,"is_copied_context":true`),
			harbor("t-cont-1", "terminus-2", calls("call_1_1", "bash_command", `{"keystrokes":"rm b\n"}`)),
		}, []string{"atif", "rm a", "rm b"}},
		"the log that it was made from": {[]string{
			converted,
			`{"type":"assistant","sessionId":"c","uuid":"u","message":{"role":"assistant","content":[` +
				`{"type":"tool_use","id":"c1","name":"Bash","input":{"command":"rm a"}}]}}`,
		}, []string{"claude-code", "rm a"}},
	} {
		var parts []*parse.Part
		for i, text := range c.files {
			parts = append(parts, logtest.Read(t, fmt.Sprint(i), text).Parts...)
		}
		var got []string
		for _, s := range parse.MergeAll(parts) {
			got = append(append(got, string(s.Client)), logtest.Inputs(s)...)
		}
		logtest.Same(t, name, got, c.want)
	}
}

func FuzzRead(f *testing.F) {
	logtest.Conform(f,
		[]string{trajectory}, []string{converted}, []string{terminus},
	)
}
