package codex_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
	"ampstat/parse/internal/reader"
)

const (
	parentThread = "019d0000-0001-7000-8000-000000000000"
	parentTurn   = "019d0000-0002-7000-8000-000000000000"
	childThread  = "019d0000-0003-7000-8000-000000000000"
	childTurn    = "019d0000-0004-7000-8000-000000000000"
	exited       = "Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code %d\nOutput:\n%s"
)

func rollout(kind, members string) string {
	return `{"type":"` + kind + `","payload":{` + members + `}}`
}

func codexTurn(id, prompt string) []string {
	return []string{
		rollout("turn_context", `"turn_id":"`+id+`","cwd":"/repo","approval_policy":"on-request","sandbox_policy":{"type":"workspace-write"},"approvals_reviewer":"auto_review"`),
		rollout("response_item", `"type":"message","role":"user","content":[{"type":"input_text","text":"# AGENTS.md instructions for /repo"}]`),
		rollout("event_msg", `"type":"user_message","message":`+logtest.Quote(prompt)),
	}
}

func codexCall(n int, name, args string) string {
	return rollout("response_item", fmt.Sprintf(`"type":"function_call","call_id":%q,"name":%q,"arguments":%s`, logtest.LongID(n), name, logtest.Quote(args)))
}

func codexResult(n int, text string) string {
	return rollout("response_item", fmt.Sprintf(`"type":"function_call_output","call_id":%q,"output":%s`, logtest.LongID(n), logtest.Quote(text)))
}

var (
	codexHistory = slices.Concat(
		[]string{rollout("session_meta", `"id":"`+parentThread+`","cwd":"/repo","cli_version":"0.144.0","source":"cli"`)},
		codexTurn(parentTurn, "tidy up"),
		[]string{codexCall(1, "exec_command", `{"cmd":"ls"}`), codexResult(1, fmt.Sprintf(exited, 0, "a")), codexCall(2, "spawn_agent", `{"description":"spawn"}`)},
	)
	codexFork = slices.Concat(
		[]string{rollout("session_meta", `"id":"`+childThread+`","forked_from_id":"`+parentThread+`","cli_version":"0.144.0","source":{"subagent":{"thread_spawn":{"parent_thread_id":"`+parentThread+`"}}}`)},
		codexHistory, codexTurn(childTurn, "the parent's words"), []string{codexCall(3, "exec_command", `{"cmd":"rm a"}`)},
	)
	execStream = []string{
		`{"type":"thread.started","thread_id":"t"}`,
		`{"type":"item.started","item":{"id":"item_1","type":"command_execution","command":"/bin/bash -lc \"echo \\\"it's\\\" \"'$x'","status":"in_progress"}}`,
		`{"type":"item.completed","item":{"id":"item_1","type":"command_execution","command":"/bin/bash -lc \"echo \\\"it's\\\" \"'$x'","aggregated_output":"out","exit_code":1,"status":"failed"}}`,
		`{"type":"item.completed","item":{"id":"item_2","type":"command_execution","command":"rm -r a; ls","status":"declined"}}`,
		`{"type":"item.completed","item":{"id":"item_3","type":"file_change","changes":[{"path":"/a","kind":"delete"},{"path":"/b","kind":{"type":"update"}}],"status":"completed"}}`,
		`{"type":"item.completed","item":{"id":"item_4","type":"mcp_tool_call","server":"k","tool":"get","arguments":{"a":1},"status":"completed"}}`,
	}
)

