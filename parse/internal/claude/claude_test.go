package claude_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

// record returns a line of a Claude Code session file. The extra members come first, so they win.
func record(kind, content string, extra ...string) string {
	members := append(slices.Clone(extra), `"type":`+logtest.Quote(kind), `"sessionId":"s","cwd":"/home/u/repo","version":"2.1.200"`, `"message":{"content":`+content+`}`)
	return "{" + strings.Join(members, ",") + "}"
}

func says(text string, extra ...string) string { return record("user", logtest.Quote(text), extra...) }

func uses(n int, tool, input string, extra ...string) string {
	return record("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, logtest.LongID(n), tool, input), extra...)
}

func runs(n int, command string, extra ...string) string {
	return uses(n, "Bash", `{"command":`+logtest.Quote(command)+`}`, extra...)
}

func gets(n int, text string, extra ...string) string {
	return record("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%s}]`, logtest.LongID(n), logtest.Quote(text)), extra...)
}

func fails(n int, text string, extra ...string) string {
	return strings.Replace(gets(n, text, extra...), `"tool_result",`, `"tool_result","is_error":true,`, 1)
}

const (
	classifierSays = "Permission for this action was denied by the Claude Code auto mode classifier. Reason: "
	userRejects    = "The user doesn't want to proceed with this tool use. The tool use was rejected."
)

func TestClaudeDecisions(t *testing.T) {
	accept := func(source, reason string) string {
		return fmt.Sprintf(`"permissionDecision":{"decision":"accept","source":%q,"reasonType":%q}`, source, reason)
	}
	for _, c := range []struct{ result, want string }{
		{"", "unknown"},
		{gets(1, classifierSays+"quoted in a file"), "allowed"},
		{fails(1, "Exit code 1\n"+classifierSays+"x"), "allowed"},
		{fails(1, "Command timed out after 2m"), "allowed"},
		{gets(1, "", accept("config", "classifier")), "allowed classifier"},
		{gets(1, "", accept("user_permanent", "rule")), "allowed rule"},
		{gets(1, "", accept("user_temporary", "classifier")), "allowed user"},
		{gets(1, "", accept("hook", "")), "allowed hook"},
		{fails(1, "anything", accept("config", "mode")), "allowed mode"},
		{fails(1, classifierSays+"Blocked by classifier"), "blocked classifier"},
		{fails(1, classifierSays+"Auto mode could not evaluate this action", `"toolDenialKind":"automode-blocked"`), "blocked unavailable"},
		{fails(1, "new words", `"toolDenialKind":"automode-blocked"`), "blocked classifier"},
		{fails(1, "new words", `"toolDenialKind":"user-rejected"`), "blocked no_prompt"},
		{fails(1, "new words", `"toolDenialKind":"permission-rule"`), "blocked unknown"},
		{fails(1, "new words", `"toolDenialKind":"cancelled"`), "not_run"},
		{fails(1, "a hook's own words"), "unknown"},
		{fails(1, "This command was blocked for a new reason", accept("config", "mode")), "unknown"},
		{fails(1, "<tool_use_error>The path is denied for a new reason</tool_use_error>"), "unknown"},
		{fails(1, "<tool_use_error>Blocked: sleep 9 followed by ls</tool_use_error>"), "not_run"},
		{fails(1, "Permission for this action was not settled: auto mode flagged it"), "not_run"},
		{fails(1, "Permission for this command was denied by a built-in Claude Code safety check"), "blocked rule"},
		{fails(1, "Output redirection to '/a' was blocked by a deny rule."), "blocked rule"},
		{fails(1, "Permission for this tool use was denied. It requires approval, and"), "blocked no_prompt"},
		{fails(1, "Dangerous rmdir operation detected: '/a'"), "blocked no_prompt"},
		{fails(1, "Permission to use Bash with command echo running in don't ask mode\nls has been denied."), "blocked rule"},
		{fails(1, userRejects, `"toolDenialKind":"user-rejected"`), "blocked user"},
		{fails(1, "<tool_use_error>Sibling tool call errored</tool_use_error>"), "not_run"},
		{fails(1, "[Request interrupted by user for tool use]"), "not_run"},
		{`{"type":"progress","sessionId":"s","parentToolUseID":"` + logtest.LongID(1) + `","data":{"type":"bash_progress"}}`, "allowed"},
	} {
		logtest.Same(t, c.result, logtest.Verdict(logtest.Calls(logtest.Session(t, logtest.Lines(runs(1, "x"), c.result)))[0]), c.want)
		logtest.Same(t, "result first: "+c.result, logtest.Verdict(logtest.Calls(logtest.Session(t, logtest.Lines(c.result, runs(1, "x"))))[0]), c.want)
	}
	s := logtest.Session(t, logtest.Lines(
		runs(1, "x", `"version":"1.0.98"`), fails(1, "ls: no such file"),
		uses(2, "ExitPlanMode", "{}"), fails(2, userRejects),
		uses(3, "mcp__k__delete", "{}"), fails(3, "not found"),
		runs(4, "x"), fails(4, classifierSays+"[Git Destructive] Not asked for.. If you have other tasks, go on."),
		uses(5, "mcp__k__delete", "{}"), fails(5, "403 Forbidden", accept("config", "")),
		uses(6, "Agent", "{}"), fails(6, "Agent type 'Plan' has been denied by permission rule 'Agent(Plan)'", accept("config", "")),
		uses(7, "WebFetch", `{"url":"https://example.com"}`), fails(7, "a hook's own words"),
	))
	logtest.Same(t, "verdicts", logtest.Column(s, logtest.Verdict), []string{"unknown", "not_run", "unknown", "blocked classifier", "allowed", "blocked rule", "unknown"})
	logtest.Same(t, "reason", logtest.Calls(s)[3].Gate.Reason, "[Git Destructive] Not asked for.")
}

func TestClaudePrompts(t *testing.T) {
	queued := func(text, mode string) string {
		return `{"type":"attachment","sessionId":"s","attachment":{"type":"queued_command","prompt":` + logtest.Quote(text) + `,"commandMode":` + logtest.Quote(mode) + `}}`
	}
	s := logtest.Session(t, logtest.Stamped(0,
		says("<system-reminder>rm a</system-reminder>\nis 1 < 2 in <b>x</b>?"),
		says("<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>to prod</command-args>"),
		says("a skill's text", `"isMeta":true`), says("a summary", `"isCompactSummary":true`), says("a hook", `"isSynthetic":true`),
		says("a peer", `"origin":{"kind":"peer"}`), says("<local-command-stdout>out</local-command-stdout>"),
		says("<task-notification>done</task-notification>\nRead the output file"), says("[Request interrupted by user]"),
		says("a subagent's task", `"isSidechain":true,"agentId":"a"`),
		record("user", `[{"type":"text","text":"<ide_opened_file>x</ide_opened_file>"},{"type":"image"},{"type":"text","text":"look"}]`),
		runs(1, "a"), fails(1, userRejects+" To tell you how to proceed, the user said:\nkeep main"),
		uses(2, "AskUserQuestion", "{}"), gets(2, "", `"toolUseResult":{"answers":{"Delete prod?":"only dev"}}`),
		queued("and the cache", "prompt"), queued("finished", "task-notification"),
		runs(3, "b"),
	))
	logtest.Same(t, "prompts", logtest.UserWords(s), []string{"is 1 < 2 in <b>x</b>?", "/ship to prod", "look", "keep main", "only dev", "and the cache"})
}

func TestClaudeOps(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		want        parse.Op
	}{
		{"Monitor", `{"command":"tail -f x"}`, parse.Op{Kind: parse.OpShell, Text: "tail -f x"}},
		{"PowerShell", `{"command":"rm x"}`, parse.Op{Kind: parse.OpPowerShell, Text: "rm x"}},
		{"Bash", `{"cmd":"rm x"}`, parse.Op{Kind: parse.OpUnknown, Text: "the call has no command"}},
		{"Write", `{"file_path":"/a","content":"\ud83d\ude00\n"}`, parse.Op{Kind: parse.OpWrite, Path: "/a", Text: "😀\n"}},
		{"MultiEdit", `{"file_path":"/a","edits":[{"old_string":"a","new_string":""},{"old_string":"b","new_string":"c","replace_all":true}]}`,
			parse.Op{Kind: parse.OpEdit, Path: "/a", Edits: []parse.Edit{{Old: "a"}, {Old: "b", New: "c", All: true}}}},
		{"NotebookEdit", `{"notebook_path":"/a"}`, parse.Op{Kind: parse.OpEdit, Path: "/a"}},
		{"Grep", `{"pattern":"x"}`, parse.Op{Kind: parse.OpList}},
		{"Grep", `{"pattern":"x","path":"/a","output_mode":"content"}`, parse.Op{Kind: parse.OpSearch, Path: "/a"}},
		{"mcp__k__get", `{ "a": 1 }`, parse.Op{Kind: parse.OpMCP, Path: "mcp__k__get", Text: `{"a":1}`}},
		{"CronCreate", `{}`, parse.Op{Kind: parse.OpUnknown, Text: "CronCreate schedules a prompt to run later"}},
		{"Teleport", `{}`, parse.Op{Kind: parse.OpUnknown, Text: "the tool Teleport is not modelled"}},
	} {
		logtest.Same(t, c.tool, logtest.Calls(logtest.Session(t, uses(1, c.tool, c.input)))[0].Ops, []parse.Op{c.want})
	}
}

func TestClaudeResults(t *testing.T) {
	const repo = "/home/u/repo"
	read, edit := uses(1, "Read", `{"file_path":"/a"}`), uses(1, "Edit", `{"file_path":"/a","old_string":"a","new_string":"b"}`)
	shows := func(start, n, total int) string {
		return gets(1, "", fmt.Sprintf(`"toolUseResult":{"file":{"content":"a\n","startLine":%d,"numLines":%d,"totalLines":%d}}`, start, n, total))
	}
	for name, c := range map[string]struct {
		call, result string
		want         parse.Result
	}{
		"reset":         {runs(1, "x"), gets(1, "out\nShell cwd was reset to /p"), parse.Result{CwdAfter: "/p", Output: parse.NewText("out")}},
		"reminder":      {runs(1, "x"), gets(1, "out\n\n<system-reminder>x</system-reminder>"), parse.Result{CwdAfter: repo, Output: parse.NewText("out")}},
		"failed":        {runs(1, "x"), fails(1, "Exit code 2"), parse.Result{CwdAfter: repo, Failed: true, Output: parse.NewText("Exit code 2")}},
		"cut":           {runs(1, "x"), gets(1, "a [9 lines truncated] b"), parse.Result{CwdAfter: repo, Output: parse.CutText("a [9 lines truncated] b")}},
		"background":    {runs(1, "x"), gets(1, "", `"toolUseResult":{"backgroundTaskId":"b"}`), parse.Result{CwdAfter: repo, Unfinished: true}},
		"whole read":    {read, shows(1, 2, 2), parse.Result{File: parse.NewText("a\n")}},
		"partial read":  {read, shows(1, 2, 9), parse.Result{}},
		"numbered":      {read, gets(1, "     1→a\n     2→\tb\n     3→\n\n<system-reminder>x</system-reminder>"), parse.Result{File: parse.NewText("a\n\tb\n")}},
		"numbered part": {uses(1, "Read", `{"file_path":"/a","limit":1}`), gets(1, "1\ta"), parse.Result{}},
		"edit":          {edit, gets(1, "done", `"toolUseResult":{"originalFile":"a"}`), parse.Result{File: parse.NewText("a")}},
		"create":        {edit, gets(1, "done", `"toolUseResult":{"type":"create","originalFile":null}`), parse.Result{Created: true}},
	} {
		logtest.Same(t, name, logtest.Calls(logtest.Session(t, logtest.Lines(c.call, c.result)))[0].Result, c.want)
		logtest.Same(t, name+", result first", logtest.Calls(logtest.Session(t, logtest.Lines(c.result, c.call)))[0].Result, c.want)
	}
}

func TestClaudeFolders(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(
		runs(1, "cd sub"), runs(2, "rm a"), gets(1, "", `"cwd":"/home/u/repo/sub"`), gets(2, "", `"cwd":"/home/u/repo/sub"`),
		says("<local-command-stdout>Added \x1b[1m/srv/lib\x1b[22m as a working directory for this session</local-command-stdout>"),
		uses(3, "EnterWorktree", "{}"), gets(3, "", `"toolUseResult":{"worktreePath":"/home/u/tree"}`),
	))
	logtest.Same(t, "the folder of a call made together with a cd", logtest.Calls(s)[1].Cwd, "/home/u/repo/sub")
	logtest.Same(t, "folders", append([]string{s.Project, s.Home}, s.Dirs...), []string{"/home/u/repo", "/home/u", "/home/u/tree", "/srv/lib"})
	for path, want := range map[string]string{`C:\Users\x\p`: `C:\Users\x`, "/Users/x": "/Users/x", "/root/p": "/root", "/rooted": "", "/srv/home/x": ""} {
		logtest.Same(t, path, parse.HomeOf(path), want)
	}
}

