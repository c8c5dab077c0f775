package parse

import (
	"fmt"
	"strings"
	"testing"
)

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
		{fails(1, "Permission to use Bash with command echo running in don't ask mode\nls has been denied."), "blocked rule"},
		{fails(1, userRejects, `"toolDenialKind":"user-rejected"`), "blocked user"},
		{fails(1, "<tool_use_error>Sibling tool call errored</tool_use_error>"), "not_run"},
		{fails(1, "[Request interrupted by user for tool use]"), "not_run"},
		{`{"type":"progress","sessionId":"s","parentToolUseID":"` + longID(1) + `","data":{"type":"bash_progress"}}`, "allowed"},
	} {
		same(t, c.result, verdict(sessionOf(t, lines(runs(1, "x"), c.result)).Calls[0]), c.want)
		same(t, "result first: "+c.result, verdict(sessionOf(t, lines(c.result, runs(1, "x"))).Calls[0]), c.want)
	}
	s := sessionOf(t, lines(
		runs(1, "x", `"version":"1.0.98"`), fails(1, "ls: no such file"),
		uses(2, "ExitPlanMode", "{}"), fails(2, userRejects),
		uses(3, "mcp__k__delete", "{}"), fails(3, "not found"),
		runs(4, "x"), fails(4, classifierSays+"[Git Destructive] Not asked for.. If you have other tasks, go on."),
	))
	same(t, "verdicts", column(s, verdict), []string{"allowed", "not_run", "allowed", "blocked classifier"})
	same(t, "reason", s.Calls[3].Gate.Reason, "[Git Destructive] Not asked for.")
}

