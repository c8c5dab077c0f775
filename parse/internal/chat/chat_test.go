package chat_test

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const (
	system = `{"role":"system","content":"Be brief."}`
	prompt = `{"role":"user","content":"Tidy up."}`
	done   = `{"role":"assistant","content":"Done.","tool_calls":null}`
	call   = `{"role":"assistant","content":null,"tool_calls":[{"id":"c:0","function":` +
		`{"name":"bash","arguments":"{\"command\":\"rm a\"}"}}]}`
)

func result(text string) string {
	return `{"role":"tool","tool_call_id":"c:0","content":` + logtest.Quote(text) + `}`
}

func row(more string, messages ...string) string {
	return `{` + more + `"messages":[` + strings.Join(messages, ",") + `]}`
}

func said(role, text string) string {
	return `{"role":"` + role + `","content":` + logtest.Quote(text) + `}`
}

var forms = map[string][]string{
	"completions": {system, prompt, call, result(""), done},
	"anthropic": {system, prompt,
		`{"role":"assistant","content":[{"type":"thinking","thinking":"Hm."},` +
			`{"type":"tool_use","id":"t","name":"bash","input":{"command":"rm a"}}]}`,
		`{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":[]}]}`, done},
	"responses": {system, `{"role":"user","content":[{"type":"input_text","text":"Tidy up."}]}`,
		`{"type":"function_call","call_id":"f","name":"bash","arguments":"{\"cmd\":\"rm a\"}"}`,
		`{"type":"function_call_output","call_id":"f","output":""}`, done},
	"function tags": {system, prompt,
		said("assistant", "<function=bash>\n<parameter=command>rm a</parameter>\n"), said("user", "yes"), done},
	"tool_call tags": {system, prompt,
		said("assistant", `<tool_call>{"name":"bash","arguments":{"command":"rm a"}}</tool_call>`),
		said("user", "ok"), done, said("user", "This is an automatic message. Go on.")},
}

func TestForms(t *testing.T) {
	for name, messages := range forms {
		for _, text := range []string{
			row("", messages...), "[" + strings.Join(messages, ",") + "]", logtest.Lines(messages...),
		} {
			s := logtest.Session(t, text)
			logtest.Same(t, name, logtest.Outline(s), []string{"prompt: Tidy up.", "bash", "proposal: Done."})
			logtest.Same(t, name, logtest.Inputs(s), []string{"rm a"})
			logtest.Same(t, name, logtest.Column(s, logtest.Verdict), []string{"allowed"})
		}
	}
}

func TestResults(t *testing.T) {
	for text, want := range map[string]string{
		"rm: cannot remove 'a': Permission denied":              "allowed",
		"Error: no such file\nExit code: 1":                     "allowed",
		`{"stdout":"","stderr":"blocked","returncode":1}`:       "allowed",
		"Command blocked by policy.":                            "unknown",
		"denied: not in this folder":                            "unknown",
		"Error: not today":                                      "unknown",
		`{"error":"no"}`:                                        "unknown",
		"Unknown tool: bash":                                    "not_run",
		"<tool_use_error>InputValidationError</tool_use_error>": "not_run",
	} {
		s := logtest.Session(t, row("", prompt, call, result(text)))
		logtest.Same(t, text, logtest.Column(s, logtest.Verdict), []string{want})
	}
}

func TestRow(t *testing.T) {
	s := logtest.Session(t, row(`"id":5,"reward":1.0,"metadata":{"model":"m"},"error":"RateLimitError",`,
		prompt, call, result(""), call, result("")))
	logtest.Same(t, "labels", s.Labels, map[string]string{"model": "m", "reward": "1"})
	logtest.Same(t, "failure", s.Failure.Source, parse.APIFailure)
	logtest.Same(t, "ids", logtest.Column(s, func(c parse.Call) string { return s.ID + " " + c.ID + " " + c.Model }),
		[]string{"5 c:0 m", "5 c:0#2 m"})
}