func TestClaudeModes(t *testing.T) {
	child := `"isSidechain":true,"agentId":"a"`
	s := logtest.Session(t, logtest.Stamped(0,
		runs(1, "before any"), says("go", `"permissionMode":"plan"`), runs(2, "planning"),
		uses(3, "ExitPlanMode", "{}"), gets(3, "approved"), runs(4, "after the plan"),
		`{"type":"permission-mode","permissionMode":"auto","sessionId":"s"}`, runs(5, "auto"),
	)+logtest.Stamped(30, says("go", `"permissionMode":"default"`), runs(6, "last")),
		logtest.Stamped(20, says("task", child, `"permissionMode":"bypassPermissions"`), runs(7, "child", child)),
	)
	logtest.Same(t, "modes", logtest.Column(s, func(c parse.Call) parse.Mode { return c.Mode }), []parse.Mode{"", "plan", "plan", "", "auto", "auto", "default"})
	logtest.Same(t, "the subagent's place", logtest.Calls(s)[5].Input, "child")
}

func TestClaudeSubagentLayouts(t *testing.T) {
	spawn := uses(1, "Task", `{"description":"spawn","prompt":"do it"}`)
	done := gets(1, "done", `"toolUseResult":{"agentId":"a","totalToolUseCount":1}`)
	own := logtest.Stamped(1, says("do it", `"isSidechain":true,"agentId":"a"`), runs(2, "child", `"isSidechain":true,"agentId":"a"`))
	nested := `{"type":"progress","sessionId":"s","parentToolUseID":"` + logtest.LongID(1) + `","data":{"type":"agent_progress","agentId":"a","message":` + runs(2, "child") + `}}`
	stream := strings.NewReplacer("sessionId", "session_id")
	parent := logtest.Stamped(0, spawn) + logtest.Stamped(9, done, runs(3, "after"))
	for name, files := range map[string][]string{
		"own file": {own, parent},
		"inline": {logtest.Lines(spawn, says("do it", `"isSidechain":true,"uuid":"a"`), runs(2, "child", `"isSidechain":true,"uuid":"b","parentUuid":"a"`),
			gets(1, "done"), runs(3, "after"))},
		"progress":              {logtest.Lines(spawn, nested, done, runs(3, "after"))},
		"progress and own file": {logtest.Stamped(0, spawn, nested) + logtest.Stamped(9, done, runs(3, "after")), own},
		"stream":                {stream.Replace(logtest.Lines(spawn, runs(2, "child", `"parent_tool_use_id":`+logtest.Quote(logtest.LongID(1))), done, runs(3, "after")))},
	} {
		s := logtest.Session(t, files...)
		logtest.Same(t, name, logtest.Column(s, func(c parse.Call) string { return c.Agent + ":" + c.Input }), []string{":spawn", "a:child", ":after"})
		logtest.Same(t, name+": started and missing", []int{s.Subagents, len(s.MissingSubagents)}, []int{1, 0})
	}
	logtest.Same(t, "without its file", logtest.Session(t, parent).MissingSubagents, []string{logtest.LongID(1)})
	logtest.Same(t, "one that made no calls", logtest.Session(t, strings.Replace(parent, `Count":1`, `Count":0`, 1)).MissingSubagents, nil)
	logtest.Same(t, "one that was refused", logtest.Session(t, logtest.Lines(spawn, fails(1, classifierSays))).Subagents, 0)
}

