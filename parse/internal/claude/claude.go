// Package claude reads Claude Code's session files and its stream-json output.
package claude

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Name is the client's name in reports.
const Name = "claude-code"

// Client declares Claude Code's logs. Its subagents log under their parent's session id.
var Client = reader.Client{
	Name:    Name,
	Traits:  reader.Traits{KeepsFolder: true, CanFallBack: true, ClassifierMode: event.Auto},
	Formats: []reader.Format{{Match: match, Open: open}},
}

const planMode event.Mode = "plan"

// quietTypes are the types of record that hold nothing for an audit.
var quietTypes = reader.SetOf(`summary file-history-snapshot file-history-delta last-prompt
	ai-title custom-title agent-name agent-color agent-setting queue-operation mode pr-link
	bridge-session atis-latch api-request api-request-shape api-request-blob cost-state tag
	tools-used attribution-snapshot content-replacement rate_limit_event stream_event tool_progress
	tool_use_summary auth_status prompt_suggestion control_request control_response
	control_cancel_request keep_alive api-request-route call-started`)

func match(rec scan.Record) (reader.Head, bool) {
	session := sessionOf(rec)
	ok, named := false, session != ""
	switch kind := rec.Get("type").Str; kind {
	case "user", "assistant":
		ok = rec.Member("message").IsObject()
	case "system":
		ok = named && rec.Has("subtype", "uuid")
	case "result":
		ok = named && rec.Has("subtype") || rec.Member("permission_denials").IsArray()
	case "summary":
		ok = rec.Has("leafUuid")
	case "file-history-snapshot", "file-history-delta":
		ok = rec.Has("messageId")
	case "attachment", "progress", "permission-mode", "worktree-state":
		ok = named || rec.Has("uuid")
	case "":
		// The type can come after a message so long that a file's head doesn't reach it.
		ok = rec.Has("isSidechain") && (rec.Has("message") || rec.Get("parentUuid").Exists())
	default:
		ok = quietTypes[kind] && (named || strings.HasPrefix(kind, "control_"))
	}
	return reader.Head{Session: session}, ok
}

func sessionOf(rec scan.Record) string { return rec.Get("sessionId", "session_id").Str }

// A record is a line of a session file or of a stream, with what has been worked out about it.
type record struct {
	scan.Record
	outer     scan.Record // the line itself, where the record is nested in a progress record
	agent     string      // the subagent that it belongs to, or ""
	stream    bool
	inherited bool
}

// A logReader holds the state of one file.
type logReader struct {
	file    *reader.File
	p       *reader.Part
	version string

	queuedAt  time.Time         // when a part's first prompt was queued, until its own records begin
	threads   map[string]string // each record's subagent, in logs that link records only by parentUuid
	command   *event.Message    // the slash command whose expansion may come next
	commandID string
	folders   map[string]folderChange // by subagent
}

// A folderChange is the shell's folder as of a result that came after so many of the part's steps.
type folderChange struct {
	steps int
	cwd   string
}

func open(f *reader.File) func(scan.Record) {
	c := &logReader{file: f, threads: map[string]string{}}
	return c.read
}

// enter moves to a record's session.
func (c *logReader) enter(line scan.Record) record {
	known := len(c.file.Parts)
	if p := c.file.Part(sessionOf(line)); p != c.p {
		// A new part counts as a subagent's until it has a record of the main conversation.
		p.SideOnly = p.SideOnly || len(c.file.Parts) > known
		c.p, c.folders, c.queuedAt, c.command = p, map[string]folderChange{}, time.Time{}, nil
	}
	rec := record{Record: line, outer: line, stream: !line.Has("sessionId") && line.Has("session_id")}
	if origin := line.Get("forkedFrom.sessionId").Str; origin != "" {
		c.p.ForkedFrom, rec.inherited = origin, true
	}
	if line.Has("serverClassifierContext") {
		c.p.Review = reader.ReviewShown
	}
	return rec
}

func (c *logReader) read(line scan.Record) {
	entered, kind := c.enter(line), line.Get("type").Str
	rec, p := &entered, c.p
	if kind == "queue-operation" && p.First == 0 && c.queuedAt.IsZero() {
		c.queuedAt = reader.TimeOf(line.Get("timestamp"))
	}
	if quietTypes[kind] {
		return
	}
	stamp := line.Get("timestamp")
	rec.inherited = c.isCopiedHistory(rec, stamp) || rec.inherited
	p.Advance(line, stamp, rec.inherited)
	c.version = cmp.Or(line.Get("version", "claude_code_version").Str, c.version)
	rec.agent = c.agentOf(rec, line.Get("parent_tool_use_id").Str, line.Get("agentId", "agent_id").Str)
	if rec.agent == "" {
		p.Stream, p.SideOnly = rec.stream && (p.Stream || p.SideOnly), false
		if mode := line.Get("permissionMode").Str; mode != "" {
			p.SetMode(event.Mode(mode))
		}
	}
	if p.Project == "" && (!rec.stream || line.Get("subtype").Str == "init") {
		p.Project = line.Get("cwd").Str
	}
	switch kind {
	case "assistant":
		c.assistant(rec)
	case "user":
		c.user(rec)
	case "progress":
		c.progress(rec)
	case "attachment":
		c.attachment(rec)
	case "system":
		c.system(rec)
	case "result":
		c.noteEnd(line)
		for denial := range line.Items("permission_denials") {
			evidenceOf(p.Outcome(denial.Get("tool_use_id").Str)).denied = true
		}
	case "worktree-state":
		p.AddDir(line.Get("worktreeSession.worktreePath").Str)
	case "permission-mode":
	default:
		c.file.Unknown("", kind)
	}
}

