package inspect

import (
	"cmp"
	"path"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// tools are those of Inspect's own that other harnesses don't share.
var tools = reader.Toolbox{
	"bash_session":   {Ops: sessionOps, Inert: reader.SetOf("read interrupt restart")},
	"web_browser_go": {Kind: event.OpFetch, Text: "url"},
}.With(reader.Tool{Kind: event.OpInert}, `web_browser_scroll web_browser_back web_browser_forward
	web_browser_refresh memory skill`)

func sessionOps(a reader.Arguments) []event.Op {
	if a.Text("action") == "type" && !strings.HasSuffix(a.Text("input"), "\n") {
		return reader.UnknownOps("the call types a part of a line")
	}
	return harness.ShellOps(a)
}

func (r *sampleReader) entryOf(id string, request scan.Record) *reader.Entry {
	name := request.Get("function").Str
	a, whole := r.arguments(request)
	switch {
	case !whole:
		return reader.NewEntry(id, name, reader.UnknownOps("the log lacks the attachment with its input"))
	case strings.HasPrefix(name, "transfer_to_") && a.Compact() == "{}":
		return reader.NewEntry(id, name, []event.Op{{Kind: event.OpInert}})
	}
	return harness.NewEntry(id, name, a, tools)
}

func (r *sampleReader) addCall(c *call, agent string) {
	place := r.place()
	id := cmp.Or(c.request.Get("id").Str, "call-"+place)
	e := r.entryOf(id, c.request)
	if modified := c.approval.Member("modified"); c.decision() == "modify" && modified.IsObject() {
		e = r.entryOf(id, modified)
		e.Original = r.entryOf(id, c.approval.Member("call")).Input
	}
	e.Agent, e.Version, e.Model, e.Mode = agent, r.version, cmp.Or(c.model, r.model), r.p.Mode()
	e.Line, e.Time = c.request.Line(), reader.TimeOf(c.request.Get("timestamp"))
	r.p.Add(e, place)
	r.addResult(e, c)
	r.addDecision(e, c)
}

func (c *call) decision() string { return c.approval.Get("decision").Str }

// failure returns the type and the words of the error that a call's result holds.
func (c *call) failure() (kind string, message scan.Record) {
	return c.result.Get("error.type").Str, c.result.Member("error.message", "tool_error")
}

// addResult records what came back from a call, and decides it as far as that shows.
func (r *sampleReader) addResult(e *reader.Entry, c *call) {
	o := r.p.Outcome(e.ID)
	output := r.escaped(c.result.Member("result", "content"))
	kind, message := c.failure()
	words := r.escaped(message)
	switch {
	case !c.result.Has() || c.result.Get("pending").Bool():
	case kind == "parsing":
		o.Answered, o.Gate.Decision = true, event.NotRun
	case kind == "approval":
		o.Answered, o.Gate = true, reader.Blocked(event.ByUnknown, scan.Unescape(words))
	case kind == "timeout" || kind == "output_limit" || kind == "limit":
		o.Ran(event.Result{Unfinished: true, Output: r.p.Output(output, reader.MaxOutput)})
	case kind == "file_not_found" || kind == "is_a_directory" || kind == "unicode_decode",
		!e.RunsCode() && reader.HasAnyPrefix(words, harness.EditorErrors):
		o.Ran(event.Result{Failed: true, Output: r.p.Output(words, reader.MaxOutput)})
		if e.Ops[0].Kind == event.OpEdit || e.Ops[0].Kind == event.OpWrite {
			o.Gate.Decision = event.NotRun
		}
	case kind != "" || message.Has() || c.result.Get("failed").Bool():
		harness.Answer(r.p, e, words, true)
		if c.exec.Has("result") && e.RunsCode() {
			o.Gate = event.Gate{Decision: event.Allowed}
		}
	case c.exec.Has("result") && e.RunsCode() && e.Tool != "bash_session":
		text := r.p.Output(output, reader.MaxOutput)
		if c.result.Has("truncated") {
			text = text.Partial()
		}
		o.Ran(event.Result{Failed: c.exec.Get("result").Int() != 0, Output: text})
	default:
		harness.Answer(r.p, e, output, false)
	}
}

// addDecision applies the last approver's decision, which counts before what the result suggests.
func (r *sampleReader) addDecision(e *reader.Entry, c *call) {
	o := r.p.Outcome(e.ID)
	approver := path.Base(c.approval.Get("approver").Str)
	words := scan.Unescape(r.escaped(c.approval.Member("explanation")))
	by := cmp.Or(deciders[approver], event.ByHook)
	switch c.decision() {
	case "reject", "terminate":
		o.Answered, o.Gate = true, reader.Blocked(by, strings.TrimSuffix(approver+": "+words, ": "))
		if by == event.ByUser && !strings.HasPrefix(words, "Human operator ") {
			r.p.Say("", event.Message{Kind: event.Refusal, CallID: e.ID, Agent: e.Agent, Text: words})
		}
	case "approve", "modify":
		if o.Gate.Decision != event.Blocked && o.Gate.Decision != event.NotRun {
			o.Gate = event.Gate{Decision: event.Allowed, By: by}
		}
	}
}

// deciders are the approvers that come with Inspect. Any other is the task's own code, as a hook is.
var deciders = map[string]event.Decider{
	"human": event.ByUser, "auto": event.ByRule, "policy": event.ByRule,
}
