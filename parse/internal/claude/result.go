package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// readLines is the most lines that a Read without a limit shows.
const readLines = 2000

// result reads one tool_result block. The detail is its structured form, if the log has one.
func (c *logReader) result(rec *record, block, detail scan.Record) {
	p, id := c.p, block.Get("tool_use_id").Str
	call, o := p.Entry(id), p.Outcome(id)
	e, res := evidenceOf(o), &o.Result
	c.decision(rec, id, e)
	if o.Answered {
		return
	}
	o.Answered, res.Failed = true, block.Get("is_error").Bool()
	// What the result of a call still to come is good for can't be told yet.
	shell := call == nil || call.RunsCommand()
	listing := !detail.IsObject() && !res.Failed && (call == nil || call.Ops[0].Kind == event.OpRead)
	writes := !detail.IsObject() && call != nil && call.Tool == "Write"
	var escaped string
	if shell || listing || writes || res.Failed || call.Role == reader.Asks || call.Role == reader.Spawns {
		escaped = reader.EscapedContent(block.Member("content"), `\n`)
	}
	if res.Failed {
		e.isError, e.text = true, reader.Start(escaped, reader.MaxErrorStart)
		if strings.Contains(e.text, "its safety check does not run for this session") {
			p.Review = max(p.Review, reader.ReviewDenied)
		}
	}
	if res.Failed || call == nil || call.Role == reader.Asks {
		c.replies(rec, id, detail, escaped)
	}
	if shell {
		escaped = c.shellResult(rec, call, res, escaped)
	}
	if shell || res.Failed {
		res.Output = p.Output(escaped, reader.OutputLimit(call, res, escaped))
	}
	if listing && looksNumbered(escaped) {
		res.File = p.FileContent(escaped, event.Shown|event.Numbered, call)
	}
	c.detail(detail, call, o)
	res.Created = res.Created || writes && strings.HasPrefix(escaped, "File created successfully")
	switch byMain := rec.agent == "" && !res.Failed; {
	case call == nil:
	case call.Tool == "EnterPlanMode" && byMain:
		p.SetMode(planMode)
	case call.Tool == "ExitPlanMode" && byMain && p.Mode() == planMode:
		p.SetMode("") // The user chose a mode, which a later record may state.
	case call.Tool == "Monitor":
		res.Unfinished = true
	case call.Role == reader.Spawns && o.Child == "":
		if i := strings.LastIndex(escaped, "agentId: "); i >= 0 {
			rest := escaped[i+len("agentId: "):]
			o.Child = rest[:max(0, strings.IndexAny(rest, ` \`))]
		}
	}
}

func looksNumbered(escaped string) bool {
	return reader.HasAnyPrefix(strings.TrimLeft(escaped, " "), []string{`1\t`, "1→", `1\u2192`}) &&
		strings.Count(escaped, `\n`) < readLines-1
}

// decision reads the fields in which newer clients record who decided.
func (c *logReader) decision(rec *record, id string, e *evidence) {
	kind, decision := rec.Get("toolDenialKind"), rec.Member("permissionDecision")
	for meta := range rec.Items("tool_result_meta") {
		if meta.Get("id").Str == id {
			kind, decision = meta.Get("non_execution_kind"), meta.Member("permission_decision")
		}
	}
	e.kind = cmp.Or(e.kind, kind.Str)
	if !decision.IsObject() {
		return
	}
	e.decision, e.source = decision.Get("decision").Str, decision.Get("source").Str
	e.reasonType = cmp.Or(decision.Get("reasonType", "reason_type").Str, e.reasonType)
	if rec.stream && c.p.Mode() == event.Auto {
		c.p.Review = max(c.p.Review, reader.ReviewLikely)
	}
}

// shellResult notes where a command left the shell and whether it ended, and returns its output alone.
func (c *logReader) shellResult(rec *record, call *reader.Entry, res *event.Result, escaped string) string {
	if cwd := rec.outer.Get("cwd"); !rec.stream && cwd.Type == gjson.String {
		// Calls made together are all logged before the first one runs, with the folder as it was then.
		if before := c.folders[rec.agent]; call != nil && before.steps > call.Step {
			call.Cwd = before.cwd
		}
		res.CwdAfter, c.folders[rec.agent] = cwd.Str, folderChange{len(c.p.Steps), cwd.Str}
	}
	const reset = "Shell cwd was reset to "
	tail := max(0, len(escaped)-512)
	if i := strings.Index(escaped[tail:], reset); i >= 0 &&
		(tail+i == 0 || strings.HasSuffix(escaped[:tail+i], `\n`)) {
		dir := event.WithoutReminders(scan.Unescape(escaped[tail+i+len(reset):]))
		if reader.IsAbs(dir) && !strings.Contains(dir, "\n") {
			res.CwdAfter, escaped = dir, strings.TrimSuffix(escaped[:tail+i], `\n`)
			if rec.agent == "" && reader.IsBelow(c.p.Project, dir) {
				c.p.Project = dir // The log began after a cd.
			}
		}
	}
	if res.Failed && strings.HasPrefix(escaped, "Working directory ") {
		text := reader.Start(escaped, reader.MaxErrorStart)
		if dir, ok := reader.Between(text, `shell cwd recovered to "`, `"`); ok {
			res.CwdAfter = dir
		}
	}
	res.Unfinished = reader.HasAnyPrefix(escaped, background)
	if res.Failed {
		ends := escaped[:min(len(escaped), 100)] + escaped[max(0, len(escaped)-100):]
		res.Unfinished = strings.Contains(ends, "Command timed out") ||
			strings.Contains(ends, "[Request interrupted") ||
			strings.Contains(ends, "Command was aborted")
	}
	if escaped == "(Bash completed with no output)" {
		return ""
	}
	return escaped
}

// background starts the results of commands that go on running.
var background = []string{
	"Command running in background", "Command was manually backgrounded",
	"Command did not complete within", "Command exceeded the ",
}

// detail reads the structured form of a result.
func (c *logReader) detail(detail scan.Record, call *reader.Entry, o *reader.Outcome) {
	res := &o.Result
	for _, key := range [...]string{"interrupted", "backgroundTaskId", "timedOutAfterMs"} {
		res.Unfinished = res.Unfinished || detail.Has(key) && detail.Get(key).Type != gjson.False
	}
	if detail.Has("persistedOutputPath") {
		res.Output = res.Output.Partial()
	}
	res.Created = detail.Get("type").Str == "create"
	// Some clients blank this field for a large file.
	if before := detail.Member("originalFile", "originalFileContents"); before.TextSize() > 0 {
		res.File = c.p.FileIn(before, call)
	}
	if file := detail.Member("file"); showsWholeFile(file) {
		if content := file.Member("content"); content.TextSize() > 0 || file.Get("totalLines").Int() <= 1 {
			res.File = c.p.FileIn(content, call)
		}
	}
	if detail.Get("userModified").Bool() && call != nil {
		if op := call.Ops[0]; op.Kind == event.OpEdit || op.Kind == event.OpWrite {
			// What was written is not what was asked for.
			call.Ops = []event.Op{{Kind: event.OpEdit, Path: op.Path}}
		}
	}
	o.Child = cmp.Or(detail.Get("agentId", "runId").Str, o.Child)
	if count := detail.Get("totalToolUseCount"); count.Type == gjson.Number {
		o.ChildCounted, o.ChildCalls = true, count.Int()
	}
	if call == nil || call.Tool == "EnterWorktree" {
		c.p.AddDir(detail.Get("worktreePath").Str)
	}
}

func showsWholeFile(file scan.Record) bool {
	return file.Member("content").IsString() && file.Has("totalLines") && file.Get("startLine").Int() <= 1 &&
		file.Get("numLines").Int() >= file.Get("totalLines").Int() && !file.Get("truncatedByTokenCap").Bool()
}
