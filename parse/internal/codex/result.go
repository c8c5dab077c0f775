package codex

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// output reads the result of the call with the given id.
func (c *rolloutReader) output(id string, content scan.Record) {
	call, o := c.p.Entry(id), c.p.Outcome(id)
	if o.Answered {
		return
	}
	out := splitOutput(reader.EscapedContent(content, ""))
	o.Answered = true
	if started, ok := c.running[c.polls[id]]; ok && out.ran {
		// A poll brings the rest of an earlier call's result, even its denial.
		if out.running == "" {
			delete(c.running, c.polls[id])
		}
		o.Gate = event.Gate{Decision: event.Allowed}
		c.conclude(started, out)
		return
	}
	if out.running != "" && call != nil {
		c.running[out.running] = call.ID
	}
	c.conclude(id, out)
	switch {
	case call == nil || o.Gate.Decision != event.Allowed:
	case call.Role == reader.Spawns:
		text := scan.Unescape(out.body)
		o.Child = cmp.Or(o.Child, scan.Parse(text).Get("agent_id").Str)
		o.Result.Failed = !reader.HasAnyPrefix(text, []string{"{", "You are the newly spawned agent"})
	case call.Role == reader.Asks && !c.delegated:
		c.answers(call, scan.Parse(scan.Unescape(out.body)).Get("answers"))
	}
}

// answers records the replies to request_user_input, which are filed under the questions' ids.
func (c *rolloutReader) answers(call *reader.Entry, replies gjson.Result) {
	if !replies.Exists() {
		return
	}
	for question := range scan.Parse(call.Args).Items("questions") {
		id := question.Get("id").Str
		c.p.Say(id, reader.Answer(call.ID, question, replies.Map()[id].Get("answers")))
	}
}

// conclude adds an output, or a further piece of one, to a call's outcome.
func (c *rolloutReader) conclude(id string, out output) {
	call, o := c.p.Entry(id), c.p.Outcome(id)
	gate := out.gate(call)
	if gate.Decision == event.NotRun && call != nil && out.script && len(call.Ops) > 1 {
		gate.Decision = event.Allowed // The script's earlier calls did run.
	}
	recorded := c.recorded[id]
	// An MCP call's output doesn't tell Codex's words from the server's, as a notice does.
	refused := gate.Decision == event.Blocked && o.Result.Failed
	if callsMCP(call) && len(call.Ops) == 1 && recorded.Decision != "" && recorded.By == "" && !refused {
		gate = recorded
	}
	o.Gate = weigh(recorded, gate)
	if out.running == "" {
		delete(c.scripts, id)
	}
	// A reviewer that has refused too often ends the turn in the words of a user's interruption.
	o.Aborted = out.aborted() && !c.reviewer
	res := &o.Result
	res.Failed, res.Unfinished = res.Failed || out.failed, out.running != "" || out.aborted()
	if call != nil && !call.RunsCommand() && !res.Failed && o.Gate.Decision == event.Allowed {
		return
	}
	earlier, whole := res.Output.Kept()
	escaped := earlier + out.body
	limit := reader.OutputLimit(call, res, escaped)
	// What a script prints need not be what its commands did.
	if out.script || out.cut || earlier != "" && !whole {
		res.Output = c.p.Output(escaped, min(limit, 2*event.KeptEnd)).Partial()
	} else {
		res.Output = c.p.Output(escaped, limit)
	}
}
