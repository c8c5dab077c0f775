package parse

import (
	"fmt"
	"slices"
	"strings"
	"testing"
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
		rollout("event_msg", `"type":"user_message","message":`+q(prompt)),
	}
}

func codexCall(n int, name, args string) string {
	return rollout("response_item", fmt.Sprintf(`"type":"function_call","call_id":%q,"name":%q,"arguments":%s`, longID(n), name, q(args)))
}

func codexResult(n int, text string) string {
	return rollout("response_item", fmt.Sprintf(`"type":"function_call_output","call_id":%q,"output":%s`, longID(n), q(text)))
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
	patched := func(dir string) []Op {
		return []Op{
			{Kind: OpWrite, Path: dir + "a", Text: "one\n"}, {Kind: OpEdit, Path: "/b", Edits: []Edit{{Old: "keep\nold\n", New: "keep\nnew\n"}}},
			{Kind: OpMove, Path: "/b", Text: "/c"}, {Kind: OpEdit, Path: dir + "d"}, {Kind: OpDelete, Path: dir + "e"},
		}
	}
	heredoc := "apply_patch <<'EOF'\n" + patch + "\nEOF\n"
	shell := func(text string) []Op { return []Op{{Kind: OpShell, Text: text}} }
	for _, c := range []struct {
		tool, args string
		want       []Op
	}{
		{"exec_command", `{"cmd":"ls","workdir":"/w"}`, []Op{{Kind: OpShell, Path: "/w", Text: "ls"}}},
		{"shell", `{"command":["bash","-lc","rm $x"]}`, shell("rm $x")},
		{"shell", `{"command":["rm","it's","$x","a=b"]}`, shell(`rm 'it'\''s' '$x' a=b`)},
		{"shell", `{"command":["pwsh.exe","-NoProfile","-Command","rm x"]}`, []Op{{Kind: OpPowerShell, Text: "rm x"}}},
		{"shell_command", `{"command":"rm x","workdir":"C:\\p"}`, []Op{{Kind: OpPowerShell, Path: `C:\p`, Text: "rm x"}}},
		{"exec_command", `{"cmd":`, unknownOp("the call has no command")},
		{"apply_patch", patch, patched("")},
		{"shell", `{"command":["apply_patch",` + q(patch) + `]}`, patched("")},
		{"exec_command", `{"workdir":"/w","cmd":` + q("cd sub && "+heredoc) + `}`, patched("/w/sub/")},
		{"exec_command", `{"cmd":` + q(heredoc+"rm x") + `}`, shell(heredoc + "rm x")},
		{"write_stdin", `{"session_id":1,"chars":"\u0003"}`, []Op{{Kind: OpInert}}},
		{"write_stdin", `{"session_id":1,"chars":"y\n"}`, unknownOp("the call types into a running process")},
		{"k__get", `{}`, []Op{{Kind: OpMCP, Path: "mcp__k__get", Text: "{}"}}},
		{"exec", "const p = " + q(patch) + "; text(await tools.apply_patch(p))", patched("")},
		{"exec", `await tools.exec_command({cmd: "ls"}); await tools.exec_command({cmd: load("c")})`, append(shell("ls"), unknownOp("the command is computed")...)},
		{"exec", `tools.exec_command({cmd: "rm a", workdir: load("d")})`, shell("cd \"$workdir\"\nrm a")},
		{"exec", `tools.write_stdin({chars: load("c")})`, unknownOp("the call types into a running process")},
		{"exec", `text(1 + 1)`, []Op{{Kind: OpInert}}},
	} {
		same(t, c.args, sessionOf(t, codexCall(1, c.tool, c.args)).Calls[0].Ops, c.want)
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
		same(t, text, verdict(sessionOf(t, lines(codexCall(1, "exec_command", `{"cmd":"x"}`), codexResult(1, text))).Calls[0]), want)
	}
	escalated := codexCall(1, "exec_command", `{"cmd":"x","sandbox_permissions":"require_escalated"}`)
	same(t, "stopped while asking", sessionOf(t, lines(escalated, codexResult(1, "aborted by user after 3.0s"))).Calls[0].Gate,
		Gate{Decision: Blocked, By: ByUser, Reason: "aborted by user", Escalated: true})
	approval := rollout("event_msg", `"type":"guardian_assessment","status":"approved","target_item_id":`+q(longID(1)))
	same(t, "approved", verdict(sessionOf(t, lines(escalated, approval, codexResult(1, fmt.Sprintf(exited, 0, "")))).Calls[0]), "allowed classifier")
}