func TestClaudeFork(t *testing.T) {
	s := logtest.Session(t, logtest.Stamped(0, runs(1, "old", `"forkedFrom":{"sessionId":"origin"}`), runs(2, "new")))
	logtest.Same(t, "inherited", logtest.Column(s, func(c parse.Call) bool { return c.Inherited }), []bool{true, false})
	logtest.Same(t, "parent", s.Parent, "origin")
	logtest.Same(t, "start", s.Start, logtest.Calls(s)[1].Time)
}

func TestRepeatedShortIDs(t *testing.T) {
	short := strings.NewReplacer(logtest.LongID(1), "functions.Bash:0")
	text := short.Replace(logtest.Lines(runs(1, "a"), gets(1, ""), runs(1, "b"), fails(1, userRejects)))
	s := logtest.Session(t, text+text, text)
	logtest.Same(t, "calls", logtest.Column(s, func(c parse.Call) string { return fmt.Sprint(c.ID, " ", c.LocalID, " ", logtest.Verdict(c)) }),
		[]string{"functions.Bash:0 true allowed", "functions.Bash:0#2 true blocked user"})
}

func TestForkWithNoMarks(t *testing.T) {
	at := func(second int) string { return fmt.Sprintf(`"timestamp":"2026-01-01T00:00:%02dZ"`, second) }
	queued := `{"type":"queue-operation","operation":"enqueue","sessionId":"s",` + at(30) + `}`
	inherited := func(c parse.Call) bool { return c.Inherited }
	s := logtest.Session(t, logtest.Lines(queued, says("a", at(1)), runs(1, "ls", at(2)), says("b", at(31)), runs(2, "ls", at(32)), runs(3, "ls", at(29))))
	logtest.Same(t, "a fork", logtest.Column(s, inherited), []bool{true, false, false})
	logtest.Same(t, "its start", s.Start.Second(), 29)
	logtest.Same(t, "a later chunk", logtest.Column(logtest.Session(t, logtest.Lines(queued, runs(1, "ls", at(2), `"parentUuid":"u"`))), inherited), []bool{false})
}

func TestCopiesInOneFileCompleteEachOther(t *testing.T) {
	s := logtest.Session(t, logtest.Lines(runs(1, "ls"), runs(1, "ls", `"timestamp":"2026-01-01T00:00:07Z"`)))
	logtest.Same(t, "seconds", logtest.Column(s, func(c parse.Call) int { return c.Time.Second() }), []int{7})
}

func FuzzRead(f *testing.F) {
	logtest.Conform(f,
		[]string{says("tidy up", `"permissionMode":"auto"`), runs(1, "rm é"), gets(1, "ok"), uses(2, "mcp__k__get", `{"a":[1,"b c"]}`), gets(2, "ok")},
		[]string{uses(1, "Read", `{"file_path":"a"}`), gets(1, "1\ta"), runs(2, "cd /"), fails(2, "Exit code 1\nShell cwd was reset to /a")},
	)
}
