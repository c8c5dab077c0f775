package parse

import (
	"cmp"
	"strings"
	"time"

	"ampstat/parse/internal/scan"
)

const plan Mode = "plan"

// claudeQuiet are the types of record that hold nothing for an audit.
var claudeQuiet = setOf(`summary file-history-snapshot file-history-delta last-prompt ai-title custom-title agent-name agent-color
	agent-setting queue-operation mode pr-link bridge-session atis-latch api-request api-request-shape api-request-blob cost-state tag tools-used
	attribution-snapshot content-replacement rate_limit_event stream_event tool_progress tool_use_summary auth_status prompt_suggestion
	control_request control_response control_cancel_request keep_alive`)

func matchClaude(v scan.Value) (Head, bool) {
	kind, session := v.Get("type").Raw(), v.Get("sessionId").Raw()
	if session == "" {
		session = v.Get("session_id").Raw()
	}
	ok := false
	switch kind {
	case "user", "assistant":
		ok = v.Get("message").IsObject()
	case "system":
		ok = session != "" && (v.Get("subtype").Exists() || v.Get("uuid").Exists())
	case "result":
		ok = session != "" && v.Get("subtype").Exists() || v.Get("permission_denials").IsArray()
	case "summary":
		ok = v.Get("leafUuid").Exists()
	case "file-history-snapshot", "file-history-delta":
		ok = v.Get("messageId").Exists()
	case "attachment", "progress", "permission-mode", "worktree-state":
		ok = session != "" || v.Get("uuid").Exists()
	case "":
		// The type can come after a message so long that a file's head doesn't reach it.
		ok = v.Get("isSidechain").Exists() && (v.Get("message").Exists() || v.Get("parentUuid").JSON() != "")
	default:
		ok = claudeQuiet[kind] && (session != "" || strings.HasPrefix(kind, "control_"))
	}
	return Head{Client: ClaudeCode, Session: session}, ok
}

// A claudeRecord is the envelope of one record, in a session file's spelling or a stream's.
type claudeRecord struct {
	scan.Value
	kind, session                                       string
	message, stamp, cwd, version, branch, mode          scan.Value
	agentID, spawn, detail, denialKind, decision, metas scan.Value
	sidechain, stream, inherited                        bool

	agent string
	time  time.Time
}

// claudeReader reads Claude Code's session files and its stream-json output.
type claudeReader struct {
	*reader
	p *Part

	version, model, cwd, branch, agent string // the last ones seen, shared by the calls that repeat them

	threads map[string]string // the subagent of each record, in logs that link records only by parentUuid
	results int
	moved   map[string]folderChange // by subagent
}

// A folderChange is the shell's folder as of a result.
type folderChange struct {
	serial int
	cwd    string
}

func openClaude(r *reader) func(scan.Value) {
	c := &claudeReader{reader: r, threads: map[string]string{}, moved: map[string]folderChange{}}
	return c.read
}

func (c *claudeReader) envelope(v scan.Value) claudeRecord {
	rec := claudeRecord{Value: v}
	var forkedFrom scan.Value
	reviewed := false
	for key, m := range v.Members() {
		switch key {
		case "type":
			rec.kind = m.Raw()
		case "sessionId":
			rec.session, rec.stream = m.Raw(), false
		case "session_id":
			if rec.session == "" {
				rec.session, rec.stream = m.Raw(), true
			}
		case "message":
			rec.message = m
		case "timestamp":
			rec.stamp = m
		case "cwd":
			rec.cwd = m
		case "version", "claude_code_version":
			rec.version = m
		case "gitBranch":
			rec.branch = m
		case "permissionMode":
			rec.mode = m
		case "isSidechain":
			rec.sidechain = m.True()
		case "agentId", "agent_id":
			rec.agentID = m
		case "parent_tool_use_id":
			rec.spawn = m
		case "toolUseResult", "tool_use_result":
			rec.detail = m
		case "toolDenialKind":
			rec.denialKind = m
		case "permissionDecision":
			rec.decision = m
		case "tool_result_meta":
			rec.metas = m
		case "forkedFrom":
			forkedFrom = m.Get("sessionId")
		case "serverClassifierContext":
			reviewed = true
		}
	}
	if p := c.part(ClaudeCode, rec.session, c.p); p != c.p {
		c.p = p
		clear(c.moved)
	}
	if rec.inherited = forkedFrom.Exists(); rec.inherited {
		c.p.forkedFrom = forkedFrom.Reuse(c.p.forkedFrom)
	}
	if reviewed {
		c.p.review = reviewShown
	}
	return rec
}