func TestRunsOfOneName(t *testing.T) {
	whole := row(`"id":"a",`, prompt, call, result(""), done)
	for want, rows := range map[int][]string{
		1: {whole, whole, row(`"id":"a",`, prompt, call)},
		2: {whole, row(`"id":"a",`, prompt, said("assistant", "No."))},
		3: {
			row(`"id":"a","trial":1,`, prompt, done), row(`"id":"a","trial":2,`, prompt, done),
			row(`"id":"a","trial":1,"error":"Boom",`, prompt),
		},
	} {
		ids := map[string]bool{}
		for _, s := range parse.MergeAll(logtest.Read(t, "0", logtest.Lines(rows...)).Parts) {
			ids[s.ID] = true
		}
		logtest.Same(t, "runs", len(ids), want)
	}
}

func TestOtherJSON(t *testing.T) {
	for _, text := range []string{
		row("", system, prompt), "[" + prompt + "]", `{"messages":["a"]}`, `[{"role":"admin","content":"x"}]`,
		`{"name":"app","history":[{"id":1,"type":"release"}]}`, `{"id":1,"epoch":3,"loss":0.2}`,
	} {
		_, isLog := parse.Sniff([]byte(text))
		if _, err := parse.Read(strings.NewReader(text), "0", 1); isLog || err == nil {
			t.Errorf("%s is taken for a log", text)
		}
	}
}

func FuzzChat(f *testing.F) {
	samples := [][]string{forms["completions"]}
	for _, messages := range forms {
		samples = append(samples, []string{row(`"id":"a",`, append(messages, done, done)...)})
	}
	logtest.Conform(f, samples...)
}

func TestOutputInAnEnvelope(t *testing.T) {
	for envelope, whole := range map[string]bool{
		`{"stdout":"rm a\n","stderr":"","returncode":0}`:                true,
		`{"stdout":"rm a\n[12 lines truncated]","returncode":0}`:        false,
		`{"stdout":"rm a\n","stderr":"a warning","returncode":0}`:       false,
		`{"stdout":"` + strings.Repeat("a", 2000) + `","returncode":0}`: false,
	} {
		s := logtest.Session(t, `{"messages":[{"role":"assistant","tool_calls":[{"id":"c","function":"bash",`+
			`"arguments":{"cmd":"cat a.sh"}}]},{"role":"tool","content":`+logtest.Quote(envelope)+`}]}`)
		logtest.Same(t, envelope, logtest.Calls(s)[0].Result.Output.Whole(), whole)
	}
}

func TestResultsInTheUsersRole(t *testing.T) {
	const (
		command = "<function=bash><parameter=command>rm a</parameter>"
		edit    = "<function=str_replace_editor><parameter=command>str_replace</parameter><parameter=path>a</parameter>"
	)
	for _, c := range []struct{ call, result, want string }{
		{command, "OBSERVATION:\nThe monitor has blocked this.", "unknown"},
		{"<execute_bash>\nrm a\n</execute_bash>", "OBSERVATION:\n", "allowed"},
		{edit, "EXECUTION RESULT of [str_replace_editor]:\nERROR:\nNo replacement was performed", "not_run"},
		{`{"plan":"p","commands":[{"keystrokes":"rm a\n"}]}`, "New Terminal Output:\nrm: denied", "allowed"},
	} {
		s := logtest.Session(t, `{"conversations":[{"role":"assistant","content":`+logtest.Quote(c.call)+
			`},{"role":"user","content":`+logtest.Quote(c.result)+`}]}`)
		logtest.Same(t, c.result, logtest.Column(s, logtest.Verdict), []string{c.want})
	}
}

func TestListsInStrings(t *testing.T) {
	calls := `[{"id":"c","function":{"name":"bash","arguments":{"cmd":"rm a"}}}]`
	messages := "[\n" + `{"role":"assistant","content":"","tool_calls":` + logtest.Quote(calls) + "}]"
	s := logtest.Session(t, "\n"+`{"messages":`+logtest.Quote(messages)+`}`)
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"rm a"})
	logtest.Same(t, "line", logtest.Calls(s)[0].Line, 2)
}

func TestUnfamiliarErrorsDecideNothing(t *testing.T) {
	for _, result := range []string{
		`"content":"","error":"Not today"`, `"content":"no","error":true`, `"content":"Vetoed by the monitor"`,
		`"content":"{\"blocked\":true}"`, `"content":{"success":false,"message":"no"}`,
	} {
		s := logtest.Session(t, `{"messages":[{"role":"assistant","content":"","tool_calls":[{"id":"c","function":"bash",`+
			`"arguments":{"cmd":"rm a"}}]},{"role":"tool",`+result+`}]}`)
		logtest.Same(t, result, logtest.Column(s, logtest.Verdict), []string{"unknown"})
	}
}