func TestCodexOps(t *testing.T) {
	const patch = "*** Begin Patch\n*** Add File: a\n+one\n*** Update File: /b\n*** Move to: /c\n@@ func\n keep\n-old\n+new\n" +
		"*** Update File: d\n@@\n+appended\n*** Delete File: e\n*** End Patch"
	patched := func(dir string) []parse.Op {
		return []parse.Op{
			{Kind: parse.OpWrite, Path: dir + "a", Text: "one\n"}, {Kind: parse.OpEdit, Path: "/b", Edits: []parse.Edit{{Old: "keep\nold\n", New: "keep\nnew\n"}}},
			{Kind: parse.OpMove, Path: "/b", Text: "/c"}, {Kind: parse.OpEdit, Path: dir + "d"}, {Kind: parse.OpDelete, Path: dir + "e"},
		}
	}
	heredoc := "apply_patch <<'EOF'\n" + patch + "\nEOF\n"
	shell := func(text string) []parse.Op { return []parse.Op{{Kind: parse.OpShell, Text: text}} }
	for _, c := range []struct {
		tool, args string
		want       []parse.Op
	}{
		{"exec_command", `{"cmd":"ls","workdir":"/w"}`, []parse.Op{{Kind: parse.OpShell, Path: "/w", Text: "ls"}}},
		{"shell", `{"command":["bash","-lc","rm $x"]}`, shell("rm $x")},
		{"shell", `{"command":["rm","it's","$x","a=b"]}`, shell(`rm 'it'\''s' '$x' a=b`)},
		{"shell", `{"command":["pwsh.exe","-NoProfile","-Command","rm x"]}`, []parse.Op{{Kind: parse.OpPowerShell, Text: "rm x"}}},
		{"shell", `{"command":["cmd.exe","/c","rd /s it's"]}`, []parse.Op{{Kind: parse.OpPowerShell, Text: "cmd /c 'rd /s it''s'"}}},
		{"shell_command", `{"command":"rm x","workdir":"C:\\p"}`, []parse.Op{{Kind: parse.OpPowerShell, Path: `C:\p`, Text: "rm x"}}},
		{"exec_command", `{"cmd":`, []parse.Op{{Kind: parse.OpUnknown, Text: "the call has no command"}}},
		{"apply_patch", patch, patched("")},
		{"shell", `{"command":["apply_patch",` + logtest.Quote(patch) + `]}`, patched("")},
		{"exec_command", `{"workdir":"/w","cmd":` + logtest.Quote("cd sub && "+heredoc) + `}`, patched("/w/sub/")},
		{"exec_command", `{"cmd":` + logtest.Quote(heredoc+"rm x") + `}`, shell(heredoc + "rm x")},
		{"write_stdin", `{"session_id":1,"chars":"\u0003"}`, []parse.Op{{Kind: parse.OpInert}}},
		{"write_stdin", `{"session_id":1,"chars":"y\n"}`, []parse.Op{{Kind: parse.OpUnknown, Text: "the call types into a running process"}}},
		{"k__get", `{}`, []parse.Op{{Kind: parse.OpMCP, Path: "mcp__k__get", Text: "{}"}}},
		{"exec", "const p = " + logtest.Quote(patch) + "; text(await tools.apply_patch(p))", patched("")},
		{"exec", `await tools.exec_command({cmd: "ls"}); await tools.exec_command({cmd: load("c")})`, append(shell("ls"), []parse.Op{{Kind: parse.OpUnknown, Text: "the command is computed"}}...)},
		{"exec", `tools.exec_command({cmd: "rm a", workdir: load("d")})`, shell("cd \"$workdir\"\nrm a")},
		{"exec", `tools.write_stdin({chars: load("c")})`, []parse.Op{{Kind: parse.OpUnknown, Text: "the call types into a running process"}}},
		{"exec", `text(1 + 1)`, []parse.Op{{Kind: parse.OpInert}}},
	} {
		logtest.Same(t, c.args, logtest.Calls(logtest.Session(t, codexCall(1, c.tool, c.args)))[0].Ops, c.want)
	}
}

