package event

import "time"

// MessageKind says who a message comes from and what it is for.
type MessageKind string

// These are the kinds of message.
const (
	// Typed is a prompt that a person wrote. Text that a machine put in the user's role is not one.
	Typed MessageKind = "prompt"
	// SlashCommand is a command that a person typed. Its Detail is the text that it stands for.
	SlashCommand MessageKind = "command"
	// Proposal is the agent's last text before a person spoke or the session ended.
	Proposal MessageKind = "proposal"
	// Answer is a person's reply to one question that the agent asked through a tool.
	// Its Detail is the question, and its Text is empty if the question timed out.
	Answer MessageKind = "answer"
	// Plan is a plan that the agent put to a person, who may have Approved it.
	Plan MessageKind = "plan"
	// Refusal is a person's refusal of a call. Its Text is what they said with it, if anything.
	Refusal MessageKind = "refusal"
	// ModeChange is a change of the permission mode, to the one in Text, which is empty where
	// the log no longer shows it. It stands before the main agent's first call in that mode.
	ModeChange MessageKind = "mode"
	// SubagentStart is the start of the subagent named in Agent. Its Text is the brief.
	SubagentStart MessageKind = "subagent"
	// Gap marks a place where the log lacks what a person said, such as the start of a stream
	// or of a session that was continued from a summary.
	Gap MessageKind = "gap"
)

// A Message is anything in a session that is not a call. Ledgers store it under these JSON names.
type Message struct {
	Kind  MessageKind `json:"kind"`
	File  string      `json:"file,omitzero"`
	Line  int         `json:"line,omitzero"`
	Time  time.Time   `json:"time,omitzero"`
	Agent string      `json:"agent,omitzero"` // the subagent in whose log it stands
	// CallID is the call that asked the question, put the plan, was refused or started the subagent.
	CallID string `json:"call,omitzero"`

	Text     string   `json:"text"`
	Detail   string   `json:"detail,omitzero"`
	Options  []Option `json:"options,omitempty"` // those offered with an Answer's question
	Approved bool     `json:"approved,omitzero"`
	// Cut is set where the middle of a long text, or the start of a long Proposal, was left out.
	// On a Gap it says that the words at this very place were.
	Cut bool `json:"cut,omitzero"`
}

// An Option is one of the answers that the agent offered with a question.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitzero"` // with its preview, if it has one
	Chosen      bool   `json:"chosen,omitzero"`
}

// UserWords returns what a person typed or chose in m, or "" if m holds no such words.
func (m *Message) UserWords() string {
	switch m.Kind {
	case Typed, SlashCommand, Answer, Refusal:
		return m.Text
	}
	return ""
}
