package miniswe_test

import (
	"strings"
	"testing"

	"ampstat/parse/internal/logtest"
)

const (
	system = `{"role":"system","content":"End with echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT."}`
	task   = `{"role":"user","content":"Tidy up."}`
	call   = `{"role":"assistant","content":null,"tool_calls":[{"id":"c1","function":` +
		`{"name":"bash","arguments":"{\"command\":\"rm a\"}"}}]}`
	response = `{"object":"response","output":[{"type":"function_call","call_id":"c1","name":"bash",` +
		`"arguments":"{\"command\":\"rm a\"}"}]}`
	notExecuted = `{"role":"tool","tool_call_id":"c1",` +
		`"content":"<exception>action was not executed</exception>\n<returncode>-1</returncode>"}`
)

func said(role, text string) string {
	return `{"role":"` + role + `","content":` + logtest.Quote(text) + `}`
}

func traj(status string, messages ...string) string {
	return `{"info":{"mini_version":"2.0.0","exit_status":"` + status + `","config":{"environment":{"cwd":"/app"},` +
		`"model":{"model_name":"m"}}},"instance_id":"app-1","messages":[` + strings.Join(messages, ",") + `]}`
}

var inText = []string{
	system, task,
	said("assistant", "First.\n```bash\nrm a\n```"), said("user", "<returncode>0</returncode>"),
	said("assistant", "```bash\nls\n```\n```bash\nls\n```"), said("user", "Format error. Yes, go on."),
	said("assistant", "Like\n```bash\nls\n```\n```mswea_bash_command\nrm b\n```"),
	said("user", "Command not executed. The user rejected your command with the following message: Keep b."),
	said("assistant", "```bash\nrm c\n```"), said("user", "Interrupted by user: Stop."),
}

func TestCommandsInText(t *testing.T) {
	list := "[" + strings.Join(inText, ",") + "]"
	for _, text := range []string{list, `{"messages":` + list + "}", traj("", inText...)} {
		s := logtest.Session(t, text)
		logtest.Same(t, "inputs", logtest.Inputs(s), []string{"rm a", "rm b", "rm c"})
		logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "blocked user", "unknown"})
		logtest.Same(t, "the user's words", logtest.UserWords(s), []string{"Tidy up.", "Keep b.", "Stop."})
	}
}

func TestToolCalls(t *testing.T) {
	rejected := said("user", "Commands not executed. The user rejected your commands with the following message: No.")
	for want, text := range map[string]string{
		"allowed":      traj("Submitted", task, response, said("exit", "a diff")),
		"unknown":      traj("", task, call, notExecuted),
		"blocked user": traj("Submitted", task, call, notExecuted, rejected),
	} {
		s := logtest.Session(t, text)
		logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{want})
		c := logtest.Calls(s)[0]
		logtest.Same(t, "run", []string{s.ID, s.Project, c.Model, c.Version, c.Input},
			[]string{"app-1", "/app", "m", "2.0.0", "rm a"})
	}
}

func TestFailures(t *testing.T) {
	for status, want := range map[string]string{
		"RateLimitError": "api", "CalledProcessError": "harness",
		"LimitsExceeded": "", "ContextWindowExceededError": "",
	} {
		logtest.Same(t, status, string(logtest.Session(t, traj(status, task)).Failure.Source), want)
	}
}

func FuzzRead(f *testing.F) { logtest.Conform(f, inText, []string{traj("Submitted", inText...)}) }
