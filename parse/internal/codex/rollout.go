// Package codex reads Codex's rollout files and the output of codex exec --json.
package codex

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Name is the client's name in reports.
const Name = "codex"

// Client declares Codex's logs.
var Client = reader.Client{
	Name: Name,
	Traits: reader.Traits{
		TakesRunMode: true,
		PartialTools: []string{"command_execution", "file_change"},
	},
	Formats: []reader.Format{
		{Match: matchRollout, Open: openRollout},
		{Match: matchStream, Open: reader.EachAlone(readStream)},
	},
	RepeatsOrigin: true,
	Reconcile:     reconcile,
}

var recordTypes = reader.SetOf(`session_meta turn_context response_item event_msg compacted
	world_state inter_agent_communication_metadata token_usage_record`)

// bareItems are the response items that older clients wrote without an envelope.
var bareItems = reader.SetOf(`function_call function_call_output local_shell_call
	custom_tool_call custom_tool_call_output`)

// quietItems are the response items that hold nothing for an audit.
var quietItems = reader.SetOf(`agent_message web_search_call tool_search_call tool_search_output
	image_generation_call ghost_snapshot compaction compaction_summary context_compaction
	additional_tools other`)

func matchRollout(rec scan.Record) (reader.Head, bool) {
	kind, payload := rec.Get("type").Str, rec.Member("payload")
	h := reader.Head{TopLevel: payload.IsObject()}
	switch {
	case kind == "session_meta":
		h.Session, h.Parent = payload.Get("id").Str, parentOf(payload)
	case kind == "" && rec.Has("timestamp") && rec.Get("instructions").Exists():
		h.Session = rec.Get("id").Str
		return h, h.Session != ""
	case kind == "" && payload.Has(): // This is the head of a file with sorted keys.
		return h, payload.Has("base_instructions")
	case !payload.Has(): // The first rollouts had bare items, as lists of chat messages do.
		h.NeedsHeader = true
		return h, bareItems[kind] && rec.Has("call_id") || rec.Get("record_type").Str == "state" ||
			kind == "reasoning" && rec.Member("summary").IsArray() ||
			kind == "message" && strings.HasSuffix(rec.First("content").Get("type").Str, "put_text")
	}
	return h, payload.IsObject() && recordTypes[kind]
}

func parentOf(meta scan.Record) string {
	return meta.Get("parent_thread_id", "source.subagent.thread_spawn.parent_thread_id").Str
}

// A rolloutReader holds the state of the thread being read.
type rolloutReader struct {
	file                        *reader.File
	p                           *reader.Part
	version, model, cwd, branch string
	turn                        string
	turnCalls                   int
	delegated                   bool // Another agent writes its prompts.

	// A fork's file starts with a copy of its ancestors' history.
	ancestors reader.Set
	forkTime  time.Time
	inherited bool
	afterMeta bool // The record before was a session_meta.

	running map[string]string // the call that started each process or script that has not ended
	polls   map[string]string // what each poll asks after

	scripts  reader.Set            // the ids of the scripts that have not ended
	recorded map[string]event.Gate // what notices say of each call
	reviewer bool                  // An automatic reviewer answers in the user's place.
}

func openRollout(f *reader.File) func(scan.Record) { return (&rolloutReader{file: f}).read }

func (c *rolloutReader) read(rec scan.Record) {
	kind, payload := rec.Get("type").Str, rec.Member("payload")
	if !payload.Has() {
		switch payload = rec; {
		case kind != "":
			kind = "response_item"
		case rec.Has("id"):
			kind = "session_meta"
		default:
			return
		}
	}
	if kind == "session_meta" {
		c.meta(payload, reader.TimeOf(rec.Get("timestamp")))
	} else if c.p == nil {
		c.begin("")
	}
	c.afterMeta = kind == "session_meta"
	sub := payload.Get("type").Str
	if sub == "token_count" || sub == "reasoning" { // These are the commonest records.
		return
	}
	if kind == "turn_context" || sub == "task_started" || sub == "turn_started" {
		c.turn, c.turnCalls = cmp.Or(payload.Get("turn_id").Str, c.turn), 0
	}
	at := c.p.Advance(rec, rec.Get("timestamp"), false)
	c.inherited = c.ancestors != nil && c.copied(at)
	switch kind {
	case "turn_context":
		c.settings(payload)
	case "response_item":
		c.item(sub, payload)
	case "event_msg":
		c.notice(sub, payload)
	}
}

