package parse

import (
	"cmp"
	"strings"
	"time"

	"ampstat/parse/internal/scan"
)

var openCodeTools = toolbox{
	"read":  {kind: OpRead, path: "filePath path"},
	"write": {kind: OpWrite, path: "filePath path", text: "content"},
	"task":  {kind: OpInert, role: spawns},
}.
	with(tool{kind: OpShell, text: "command", path: "workdir"}, "bash shell").
	with(tool{ops: editKeys{path: "filePath path", old: "oldString", new: "newString", all: "replaceAll"}.ops}, "edit multiedit").
	with(tool{ops: func(a arguments) []Op { return patchOps(a.str("patchText"), "") }}, "patch apply_patch").
	with(tool{kind: OpSearch, path: "path filePath"}, "glob grep list lsp").
	with(tool{kind: OpFetch, text: "url query"}, "webfetch websearch codesearch").
	with(tool{kind: OpInert, role: asks}, "question plan_enter plan_exit").
	with(tool{kind: OpInert}, "todowrite todoread skill invalid")

var openCodeDenials = []wording{
	{"The user has specified a rule which prevents you", "", ByRule},
	{"The user rejected permission", "", ByUser},
	{"The user dismissed this question", "", ByUser},
}

var openCodeNotRun = []string{
	"Tool execution aborted", "oldString not found", "Could not find oldString", "Found multiple matches", "You must read ",
	"apply_patch verification failed", "No changes to apply",
}

func matchOpenCode(v scan.Value) (Head, bool) {
	if v.Get("part").IsObject() { // an event of opencode run --format json
		h := Head{Client: OpenCode, Session: v.Get("sessionID").Raw()}
		return h, h.Session != ""
	}
	info := v.Get("info")
	h := Head{Client: OpenCode, Session: info.Get("id").Raw(), Parent: info.Get("parentID").Raw()}
	message := v.Get("messages").First()
	return h, h.Session != "" && info.Get("directory").Exists() || message.Get("info").Exists() && message.Get("parts").IsArray()
}

// openCodeReader reads OpenCode's exports and its events, which carry the same parts.
type openCodeReader struct {
	*reader
	p              *Part
	version, model string
	now            time.Time
}

func openOpenCode(r *reader) func(scan.Value) { return (&openCodeReader{reader: r}).read }

func (c *openCodeReader) read(v scan.Value) {
	h, _ := matchOpenCode(v)
	c.p = c.part(OpenCode, h.Session, c.p)
	p, info := c.p, v.Get("info")
	p.main, p.stream, p.project = true, !info.Exists(), cmp.Or(p.project, info.Get("directory").Str())
	if p.Parent = scan.Unescape(h.Parent); p.Parent != "" {
		p.agent(p.Session).spoke = true
	}
	c.version, c.model = info.Get("version").Str(), ""
	c.now = p.tick(info.Get("time").Get("created").Or(v.Get("timestamp")), false)
	c.call(v.Get("part"))
	for message := range v.Get("messages").Items() {
		about := message.Get("info")
		c.now, c.model = p.tick(about.Get("time").Get("created"), false), about.Get("modelID").Str()
		var words []string
		for part := range message.Get("parts").Items() {
			if about.Get("role").Raw() == "user" && part.Get("type").Raw() == "text" && !part.Get("synthetic").True() {
				words = append(words, withoutMachineText(part.Get("text").Str()))
			}
			c.call(part)
		}
		if p.Parent == "" {
			p.say(about.Get("id").Raw(), Prompt{Text: strings.Join(words, "\n"), Time: c.now})
		}
	}
}

// call reads a part, if it is a tool call.
func (c *openCodeReader) call(part scan.Value) {
	p, state := c.p, part.Get("state")
	if !state.IsObject() || !part.Get("tool").IsString() {
		return
	}
	e := openCodeTools.newEntry(part.Get("callID").Or(part.Get("id")).Str(), part.Get("tool").Str(), argumentsOf(state.Get("input")))
	e.Line, e.Version, e.Model, e.Cwd = c.stream.LineOf(part), c.version, c.model, p.project
	e.Time = cmp.Or(p.tick(state.Get("time").Get("start"), false), c.now)
	if p.Parent != "" {
		e.Agent = p.Session
	}
	if isWindowsPath(p.project) {
		toPowerShell(e) // the log doesn't say which shell it found, and this one claims less
	}
	p.add(e, part.Get("id").Raw())

	o, meta := p.outcome(e.ID), state.Get("metadata")
	o.child = meta.Get("sessionId").Str()
	switch state.Get("status").Raw() {
	case "completed":
		code, _ := meta.Get("exit").Int()
		o.answered, o.gate = true, Gate{Decision: Allowed}
		o.result = Result{Failed: code != 0, Unfinished: meta.Get("exit").JSON() == "null", Created: meta.Get("exists").JSON() == "false"}
		if runsCommand(e.Ops) {
			raw := state.Get("output").Raw()
			if raw == "(no output)" {
				raw = ""
			}
			o.result.Output = p.keep(raw, shown, maxOutput)
			o.result.Output.whole = o.result.Output.whole && !meta.Get("truncated").True()
		}
		if before := meta.Get("filediff").Get("before"); before.Raw() != "" {
			o.result.File = p.keepFile(before.Raw(), 0, e)
		}
		var words []string
		for answer := range meta.Get("answers").Items() {
			words = append(words, scan.Unescape(textOf(answer, ", ")))
		}
		p.say(e.key, Prompt{Text: strings.Join(words, "\n"), Time: e.Time, Answer: true})
	case "error":
		raw := strings.TrimPrefix(state.Get("error").Raw(), "Error: ")
		if p.failed(o, raw, openCodeDenials, openCodeNotRun); o.gate.By == ByUser {
			_, words, _ := strings.Cut(raw, "with the following feedback: ")
			p.say(e.key, Prompt{Text: scan.Unescape(words), Time: e.Time, Answer: true})
		} else if strings.HasPrefix(raw, "The "+e.Tool+" tool was called with invalid arguments") || e.Ops[0].Kind == OpEdit && strings.HasPrefix(raw, "File ") {
			o.gate.Decision = NotRun
		}
	}
}
