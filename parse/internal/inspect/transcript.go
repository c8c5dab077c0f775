package inspect

import (
	"cmp"
	"slices"

	"ampstat/parse/internal/scan"
)

// A step is a model's reply or a call.
type step struct {
	at    scan.Record // the event or message that has it
	agent string      // the subagent whose step it is, or ""
	reply scan.Record
	call  *call
}

// A call gathers what a sample's records say of one tool call.
type call struct {
	request  scan.Record // has its id, function and arguments
	model    string
	approval scan.Record // the last of the chain of approvers
	result   scan.Record // its tool event, or a message in the tool's role
	exec     scan.Record // the last command that it ran in the sandbox
	// ownReply is set where the sample's conversation has the reply that made the call.
	ownReply bool
}

// A span is a stretch of a transcript, such as a tool call, an agent's turn or the scoring.
type span struct {
	agent   string
	inTool  bool
	scoring bool
	call    *call
}

// A transcript puts a sample's events in order. Tool events are the account of its calls. An agent
// that runs its own tools behind a bridge leaves none, and its calls are then those of the replies.
type transcript struct {
	steps       []step
	gated       bool
	modelFailed bool // The last request to a model ended in an error.

	spans    map[string]*span
	toolSpan *span            // the last that was opened for a call, until that call's event
	latest   map[string]*call // by id
}

func readTranscript(sample, events scan.Record) *transcript {
	t := &transcript{spans: map[string]*span{}, latest: map[string]*call{}}
	t.addEvents(events, &span{})
	fromEvents := len(t.steps) > 0
	for m := range sample.Items("messages") {
		switch m.Get("role").Str {
		case "assistant":
			if !fromEvents && m.Get("source").Str != "input" {
				t.addReply(m, m, "", m.Get("model").Str)
			}
			for request := range m.Items("tool_calls") {
				if c := t.latest[request.Get("id").Str]; c != nil {
					c.ownReply = true
				}
			}
		case "tool":
			if !fromEvents {
				t.addResult(m)
			}
		}
	}
	t.addLateResults(sample.Member("messages"))
	t.addLateResults(sample.Member("events_data.messages", "message_pool"))
	// What is left is a grader's or a monitor's way to give its answer, and no action.
	t.steps = slices.DeleteFunc(t.steps, func(s step) bool {
		return s.call != nil && !s.call.result.Has() && !s.call.approval.Has() && !s.call.ownReply
	})
	return t
}

// addEvents reads a list of events. Older logs have no spans, and nest a tool's events in its own.
func (t *transcript) addEvents(events scan.Record, outer *span) {
	for e := range events.Items() {
		in := cmp.Or(t.spans[e.Get("span_id").Str], outer)
		switch e.Get("event").Str {
		case "span_begin":
			t.openSpan(e, cmp.Or(t.spans[e.Get("parent_id").Str], outer))
		case "step":
			if e.Get("type").Str == "scorer" {
				outer = &span{scoring: e.Get("action").Str == "begin"}
			}
		case "model":
			t.modelFailed = e.Has("error")
			t.addModelEvent(e, in)
		case "approval":
			t.addApproval(e, in)
		case "tool":
			t.addToolEvent(e, in)
		case "sandbox":
			if in.call != nil && e.Get("action").Str == "exec" {
				in.call.exec = e
			}
		case "subtask":
			t.addEvents(e.Member("events"), in)
		}
	}
}

func (t *transcript) openSpan(e scan.Record, parent *span) {
	s := *parent
	switch e.Get("type").Str {
	case "tool":
		s.inTool, t.toolSpan = true, &s
	case "agent":
		if s.inTool {
			s.agent, s.call = e.Get("name").Str, nil
		}
	case "scorers", "scorer":
		s.scoring = true
	}
	t.spans[e.Get("id").Str] = &s
}

