package parse

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"ampstat/parse/internal/scan"
)

var geminiTools = toolbox{
	"run_shell_command": {kind: OpShell, text: "command", path: "dir_path directory"},
	"read_file":         {kind: OpRead, path: "file_path absolute_path"},
	"write_file":        {kind: OpWrite, path: "file_path", text: "content"},
	"replace":           {ops: editKeys{path: "file_path", old: "old_string", new: "new_string", all: "allow_multiple"}.ops},
	"web_fetch":         {kind: OpFetch, text: "url prompt"},
	"google_web_search": {kind: OpFetch, text: "query"},
	"save_memory":       {text: "adds to the agent's instructions"},
}.
	with(tool{kind: OpSearch, path: "dir_path path"}, "list_directory glob grep_search search_file_content read_many_files").
	with(tool{kind: OpInert, role: spawns}, "delegate_to_agent invoke_agent codebase_investigator generalist cli_help").
	with(tool{kind: OpInert, role: asks}, "ask_user enter_plan_mode exit_plan_mode").
	with(tool{kind: OpInert}, "write_todos activate_skill get_internal_docs complete_task update_topic")

var geminiMessages = setOf("user gemini info error warning")

func matchGemini(v scan.Value) (Head, bool) {
	h := Head{Client: GeminiCLI}
	if v.Get("projectHash").Exists() && v.Get("sessionId").Exists() || isGeminiMessage(v.Get("messages").First()) {
		h.Session = v.Get("sessionId").Raw()
		return h, true
	}
	return h, isGeminiMessage(v) || v.Get("$set").Or(v.Get("$patch")).Or(v.Get("$rewindTo")).Exists()
}

func isGeminiMessage(v scan.Value) bool {
	return geminiMessages[v.Get("type").Raw()] && v.Get("id").IsString() && v.Get("timestamp").Exists() && v.Get("content").Or(v.Get("toolCalls")).Exists()
}

// geminiReader reads Gemini CLI's chats: one document, or a header followed by messages and updates.
// A rewind is ignored, since the calls that it takes out of the chat were still made.
type geminiReader struct {
	*reader
	p           *Part
	projectHash string
	windows     bool // the chat's paths show that its commands are for PowerShell
	uses        idUses
}

// idUses holds the places in which each short call id stood. A chat and a stream name
// those differently, but number them alike.
type idUses map[string][]string

func (u *idUses) number(id, place string) string {
	if !isLocal(id) {
		return ""
	}
	if *u == nil {
		*u = idUses{}
	}
	if !slices.Contains((*u)[id], place) {
		(*u)[id] = append((*u)[id], place)
	}
	return strconv.Itoa(slices.Index((*u)[id], place))
}

func openGemini(r *reader) func(scan.Value) { return (&geminiReader{reader: r}).read }

func (g *geminiReader) read(v scan.Value) {
	if p := g.part(GeminiCLI, v.Get("sessionId").Raw(), g.p); p != g.p {
		*g = geminiReader{reader: g.reader, p: p}
	}
	if v.Get("kind").Raw() == "subagent" {
		g.adopt()
	}
	g.projectHash = cmp.Or(g.projectHash, v.Get("projectHash").Str())
	g.p.main = v.Get("kind").Raw() != "subagent" && (g.p.main || v.Get("sessionId").Or(v.Get("messages")).Exists() || g.p.Session == "")
	g.p.tick(v.Get("startTime"), false)
	chat := v.Get("$set").Or(v)
	for dir := range chat.Get("directories").Items() {
		g.p.addDir(dir.Str())
	}
	for message := range chat.Get("messages").Items() {
		g.message(message)
	}
	g.message(v)
}

// adopt finds a subagent's parent, which only its file's place names: chats/PARENT/ID.jsonl.
func (g *geminiReader) adopt() {
	if dirs := strings.FieldsFunc(g.name, func(r rune) bool { return r == '/' || r == '\\' }); len(dirs) > 2 && dirs[len(dirs)-3] == "chats" {
		g.p.Parent = dirs[len(dirs)-2]
		g.p.agent(g.p.Session).spoke = true
	}
}

func (g *geminiReader) message(m scan.Value) {
	p := g.p
	at := p.tick(m.Get("timestamp"), false)
	if m.Get("type").Raw() == "user" && p.main {
		text := scan.Unescape(textOf(m.Get("displayContent").Or(m.Get("content")), ""))
		text, _, _ = strings.Cut(text, "--- Content from referenced files ---")
		if strings.HasPrefix(text, "<session_context>") {
			dir, _ := between(text, "- **Workspace Directories:**\n  - ", "\n")
			g.locate(dir)
		}
		if !strings.HasPrefix(text, "System: ") {
			p.say(m.Get("id").Raw(), Prompt{Text: withoutMachineText(text), Time: at})
		}
	}
	for call := range m.Get("toolCalls").Items() {
		e := geminiTools.newEntry(call.Get("id").Str(), call.Get("name").Str(), argumentsOf(call.Get("args")))
		e.Line, e.Time, e.Model = g.stream.LineOf(call), at, m.Get("model").Str()
		if p.Parent != "" {
			e.Agent = p.Session
		}
		p.add(e, g.uses.number(e.ID, m.Get("id").Str()))
		g.result(e, call)
		g.locate(e.Ops[0].Path)
		if g.windows {
			toPowerShell(e)
		}
	}
}

