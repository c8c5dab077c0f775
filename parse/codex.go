package parse

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"ampstat/parse/internal/scan"
)

var codexRecords = setOf("session_meta turn_context response_item event_msg compacted world_state inter_agent_communication_metadata token_usage_record")

// codexItems are the response items that older clients wrote without an envelope.
var codexItems = setOf("function_call function_call_output local_shell_call custom_tool_call custom_tool_call_output")

// codexQuietItems are the response items that hold nothing for an audit.
var codexQuietItems = setOf(`agent_message web_search_call tool_search_call tool_search_output image_generation_call
	ghost_snapshot compaction compaction_summary context_compaction additional_tools other`)

func matchCodex(v scan.Value) (Head, bool) {
	h := Head{Client: Codex}
	kind, payload := v.Get("type").Raw(), v.Get("payload")
	switch {
	case kind == "session_meta":
		h.Session, h.Parent = payload.Get("id").Raw(), codexParent(payload).Raw()
	case kind == "" && v.Get("timestamp").Exists() && v.Get("instructions").JSON() != "":
		h.Session = v.Get("id").Raw()
		return h, h.Session != ""
	case kind == "" && payload.Exists(): // the head of a file with sorted keys
		return h, payload.Get("base_instructions").Exists()
	case !payload.Exists():
		return h, codexItems[kind] && v.Get("call_id").Exists() || kind == "reasoning" && v.Get("summary").IsArray() ||
			kind == "message" && strings.HasSuffix(v.Get("content").First().Get("type").Raw(), "put_text") || v.Get("record_type").Raw() == "state"
	}
	return h, payload.IsObject() && (kind == "response_item" || kind == "event_msg" || codexRecords[kind]) // most need no look-up
}

func codexParent(meta scan.Value) scan.Value {
	return meta.Get("parent_thread_id").Or(meta.Get("source").Get("subagent").Get("thread_spawn").Get("parent_thread_id"))
}

// codexReader reads Codex's rollout files.
type codexReader struct {
	*reader
	codexThread
	now time.Time // the current record's
}

// A codexThread is the state of the rollout being read.
type codexThread struct {
	p                           *Part
	version, model, cwd, branch string
	turn                        string
	turnCalls                   int
	delegated                   bool // another agent writes its prompts

	// A fork's file starts with a copy of its ancestors' history.
	ancestors set
	forkTime  time.Time
	inherited bool
	afterMeta bool // the record before was a session_meta

	running map[string]string // the call that started each process or script that has not ended
	polls   map[string]string // what each poll asks after
}

func openCodex(r *reader) func(scan.Value) { return (&codexReader{reader: r}).read }

func (c *codexReader) read(v scan.Value) {
	kind, payload := v.Get("type").Raw(), v.Get("payload")
	if !payload.Exists() {
		switch payload = v; {
		case kind != "":
			kind = "response_item"
		case v.Get("id").Exists():
			kind = "session_meta"
		default:
			return
		}
	}
	if kind == "session_meta" {
		c.meta(payload, timeOf(v.Get("timestamp")))
	} else if c.p == nil {
		c.begin("")
	}
	c.afterMeta = kind == "session_meta"
	sub := payload.Get("type").Raw()
	if sub == "token_count" || sub == "reasoning" { // the commonest records
		return
	}
	if kind == "turn_context" || sub == "task_started" || sub == "turn_started" {
		c.turn, c.turnCalls = cmp.Or(payload.Get("turn_id").Str(), c.turn), 0
	}
	c.inherited = c.ancestors != nil && c.copied(timeOf(v.Get("timestamp")))
	c.now = c.p.tick(v.Get("timestamp"), false)
	switch kind {
	case "turn_context":
		c.settings(payload)
	case "response_item":
		c.item(sub, payload)
	case "event_msg":
		c.event(sub, payload)
	}
}