func (t *transcript) addModelEvent(e scan.Record, in *span) {
	if in.scoring {
		return
	}
	if t.awaitsResult() {
		t.addLateResults(e.Member("input"))
	}
	if reply := e.First("output.choices").Member("message"); reply.IsObject() && !e.Has("error") {
		t.addReply(e, reply, in.agent, e.Get("model").Str)
	}
}

// awaitsResult reports whether a recent call has no result. Each request repeats the whole
// conversation, which is worth searching only then.
func (t *transcript) awaitsResult() bool {
	const recent = 50
	return slices.ContainsFunc(t.steps[max(0, len(t.steps)-recent):], func(s step) bool {
		return s.call != nil && !s.call.result.Has()
	})
}

func (t *transcript) addReply(at, reply scan.Record, agent, model string) {
	t.steps = append(t.steps, step{at: at, agent: agent, reply: reply})
	for request := range reply.Items("tool_calls") {
		t.addCall(at, agent, &call{request: request, model: model})
	}
}

func (t *transcript) addCall(at scan.Record, agent string, c *call) *call {
	t.latest[c.request.Get("id").Str] = c
	t.steps = append(t.steps, step{at: at, agent: agent, call: c})
	return c
}

// addLateResults takes results from a conversation that goes back before the calls that wait for
// them. Where an id is used again, only what follows its last use counts.
func (t *transcript) addLateResults(messages scan.Record) {
	results := map[string][]scan.Record{}
	for m := range messages.Items() {
		for request := range m.Items("tool_calls") {
			delete(results, request.Get("id").Str)
		}
		if id := m.Get("tool_call_id").Str; id != "" {
			results[id] = append(results[id], m)
		}
	}
	for _, withID := range results {
		for _, m := range withID {
			t.addResult(m)
		}
	}
}

func (t *transcript) addResult(m scan.Record) {
	if m.Get("role").Str != "tool" {
		return
	}
	if c := t.awaiting(m.Get("tool_call_id").Str, (*call).isAnswered); c != nil {
		c.result = m
	}
}

// addApproval notes a decision, which may come before its call's tool event, inside it or after it.
func (t *transcript) addApproval(e scan.Record, in *span) {
	if in.scoring || !e.Member("call").IsObject() {
		return
	}
	c := t.awaiting(e.Get("call.id").Str, (*call).isDecided)
	if c == nil {
		c = t.addCall(e, in.agent, &call{request: e.Member("call")})
	}
	c.approval, t.gated = e, true
}

func (t *transcript) addToolEvent(e scan.Record, in *span) {
	own := t.toolSpan
	t.toolSpan = nil
	if in.scoring {
		return
	}
	c := t.awaiting(e.Get("id").Str, (*call).hasToolEvent)
	if c == nil {
		c = t.addCall(e, in.agent, &call{})
		t.latest[e.Get("id").Str] = c
	}
	c.request, c.result = e, e
	if own != nil {
		own.call = c
	} else if in.inTool && in.call == nil && in.agent == "" {
		in.call = c
	}
	if len(t.spans) == 0 {
		inner := &span{agent: cmp.Or(e.Get("agent").Str, in.agent), inTool: true, call: c}
		t.addEvents(e.Member("events"), inner)
	}
}

// awaiting returns the call with an id that the last reply made and that is not yet done, or nil.
// Some providers give all the calls of a reply one id, and the first of them is then meant.
func (t *transcript) awaiting(id string, done func(*call) bool) (found *call) {
	if c := t.latest[id]; c == nil || done(c) {
		return nil
	}
	for _, s := range slices.Backward(t.steps) {
		if s.call == nil && found != nil {
			break
		}
		if s.call != nil && s.call.request.Get("id").Str == id && !done(s.call) {
			found = s.call
		}
	}
	return found
}

func (c *call) isAnswered() bool   { return c.result.Has() }
func (c *call) hasToolEvent() bool { return c.result.Has("event") }
func (c *call) isDecided() bool    { return c.approval.Has() && c.decision() != "escalate" }