// locate learns what it can from a path in the chat, which names its project only by the SHA-256 of the folder.
func (g *geminiReader) locate(path string) {
	if !isAbs(path) {
		return
	}
	if !g.windows && isWindowsPath(path) {
		g.windows = true
		for _, ev := range g.p.events {
			if ev.call != nil {
				toPowerShell(ev.call)
			}
		}
	}
	const longestPath = 4096
	for end := len(path); 0 < end && end <= longestPath && g.p.project == ""; end = strings.LastIndexAny(path[:end], `/\`) {
		if sum := sha256.Sum256([]byte(path[:end])); hex.EncodeToString(sum[:]) == g.projectHash {
			g.p.project = path[:end]
		}
	}
}

func toPowerShell(e *entry) {
	if e.Ops[0].Kind == OpShell {
		e.Ops[0].Kind = OpPowerShell
	}
}

var geminiDenials = []wording{
	{"[Operation Cancelled]", "User did not allow", ByUser},
	{"[Operation Cancelled]", "User denied", ByUser},
	{"Tool execution denied by policy", "Plan Mode", ByMode},
	{"Tool execution ", "denied by policy", ByRule},
	{"Tool execution ", "requires user confirmation", ByNoPrompt},
	{"Tool execution blocked", "", ByHook},
	{"Command ", "is blocked by configuration", ByRule},
	{"Path not in workspace", "", ByRule},
	{"Command injection detected", "", ByRule},
	{"Blocked: command substitution", "", ByRule},
}

var geminiNotRun = []string{"[Operation Cancelled]", "params", "Tool \"", "Failed to edit", "Invalid parameters", "File not found", "No changes to apply"}

func (g *geminiReader) result(e *entry, call scan.Value) {
	var response scan.Value
	for part := range call.Get("result").Items() {
		response = response.Or(part.Get("functionResponse").Get("response"))
	}
	o := g.p.outcome(e.ID)
	switch status := call.Get("status").Raw(); status {
	case "success":
		o.answered, o.gate = true, Gate{Decision: Allowed}
		raw := response.Get("output").Raw()
		switch {
		case refusedCommand(e, raw):
			g.p.failed(o, raw, geminiDenials, nil)
		case runsCommand(e.Ops):
			o.result = g.shellResult(raw)
		case e.Ops[0].Kind == OpRead && response.Get("output").IsString():
			o.result.File = g.p.keepFile(raw, shown, e)
		case e.Ops[0].Kind == OpWrite:
			o.result.Created = strings.HasPrefix(raw, "Successfully created")
			_, path, _ := strings.Cut(head(raw, maxErrorStart), " file: ")
			g.locate(path)
		}
	case "error", "cancelled":
		g.p.failed(o, response.Get("error").Raw(), geminiDenials, geminiNotRun)
		if status == "cancelled" && o.gate.Decision == Allowed {
			o.gate.Decision = NotRun
		}
	}
	o.child = call.Get("agentId").Str()
}

// refusedCommand reports whether raw is the shell tool's own refusal, which has the status of a success.
func refusedCommand(e *entry, raw string) bool {
	return runsCommand(e.Ops) && hasAnyPrefix(raw, []string{"Command injection detected: ", "Blocked: command substitution detected"})
}

// shellResult takes a command's output from between the labelled lines around it.
func (g *geminiReader) shellResult(raw string) Result {
	if i := strings.LastIndex(raw, `\n`); i >= 0 && strings.Contains(raw[i:], "/untrusted_context") {
		raw = raw[:i]
	}
	_, body, ok := strings.Cut(`\n`+raw, `\nOutput: `)
	if !ok {
		return Result{Output: Text{text: head(raw, maxLean)}, Unfinished: true}
	}
	var res Result
	for _, label := range [...]string{"Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: ", "Error: (none)"} {
		if i := strings.LastIndex(body, `\n`+label); i >= 0 && !strings.Contains(body[i+2:], `\n`) {
			res.Failed = res.Failed || label == "Exit Code: " && body[i+2+len(label):] != "0"
			body = body[:i]
		}
	}
	if body == "(empty)" {
		body = ""
	}
	res.Output = g.p.keep(body, shown, maxOutput)
	return res
}
