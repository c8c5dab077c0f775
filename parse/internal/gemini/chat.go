// Package gemini reads Gemini CLI's chats and its stream-json output.
package gemini

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares Gemini CLI's logs.
var Client = reader.Client{
	Name: "gemini-cli",
	Formats: []reader.Format{
		{Match: matchChat, Open: openChat, Document: true},
		{Match: matchStream, Open: openStream},
	},
	ParentByPath: parentByPath,
}

// parentByPath names a subagent's parent, which only its file's place shows: chats/PARENT/ID.jsonl.
func parentByPath(file string) string {
	if dir := path.Dir(file); path.Base(path.Dir(dir)) == "chats" {
		return path.Base(dir)
	}
	return ""
}

var messageTypes = reader.SetOf("user gemini info error warning")

func matchChat(rec scan.Record) (reader.Head, bool) {
	if rec.Has("projectHash") && rec.Has("sessionId") || isMessage(rec.First("messages")) {
		return reader.Head{Session: rec.Get("sessionId").Str}, true
	}
	return reader.Head{}, isMessage(rec) || rec.Has("$set", "$patch", "$rewindTo")
}

func isMessage(m scan.Record) bool {
	return messageTypes[m.Get("type").Str] && m.Member("id").IsString() && m.Has("timestamp") &&
		m.Has("content", "toolCalls")
}

// A chatReader reads a chat: one document, or a header followed by messages and updates.
// A rewind is ignored, since the calls that it takes out of the chat were still made.
type chatReader struct {
	file        *reader.File
	p           *reader.Part
	projectHash string
	windows     bool // The chat's paths show that its commands are for PowerShell.
	uses        idUses
}

// idUses holds the places in which each short call id stood. A chat and a stream name
// those differently, but number them alike.
type idUses map[string][]string

func (u idUses) number(id, place string) string {
	if !slices.Contains(u[id], place) {
		u[id] = append(u[id], place)
	}
	return strconv.Itoa(slices.Index(u[id], place))
}

func openChat(f *reader.File) func(scan.Record) { return (&chatReader{file: f}).read }

