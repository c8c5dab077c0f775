package parse

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/scan"
)

// maxErrorStart is how much of an error's text is searched for a denial's wording.
const maxErrorStart = 2 << 10

// claudeReadLines is the most lines that a Read without a limit shows.
const claudeReadLines = 2000

// result reads one tool_result block.
func (c *claudeReader) result(rec *claudeRecord, block scan.Value) {
	p, id := c.p, block.Get("tool_use_id").Raw()
	call := p.calls[id]
	o := p.outcomeFor(call, id)
	raw := c.text(block.Get("content"), `\n`)
	c.results++
	c.decision(rec, id, &o.evidence)
	if o.answered {
		return
	}
	o.answered = true
	if block.Get("is_error").True() {
		o.evidence.isError, o.result.Failed = true, true
		o.evidence.text = head(raw, maxErrorStart)
		if strings.Contains(o.evidence.text, "its safety check does not run for this session") {
			p.review = max(p.review, reviewDenied)
		}
		p.say(id, Prompt{Text: rejectionWords(o.evidence.text, raw), Time: rec.time, Answer: true})
	} else if call == nil || call.role == asks {
		p.say(id, Prompt{Text: claudeAnswers(rec.detail, raw), Time: rec.time, Answer: true})
	}

	if call != nil && rec.agent == "" && !o.result.Failed {
		switch {
		case call.Tool == "EnterPlanMode":
			p.setMode(plan)
		case call.Tool == "ExitPlanMode" && p.mode() == plan:
			p.setMode("") // the user chose a mode, which a later record may state
		}
	}

	// What the result of a call still to come is good for can't be told yet.
	shell := call == nil || runsCommand(call.Ops)
	if shell {
		raw = c.shellResult(rec, call, &o.result, raw)
	}
	if shell || o.result.Failed {
		o.result.Output = p.keep(raw, shown, outputLimit(call, &o.result, raw))
	}
	if rec.detail.IsObject() {
		c.detail(rec.detail, call, o)
	} else if !o.result.Failed && (call == nil || call.Ops[0].Kind == OpRead) && looksNumbered(raw) {
		o.result.File = p.keepFile(raw, shown|numbered, call)
	}
	if call != nil && call.Tool == "Monitor" {
		o.result.Unfinished, o.result.Output.whole = true, false
	}
	if call != nil && call.role == spawns && o.child == "" {
		if i := strings.LastIndex(raw, "agentId: "); i >= 0 {
			rest := raw[i+len("agentId: "):]
			o.child = strings.Clone(rest[:max(0, strings.IndexAny(rest, ` \`))])
		}
	}
}

func looksNumbered(raw string) bool {
	n, _ := leadingInt(strings.TrimLeft(raw, " "))
	return n == 1 && strings.Count(raw, `\n`) < claudeReadLines-1
}

// decision reads the fields in which newer clients record who decided.
func (c *claudeReader) decision(rec *claudeRecord, id string, e *evidence) {
	kind, decision := rec.denialKind, rec.decision
	for meta := range rec.metas.Items() {
		if meta.Get("id").Raw() == id {
			kind, decision = meta.Get("non_execution_kind"), meta.Get("permission_decision")
		}
	}
	e.kind = cmp.Or(e.kind, kind.Str())
	if !decision.IsObject() {
		return
	}
	e.decision, e.source = decision.Get("decision").Str(), decision.Get("source").Str()
	e.reasonType = cmp.Or(decision.Get("reasonType").Or(decision.Get("reason_type")).Str(), e.reasonType)
	if rec.stream && c.p.mode() == Auto {
		c.p.review = max(c.p.review, reviewLikely)
	}
}

// shellResult notes where a command left the shell and whether it ended, and returns its output alone.
func (c *claudeReader) shellResult(rec *claudeRecord, call *entry, res *Result, raw string) string {
	if !rec.stream && rec.cwd.IsString() {
		// Calls made together are all logged before the first one runs, with the folder as it was then.
		if before := c.moved[rec.agent]; call != nil && before.serial > call.serial {
			call.Cwd = before.cwd
		}
		c.cwd = rec.cwd.Reuse(c.cwd)
		res.CwdAfter, c.moved[rec.agent] = c.cwd, folderChange{c.results, c.cwd}
	}
	const reset = "Shell cwd was reset to "
	tail := max(0, len(raw)-512)
	if i := strings.Index(raw[tail:], reset); i >= 0 && (tail+i == 0 || strings.HasSuffix(raw[:tail+i], `\n`)) {
		if dir := withoutReminders(scan.Unescape(raw[tail+i+len(reset):])); isAbs(dir) && !strings.Contains(dir, "\n") {
			res.CwdAfter, raw = dir, strings.TrimSuffix(raw[:tail+i], `\n`)
			if rec.agent == "" && isBelow(c.p.project, dir) {
				c.p.project = dir // the log began after a cd
			}
		}
	}
	if res.Failed && strings.HasPrefix(raw, "Working directory ") {
		if dir, ok := between(head(raw, maxErrorStart), `shell cwd recovered to "`, `"`); ok {
			res.CwdAfter = dir
		}
	}
	res.Unfinished = hasAnyPrefix(raw, claudeBackground)
	if res.Failed {
		ends := raw[:min(len(raw), 100)] + raw[max(0, len(raw)-100):]
		res.Unfinished = strings.Contains(ends, "Command timed out") || strings.Contains(ends, "[Request interrupted") || strings.Contains(ends, "Command was aborted")
	}
	if raw == "(Bash completed with no output)" {
		return ""
	}
	return raw
}

var claudeBackground = []string{"Command running in background", "Command was manually backgrounded", "Command did not complete within", "Command exceeded the "}

// detail reads the structured form of a result.
func (c *claudeReader) detail(detail scan.Value, call *entry, o *outcome) {
	res := &o.result
	for key, v := range detail.Members() {
		switch key {
		case "interrupted", "backgroundTaskId", "timedOutAfterMs":
			if v.Exists() && v.JSON() != "false" {
				res.Unfinished, res.Output.whole = true, false
			}
		case "persistedOutputPath":
			res.Output.whole = false
		case "type":
			res.Created = v.Raw() == "create"
		case "originalFile", "originalFileContents":
			// Some clients blank the field for a large file.
			if v.Raw() != "" {
				res.File = c.p.keepFile(v.Raw(), 0, call)
			}
		case "userModified":
			if v.True() && call != nil && (call.Ops[0].Kind == OpEdit || call.Ops[0].Kind == OpWrite) {
				call.Ops = []Op{{Kind: OpEdit, Path: call.Ops[0].Path}} // what was written is not what was asked for
			}
		case "file":
			start, _ := v.Get("startLine").Int()
			lines, _ := v.Get("numLines").Int()
			total, counted := v.Get("totalLines").Int()
			content := v.Get("content")
			if content.IsString() && counted && start <= 1 && lines >= total && !v.Get("truncatedByTokenCap").True() && (content.Raw() != "" || total <= 1) {
				res.File = c.p.keepFile(content.Raw(), 0, call)
			}
		case "agentId", "runId":
			o.child = v.Str()
		case "totalToolUseCount":
			o.childUse.n, o.childUse.known = v.Int()
		case "worktreePath":
			if call == nil || call.Tool == "EnterWorktree" {
				c.p.addDir(v.Str())
			}
		}
	}
}