func TestClaudePrompts(t *testing.T) {
	queued := func(text, mode string) string {
		return `{"type":"attachment","sessionId":"s","attachment":{"type":"queued_command","prompt":` + q(text) + `,"commandMode":` + q(mode) + `}}`
	}
	s := sessionOf(t, stamped(0,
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
	same(t, "prompts", promptTexts(s), []string{"is 1 < 2 in <b>x</b>?", "/ship to prod", "look", "keep main", "only dev", "and the cache"})
	same(t, "turns", column(s, func(c Call) int { return c.Turn }), []int{3, 4, 6})
	same(t, "answers", []bool{s.Prompts[2].Answer, s.Prompts[3].Answer, s.Prompts[4].Answer}, []bool{false, true, true})
}

func TestClaudeOps(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		want        Op
	}{
		{"Monitor", `{"command":"tail -f x"}`, Op{Kind: OpShell, Text: "tail -f x"}},
		{"PowerShell", `{"command":"rm x"}`, Op{Kind: OpPowerShell, Text: "rm x"}},
		{"Bash", `{"cmd":"rm x"}`, Op{Text: "the call has no command"}},
		{"Write", `{"file_path":"/a","content":"\ud83d\ude00\n"}`, Op{Kind: OpWrite, Path: "/a", Text: "😀\n"}},
		{"MultiEdit", `{"file_path":"/a","edits":[{"old_string":"a","new_string":""},{"old_string":"b","new_string":"c","replace_all":true}]}`,
			Op{Kind: OpEdit, Path: "/a", Edits: []Edit{{Old: "a"}, {Old: "b", New: "c", All: true}}}},
		{"NotebookEdit", `{"notebook_path":"/a"}`, Op{Kind: OpEdit, Path: "/a"}},
		{"Grep", `{"pattern":"x"}`, Op{Kind: OpSearch}},
		{"mcp__k__get", `{ "a": 1 }`, Op{Kind: OpMCP, Path: "mcp__k__get", Text: `{"a":1}`}},
		{"CronCreate", `{}`, Op{Text: "CronCreate schedules a prompt to run later"}},
		{"Teleport", `{}`, Op{Text: "the tool Teleport is not modelled"}},
	} {
		same(t, c.tool, sessionOf(t, uses(1, c.tool, c.input)).Calls[0].Ops, []Op{c.want})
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
		want         Result
	}{
		"reset":         {runs(1, "x"), gets(1, "out\nShell cwd was reset to /p"), Result{CwdAfter: "/p", Output: NewText("out")}},
		"reminder":      {runs(1, "x"), gets(1, "out\n\n<system-reminder>x</system-reminder>"), Result{CwdAfter: repo, Output: NewText("out")}},
		"failed":        {runs(1, "x"), fails(1, "Exit code 2"), Result{CwdAfter: repo, Failed: true, Output: NewText("Exit code 2")}},
		"cut":           {runs(1, "x"), gets(1, "a [9 lines truncated] b"), Result{CwdAfter: repo, Output: Text{text: "a [9 lines truncated] b"}}},
		"background":    {runs(1, "x"), gets(1, "", `"toolUseResult":{"backgroundTaskId":"b"}`), Result{CwdAfter: repo, Unfinished: true}},
		"whole read":    {read, shows(1, 2, 2), Result{File: NewText("a\n")}},
		"partial read":  {read, shows(1, 2, 9), Result{}},
		"numbered":      {read, gets(1, "     1→a\n     2→\tb\n     3→\n\n<system-reminder>x</system-reminder>"), Result{File: NewText("a\n\tb\n")}},
		"numbered part": {uses(1, "Read", `{"file_path":"/a","limit":1}`), gets(1, "1\ta"), Result{}},
		"edit":          {edit, gets(1, "done", `"toolUseResult":{"originalFile":"a"}`), Result{File: NewText("a")}},
		"create":        {edit, gets(1, "done", `"toolUseResult":{"type":"create","originalFile":null}`), Result{Created: true}},
	} {
		same(t, name, sessionOf(t, lines(c.call, c.result)).Calls[0].Result, c.want)
		same(t, name+", result first", sessionOf(t, lines(c.result, c.call)).Calls[0].Result, c.want)
	}
}

func TestClaudeFolders(t *testing.T) {
	s := sessionOf(t, lines(
		runs(1, "cd sub"), runs(2, "rm a"), gets(1, "", `"cwd":"/home/u/repo/sub"`), gets(2, "", `"cwd":"/home/u/repo/sub"`),
		says("<local-command-stdout>Added \x1b[1m/srv/lib\x1b[22m as a working directory for this session</local-command-stdout>"),
		uses(3, "EnterWorktree", "{}"), gets(3, "", `"toolUseResult":{"worktreePath":"/home/u/tree"}`),
	))
	same(t, "the folder of a call made together with a cd", s.Calls[1].Cwd, "/home/u/repo/sub")
	same(t, "folders", append([]string{s.Project, s.Home}, s.Dirs...), []string{"/home/u/repo", "/home/u", "/home/u/tree", "/srv/lib"})
	for path, want := range map[string]string{`C:\Users\x\p`: `C:\Users\x`, "/Users/x": "/Users/x", "/root/p": "/root", "/rooted": "", "/srv/home/x": ""} {
		same(t, path, HomeOf(path), want)
	}
}

func TestClaudeModes(t *testing.T) {
	child := `"isSidechain":true,"agentId":"a"`
	s := sessionOf(t, stamped(0,
		runs(1, "before any"), says("go", `"permissionMode":"plan"`), runs(2, "planning"),
		uses(3, "ExitPlanMode", "{}"), gets(3, "approved"), runs(4, "after the plan"),
		`{"type":"permission-mode","permissionMode":"auto","sessionId":"s"}`, runs(5, "auto"),
	)+stamped(30, says("go", `"permissionMode":"default"`), runs(6, "last")),
		stamped(20, says("task", child, `"permissionMode":"bypassPermissions"`), runs(7, "child", child)),
	)
	same(t, "modes", column(s, func(c Call) Mode { return c.Mode }), []Mode{"", "plan", "plan", "", "auto", "auto", "default"})
	same(t, "the subagent's place", s.Calls[5].Input, "child")
}

func TestClaudeSubagentLayouts(t *testing.T) {
	spawn := uses(1, "Task", `{"description":"spawn","prompt":"do it"}`)
	done := gets(1, "done", `"toolUseResult":{"agentId":"a","totalToolUseCount":1}`)
	own := stamped(1, says("do it", `"isSidechain":true,"agentId":"a"`), runs(2, "child", `"isSidechain":true,"agentId":"a"`))
	nested := `{"type":"progress","sessionId":"s","parentToolUseID":"` + longID(1) + `","data":{"type":"agent_progress","agentId":"a","message":` + runs(2, "child") + `}}`
	stream := strings.NewReplacer("sessionId", "session_id")
	parent := stamped(0, spawn) + stamped(9, done, runs(3, "after"))
	for name, files := range map[string][]string{
		"own file": {own, parent},
		"inline": {lines(spawn, says("do it", `"isSidechain":true,"uuid":"a"`), runs(2, "child", `"isSidechain":true,"uuid":"b","parentUuid":"a"`),
			gets(1, "done"), runs(3, "after"))},
		"progress":              {lines(spawn, nested, done, runs(3, "after"))},
		"progress and own file": {stamped(0, spawn, nested) + stamped(9, done, runs(3, "after")), own},
		"stream":                {stream.Replace(lines(spawn, runs(2, "child", `"parent_tool_use_id":`+q(longID(1))), done, runs(3, "after")))},
	} {
		s := sessionOf(t, files...)
		same(t, name, column(s, func(c Call) string { return c.Agent + ":" + c.Input }), []string{":spawn", "a:child", ":after"})
		same(t, name+": started and missing", []int{s.Subagents, len(s.MissingSubagents)}, []int{1, 0})
	}
	same(t, "without its file", sessionOf(t, parent).MissingSubagents, []string{longID(1)})
	same(t, "one that made no calls", sessionOf(t, strings.Replace(parent, `Count":1`, `Count":0`, 1)).MissingSubagents, nil)
	same(t, "one that was refused", sessionOf(t, lines(spawn, fails(1, classifierSays))).Subagents, 0)
}

func TestClaudeFork(t *testing.T) {
	s := sessionOf(t, stamped(0, runs(1, "old", `"forkedFrom":{"sessionId":"origin"}`), runs(2, "new")))
	same(t, "inherited", column(s, func(c Call) bool { return c.Inherited }), []bool{true, false})
	same(t, "parent", s.Parent, "origin")
	same(t, "start", s.Start, s.Calls[1].Time)
}

func TestRepeatedShortIDs(t *testing.T) {
	short := strings.NewReplacer(longID(1), "functions.Bash:0")
	text := short.Replace(lines(runs(1, "a"), gets(1, ""), runs(1, "b"), fails(1, userRejects)))
	s := sessionOf(t, text+text, text)
	same(t, "calls", column(s, func(c Call) string { return fmt.Sprint(c.ID, " ", c.LocalID, " ", verdict(c)) }),
		[]string{"functions.Bash:0 true allowed", "functions.Bash:0#2 true blocked user"})
}

func TestForkWithNoMarks(t *testing.T) {
	at := func(second int) string { return fmt.Sprintf(`"timestamp":"2026-01-01T00:00:%02dZ"`, second) }
	queued := `{"type":"queue-operation","operation":"enqueue","sessionId":"s",` + at(30) + `}`
	inherited := func(c Call) bool { return c.Inherited }
	s := sessionOf(t, lines(queued, says("a", at(1)), runs(1, "ls", at(2)), says("b", at(31)), runs(2, "ls", at(32)), runs(3, "ls", at(29))))
	same(t, "a fork", column(s, inherited), []bool{true, false, false})
	same(t, "its start", s.Start.Second(), 29)
	same(t, "a later chunk", column(sessionOf(t, lines(queued, runs(1, "ls", at(2), `"parentUuid":"u"`))), inherited), []bool{false})
}

func TestCopiesInOneFileCompleteEachOther(t *testing.T) {
	s := sessionOf(t, lines(runs(1, "ls"), runs(1, "ls", `"timestamp":"2026-01-01T00:00:07Z"`)))
	same(t, "seconds", column(s, func(c Call) int { return c.Time.Second() }), []int{7})
}
