package gemini

import (
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

func matchStream(rec scan.Record) (h reader.Head, ok bool) {
	switch rec.Get("type").Str {
	case "init":
		h.Session, ok = rec.Get("session_id").Str, rec.Has("session_id") && rec.Has("model")
	case "tool_use":
		ok = rec.Has("tool_id") && rec.Has("tool_name")
	case "tool_result":
		ok = rec.Has("tool_id") && rec.Has("status")
	case "message":
		ok = rec.Has("role") && rec.Member("content").IsString() && !rec.Has("id")
	case "result":
		ok = rec.Member("stats").IsObject()
	}
	return h, ok && rec.Member("timestamp").IsString()
}

// A streamReader reads the output of --output-format stream-json. Its calls have the chat's ids.
type streamReader struct {
	file  *reader.File
	model string
	uses  idUses
	reply strings.Builder // the pieces of the agent's text since the last other record
}

func openStream(f *reader.File) func(scan.Record) {
	return (&streamReader{file: f, uses: idUses{}}).read
}

func (g *streamReader) read(rec scan.Record) {
	p, kind := g.file.Part(rec.Get("session_id").Str), rec.Get("type").Str
	p.Stream = true
	if kind == "message" && rec.Get("role").Str == "assistant" {
		p.Advance(rec, rec.Get("timestamp"), false)
		g.reply.WriteString(rec.Get("content").Str)
		return
	}
	p.AgentText("", g.reply.String())
	g.reply.Reset()
	p.Advance(rec, rec.Get("timestamp"), false)
	switch kind {
	case "init":
		g.model = rec.Get("model").Str
	case "message":
		if rec.Get("role").Str == "user" {
			p.Prompt("", reader.WithoutMachineText(rec.Get("content").Str))
		}
	case "tool_use":
		args := reader.ArgumentsOf(rec, "parameters")
		e := NewEntry(rec.Get("tool_id").Str, rec.Get("tool_name").Str, args)
		e.Model = g.model
		p.Add(e, g.uses.number(e.ID, rec.Get("timestamp").Str))
	case "tool_result":
		streamResult(p, rec)
	}
}

// errorTypes are the types of error that no hook's refusal is given.
var errorTypes = map[string]event.Decision{
	"invalid_tool_params": event.NotRun, "tool_not_registered": event.NotRun,
	"edit_preparation_failure": event.NotRun, "file_write_failure": event.Allowed,
	"read_content_failure": event.Allowed, "shell_execute_error": event.Allowed,
	"discovered_tool_execution_error": event.Allowed, "web_fetch_fallback_failed": event.Allowed,
	"web_fetch_processing_error": event.Allowed, "web_search_failed": event.Allowed,
}

// streamResult reads what the user was shown, which has an exit code only if nothing was printed.
func streamResult(p *reader.Part, rec scan.Record) {
	id, escaped := rec.Get("tool_id").Str, rec.Escaped("output")
	switch o, e := p.Outcome(id), p.Entry(id); {
	case rec.Get("status").Str != "success":
		failed(p, o, rec.Escaped("error.message", "output"), escaped)
		switch kind := rec.Get("error.type").Str; {
		case o.Gate.Decision != event.Blocked && kind == "policy_violation":
			o.Gate = reader.Blocked(event.ByRule, reader.Start(escaped, reader.MaxErrorStart))
		case o.Gate.Decision == event.Undecided && errorTypes[kind] != "":
			o.Gate.Decision = errorTypes[kind]
		}
	case e == nil || !e.RunsCommand():
		o.Ran(event.Result{})
	case refusedCommand(e, escaped):
		p.Fail(o, escaped, Errors)
	default:
		failed := strings.HasPrefix(escaped, "Command exited with code: ") ||
			strings.HasSuffix(escaped, ": command not found")
		// Any other command may have failed, which is as good as not knowing that it ended.
		unsure := !failed && escaped != ""
		o.Ran(event.Result{Failed: failed, Unfinished: unsure, Output: p.Output(escaped, reader.MaxOutput)})
	}
}