// begin moves to the part of the named thread.
func (c *codexReader) begin(id string) {
	named := c.p != nil && c.p.Session != ""
	if p := c.part(Codex, id, c.p); p != c.p || named {
		c.codexThread = codexThread{p: p, running: map[string]string{}, polls: map[string]string{}}
		p.main = true
	}
}

func (c *codexReader) meta(meta scan.Value, at time.Time) {
	id, forkedFrom := meta.Get("id").Raw(), meta.Get("forked_from_id").Str()
	if c.ancestors[id] && (c.inherited || c.afterMeta) {
		c.ancestors[forkedFrom], c.turn = true, ""
		return
	}
	if c.p == nil || id != c.p.Session {
		c.begin(id)
	}
	if forkedFrom != "" && c.ancestors == nil {
		c.p.forkedFrom, c.ancestors, c.forkTime = forkedFrom, set{forkedFrom: true}, at
	}
	p := c.p
	p.Parent, c.turnCalls = codexParent(meta).Str(), 0
	c.delegated = p.Parent != "" || meta.Get("source").Get("subagent").Exists()
	if p.Parent != "" {
		p.agent(p.Session).spoke = true
	}
	c.version, c.branch = meta.Get("cli_version").Str(), meta.Get("git").Get("branch").Str()
	c.cwd = cmp.Or(c.cwd, meta.Get("cwd").Str())
	p.project = cmp.Or(meta.Get("cwd").Str(), p.project)
}

// copied reports whether a record of a fork is still part of the history that it copied.
// The copies bear the time of the fork, but their turns keep ids that are older than the fork's own.
func (c *codexReader) copied(at time.Time) bool {
	if isTimeOrdered(c.turn) && isTimeOrdered(c.p.Session) {
		return c.turn[:len("00000000-0000")] < c.p.Session[:len("00000000-0000")]
	}
	return !at.IsZero() && at.Sub(c.forkTime) < time.Second
}

// isTimeOrdered reports whether id is a UUID of version 7, which starts with the time.
func isTimeOrdered(id string) bool { return len(id) == 36 && id[13:15] == "-7" }

// settings reads the folder, model and mode of the turns to come.
func (c *codexReader) settings(v scan.Value) {
	c.cwd, c.model = cmp.Or(v.Get("cwd").Reuse(c.cwd), c.cwd), cmp.Or(v.Get("model").Reuse(c.model), c.model)
	c.p.project = cmp.Or(c.p.project, c.cwd)
	sandbox := v.Get("sandbox_policy")
	for root := range sandbox.Get("writable_roots").Or(v.Get("workspace_roots")).Items() {
		c.p.addDir(root.Str())
	}
	mode := variant(v.Get("approval_policy"))
	if mode == "" {
		return
	}
	if name := variant(sandbox); name != "" {
		mode += "/" + name
	}
	if reviewer := v.Get("approvals_reviewer").Raw(); reviewer != "" && reviewer != "user" && !strings.HasPrefix(mode, "never") {
		mode += "/" + reviewer
	}
	c.p.setMode(Mode(mode))
}

// variant returns a view of the name of an enumeration's value, in any of the ways in which Codex has written one.
func variant(v scan.Value) string {
	if name := v.Get("type").Or(v.Get("mode")).Or(v).Raw(); name != "" {
		return name
	}
	for key := range v.Members() {
		return key
	}
	return ""
}

func (c *codexReader) item(kind string, item scan.Value) {
	switch kind {
	case "function_call", "custom_tool_call":
		name := item.Get("name").Str()
		if space := item.Get("namespace").Str(); strings.HasPrefix(space, "mcp__") {
			name = strings.TrimRight(space, "_") + "__" + strings.TrimLeft(name, "_")
		} else if strings.Contains(name, "__") && !strings.HasPrefix(name, "mcp__") && name != "web__run" {
			name = "mcp__" + name // as older clients spelled server and tool
		}
		c.call(item, name, argumentsOf(item.Get("arguments").Or(item.Get("input"))))
	case "local_shell_call":
		c.call(item, "local_shell", argumentsOf(item.Get("action")))
	case "function_call_output", "custom_tool_call_output", "local_shell_call_output":
		c.output(item.Get("call_id").Raw(), item.Get("output"))
	case "message":
		// Where there are turns, user_message events tell the user's words from the client's.
		if item.Get("role").Raw() == "user" && c.version == "" && c.turn == "" {
			for block := range item.Get("content").Items() {
				if text := block.Get("text").Str(); !strings.HasPrefix(text, "# AGENTS.md instructions") {
					c.prompt(text)
				}
			}
		}
	default:
		if !codexQuietItems[kind] {
			c.unknown("response_item/", kind)
		}
	}
}

