package codex

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// endingOf reads the decision from a record of how a command, a patch or an MCP call ended.
// Older rollouts have an event of each kind for that, and newer ones and streams a completed item.
func endingOf(end scan.Record) event.Gate {
	if problem := end.Get("error.message", "result.Err").Str; problem != "" {
		return ErrorGate(problem) // An error of the server's own is a result.
	}
	// A command that ran has an exit code of its own, so only the others' texts can be the client's.
	status := end.Get("status").Str
	if status != "declined" && (status != "failed" || end.Get("exit_code").Int() > 0) {
		return event.Gate{Decision: event.Allowed}
	}
	text := reader.Start(cmp.Or(end.Escaped("aggregated_output"), end.Escaped("stderr")), maxError)
	switch gate := ErrorGate(text); {
	case gate.Decision == event.Blocked:
		return gate
	case status == "declined":
		return reader.Blocked(event.ByUnknown, text)
	case end.Get("exit_code").Int() < 0, end.Has("command") && end.Get("exit_code").Type != gjson.Number:
		return gate
	}
	return event.Gate{Decision: event.Allowed}
}

// ended reads the notice of a call's end.
func (c *rolloutReader) ended(id string, end scan.Record) {
	if c.p.Entry(id) != nil && (end.Get("status").Str == "failed" || end.Has("result.Err") ||
		end.Get("result.Ok.isError").Bool()) {
		c.p.Outcome(id).Result.Failed = true
	}
	c.record(id, endingOf(end))
}

// reviews are the results of the automatic reviewer.
var reviews = map[string]event.Gate{
	"approved":  {Decision: event.Allowed, By: event.ByClassifier},
	"denied":    {Decision: event.Blocked, By: event.ByClassifier},
	"timed_out": {Decision: event.Blocked, By: event.ByUnavailable},
}

// reviewed reads the notice of the automatic reviewer's assessment.
func (c *rolloutReader) reviewed(msg scan.Record) {
	gate, ok := reviews[msg.Get("status").Str]
	if !ok {
		return
	}
	if gate.Decision == event.Blocked {
		gate = reader.Blocked(gate.By, msg.Get("rationale").Str)
		gate.By = cmp.Or(errorTexts.Denials.Who(gate.Reason), gate.By)
	}
	c.record(msg.Get("target_item_id", "id").Str, gate)
}

// record adds a notice's decision to a call. A call inside a script has an id of its own, and
// counts for the script if only one is running.
func (c *rolloutReader) record(id string, gate event.Gate) {
	if c.p.Entry(id) == nil {
		if len(c.scripts) != 1 {
			return
		}
		id = slices.Collect(maps.Keys(c.scripts))[0]
		if gate.Decision == event.NotRun && len(c.p.Entry(id).Ops) > 1 {
			return // The script's other calls may have run.
		}
	}
	c.recorded[id] = weigh(c.recorded[id], gate)
	o := c.p.Outcome(id)
	o.Gate = weigh(o.Gate, c.recorded[id])
}

// weigh returns the more telling of two accounts of one call, and the second if they are equal.
func weigh(first, second event.Gate) event.Gate {
	if weight(first) > weight(second) {
		return first
	}
	return second
}

func weight(g event.Gate) int {
	switch {
	case g.Decision == event.Blocked && g.By != event.ByUnknown:
		return 6
	case g.Decision == event.Blocked:
		return 5
	case g.By != "":
		return 4
	case g.Decision == event.NotRun:
		return 3
	case g.Decision == event.Allowed:
		return 2
	case g.Decision == event.Undecided:
		return 1
	}
	return 0
}