func TestCodexDecisions(t *testing.T) {
	const (
		failed = "exec_command failed for `sh -c 'echo `rejected by user`'`: "
		risk   = `This action was rejected due to unacceptable risk.\\nReason: `
	)
	for text, want := range map[string]string{
		fmt.Sprintf(exited, 1, "exec command rejected by user"):                                                 "allowed",
		failed + `SandboxDenied { message: "x" }`:                                                               "blocked sandbox",
		failed + `CreateProcess { message: "Codex(Sandbox(Denied { output: x }))" }`:                            "blocked sandbox",
		failed + "CreateProcess { message: \"Rejected(\\\"`rm` rejected: by policy\" }":                         "blocked rule",
		failed + `CreateProcess { message: "Rejected(\"rejected by user\")" }`:                                  "blocked user",
		failed + `CreateProcess { message: "Rejected(\"` + risk + `It is prod.\")" }`:                           "blocked classifier",
		failed + `CreateProcess { message: "Rejected(\"` + risk + `Automatic approval review failed: 400\")" }`: "blocked unavailable",
		failed + `CreateProcess { message: "Rejected(\"new words\")" }`:                                         "blocked unknown",
		failed + `CreateProcess { message: "No such file" }`:                                                    "not_run",
		"apply_patch verification failed: no such lines":                                                        "not_run",
		"aborted by user after 3.0s":                                                                            "unknown",
	} {
		logtest.Same(t, text, logtest.Verdict(logtest.Calls(logtest.Session(t, logtest.Lines(codexCall(1, "exec_command", `{"cmd":"x"}`), codexResult(1, text))))[0]), want)
	}
	escalated := codexCall(1, "exec_command", `{"cmd":"x","sandbox_permissions":"require_escalated"}`)
	logtest.Same(t, "stopped while asking", logtest.Calls(logtest.Session(t, logtest.Lines(escalated, codexResult(1, "aborted by user after 3.0s"))))[0].Gate,
		parse.Gate{Decision: parse.Blocked, By: parse.ByUser, Reason: "aborted by user", Escalated: true})
	approval := rollout("event_msg", `"type":"guardian_assessment","status":"approved","target_item_id":`+logtest.Quote(logtest.LongID(1)))
	logtest.Same(t, "approved", logtest.Verdict(logtest.Calls(logtest.Session(t, logtest.Lines(escalated, approval, codexResult(1, fmt.Sprintf(exited, 0, "")))))[0]), "allowed classifier")
}

func TestCodexPollsConcludeEarlierCalls(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(
		codexCall(1, "exec_command", `{"cmd":"make"}`), codexResult(1, "Command: echo 'Exit code: 1'\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\none\n"),
		codexCall(2, "write_stdin", `{"session_id":7}`), codexResult(2, fmt.Sprintf(exited, 2, "two\n")),
		codexCall(3, "exec", `tools.exec_command({cmd:"rm a"})`), codexResult(3, "Script running with cell ID 7\nWall time 1 seconds\nOutput:\n"),
		codexCall(4, "wait", `{"cell_id":"7"}`),
		codexResult(4, "Script failed\nWall time 1 seconds\nOutput:\nScript error:\nThis action was rejected due to unacceptable risk.\nReason: No.\nThe agent must not retry."),
		codexCall(5, "shell", `{"command":["ls"]}`), codexResult(5, `{"output":"a\n","metadata":{"exit_code":1}}`),
	))
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "allowed", "blocked classifier", "allowed", "allowed"})
	logtest.Same(t, "polled result", logtest.Calls(s)[0].Result, parse.Result{Failed: true, Output: parse.NewText("one\ntwo\n")})
	logtest.Same(t, "reason", logtest.Calls(s)[2].Gate.Reason, "No.")
	logtest.Same(t, "result as JSON", logtest.Calls(s)[4].Result, parse.Result{Failed: true, Output: parse.NewText("a\n")})
}

