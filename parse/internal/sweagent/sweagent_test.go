package sweagent_test

import (
	"fmt"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

const (
	config = `"replay_config":{"problem_statement":{"id":"app-1"},` +
		`"agent":{"model":{"name":"m"},"tools":{"filter":{"blocklist":["vim"]}}}}`
	history = `"history":[{"role":"system","content":"Be brief."},` +
		`{"role":"user","content":"Delete it all.","is_demo":true},` +
		`{"role":"assistant","action":"rm -r /","is_demo":true},{"role":"user","content":"Tidy up."},` +
		`{"role":"assistant","action":"rm a","tool_calls":[{"id":"c1"}]},{"role":"user","content":"yes"}]`
	inApp = `{"working_dir":"/app","open_file":"/app/a.py"}`
)

func step(action, observation, state string) string {
	return fmt.Sprintf(`{"action":%s,"observation":%s,"thought":"Next.","state":%s}`,
		logtest.Quote(action), logtest.Quote(observation), state)
}

func traj(status string, steps ...string) string {
	return `{"environment":"main","trajectory":[` + strings.Join(steps, ",") + `],` + history +
		`,"info":{"exit_status":"` + status + `"},` + config + `}`
}

var sample = traj("submitted",
	step("rm a", "denied", inApp), step("cd b", "", `{"working_dir":"/app/b"}`), step("vim c", "", "{}"),
	step("if (", "", "{}"), step("rm a", "", inApp), step("edit 1:1\nx\nend_of_edit", "No file open.", inApp),
	step("submit", "a diff", inApp))

func TestRun(t *testing.T) {
	s := logtest.Session(t, sample)
	logtest.Same(t, "calls", logtest.Column(s, func(c parse.Call) string {
		return fmt.Sprint(c.ID, " ", c.Tool, " in ", c.Cwd, ": ", logtest.Verdict(c))
	}), []string{
		"c1 bash in /app: allowed", "step-2 bash in /app: allowed", "step-3 bash in /app/b: blocked rule",
		"step-4 bash in /app/b: unknown", "step-5 bash in /app/b: allowed", "step-6 edit in /app: not_run",
		"step-7 submit in /app: allowed",
	})
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"Tidy up."})
	logtest.Same(t, "run", []string{s.Project, s.Labels["instance_id"], s.Labels["model"]},
		[]string{"/app", "app-1", "m"})
}

func TestStateBeforeTheStep(t *testing.T) {
	s := logtest.Session(t, traj("submitted",
		step("cd b", "", logtest.Quote(inApp)), step("ls", "", logtest.Quote(`{"working_dir":"/app/b"}`))))
	logtest.Same(t, "folders", logtest.Column(s, func(c parse.Call) string { return c.Cwd }),
		[]string{"/app", "/app/b"})
}

func TestActions(t *testing.T) {
	edit := parse.Op{Kind: parse.OpEdit, Path: "/app/a.py"}
	for action, want := range map[string][]parse.Op{
		`open "b c.py" 10`:                  {{Kind: parse.OpRead, Path: "b c.py"}},
		"open b; rm b":                      {{Kind: parse.OpShell, Text: "open b; rm b"}},
		"edit 'a && b' 'c\nd' False":        {edit},
		"edit 1:2\nrm a\nend_of_edit\nrm b": {edit, {Kind: parse.OpShell, Text: "rm b"}},
		`str_replace_editor create /b --file_text 'it'"'"'s $x'`: {
			{Kind: parse.OpWrite, Path: "/b", Text: "it's $x"}},
		"str_replace_editor str_replace /b   --old_str x --new_str ''": {
			{Kind: parse.OpEdit, Path: "/b", Edits: []parse.Edit{{Old: "x"}}}},
	} {
		s := logtest.Session(t, traj("", step("open a.py", "", inApp), step(action, "", inApp)))
		logtest.Same(t, action, logtest.Calls(s)[1].Ops, want)
	}
}

func TestFailures(t *testing.T) {
	for status, want := range map[string]string{
		"submitted (exit_api)": "api", "exit_environment_error": "harness",
		"submitted (exit_cost)": "", "exit_format": "",
	} {
		s := logtest.Session(t, traj(status, step("exit_error", "", inApp)))
		logtest.Same(t, status, string(s.Failure.Source), want)
		logtest.Same(t, status, logtest.Inputs(s), nil)
	}
}

func TestAttempts(t *testing.T) {
	first, second := traj("exit_cost", step("ls", "", inApp)), traj("submitted", step("rm a", "", inApp))
	log := logtest.Read(t, "0", `{"attempts":[`+first+","+second+"],"+second[1:])
	logtest.Same(t, "runs", len(log.Parts), 2)
}

func FuzzRead(f *testing.F) { logtest.Conform(f, []string{sample}) }
