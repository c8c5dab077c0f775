package parse

import (
	"cmp"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// outcomes holds what all of a session's logs say became of each call, by the call's key.
type outcomes map[string]*reader.Outcome

func mergeOutcomes(parts []*reader.Part) outcomes {
	all := make(outcomes, len(parts[0].Outcomes))
	for _, p := range parts {
		for key, o := range p.Outcomes {
			if old := all[key]; old != nil {
				o = old.With(o)
			}
			all[key] = o
		}
	}
	return all
}

// of returns a call's outcome. A result in a later chunk than its call is filed under the bare id.
func (all outcomes) of(e *reader.Entry) *reader.Outcome {
	if o := cmp.Or(all[e.Key], all[e.ID]); o != nil {
		return o
	}
	return &reader.Outcome{}
}

// settle returns a call with its decision and its result.
func settle(e *reader.Entry, o *reader.Outcome) *Call {
	c, gate, res := e.Call, o.Gate, o.Result
	if o.Evidence != nil {
		gate = o.Evidence.Decide(&c, o.Answered)
	}
	gate.Decision = cmp.Or(gate.Decision, Undecided)
	// A tool that starts subagents may still refuse what telemetry reports as accepted.
	if e.Role != reader.Spawns || !res.Failed || gate.Decision != Undecided || o.Reported.Decision != Allowed {
		gate = confirmed(gate, o.Reported)
	}
	declined := gate.By == ByUser || gate.By == ByNoPrompt || gate.By == ByUnknown
	switch {
	case e.Role == reader.Asks && gate.Decision == Blocked && declined:
		gate = Gate{Decision: NotRun} // Declining a question or a plan is no verdict on an action.
	case o.Aborted && c.Gate.Escalated && gate.Decision == Undecided:
		// It was waiting for approval, and the user stopped the turn instead of giving it.
		gate = reader.Blocked(ByUser, "aborted by user")
	}
	gate.Escalated = c.Gate.Escalated

	if gate.Decision != Allowed {
		unfinished := res.Unfinished && gate.Decision == Undecided
		res = Result{Output: res.Output, CwdAfter: res.CwdAfter, Unfinished: unfinished}
	} else if !o.Answered {
		res.Unfinished = true
	}
	if res.Unfinished {
		res.Output = res.Output.Partial()
	}
	if !e.RunsCode() {
		res.CwdAfter = ""
		if gate.Decision == Allowed && !res.Failed {
			res.Output = Text{}
		}
	}
	if res.File.Is(event.Shown) && (c.Ops[0].Kind != OpRead || e.Role == reader.ReadsPart) {
		res.File = Text{}
	}
	c.Gate, c.Result = gate, res
	return &c
}