func (c *codexReader) call(item scan.Value, name string, a arguments) {
	id := item.Get("call_id").Or(item.Get("id")).Str()
	if id == "" {
		c.damaged(c.stream.Line, "tool call without an id")
		return
	}
	e := shellFor(c.cwd).newEntry(id, name, a)
	e.Line, e.Time, e.Inherited = c.stream.Line, c.now, c.inherited
	e.Version, e.Model, e.Mode, e.Cwd = c.version, c.model, c.p.mode(), c.cwd
	if len(c.p.calls) == 0 {
		e.Branch = c.branch // recorded only at the start
	}
	if c.p.Parent != "" && !c.inherited {
		e.Agent = c.p.Session
	}
	switch name {
	case "write_stdin":
		c.polls[id] = "process " + a.word("session_id")
	case "wait":
		c.polls[id] = "cell " + a.word("cell_id")
	}
	c.turnCalls++
	salt := ""
	if isLocal(id) {
		salt = c.turn + strconv.Itoa(c.turnCalls)
	}
	c.p.add(e, salt)
}

func (c *codexReader) event(kind string, event scan.Value) {
	switch kind {
	case "user_message":
		c.prompt(event.Get("message").Str())
	case "item_completed":
		if item := event.Get("item"); item.Get("type").Raw() == "UserMessage" {
			c.prompt(scan.Unescape(textOf(item.Get("content"), "")))
		}
	case "exec_command_end", "patch_apply_end":
		id := event.Get("call_id").Raw()
		if c.p.calls[id] == nil {
			return // a call inside a script
		}
		switch o := c.p.outcome(id); event.Get("status").Raw() {
		case "declined":
			if o.gate.Decision != Blocked {
				o.gate = Gate{Decision: Blocked, By: ByUnknown}
			}
		case "completed", "failed":
			o.gate.Decision = cmp.Or(o.gate.Decision, Allowed)
			o.result.Failed = o.result.Failed || event.Get("status").Raw() == "failed"
		}
	case "guardian_assessment":
		if gate, ok := codexReviews[event.Get("status").Raw()]; ok {
			if gate.Decision == Blocked {
				gate.Reason = brief(event.Get("rationale").Str())
				gate.By = cmp.Or(matchWording(codexDenials, gate.Reason), gate.By)
			}
			c.p.outcome(event.Get("target_item_id").Or(event.Get("id")).Raw()).gate = gate
		}
	case "collab_agent_spawn_end":
		c.p.outcome(event.Get("call_id").Raw()).child = event.Get("new_thread_id").Str()
	case "sub_agent_activity":
		if event.Get("kind").Raw() == "started" {
			c.p.outcome(event.Get("event_id").Raw()).child = event.Get("agent_thread_id").Str()
		}
	}
}

// codexReviews are the results of the automatic reviewer.
var codexReviews = map[string]Gate{
	"approved":  {Decision: Allowed, By: ByClassifier},
	"denied":    {Decision: Blocked, By: ByClassifier},
	"timed_out": {Decision: Blocked, By: ByUnavailable},
}

func (c *codexReader) prompt(text string) {
	if c.delegated && !c.inherited {
		return
	}
	// An editor puts its own context, such as the open files, above the request.
	if _, request, ok := strings.Cut(text, "## My request for Codex:"); ok {
		text = request
	}
	c.p.say(c.turn, Prompt{Text: withoutMachineText(text), Time: c.now})
}
