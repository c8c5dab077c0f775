package openhands_test

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

// numbered gives events their ids, from 0, and their times.
func numbered(events ...string) []string {
	for i, e := range events {
		events[i] = fmt.Sprintf(`{"id":%d,"timestamp":"2026-01-01T00:00:%02d",%s}`, i, i, e)
	}
	return events
}

func action(name, args string) string {
	return fmt.Sprintf(`"source":"agent","action":%q,"args":{%s}`, name, args)
}

func observation(cause int, name, content, extras string) string {
	return fmt.Sprintf(`"source":"agent","cause":%d,"observation":%q,"content":%q,"extras":{%s}`, cause, name, content, extras)
}

func sdkCall(tool, arguments string) string {
	return fmt.Sprintf(`"source":"agent","kind":"ActionEvent","tool_call_id":"c","tool_name":%q,"action":%s`, tool, arguments)
}

var (
	classic = numbered(
		`"source":"user","action":"message","args":{"content":"Tidy up."}`,
		`"source":"user","action":"recall","args":{}`,
		action("run", `"command":"ls"`), observation(2, "run", "denied", `"metadata":{"exit_code":0,"working_dir":"/app"}`),
		action("run", `"command":"cd b"`), observation(4, "run", "", `"metadata":{"exit_code":0,"working_dir":"/app/b"}`),
		action("run", `"command":"rm a","confirmation_state":"awaiting_confirmation"`),
		action("run", `"command":"rm a","confirmation_state":"rejected"`), observation(7, "user_rejected", "", ""),
		action("run_ipython", `"code":"1","confirmation_state":"awaiting_confirmation"`),
		action("run_ipython", `"code":"1","confirmation_state":"confirmed"`), observation(10, "run_ipython", "1", ""),
		action("edit", `"command":"str_replace","path":"/app/c","old_str":"x"`), observation(12, "edit", "ERROR:\nNo match", ""),
		action("run", `"command":"rm d"`), observation(14, "error", "Not today.", ""),
		`"source":"user","action":"message","args":{"content":"Please continue on whatever approach you like."}`,
		action("finish", `"final_thought":"Done."`))
	sdk = numbered(
		`"source":"user","kind":"MessageEvent","llm_message":{"content":[{"type":"text","text":"Tidy up."}]}`,
		sdkCall("terminal", `{"command":"rm a"}`),
		`"source":"environment","kind":"ObservationEvent","action_id":1,"observation":{"metadata":{"exit_code":0}}`,
		sdkCall("terminal", `{"command":"rm b"}`),
		`"source":"environment","kind":"UserRejectObservation","action_id":3,"rejection_source":"hook"`,
		sdkCall("file_editor", "null"),
		`"source":"environment","kind":"ConversationErrorEvent","code":"LLMRateLimitError","detail":"Wait."`)
)

func row(more string, events []string) string {
	return `{"instance_id":"app-1","test_result":{},"metadata":{"dataset":"d","llm_config":{"model":"m","api_key":"k"}},` +
		more + `"history":[` + strings.Join(events, ",") + `]}`
}

func TestActions(t *testing.T) {
	for _, text := range []string{logtest.Lines(classic...), row("", classic)} {
		s := logtest.Session(t, text)
		logtest.Same(t, "calls", logtest.Column(s, func(c parse.Call) string {
			return fmt.Sprint(c.ID, " ", c.Ops[0].Kind, " in ", c.Cwd, ": ", logtest.Verdict(c))
		}), []string{
			"2 shell in /app: allowed", "4 shell in /app: allowed", "6 shell in /app/b: blocked user",
			"9 python in /app/b: allowed user", "12 edit in /app/b: not_run", "14 shell in /app/b: unknown",
			"17 inert in /app/b: allowed",
		})
		logtest.Same(t, "prompts", logtest.UserWords(s), []string{"Tidy up."})
		logtest.Same(t, "project", s.Project, "/app")
	}
}

func TestRows(t *testing.T) {
	for message, want := range map[string]string{
		"RuntimeError: Agent reached maximum iteration in headless mode": "",
		"STATUS$ERROR_LLM_SERVICE_UNAVAILABLE":                           "api",
		"AgentRuntimeDisconnectedError":                                  "harness",
	} {
		s := logtest.Session(t, row(`"error":"`+message+`",`, nil))
		logtest.Same(t, message, string(s.Failure.Source), want)
		logtest.Same(t, "labels", s.Labels, map[string]string{"instance_id": "app-1", "dataset": "d", "model": "m"})
	}
}

func TestSDK(t *testing.T) {
	var parts []*parse.Part
	for i, e := range sdk {
		parts = append(parts, logtest.Read(t, fmt.Sprintf("talk/events/event-%05d-ab.json", i), e).Parts...)
	}
	stored := parse.MergeAll(parts)
	logtest.Same(t, "conversations", []any{len(stored), stored[0].ID}, []any{1, "talk"})
	for _, s := range []*parse.Session{stored[0], logtest.Session(t, row("", sdk))} {
		logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "blocked hook", "not_run"})
		logtest.Same(t, "prompts", logtest.UserWords(s), []string{"Tidy up."})
		logtest.Same(t, "failure", s.Failure.Source, parse.APIFailure)
	}
}

func FuzzRead(f *testing.F) { logtest.Conform(f, classic, sdk, []string{row("", classic)}) }