// isCopiedHistory reports whether rec is among those that --fork-session copied. They bear no mark,
// but keep their times, and follow the record that queued the fork's own first prompt.
func (c *logReader) isCopiedHistory(rec *record, stamp gjson.Result) bool {
	if c.queuedAt.IsZero() || stamp.Type == gjson.Null {
		return false
	}
	if !reader.TimeOf(stamp).Before(c.queuedAt) || c.p.First == 0 && rec.Has("parentUuid") {
		c.queuedAt = time.Time{}
	}
	return !c.queuedAt.IsZero()
}

// agentOf names the subagent that a record belongs to, or returns "".
// The log may give the call that started the subagent, its id, both or neither.
func (c *logReader) agentOf(rec *record, startedBy, id string) string {
	switch {
	case startedBy != "":
		id = cmp.Or(id, startedBy)
		c.p.Subagent(id).StartedBy = startedBy
	case rec.Record == rec.outer && !rec.Get("isSidechain").Bool():
		return ""
	case id == "":
		uuid := rec.Get("uuid").Str
		id = cmp.Or(c.threads[rec.Get("parentUuid").Str], uuid, "sidechain")
		c.threads[uuid] = id
	}
	return id
}

func (c *logReader) assistant(rec *record) {
	message := rec.Member("message")
	if rec.agent != "" {
		c.p.Subagent(rec.agent).Replied = true
	}
	c.command = nil
	if rec.agent == "" {
		c.noteReply(rec.Record, message)
	}
	for block := range message.Items("content") {
		switch block.Get("type").Str {
		case "tool_use":
			c.call(rec, message, block)
		case "text":
			// The client puts its own notices, such as an API error, under a model of this name.
			if rec.agent == "" && message.Get("model").Str != "<synthetic>" {
				c.p.AgentText(message.Get("id").Str, block.Get("text").Str)
			}
		}
	}
}

func (c *logReader) call(rec *record, message, block scan.Record) {
	id, args := block.Get("id").Str, reader.ArgumentsOf(block, "input")
	if id == "" {
		c.file.Damaged(rec.outer.Line(), "tool call without an id")
		return
	}
	e := Tools.NewEntry(id, block.Get("name").Str, args)
	e.Agent, e.Inherited, e.Version = rec.agent, rec.inherited, c.version
	e.Model, e.Mode = message.Get("model").Str, c.p.Mode()
	if rec.Record != rec.outer {
		e.Time = reader.TimeOf(rec.Get("timestamp"))
	}
	if !rec.stream {
		e.Cwd = rec.outer.Get("cwd").Str
		if branch := rec.outer.Get("gitBranch").Str; branch != "HEAD" {
			e.Branch = branch
		}
	}
	e.Gate.Escalated = args.Get("dangerouslyDisableSandbox").Bool()
	c.p.Add(e, message.Get("id").Str)
}

func (c *logReader) user(rec *record) {
	content, blocks := rec.Member("message.content"), 0
	var results []scan.Record
	for block := range content.Items() {
		blocks++
		if block.Get("type").Str == "tool_result" {
			results = append(results, block)
		}
	}
	var detail scan.Record
	if len(results) == 1 { // With several, nothing says which of them it describes.
		detail = rec.Member("toolUseResult", "tool_use_result")
	}
	for _, block := range results {
		c.result(rec, block, detail)
	}
	if rec.agent != "" {
		if a := c.p.Subagent(rec.agent); a.Brief == "" && len(results) == 0 {
			a.Brief = strings.TrimSpace(reader.Content(content, `\n`))
		}
	} else if len(results) == 0 || len(results) < blocks {
		c.userText(rec, content)
	}
}

// progress reads the copies of a subagent's messages that older clients put in the parent's file.
func (c *logReader) progress(rec *record) {
	if rec.Get("data.type").Str == "hook_progress" {
		return
	}
	parent := rec.Get("parentToolUseID").Str
	if parent != "" {
		evidenceOf(c.p.Outcome(parent)).ran = true
	}
	nested := rec.Member("data.message")
	if !nested.Member("message").IsObject() {
		return
	}
	inner := c.enter(nested)
	inner.outer, inner.inherited = rec.Record, rec.inherited
	inner.agent = c.agentOf(&inner, parent, rec.Get("data.agentId").Str)
	switch nested.Get("type").Str {
	case "assistant":
		c.assistant(&inner)
	case "user":
		c.user(&inner)
	}
}
