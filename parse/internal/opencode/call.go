package opencode

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// call reads a tool call, which holds its own result.
func (s *sessionReader) call(piece scan.Record) {
	p, state := s.p, piece.Member("state")
	details := state.Member("metadata.metadata", "metadata") // Version 2's events nest them.
	id, tool := piece.Get("callID", "id").Str, piece.Get("tool", "name").Str
	args := reader.ArgumentsOf(state, "input")
	e := Tools.NewEntry(id, tool, args)
	if tool == "execute" {
		e.Input = cmp.Or(args.Text("code"), e.Input)
		if details.Has("toolCalls") {
			e.Ops = scriptOps(e.Input, details.Member("toolCalls"))
		}
	}
	e.Version, e.Model, e.Cwd, e.Inherited = s.version, s.model, s.cwd, s.inherited()
	e.Time = cmp.Or(p.Advance(piece, piece.Get("state.time.start", "time.created"), e.Inherited), s.at)
	if reader.IsWindowsPath(s.cwd) {
		e.OnWindows() // The log doesn't say which shell it found, and this one claims less.
	}
	if piece.Has("callID") {
		p.Add(e, piece.Get("id").Str)
	} else {
		p.Add(e, s.messageID) // In version 2 a part has no id but the call's.
	}
	o := p.Outcome(id)
	o.Child = details.Get("sessionId", "sessionID").Str
	switch state.Get("status").Str {
	case "completed":
		s.completed(e, state, details)
		for i, reply := range details.Get("answers").All() {
			question := scan.Parse(args.Get("questions").Get(i.String()).Raw)
			s.say(e, i.String(), reader.Answer(id, question, reply))
		}
	case "error":
		s.failed(e, state, details)
	}
	if tool == "plan_exit" && o.Answered { // The plan itself is in a file.
		s.say(e, "", event.Message{Kind: event.Plan, Approved: !o.Result.Failed})
	}
}

func (s *sessionReader) say(about *reader.Entry, id string, m event.Message) {
	m.CallID, m.Time, m.Agent = about.ID, about.Time, about.Agent
	s.p.Say(id, m)
}

func (s *sessionReader) completed(e *reader.Entry, state, details scan.Record) {
	// In version 2 any further blocks are the client's notes.
	escaped := cmp.Or(state.Escaped("output"), state.First("content").Escaped("text"))
	exit, o := details.Get("exit"), s.p.Outcome(e.ID)
	o.Ran(event.Result{
		Failed: exit.Int() != 0 || details.Get("error").Bool(),
		Unfinished: exit.Raw == "null" || details.Get("timeout").Bool() || details.Has("signal") ||
			details.Get("status").Str == "running",
		Created: details.Get("exists").Type == gjson.False ||
			e.Tool == "write" && strings.HasPrefix(escaped, "Created file "),
	})
	if e.RunsCommand() {
		if escaped == "(no output)" {
			escaped = ""
		}
		o.Result.Output = s.p.Output(escaped, reader.MaxOutput)
		if details.Get("truncated").Bool() {
			o.Result.Output = o.Result.Output.Partial()
		}
	}
	if before := details.Member("filediff.before"); before.TextSize() > 0 {
		o.Result.File = s.p.FileIn(before, e)
	}
	// A script counts as completed even if one of its calls was refused.
	if details.Get("toolCalls").Get(`#(status=="error")`).Exists() {
		s.p.Fail(o, strings.TrimPrefix(escaped, "Error: "), Errors)
		if o.Gate.Decision == event.NotRun && len(e.Ops) > 1 {
			o.Gate.Decision = event.Undecided
		}
	}
}

func (s *sessionReader) failed(e *reader.Entry, state, details scan.Record) {
	escaped := strings.TrimPrefix(state.Escaped("error.message", "error"), "Error: ")
	o := s.p.Outcome(e.ID)
	s.p.Fail(o, escaped, Errors)
	switch kind := state.Get("error.type").Str; {
	case s.p.Stream && strings.HasPrefix(escaped, "The user rejected") && !strings.Contains(escaped, "feedback"):
		o.Gate.By = event.ByNoPrompt // Version 1's run command rejects whatever it would have to ask about.
	case o.Gate.By == event.ByUser:
		_, words, _ := strings.Cut(escaped, "with the following feedback: ")
		s.say(e, "", event.Message{Kind: event.Refusal, Text: scan.Unescape(words)})
	case o.Gate.Decision == event.Blocked:
	case kind == "permission.rejected": // The words are a person's or a plugin's.
		o.Gate = reader.Blocked(event.ByUnknown, reader.Start(escaped, reader.MaxErrorStart))
	case details.Has("shellID"): // The command had started.
		o.Gate.Decision, o.Result.Unfinished = event.Allowed, true
	case strings.HasPrefix(escaped, "The "+e.Tool+" tool was called with invalid arguments"),
		e.Ops[0].Kind == event.OpEdit && reader.HasAnyPrefix(escaped, []string{"File ", "Path is a "}):
		o.Gate.Decision = event.NotRun
	}
}
