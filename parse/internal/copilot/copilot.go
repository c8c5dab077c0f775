// Package copilot reads the events of GitHub Copilot CLI: a session's events.jsonl, and the output
// of --output-format json, which names its session only at the end.
package copilot

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares Copilot CLI's logs.
var Client = reader.Client{
	Name:    "copilot-cli",
	Traits:  reader.Traits{MayKeepFolder: true},
	Formats: []reader.Format{{Match: match, Open: open}},
}

// telling are the types of event that show a file to be Copilot's.
var telling = reader.SetOf(`session.start user.message assistant.message tool.execution_start
	tool.execution_complete`)

func match(rec scan.Record) (reader.Head, bool) {
	kind := rec.Get("type").Str
	if kind == "result" {
		return reader.Head{NeedsHeader: true}, rec.Has("sessionId") && rec.Has("exitCode")
	}
	if !rec.Member("data").IsObject() || !rec.Has("id") || !rec.Has("timestamp") ||
		!strings.Contains(kind, ".") && kind != "abort" {
		return reader.Head{}, false
	}
	head := reader.Head{Tentative: !telling[kind]}
	if kind == "session.start" {
		head.Session = rec.Get("data.sessionId").Str
	}
	return head, true
}

// A session is what the events so far have shown.
type session struct {
	part                *reader.Part
	version, model, cwd string
	freshShells         bool // Each command starts in cwd, as it does in later versions.
	moved               bool // A command may have left a shell in another folder.

	requested map[string]scan.Record // the calls that the model asked for and that have not started
	ownCalls  reader.Set             // the commands that the person ran
	advice    map[string]string      // what the judge recommended, by the request for permission
}

func open(f *reader.File) func(scan.Record) {
	var s *session
	return func(rec scan.Record) {
		kind := rec.Get("type").Str
		if s == nil || kind == "session.start" {
			s = &session{
				part: f.OwnPart(rec.Get("data.sessionId").Str), ownCalls: reader.Set{},
				requested: map[string]scan.Record{}, advice: map[string]string{},
			}
		}
		if kind == "result" {
			p := f.Part(rec.Get("sessionId").Str)
			p.Stream, s = true, nil
			return
		}
		s.part.Advance(rec, rec.Get("timestamp"), false)
		s.read(kind, rec)
	}
}

func (s *session) read(kind string, rec scan.Record) {
	p, data := s.part, rec.Member("data")
	agent := rec.Get("agentId", "data.parentToolCallId").Str
	switch kind {
	case "session.start", "session.resume", "session.context_changed":
		s.version = cmp.Or(data.Get("copilotVersion").Str, s.version)
		s.model = cmp.Or(data.Get("selectedModel").Str, s.model)
		s.cwd = cmp.Or(data.Get("context.cwd", "cwd").Str, s.cwd)
		p.Project = cmp.Or(p.Project, s.cwd)
	case "session.model_change":
		if agent == "" {
			s.model = data.Get("newModel").Str
		}
	case "session.permissions_changed":
		p.SetMode(modeOf(data))
	case "session.error":
		if agent == "" && apiErrors[data.Get("errorType").Str] { // It stands unless the model speaks again.
			p.DiedOf(event.APIFailure, data.Get("message").Str)
		}
	case "session.shutdown":
		if data.Get("shutdownType").Str == "error" && p.Failure.Source == "" {
			p.Died(data.Get("errorReason").Str)
		}
	case "user.message":
		if source := data.Get("source").Str; agent == "" && (source == "" || source == "user") &&
			!data.Get("isAutopilotContinuation").Bool() {
			p.Prompt(rec.Get("id").Str, harness.UserWords(data.Get("content").Str))
		}
	case "assistant.message":
		if agent == "" {
			p.Failure = event.Failure{}
			p.AgentText(rec.Get("id").Str, data.Get("content").Str)
		}
		for request := range data.Items("toolRequests") {
			s.requested[request.Get("toolCallId").Str] = scan.Parse(request.Get().Raw)
		}
	case "tool.user_requested":
		s.ownCalls[data.Get("toolCallId").Str] = true
		p.Prompt(rec.Get("id").Str, data.Get("arguments.command").Str)
	case "tool.execution_start":
		s.addCall(data, agent, rec.Get("id").Str)
	case "tool.execution_complete":
		if request, ok := s.requested[data.Get("toolCallId").Str]; ok {
			s.addCall(request, agent, rec.Get("id").Str)
		}
		s.readResult(data)
	case "permission.requested":
		s.readRequest(data)
	case "permission.completed":
		s.readDecision(data)
	case "subagent.started":
		id := data.Get("toolCallId").Str
		child := p.Subagent(cmp.Or(rec.Get("agentId").Str, id))
		child.StartedBy, child.Replied = id, true
	}
}

// modeOf reads the permission mode, under the names that the newest versions give it.
func modeOf(data scan.Record) event.Mode {
	switch mode := data.Get("mode", "allowAllPermissionMode", "allowAllPermissions").String(); mode {
	case "on", "true":
		return "allow-all"
	case "off", "false":
		return "manual"
	case "auto":
		return "assisted"
	default:
		return event.Mode(mode)
	}
}

var apiErrors = reader.SetOf("query model_call rate_limit quota authentication authorization")

func (s *session) addCall(call scan.Record, agent, salt string) {
	id := call.Get("toolCallId").Str
	if delete(s.requested, id); s.ownCalls[id] {
		return
	}
	e := newEntry(id, call)
	e.Agent, e.Version, e.Mode = agent, s.version, s.part.Mode()
	e.Model = cmp.Or(call.Get("model").Str, s.model)
	if s.freshShells || !s.moved || !e.RunsCommand() {
		e.Cwd = s.cwd
	}
	s.moved = s.moved || harness.MayChangeFolder(e)
	s.part.Add(e, salt)
}
