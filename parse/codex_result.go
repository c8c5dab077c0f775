package parse

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/scan"
)

// output reads the result of the call with the given id.
func (c *codexReader) output(id string, v scan.Value) {
	call := c.p.calls[id]
	o := c.p.outcomeFor(call, id)
	if o.answered {
		return
	}
	out := splitCodexOutput(c.text(v.Get("content").Or(v), ""))
	o.answered = true
	if started, ok := c.running[c.polls[id]]; ok && out.ran {
		// A poll brings the rest of an earlier call's result, even its denial.
		if out.running == "" {
			delete(c.running, c.polls[id])
		}
		o.gate = Gate{Decision: Allowed}
		c.conclude(c.p.outcome(started), c.p.calls[started], out)
		return
	}
	if out.running != "" && call != nil {
		c.running[out.running] = call.ID
	}
	c.conclude(o, call, out)
	switch {
	case call == nil || o.gate.Decision != Allowed:
	case call.role == spawns:
		doc := scan.Unescape(out.body)
		o.child = cmp.Or(o.child, gjson.Get(doc, "agent_id").Str)
		o.result.Failed = !strings.HasPrefix(doc, "{") && !strings.HasPrefix(doc, "You are the newly spawned agent")
	case call.role == asks && !c.delegated:
		var words []string
		for _, answer := range gjson.Get(scan.Unescape(out.body), "answers.@values.#.answers|@flatten").Array() {
			words = append(words, answer.Str)
		}
		c.p.say(id, Prompt{Text: strings.Join(words, "\n"), Time: c.now, Answer: true})
	}
}

// conclude adds an output, or a further piece of one, to a call's outcome.
func (c *codexReader) conclude(o *outcome, call *entry, out codexOutput) {
	gate := out.gate()
	if gate.Decision == NotRun && call != nil && out.script && len(call.Ops) > 1 {
		gate.Decision = Allowed // the script's earlier calls did run
	}
	// What an event recorded stands, unless the output names who blocked the call.
	if o.gate.By == "" || gate.Decision == Blocked && gate.By != ByUnknown {
		o.gate = gate
	}
	res := &o.result
	o.evidence.aborted = out.aborted()
	res.Failed, res.Unfinished = res.Failed || out.failed, out.running != "" || o.evidence.aborted
	if call != nil && !runsCommand(call.Ops) && !res.Failed && gate.Decision == Allowed {
		return
	}
	earlier := res.Output
	raw := earlier.text + out.body
	limit := outputLimit(call, res, raw)
	// What a script prints need not be what its commands did.
	if out.script || out.cut || earlier.present() && !earlier.whole {
		res.Output = c.p.keep(raw, shown, min(limit, 2*keptEnd))
		res.Output.whole = false
	} else {
		res.Output = c.p.keep(raw, shown, limit)
	}
}