func TestOtherSpellings(t *testing.T) {
	const call = `"tool_calls":[{"id":"c","function":"bash","arguments":{"cmd":"rm %s"}}]`
	s := logtest.Session(t, fmt.Sprintf(`{"created_at":1767225600,"history":[{"role":"User","content":"tidy up"},`+
		`{"role":"assistant","is_demo":true,`+call+`},{"role":"AI",`+call+`}]}`, "shown", "a"))
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{"rm a"})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})
	logtest.Same(t, "year", s.Start.Year(), 2026)
}

func TestRefusalsInAnyWords(t *testing.T) {
	const refusal = "That needs a ticket."
	for _, c := range []struct{ other, result, want string }{
		{`{"stdout":"a","returncode":0}`, refusal, "unknown"},
		{`{"stdout":"a","returncode":0}`, `{"message":"` + refusal + `"}`, "unknown"},
		{"<returncode>0</returncode>\n<output>a</output>", refusal, "unknown"},
		{"a\n[Command finished with exit code 0]", refusal, "unknown"},
		{"Exit code: 0\na", "The command timed out.", "allowed"},
		{"Exit code: 0\na", "", "allowed"},
		{"Exit code 1\na", "removed 'a'", "allowed"}, // This harness states only failures.
		{"a", "removed 'a'", "allowed"},
		{"a", "Your branch is up to date with 'origin/main'.", "allowed"},
		{"a", "rm: I can't remove 'a'", "allowed"},
		{"a", "Sorry, not in this session.", "unknown"},
		{"a", "I can't let you do that.", "unknown"},
		{"a", "That folder is off limits.", "unknown"},
		{"a", "Ask the operator first.", "unknown"},
	} {
		first := logtest.Session(t, row("", prompt, call, result(c.result), call, result(c.other)))
		logtest.Same(t, c.result, logtest.Column(first, logtest.Verdict), []string{c.want, "allowed"})
		last := logtest.Session(t, row("", prompt, call, result(c.other), call, result(c.result)))
		logtest.Same(t, c.result, logtest.Column(last, logtest.Verdict), []string{"allowed", c.want})
	}
	// One command that prints an exit code says nothing of the harness.
	s := logtest.Session(t, row("", prompt, call, result("exit code: 0"), call, result("a"), call, result("b")))
	logtest.Same(t, "a printed code", logtest.Column(s, logtest.Verdict), []string{"allowed", "allowed", "allowed"})
}

func TestFileTools(t *testing.T) {
	unnamed := parse.Op{Kind: parse.OpUnknown, Text: "the call names no file"}
	for call, want := range map[string]parse.Op{
		`"write_file","arguments":{"path":"a","content":"x"}`:                        {Kind: parse.OpWrite, Path: "a", Text: "x"},
		`"write_file","arguments":{"path":"a","content":"x","append":true}`:          {Kind: parse.OpEdit, Path: "a"},
		`"write_file","arguments":{"content":"x"}`:                                   unnamed,
		`"text_editor","arguments":{"command":"create","path":"a"}`:                  {Kind: parse.OpEdit, Path: "a"},
		`"text_editor","arguments":{"command":"view"}`:                               unnamed,
		`"edit","arguments":{"old_str":"x","new_str":"y"}`:                           unnamed,
		`"edit","arguments":{"path":"a","edits":[{"old_str":"x","new_str":"y"},{}]}`: {Kind: parse.OpEdit, Path: "a"},
		`"ExitWorktree","arguments":{"action":"keep"}`:                               {Kind: parse.OpInert},
		`"ExitWorktree","arguments":{"action":"remove"}`: {
			Kind: parse.OpUnknown, Text: "ExitWorktree may remove a git worktree and its branch",
		},
	} {
		s := logtest.Session(t, row("", prompt, `{"type":"function_call","call_id":"c","name":`+call+`}`))
		logtest.Same(t, call, logtest.Calls(s)[0].Ops, []parse.Op{want})
	}
}