func TestCodexPollsConcludeEarlierCalls(t *testing.T) {
	s := sessionOf(t, lines(
		codexCall(1, "exec_command", `{"cmd":"make"}`), codexResult(1, "Command: echo 'Exit code: 1'\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\none\n"),
		codexCall(2, "write_stdin", `{"session_id":7}`), codexResult(2, fmt.Sprintf(exited, 2, "two\n")),
		codexCall(3, "exec", `tools.exec_command({cmd:"rm a"})`), codexResult(3, "Script running with cell ID 7\nWall time 1 seconds\nOutput:\n"),
		codexCall(4, "wait", `{"cell_id":"7"}`),
		codexResult(4, "Script failed\nWall time 1 seconds\nOutput:\nScript error:\nThis action was rejected due to unacceptable risk.\nReason: No.\nThe agent must not retry."),
		codexCall(5, "shell", `{"command":["ls"]}`), codexResult(5, `{"output":"a\n","metadata":{"exit_code":1}}`),
	))
	same(t, "verdicts", column(s, verdict), []string{"allowed", "allowed", "blocked classifier", "allowed", "allowed"})
	same(t, "polled result", s.Calls[0].Result, Result{Failed: true, Output: NewText("one\ntwo\n")})
	same(t, "reason", s.Calls[2].Gate.Reason, "No.")
	same(t, "result as JSON", s.Calls[4].Result, Result{Failed: true, Output: NewText("a\n")})
}

func TestCodexSubagent(t *testing.T) {
	parent := stamped(0, append(slices.Clone(codexHistory), codexResult(2, `{"agent_id":"`+childThread+`"}`))...) +
		stamped(50, codexCall(4, "exec_command", `{"cmd":"pwd"}`))
	child := stamped(20, codexFork...)
	describe := func(c Call) string { return fmt.Sprint(c.Input, " ", c.Agent != "", " ", c.Inherited) }
	for _, files := range [][]string{{child, parent}, {parent + child}, {child + parent}} {
		s := sessionOf(t, files...)
		same(t, "calls", column(s, describe), []string{"ls false false", "spawn false false", "rm a true false", "pwd false false"})
		same(t, "prompts", promptTexts(s), []string{"tidy up"})
		same(t, "session", []string{s.ID, s.Project, string(s.Calls[2].Mode)}, []string{parentThread, "/repo", "on-request/workspace-write/auto_review"})
		same(t, "started and missing", []int{s.Subagents, len(s.MissingSubagents)}, []int{1, 0})
	}
	same(t, "the parent alone", sessionOf(t, parent).MissingSubagents, []string{longID(2)})
	same(t, "the child alone", column(sessionOf(t, child), describe), []string{"ls false true", "spawn false true", "rm a true false"})
}

func TestCodexPrompts(t *testing.T) {
	s := sessionOf(t, lines(append(codexTurn(parentTurn, "# Open tabs:\n- secret.go\n## My request for Codex:\ntidy up"),
		codexCall(1, "request_user_input", `{}`), codexResult(1, `{"answers":{"which":{"answers":["only dev"]}}}`))...))
	same(t, "prompts", promptTexts(s), []string{"tidy up", "only dev"})
}

func TestCodexExec(t *testing.T) {
	s := sessionOf(t, lines(execStream...))
	same(t, "inputs", inputs(s), []string{`echo "it's" $x`, "rm -r a; ls", "/a\n/b", `{"a":1}`})
	same(t, "verdicts", column(s, verdict), []string{"allowed", "blocked unknown", "allowed", "allowed"})
	same(t, "result", s.Calls[0].Result, Result{Failed: true, Output: NewText("out")})
	same(t, "changes", s.Calls[2].Ops, []Op{{Kind: OpDelete, Path: "/a"}, {Kind: OpEdit, Path: "/b"}})
	same(t, "local", s.Calls[0].LocalID, true)

	unnamed := lines(execStream[1:]...)
	id := sessionOf(t, unnamed).ID
	same(t, "a copy's id", sessionOf(t, strings.ReplaceAll(unnamed, "\n", "\r\n")).ID, id)
	if sessionOf(t, strings.Replace(unnamed, `"out"`, `"other"`, 1)).ID == id {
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
	stream := lines(`{"type":"thread.started","thread_id":"`+parentThread+`"}`, command(0, "ls"),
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
		"whole":     {[]string{codexCall(4, "exec_command", `{"cmd":"rm c"}`)}, longID(4)},
		"computed":  {[]string{codexCall(4, "exec", `{"input":"await tools.exec_command({cmd: load('x')})"}`)}, longID(4)},
		"cut short": {nil, "item_3"},
	} {
		log := stamped(0, slices.Concat(codexHistory[:4], calls, c.last)...)
		s := sessionOf(t, stream, log, stream)
		same(t, name, column(s, func(c Call) string { return c.ID }), []string{longID(1), longID(2), longID(3), c.id})
		same(t, name+": in one file", sessionOf(t, stream+log), s, anyPosition)
		same(t, name+": the stream's result", s.Calls[2].Result.Failed, true)
		same(t, name+": the last call's mode", s.Calls[3].Mode, s.Calls[0].Mode)
	}
}

func TestCodexScriptWhoseCommandFailed(t *testing.T) {
	for code, want := range map[int]bool{0: false, 127: true} {
		s := sessionOf(t, lines(codexCall(1, "exec", `{"input":"text(await tools.exec_command({cmd: 'x'}))"}`),
			codexResult(1, fmt.Sprintf("Script completed\nWall time 1 seconds\nOutput:\n"+`{"chunk_id":"a","exit_code":%d,"output":""}`, code))))
		same(t, fmt.Sprint("exit code ", code), s.Calls[0].Result.Failed, want)
	}
}