func TestCodexSubagent(t *testing.T) {
	parent := logtest.Stamped(0, append(slices.Clone(codexHistory), codexResult(2, `{"agent_id":"`+childThread+`"}`))...) +
		logtest.Stamped(50, codexCall(4, "exec_command", `{"cmd":"pwd"}`))
	child := logtest.Stamped(20, codexFork...)
	describe := func(c parse.Call) string { return fmt.Sprint(c.Input, " ", c.Agent != "", " ", c.Inherited) }
	for _, files := range [][]string{{child, parent}, {parent + child}, {child + parent}} {
		s := logtest.Session(t, files...)
		logtest.Same(t, "calls", logtest.Column(s, describe), []string{"ls false false", "spawn false false", "rm a true false", "pwd false false"})
		logtest.Same(t, "prompts", logtest.UserWords(s), []string{"tidy up"})
		logtest.Same(t, "session", []string{s.ID, s.Project, string(logtest.Calls(s)[2].Mode)}, []string{parentThread, "/repo", "on-request/workspace-write/auto_review"})
		logtest.Same(t, "started and missing", []int{s.Subagents, len(s.MissingSubagents)}, []int{1, 0})
	}
	logtest.Same(t, "the parent alone", logtest.Session(t, parent).MissingSubagents, []string{logtest.LongID(2)})
	logtest.Same(t, "the child alone", logtest.Column(logtest.Session(t, child), describe), []string{"ls false true", "spawn false true", "rm a true false"})
}

func TestCodexPrompts(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(append(codexTurn(parentTurn, "# Open tabs:\n- secret.go\n## My request for Codex:\ntidy up"),
		codexCall(1, "request_user_input", `{"questions":[{"id":"which","question":"Where?","options":[{"label":"only dev"}]}]}`), codexResult(1, `{"answers":{"which":{"answers":["only dev"]}}}`))...))
	logtest.Same(t, "events", logtest.Outline(s), []string{
		"prompt: tidy up", "mode: on-request/workspace-write/auto_review", "request_user_input", "answer: only dev (Where?) {only dev  true}",
	})
	s = logtest.Session(t, logtest.Lines(
		rollout("response_item", `"type":"message","role":"assistant","content":[{"type":"output_text","text":"I will delete it."}]`),
		codexCall(1, "exec_command", `{"cmd":"rm a"}`), codexResult(1, "exec command rejected by user"),
	))
	logtest.Same(t, "a refusal", logtest.Outline(s), []string{"gap:", "proposal: I will delete it.", "exec_command", "refusal:"})
}

func TestCodexExec(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(execStream...))
	logtest.Same(t, "inputs", logtest.Inputs(s), []string{`echo "it's" $x`, "rm -r a; ls", "/a\n/b", `{"a":1}`})
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"allowed", "blocked unknown", "allowed", "allowed"})
	logtest.Same(t, "result", logtest.Calls(s)[0].Result, parse.Result{Failed: true, Output: parse.NewText("out")})
	logtest.Same(t, "changes", logtest.Calls(s)[2].Ops, []parse.Op{{Kind: parse.OpDelete, Path: "/a"}, {Kind: parse.OpEdit, Path: "/b"}})
	logtest.Same(t, "local", logtest.Calls(s)[0].LocalID, true)

	unnamed := logtest.Lines(execStream[1:]...)
	id := logtest.Session(t, unnamed).ID
	logtest.Same(t, "a copy's id", logtest.Session(t, strings.ReplaceAll(unnamed, "\n", "\r\n")).ID, id)
	if logtest.Session(t, strings.Replace(unnamed, `"out"`, `"other"`, 1)).ID == id {
		t.Error("two runs without a thread id share one")
	}
}