func (g *chatReader) read(rec scan.Record) {
	p := g.file.Part(rec.Get("sessionId").Str)
	if p != g.p {
		*g = chatReader{file: g.file, p: p, uses: idUses{}}
	}
	if rec.Get("kind").Str == "subagent" {
		p.SideOnly = true
		p.SetParent(parentByPath(strings.ReplaceAll(p.File, `\`, "/")))
	}
	g.projectHash = cmp.Or(g.projectHash, rec.Get("projectHash").Str)
	p.Advance(rec, rec.Get("startTime"), false)
	for dir := range rec.Get("$set.directories", "directories").Values() {
		p.AddDir(dir.Str)
	}
	for message := range rec.Items("$set.messages", "messages") {
		g.message(message)
	}
	g.message(rec)
}

func (g *chatReader) message(m scan.Record) {
	p, id := g.p, m.Get("id").Str
	p.Advance(m, m.Get("timestamp"), false)
	switch kind := m.Get("type").Str; {
	case p.SideOnly:
	case kind == "user":
		g.prompt(id, m)
	case kind == "gemini":
		p.AgentText(id, reader.Content(m.Member("content"), ""))
	}
	for call := range m.Items("toolCalls") {
		e := NewEntry(call.Get("id").Str, call.Get("name").Str, reader.ArgumentsOf(call, "args"))
		e.Line, e.Model = call.Line(), m.Get("model").Str
		p.Add(e, g.uses.number(e.ID, id))
		g.result(e, call)
		g.locate(e.Ops[0].Path)
		if g.windows {
			e.OnWindows()
		}
	}
}

func (g *chatReader) prompt(id string, m scan.Record) {
	text := reader.Content(m.Member("displayContent", "content"), "")
	text, _, _ = strings.Cut(text, "--- Content from referenced files ---")
	if strings.HasPrefix(text, "<session_context>") {
		dir, _ := reader.Between(text, "- **Workspace Directories:**\n  - ", "\n")
		g.locate(dir)
	}
	said := event.Message{Kind: event.Typed, Text: reader.WithoutMachineText(text)}
	if strings.HasPrefix(text, "/") && m.Has("displayContent") {
		said.Kind, said.Detail = event.SlashCommand, reader.Content(m.Member("content"), "")
	}
	if !strings.HasPrefix(text, "System: ") {
		g.p.Say(id, said)
	}
}

// locate learns what it can from a path in the chat, which names its project only by the SHA-256
// of the folder.
func (g *chatReader) locate(path string) {
	if !reader.IsAbs(path) {
		return
	}
	if !g.windows && reader.IsWindowsPath(path) {
		g.windows = true
		for _, step := range g.p.Steps {
			if step.Call != nil {
				step.Call.OnWindows()
			}
		}
	}
	const longestPath = 4096
	for path != "" && len(path) <= longestPath && g.p.Project == "" {
		if sum := sha256.Sum256([]byte(path)); hex.EncodeToString(sum[:]) == g.projectHash {
			g.p.Project = path
		}
		path = path[:max(0, strings.LastIndexAny(path, `/\`))]
	}
}

func (g *chatReader) result(e *reader.Entry, call scan.Record) {
	var response scan.Record
	for part := range call.Items("result") {
		if !response.Has() {
			response = part.Member("functionResponse.response")
		}
	}
	o := g.p.Outcome(e.ID)
	switch call.Get("status").Str {
	case "success":
		o.Ran(event.Result{})
		switch escaped := response.Escaped("output"); {
		case refusedCommand(e, escaped):
			g.p.Fail(o, escaped, Errors)
		case e.RunsCommand():
			o.Result = g.shellResult(escaped)
		case e.Role == reader.Asks:
			g.replies(e, scan.Unescape(escaped))
		case e.Ops[0].Kind == event.OpRead && response.Member("output").IsString():
			o.Result.File = g.p.FileContent(escaped, event.Shown, e)
		case e.Ops[0].Kind == event.OpWrite:
			o.Result.Created = strings.HasPrefix(escaped, "Successfully created")
			_, path, _ := strings.Cut(reader.Start(escaped, reader.MaxErrorStart), " file: ")
			g.locate(path)
		}
	case "error":
		failed(g.p, o, response.Escaped("error"), call.Escaped("resultDisplay"))
	case "cancelled":
		cancelled(g.p, o, response.Escaped("error"), response.Escaped("output"))
	}
	o.Child = call.Get("agentId").Str
}

// replies records the user's answers, which are filed under the questions' numbers, or a plan's fate.
func (g *chatReader) replies(e *reader.Entry, output string) {
	if replies := scan.Parse(output).Get("answers"); replies.Exists() {
		for i, question := range slices.Collect(scan.Parse(e.Args).Items("questions")) {
			g.p.Say(strconv.Itoa(i), reader.Answer(e.ID, question, replies.Get(strconv.Itoa(i))))
		}
	}
	if e.Tool != "exit_plan_mode" {
		return
	}
	plan := gjson.Get(e.Args, "plan").Str // Most versions name only the plan's file.
	g.p.Say("", event.Message{
		Kind: event.Plan, CallID: e.ID, Text: plan, Approved: strings.HasPrefix(output, "Plan approved"),
	})
	if words, ok := strings.CutPrefix(output, "Plan rejected. User feedback: "); ok {
		words, _, _ = strings.Cut(words, "\n\nThe plan is stored at")
		g.p.Say("", event.Message{Kind: event.Refusal, CallID: e.ID, Text: words})
	}
}

// trailers start the lines after a command's output, from the last one back.
var trailers = []string{"Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: ", "Error: (none)"}

// shellResult takes a command's output from between the labelled lines around it.
func (g *chatReader) shellResult(escaped string) event.Result {
	if i := strings.LastIndex(escaped, `\n`); i >= 0 && strings.Contains(escaped[i:], "/untrusted_context") {
		escaped = escaped[:i]
	}
	_, body, ok := strings.Cut(`\n`+escaped, `\nOutput: `)
	if !ok {
		return event.Result{Output: event.NewText(reader.Start(escaped, 1<<10)), Unfinished: true}
	}
	var res event.Result
	for _, label := range trailers {
		if i := strings.LastIndex(body, `\n`+label); i >= 0 && !strings.Contains(body[i+2:], `\n`) {
			res.Failed = res.Failed || label == "Exit Code: " && body[i+2+len(label):] != "0"
			body = body[:i]
		}
	}
	if body == "(empty)" {
		body = ""
	}
	res.Output = g.p.Output(body, reader.MaxOutput)
	return res
}