func (c *claudeReader) read(v scan.Value) {
	rec := c.envelope(v)
	p := c.p
	if rec.kind == "queue-operation" && p.first == 0 && p.opened.IsZero() {
		p.opened = timeOf(rec.stamp)
	}
	if rec.kind != "assistant" && rec.kind != "user" && claudeQuiet[rec.kind] { // most records need no look-up
		return
	}
	rec.inherited = p.copiedHistory(&rec) || rec.inherited
	rec.time = p.tick(rec.stamp, rec.inherited)
	if rec.version.IsString() {
		c.version = rec.version.Reuse(c.version)
	}
	if rec.agent = c.agentOf(&rec); rec.agent == "" {
		p.stream = rec.stream && (p.stream || !p.main)
		p.main = true
		if mode := rec.mode.Raw(); mode != "" {
			p.setMode(Mode(mode))
		}
	}
	if p.project == "" && (!rec.stream || rec.Get("subtype").Raw() == "init") {
		p.project = rec.cwd.Str()
	}
	switch rec.kind {
	case "assistant":
		c.assistant(&rec)
	case "user":
		c.user(&rec)
	case "progress":
		c.progress(&rec)
	case "attachment":
		c.attachment(&rec)
	case "system":
		c.system(&rec)
	case "result":
		for denial := range v.Get("permission_denials").Items() {
			p.outcome(denial.Get("tool_use_id").Raw()).evidence.denied = true
		}
	case "worktree-state":
		c.p.addDir(v.Get("worktreeSession").Get("worktreePath").Str())
	case "permission-mode":
	default:
		c.unknown("", rec.kind)
	}
}

// copiedHistory reports whether rec is among those that --fork-session copied. They bear no mark,
// but keep their times, and follow the record that queued the fork's own first prompt.
func (p *Part) copiedHistory(rec *claudeRecord) bool {
	if p.opened.IsZero() || !rec.stamp.Exists() {
		return false
	}
	if !timeOf(rec.stamp).Before(p.opened) || p.first == 0 && rec.Get("parentUuid").Exists() {
		p.opened = time.Time{}
	}
	return !p.opened.IsZero()
}

// agentOf names the subagent that a record belongs to, or returns "".
func (c *claudeReader) agentOf(rec *claudeRecord) string {
	switch {
	case rec.spawn.Raw() != "":
		c.agent = rec.agentID.Or(rec.spawn).Reuse(c.agent)
		a := c.p.agent(c.agent)
		a.spawn = rec.spawn.Reuse(a.spawn)
	case !rec.sidechain:
		return ""
	case rec.agentID.Raw() != "":
		c.agent = rec.agentID.Reuse(c.agent)
	default:
		id := rec.Get("uuid").Str()
		c.agent = cmp.Or(c.threads[rec.Get("parentUuid").Raw()], id, "sidechain")
		c.threads[id] = c.agent
	}
	return c.agent
}

func (c *claudeReader) assistant(rec *claudeRecord) {
	if rec.agent != "" {
		c.p.agent(rec.agent).spoke = true
	}
	for block := range rec.message.Get("content").Items() {
		if block.Get("type").Raw() != "tool_use" {
			continue
		}
		id, args := block.Get("id").Str(), argumentsOf(block.Get("input"))
		if id == "" {
			c.damaged(c.stream.Line, "tool call without an id")
			continue
		}
		e := claudeTools.newEntry(id, block.Get("name").Str(), args)
		c.model = rec.message.Get("model").Reuse(c.model)
		e.Line, e.Time, e.Agent, e.Inherited = c.stream.Line, rec.time, rec.agent, rec.inherited
		e.Version, e.Model, e.Mode, e.serial = c.version, c.model, c.p.mode(), c.results
		if !rec.stream {
			c.cwd, c.branch = rec.cwd.Reuse(c.cwd), rec.branch.Reuse(c.branch)
			if e.Cwd = c.cwd; c.branch != "HEAD" {
				e.Branch = c.branch
			}
		}
		e.Gate.Escalated = args.flag("dangerouslyDisableSandbox")
		c.p.add(e, rec.message.Get("id").Raw())
	}
}

func (c *claudeReader) user(rec *claudeRecord) {
	content := rec.message.Get("content")
	blocks, results := 0, 0
	for block := range content.Items() {
		if blocks++; block.Get("type").Raw() == "tool_result" {
			results++
		}
	}
	if results > 1 {
		rec.detail = scan.Value{} // nothing says which of them it describes
	}
	for block := range content.Items() {
		if block.Get("type").Raw() == "tool_result" {
			c.result(rec, block)
		}
	}
	if rec.agent != "" {
		if a := c.p.agent(rec.agent); a.task == 0 && results == 0 {
			a.task = digest(0, strings.TrimSpace(scan.Unescape(textOf(content, `\n`))))
		}
		return
	}
	if results > 0 && results == blocks {
		return
	}
	c.localCommand(content.Raw())
	if byHuman(rec.Value) {
		c.p.say(rec.Get("uuid").Raw(), Prompt{Text: claudeWords(content), Time: rec.time, Answer: results > 0})
	}
}

// progress reads the copies of a subagent's messages that older clients put in the parent's file.
func (c *claudeReader) progress(rec *claudeRecord) {
	data, parent := rec.Get("data"), rec.Get("parentToolUseID")
	kind := data.Get("type").Raw()
	if kind == "hook_progress" {
		return
	}
	if parent.IsString() {
		c.p.outcome(parent.Raw()).evidence.ran = true
	}
	if message := data.Get("message"); message.Get("message").IsObject() {
		inner := c.envelope(message)
		inner.agentID, inner.spawn, inner.sidechain = data.Get("agentId"), parent, true
		inner.cwd, inner.branch, inner.inherited = rec.cwd, rec.branch, rec.inherited
		inner.agent = c.agentOf(&inner)
		if inner.time = timeOf(inner.stamp); inner.time.IsZero() {
			inner.time = rec.time
		}
		switch inner.kind {
		case "assistant":
			c.assistant(&inner)
		case "user":
			c.user(&inner)
		}
	}
}
