package parse

import "slices"

// settle gives a call its decision and its result.
func settle(client Client, c *Call, r role, o *outcome) {
	escalated := c.Gate.Escalated
	c.Gate, c.Result = o.gate, o.result
	if client == ClaudeCode {
		c.Gate = o.evidence.decide(c, o.answered)
	}
	switch {
	case c.Gate.Decision == "":
		c.Gate.Decision = Undecided
	case r == asks && c.Gate.Decision == Blocked && (c.Gate.By == ByUser || c.Gate.By == ByNoPrompt || c.Gate.By == ByUnknown):
		c.Gate = Gate{Decision: NotRun} // declining a question or a plan is no verdict on an action
	}
	if o.evidence.aborted && escalated && c.Gate.Decision == Undecided {
		// It was waiting for approval, and the user stopped the turn instead of giving it.
		c.Gate = Gate{Decision: Blocked, By: ByUser, Reason: "aborted by user"}
	}
	c.Gate.Escalated = escalated

	res, kind := &c.Result, c.Ops[0].Kind
	if c.Gate.Decision != Allowed {
		*res = Result{Output: res.Output, CwdAfter: res.CwdAfter, Unfinished: res.Unfinished && c.Gate.Decision == Undecided}
	} else if !o.answered {
		res.Unfinished = true
	}
	if res.Unfinished {
		res.Output.whole = false
	}
	if !runsCommand(c.Ops) {
		res.CwdAfter = ""
		if c.Gate.Decision == Allowed && !res.Failed {
			res.Output = Text{}
		}
	}
	if res.File.form&shown != 0 && (kind != OpRead || r == readsPart) {
		res.File = Text{}
	}
}

func runsCommand(ops []Op) bool {
	return slices.ContainsFunc(ops, func(op Op) bool { return op.Kind == OpShell || op.Kind == OpPowerShell })
}