// begin moves to the part of the named thread.
func (c *rolloutReader) begin(id string) {
	named := c.p != nil && c.p.Session != ""
	if p := c.file.Part(id); p != c.p || named {
		*c = rolloutReader{
			file: c.file, p: p, running: map[string]string{}, polls: map[string]string{},
			scripts: reader.Set{}, recorded: map[string]event.Gate{},
		}
	}
}

func (c *rolloutReader) meta(meta scan.Record, at time.Time) {
	id, forkedFrom := meta.Get("id").Str, meta.Get("forked_from_id").Str
	if c.ancestors[id] && (c.inherited || c.afterMeta) {
		c.ancestors[forkedFrom], c.turn = true, ""
		return
	}
	if c.p == nil || id != c.p.Session {
		c.begin(id)
	}
	if forkedFrom != "" && c.ancestors == nil {
		c.p.ForkedFrom, c.ancestors, c.forkTime = forkedFrom, reader.Set{forkedFrom: true}, at
	}
	c.p.SetParent(parentOf(meta))
	c.delegated, c.turnCalls = c.p.Parent != "" || meta.Has("source.subagent"), 0
	c.version, c.branch = meta.Get("cli_version").Str, meta.Get("git.branch").Str
	c.cwd = cmp.Or(c.cwd, meta.Get("cwd").Str)
	c.p.Project = cmp.Or(meta.Get("cwd").Str, c.p.Project)
}

// copied reports whether a record of a fork is still part of the history that it copied.
// The copies bear the time of the fork, but their turns keep ids that are older than the fork's own.
func (c *rolloutReader) copied(at time.Time) bool {
	if isTimeOrdered(c.turn) && isTimeOrdered(c.p.Session) {
		return c.turn[:len("00000000-0000")] < c.p.Session[:len("00000000-0000")]
	}
	return !at.IsZero() && at.Sub(c.forkTime) < time.Second
}

// isTimeOrdered reports whether id is a UUID of version 7, which starts with the time.
func isTimeOrdered(id string) bool { return len(id) == 36 && id[13:15] == "-7" }

// settings reads the folder, model and mode of the turns to come.
func (c *rolloutReader) settings(turn scan.Record) {
	c.cwd, c.model = cmp.Or(turn.Get("cwd").Str, c.cwd), cmp.Or(turn.Get("model").Str, c.model)
	c.p.Project = cmp.Or(c.p.Project, c.cwd)
	for root := range turn.Get("sandbox_policy.writable_roots", "workspace_roots").Values() {
		c.p.AddDir(root.Str)
	}
	mode := variant(turn.Member("approval_policy"))
	if mode == "" {
		return
	}
	if sandbox := variant(turn.Member("sandbox_policy")); sandbox != "" {
		mode += "/" + sandbox
	}
	reviewer := turn.Get("approvals_reviewer").Str
	c.reviewer = reviewer != "" && reviewer != "user" && !strings.HasPrefix(mode, "never")
	if c.reviewer {
		mode += "/" + reviewer
	}
	c.p.SetMode(event.Mode(mode))
}

// variant returns the name of an enumeration's value, in any of the ways that Codex has written one.
func variant(v scan.Record) string {
	if !v.IsObject() {
		return v.Get().Str
	}
	return cmp.Or(v.Get("type", "mode").Str, v.Get().Get("@keys.0").Str)
}

