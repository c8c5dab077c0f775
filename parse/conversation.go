package parse

import (
	"slices"

	"ampstat/parse/internal/reader"
)

// dropStreamCopies takes from each stream the messages that the session's own files hold too.
// They can be told only by their words, since the two often give a message different ids.
func dropStreamCopies(parts []*reader.Part) {
	type words struct {
		kind MessageKind
		text string
	}
	if !slices.ContainsFunc(parts, func(p *reader.Part) bool { return p.Stream }) {
		return
	}
	inFiles := map[words]bool{}
	for i, p := range parts { // The streams come after the session's files.
		if p.Stream {
			rest := *p
			rest.Steps = slices.DeleteFunc(slices.Clone(p.Steps), func(step reader.Step) bool {
				return step.Call == nil && inFiles[words{step.Message.Kind, step.Message.Text}]
			})
			parts[i] = &rest
			continue
		}
		for _, step := range p.Steps {
			if m := step.Message; m != nil && m.CallID == "" {
				inFiles[words{m.Kind, m.Text}] = true
			}
		}
	}
}

// A conversation puts a session's events in order, and adds the messages that follow from its calls.
type conversation struct {
	events []Event // The first place is kept for a gap.

	// These are by a call's key, which is what a message's CallID holds until now.
	ids     map[string]string     // the ids of the calls so far
	waiting map[string][]*Message // has an entry for each call to come, with its early messages
	refused reader.Set            // the calls for which a reader gave a Refusal

	mode     Mode
	proposal int  // the place of the agent's last text if no person has spoken since, or else 0
	opened   bool // A person's message or a gap has come.
}

func newConversation(steps []reader.Step) *conversation {
	t := &conversation{
		ids: map[string]string{}, waiting: map[string][]*Message{}, refused: reader.Set{},
		events: make([]Event, 1, len(steps)+1),
	}
	for _, step := range steps {
		if step.Call != nil {
			t.waiting[step.Key] = nil
		} else if step.Message.Kind == Refusal {
			t.refused[step.Message.CallID] = true
		}
	}
	return t
}

// addMessage adds a message from a log, or holds it back until the call that it replies to.
func (t *conversation) addMessage(m *Message) {
	if m.CallID != "" {
		if early, toCome := t.waiting[m.CallID]; toCome {
			t.waiting[m.CallID] = append(early, m)
			return
		}
		if id, ok := t.ids[m.CallID]; ok {
			m.CallID = id
		}
	}
	t.add(m)
}

func (t *conversation) add(m *Message) {
	switch m.Kind {
	case Proposal:
		if t.proposal > 0 {
			t.events[t.proposal].Message = nil
		}
		t.proposal = len(t.events)
	case Gap:
		if t.opened && !m.Cut { // The log has what this summary stands for, or the gap is marked already.
			return
		}
		t.opened = true
	case Typed, SlashCommand, Answer, Plan, Refusal:
		t.proposal, t.opened = 0, true
	}
	t.events = append(t.events, Event{Message: m})
}

func (t *conversation) addCall(c *Call, key string) {
	if !t.opened { // An agent doesn't act unasked, so the log lacks the prompt.
		t.events[0].Message, t.opened = messageAt(c, Message{Kind: Gap}), true
	}
	if c.Agent == "" && c.Mode != t.mode {
		t.mode = c.Mode
		t.add(messageAt(c, Message{Kind: ModeChange, Text: string(c.Mode)}))
	}
	t.events = append(t.events, Event{Call: c})
	early := t.waiting[key]
	delete(t.waiting, key)
	t.ids[key] = c.ID
	for _, m := range early {
		t.addMessage(m)
	}
	if c.Gate.Decision == Blocked && c.Gate.By == ByUser && !t.refused[key] {
		t.add(messageAt(c, Message{Kind: Refusal, CallID: c.ID, Agent: c.Agent}))
	}
}

func (t *conversation) addSubagent(c *Call, name, brief string) {
	t.add(messageAt(c, Message{Kind: SubagentStart, CallID: c.ID, Agent: name, Text: brief}))
}

// messageAt returns m with the place of a call.
func messageAt(c *Call, m Message) *Message {
	m.File, m.Line, m.Time = c.File, c.Line, c.Time
	reader.Bound(&m)
	return &m
}

// finish returns the events, without the agent's texts that were no proposals.
func (t *conversation) finish() []Event {
	return slices.DeleteFunc(t.events, func(e Event) bool { return e == Event{} })
}
