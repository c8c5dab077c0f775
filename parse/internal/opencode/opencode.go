// Package opencode reads OpenCode's exports and the events of opencode run --format json.
package opencode

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares OpenCode's logs.
var Client = reader.Client{
	Name:    "opencode",
	Formats: []reader.Format{{Match: match, Open: open, Document: true}},
}

// Tools are OpenCode's tools.
var Tools = reader.Toolbox{
	"read":  {Kind: event.OpRead, Path: "filePath path"},
	"write": {Kind: event.OpWrite, Path: "filePath path", Text: "content"},
	"task":  {Kind: event.OpInert, Role: reader.Spawns},
}.
	With(reader.Tool{Kind: event.OpShell, Text: "command", Path: "workdir"}, "bash shell").
	With(reader.Tool{Ops: reader.EditKeys{Path: "filePath path", Old: "oldString", New: "newString",
		All: "replaceAll"}.Ops}, "edit multiedit").
	With(reader.Tool{Ops: func(a reader.Arguments) []event.Op { return reader.PatchOps(a.Text("patchText"), "") }}, "patch apply_patch").
	With(reader.Tool{Kind: event.OpSearch, Path: "path filePath"}, "glob grep list lsp").
	With(reader.Tool{Kind: event.OpFetch, Text: "url query"}, "webfetch websearch codesearch").
	With(reader.Tool{Kind: event.OpInert, Role: reader.Asks}, "question plan_enter plan_exit").
	With(reader.Tool{Kind: event.OpInert}, "todowrite todoread skill invalid")

var denials = reader.Wordings{
	{Prefix: "The user has specified a rule which prevents you", By: event.ByRule},
	{Prefix: "The user rejected permission", By: event.ByUser},
	{Prefix: "The user dismissed this question", By: event.ByUser},
}

var notRun = []string{
	"Tool execution aborted", "oldString not found", "Could not find oldString",
	"Found multiple matches", "You must read ", "apply_patch verification failed",
	"No changes to apply",
}

func match(rec scan.Record) (reader.Head, bool) {
	if rec.Member("part").IsObject() { // This is an event of opencode run.
		h := reader.Head{Session: rec.Get("sessionID").Str}
		return h, h.Session != ""
	}
	h := reader.Head{Session: rec.Get("info.id").Str, Parent: rec.Get("info.parentID").Str}
	message := rec.First("messages")
	return h, h.Session != "" && rec.Has("info.directory") ||
		message.Has("info") && message.Member("parts").IsArray()
}

func open(f *reader.File) func(scan.Record) {
	return func(rec scan.Record) {
		h, _ := match(rec)
		p := f.Part(h.Session)
		p.Stream, p.Project = !rec.Has("info"), cmp.Or(p.Project, rec.Get("info.directory").Str)
		p.SetParent(h.Parent)
		version := rec.Get("info.version").Str
		at := p.Advance(rec, rec.Get("info.time.created", "timestamp"), false)
		readPiece(p, rec.Member("part"), event.Call{Version: version, Time: at})
		for message := range rec.Items("messages") {
			readMessage(p, message, version)
		}
	}
}

func readMessage(p *reader.Part, message scan.Record, version string) {
	info := message.Get("info")
	at := p.Advance(message, info.Get("time.created"), false)
	var words []string
	for piece := range message.Items("parts") {
		if info.Get("role").Str != "user" {
			readPiece(p, piece, event.Call{Version: version, Time: at, Model: info.Get("modelID").Str})
		} else if isText(piece) {
			words = append(words, reader.WithoutMachineText(piece.Get("text").Str))
		}
	}
	if p.Parent == "" {
		p.Prompt(info.Get("id").Str, strings.Join(words, "\n"))
	}
}

func isText(piece scan.Record) bool {
	return piece.Get("type").Str == "text" && !piece.Get("synthetic").Bool()
}

// readPiece reads what OpenCode calls a part of the agent's message: a text or a tool call.
// The setting has the version, model and time of that message.
func readPiece(p *reader.Part, piece scan.Record, setting event.Call) {
	if isText(piece) && p.Parent == "" {
		p.AgentText(piece.Get("id").Str, piece.Get("text").Str)
	}
	state := piece.Member("state")
	if !state.IsObject() || !piece.Member("tool").IsString() {
		return
	}
	args := reader.ArgumentsOf(state.Get("input"))
	e := Tools.NewEntry(piece.Get("callID", "id").Str, piece.Get("tool").Str, args)
	e.Version, e.Model, e.Cwd = setting.Version, setting.Model, p.Project
	e.Time = cmp.Or(p.Advance(piece, state.Get("time.start"), false), setting.Time)
	if reader.IsWindowsPath(p.Project) {
		e.OnWindows() // The log doesn't say which shell it found, and this one claims less.
	}
	p.Add(e, piece.Get("id").Str)
	o := p.Outcome(e.ID)
	o.Child = state.Get("metadata.sessionId").Str
	say := func(id string, m event.Message) {
		m.CallID, m.Time, m.Agent = e.ID, e.Time, e.Agent
		p.Say(id, m)
	}
	switch state.Get("status").Str {
	case "completed":
		o.Ran(resultOf(p, e, state))
		for i, reply := range state.Get("metadata.answers").All() {
			say(i.String(), reader.Answer(e.ID, args.Get("questions").Get(i.String()), reply))
		}
	case "error":
		escaped := strings.TrimPrefix(state.Escaped("error"), "Error: ")
		p.Fail(o, escaped, denials, notRun)
		if o.Gate.By == event.ByUser {
			_, words, _ := strings.Cut(escaped, "with the following feedback: ")
			say("", event.Message{Kind: event.Refusal, Text: scan.Unescape(words)})
		} else if strings.HasPrefix(escaped, "The "+e.Tool+" tool was called with invalid arguments") ||
			e.Ops[0].Kind == event.OpEdit && strings.HasPrefix(escaped, "File ") {
			o.Gate.Decision = event.NotRun
		}
	}
	if e.Tool == "plan_exit" && o.Answered { // The plan itself is in a file.
		say("", event.Message{Kind: event.Plan, Approved: !o.Result.Failed})
	}
}

func resultOf(p *reader.Part, e *reader.Entry, state scan.Record) event.Result {
	exit := state.Get("metadata.exit")
	res := event.Result{
		Failed:     exit.Int() != 0,
		Unfinished: exit.Raw == "null",
		Created:    state.Get("metadata.exists").Type == gjson.False,
	}
	if e.RunsCommand() {
		escaped := state.Escaped("output")
		if escaped == "(no output)" {
			escaped = ""
		}
		res.Output = p.Output(escaped, reader.MaxOutput)
		if state.Get("metadata.truncated").Bool() {
			res.Output = res.Output.Partial()
		}
	}
	if before := state.Escaped("metadata.filediff.before"); before != "" {
		res.File = p.FileContent(before, 0, e)
	}
	return res
}