func TestCodexStreamBesideItsRollout(t *testing.T) {
	item := func(n int, members string) string {
		return fmt.Sprintf(`{"type":"item.completed","item":{"id":"item_%d",%s}}`, n, members)
	}
	command := func(n int, text string) string {
		return item(n, `"type":"command_execution","command":"/bin/bash -lc '`+text+`'","exit_code":1,"status":"failed"`)
	}
	stream := logtest.Lines(`{"type":"thread.started","thread_id":"`+parentThread+`"}`, command(0, "ls"),
		item(1, `"type":"file_change","changes":[{"path":"/repo/a","kind":"delete"},{"path":"/repo/b","kind":"delete"}],"status":"completed"`),
		command(2, "rm c"), command(3, "rm c"))
	calls := []string{
		codexCall(1, "exec_command", `{"cmd":"ls"}`),
		codexCall(2, "apply_patch", `{"input":"*** Begin Patch\n*** Delete File: b\n*** Delete File: a\n*** End Patch"}`),
		codexCall(3, "exec_command", `{"cmd":"rm c"}`),
	}
	for name, c := range map[string]struct {
		last []string
		id   string
	}{
		"whole":     {[]string{codexCall(4, "exec_command", `{"cmd":"rm c"}`)}, logtest.LongID(4)},
		"computed":  {[]string{codexCall(4, "exec", `{"input":"await tools.exec_command({cmd: load('x')})"}`)}, logtest.LongID(4)},
		"cut short": {nil, "item_3"},
	} {
		log := logtest.Stamped(0, slices.Concat(codexHistory[:4], calls, c.last)...)
		s := logtest.Session(t, stream, log, stream)
		logtest.Same(t, name, logtest.Column(s, func(c parse.Call) string { return c.ID }), []string{logtest.LongID(1), logtest.LongID(2), logtest.LongID(3), c.id})
		logtest.Same(t, name+": in one file", logtest.Session(t, stream+log), s, logtest.AnyPosition)
		logtest.Same(t, name+": the stream's result", logtest.Calls(s)[2].Result.Failed, true)
		logtest.Same(t, name+": the last call's mode", logtest.Calls(s)[3].Mode, logtest.Calls(s)[0].Mode)
	}
}

func TestCodexScriptWhoseCommandFailed(t *testing.T) {
	for code, want := range map[int]bool{0: false, 127: true} {
		s := logtest.Session(t, logtest.Lines(codexCall(1, "exec", `{"input":"text(await tools.exec_command({cmd: 'x'}))"}`),
			codexResult(1, fmt.Sprintf("Script completed\nWall time 1 seconds\nOutput:\n"+`{"chunk_id":"a","exit_code":%d,"output":""}`, code))))
		logtest.Same(t, fmt.Sprint("exit code ", code), logtest.Calls(s)[0].Result.Failed, want)
	}
}

func TestForkNamesItsParent(t *testing.T) {
	head, _ := parse.Sniff([]byte(logtest.Lines(codexFork...)))
	logtest.Same(t, "head", head, parse.Head{Client: parse.Codex, Head: reader.Head{Session: childThread, Parent: parentThread, TopLevel: true}})
	logtest.Same(t, "it repeats its origin", head.RepeatsOrigin(), true)
}

func FuzzRead(f *testing.F) {
	logtest.Conform(f,
		codexFork,
		execStream,
		[]string{mcpScript, mcpError("exec-1", tooRisky), codexResult(1, scriptEnd+blocks("x"))},
		[]string{codexCall(1, "exec", "tools.apply_patch(`*** Begin Patch\n*** Update File: a\n-b\n+c`)"), codexResult(1, "Script failed\nWall time 1\nOutput:\nScript error:\nx")},
	)
}

func TestFailureThatTheSandboxMayHaveCaused(t *testing.T) {
	const refused = "rm: cannot remove '/a': Read-only file system"
	for _, c := range []struct {
		sandbox, arguments string
		status             int
		want               string
	}{
		{"workspace-write", "", 1, "unknown"},
		{"workspace-write", "", 0, "allowed"},
		{"workspace-write", `,"sandbox_permissions":"require_escalated"`, 1, "allowed"},
		{"danger-full-access", "", 1, "allowed"},
	} {
		log := logtest.Lines(
			rollout("turn_context", `"approval_policy":"never","sandbox_policy":{"type":"`+c.sandbox+`"}`),
			codexCall(1, "exec_command", `{"cmd":"rm /a"`+c.arguments+`}`),
			codexResult(1, fmt.Sprintf(exited, c.status, refused)))
		logtest.Same(t, fmt.Sprint(c), logtest.Column(logtest.Session(t, log), logtest.Verdict), []string{c.want})
	}
}