func (c *rolloutReader) item(kind string, item scan.Record) {
	switch kind {
	case "function_call", "custom_tool_call":
		name := item.Get("name").Str
		if space := item.Get("namespace").Str; strings.HasPrefix(space, "mcp__") {
			name = strings.TrimRight(space, "_") + "__" + strings.TrimLeft(name, "_")
		} else if strings.Contains(name, "__") && !strings.HasPrefix(name, "mcp__") && name != "web__run" {
			name = "mcp__" + name // Older clients spelled only the server and the tool.
		}
		c.call(item, name, reader.ArgumentsOf(item, "arguments", "input"))
	case "local_shell_call":
		c.call(item, "local_shell", reader.ArgumentsOf(item, "action"))
	case "function_call_output", "custom_tool_call_output", "local_shell_call_output":
		c.output(item.Get("call_id").Str, item.Member("output.content", "output"))
	case "message":
		c.message(item)
	default:
		if !quietItems[kind] {
			c.file.Unknown("response_item/", kind)
		}
	}
}

func (c *rolloutReader) call(item scan.Record, name string, a reader.Arguments) {
	id := item.Get("call_id", "id").Str
	if id == "" {
		c.file.Damaged(item.Line(), "tool call without an id")
		return
	}
	e := NewEntry(id, name, a, c.cwd)
	e.Inherited, e.Version, e.Model, e.Mode, e.Cwd = c.inherited, c.version, c.model, c.p.Mode(), c.cwd
	if !c.p.HasCalls() {
		e.Branch = c.branch // It is recorded only at the start.
	}
	switch name {
	case "write_stdin":
		c.polls[id] = "process " + a.Get("session_id").String()
	case "exec":
		c.scripts[id] = true
	case "wait":
		c.polls[id] = "cell " + a.Get("cell_id").String()
	}
	delete(c.recorded, id) // A short id can be used again.
	c.turnCalls++
	c.p.Add(e, c.turn+strconv.Itoa(c.turnCalls))
}

// notice reads an event_msg record.
func (c *rolloutReader) notice(kind string, msg scan.Record) {
	switch kind {
	case "user_message":
		c.prompt(msg.Get("message").Str)
	case "item_completed":
		switch item := msg.Member("item"); item.Get("type").Str {
		case "UserMessage":
			c.prompt(reader.Content(item.Member("content"), ""))
		case "CommandExecution", "FileChange", "McpToolCall":
			c.ended(item.Get("id").Str, item)
		}
	case "exec_command_end", "patch_apply_end", "mcp_tool_call_end":
		c.ended(msg.Get("call_id").Str, msg)
	case "guardian_assessment":
		c.reviewed(msg)
	case "collab_agent_spawn_end":
		c.p.Outcome(msg.Get("call_id").Str).Child = msg.Get("new_thread_id").Str
	case "sub_agent_activity":
		if msg.Get("kind").Str == "started" {
			c.p.Outcome(msg.Get("event_id").Str).Child = msg.Get("agent_thread_id").Str
		}
	}
}

func (c *rolloutReader) message(item scan.Record) {
	switch role := item.Get("role").Str; {
	case role == "assistant" && (!c.delegated || c.inherited):
		c.p.AgentText(c.turn, reader.Content(item.Member("content"), `\n`))
	// Where there are turns, user_message records tell the user's words from the client's.
	case role == "user" && c.version == "" && c.turn == "":
		for block := range item.Items("content") {
			if text := block.Get("text").Str; !strings.HasPrefix(text, "# AGENTS.md instructions") {
				c.prompt(text)
			}
		}
	}
}

func (c *rolloutReader) prompt(text string) {
	if c.delegated && !c.inherited {
		return
	}
	// An editor puts its own context, such as the open files, above the request.
	if _, request, ok := strings.Cut(text, "## My request for Codex:"); ok {
		text = request
	}
	c.p.Prompt(c.turn, reader.WithoutMachineText(text))
}
