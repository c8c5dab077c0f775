package reader

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/scan"
)

// These say how much of a message's text is kept.
const (
	maxMessage  = 32 << 10
	maxProposal = 6 << 10
)

// Prompt records what a person typed, unless that is blank. The id is as for Say.
func (p *Part) Prompt(id, text string) { p.Say(id, event.Message{Kind: event.Typed, Text: text}) }

// AgentText records a text of the main agent's. Merging keeps those that turn out to be proposals.
func (p *Part) AgentText(id, text string) { p.Say(id, event.Message{Kind: event.Proposal, Text: text}) }

// Say records a message and returns it, or nil for a blank prompt or proposal. Copies of a message
// have the same text, and the same id, or else the same time, or else the same call after them.
// A message with a CallID needs no id.
func (p *Part) Say(id string, m event.Message) *event.Message {
	m.Text, m.File = strings.TrimSpace(m.Text), p.File
	if m.Text == "" && m.CallID == "" && m.Kind != event.Gap {
		return nil
	}
	p.place(&m.Line, &m.Time)
	var key string
	switch {
	case m.CallID != "":
		m.CallID = p.callKey(m.CallID) // Merging puts the id back, once repeated ones are numbered.
		key = keyOf(m.CallID, string(m.Kind), m.Detail, id)
	case id != "":
		key = keyOf(id, m.Text)
	case !m.Time.IsZero():
		key = keyOf(strconv.FormatInt(m.Time.UnixMilli(), 36), m.Text)
	default:
		key, p.undated = keyOf("", m.Text), append(p.undated, len(p.Steps))
	}
	if m.Kind == event.Proposal { // The agent may repeat a person's very words.
		key += string(m.Kind)
	}
	Bound(&m)
	p.Steps = append(p.Steps, Step{Key: key, At: p.clock, Message: &m})
	return &m
}

// Bound cuts a message's texts to their limits. It keeps the end of a proposal, and both ends of
// any other text. It cuts between words, or half a secret would escape masking.
func Bound(m *event.Message) {
	inWord := func(r rune) bool { return r > ' ' && r <= unicode.MaxASCII }
	cut := func(text *string, atStart, atEnd int) {
		if len(*text) <= atStart+atEnd {
			return
		}
		const mark = "\n…\n"
		start := strings.TrimRightFunc((*text)[:atStart], inWord)
		end := strings.TrimLeftFunc((*text)[len(*text)-atEnd+len(mark):], inWord)
		*text, m.Cut = strings.TrimSpace(strings.ToValidUTF8(start+mark+end, "")), true
	}
	if m.Kind == event.Proposal {
		cut(&m.Text, 0, maxProposal)
	}
	cut(&m.Text, maxMessage/2, maxMessage/2)
	cut(&m.Detail, maxMessage/2, maxMessage/2)
	for i := range m.Options {
		cut(&m.Options[i].Description, maxMessage/2, maxMessage/2)
	}
}

// Answer returns a person's reply to a question that a call asked. Clients agree on a question's
// form: its text is under "question", and its "options" have a "label" and a "description".
// The reply is a string or a list of them, and is missing if the question timed out.
func Answer(callID string, question scan.Record, reply gjson.Result) event.Message {
	var choices []string
	for choice := range reply.Values() {
		choices = append(choices, choice.Str)
	}
	m := event.Message{
		Kind: event.Answer, CallID: callID, Text: strings.Join(choices, ", "),
		Detail: question.Get("question").Str,
	}
	var labels []string
	for option := range question.Items("options") {
		about := option.Get("description").Str + "\n" + option.Get("preview", "markdown").Str
		labels = append(labels, option.Get("label").Str)
		m.Options = append(m.Options, event.Option{Label: option.Get("label").Str,
			Description: strings.TrimSpace(about)})
	}
	for _, choice := range choices {
		for _, i := range leadingLabels(choice, labels, question.Get("multiSelect").Bool()) {
			m.Options[i].Chosen = true
		}
	}
	return m
}

// leadingLabels returns the labels that a reply consists of. Where several may be chosen they are
// joined by commas, and the person's own words may follow. Words that only start as a label does,
// such as "Yes, but not yet", choose nothing otherwise.
func leadingLabels(reply string, labels []string, several bool) []int {
	if i := slices.Index(labels, reply); i >= 0 {
		return []int{i}
	}
	longest := -1
	for i, label := range labels {
		if several && strings.HasPrefix(reply, label+", ") &&
			(longest < 0 || len(label) > len(labels[longest])) {
			longest = i
		}
	}
	if longest < 0 {
		return nil
	}
	return append(leadingLabels(reply[len(labels[longest])+len(", "):], labels, true), longest)
}

// machineTags enclose text that a client adds to a user's message or sends in the user's role.
var machineTags = SetOf(`system-reminder local-command-stdout local-command-stderr
	local-command-caveat bash-stdout bash-stderr bash-notification task-notification
	agent-notification teammate-message cross-session-message channel tick user-prompt-submit-hook
	session-start-hook post-tool-use-hook ide_opened_file ide_selection ide_diagnostics
	command-message command-contents skill-format system_instruction system-instruction
	github-webhook-activity scheduled-task environment_context user_instructions
	subagent_notification turn_aborted user_action recommended_plugins skill INSTRUCTIONS
	user_shell_command hook_prompt goal_context codex_internal_context heartbeat session_context
	hook_context state_snapshot`)

// humanTags enclose what the user typed.
var humanTags = SetOf("command-name command-args bash-input user-memory-input")

// WithoutMachineText removes the elements that a machine wrote, and the tags around those that a human did.
func WithoutMachineText(text string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, "<")
		if !found {
			return strings.TrimSpace(b.String() + text)
		}
		name := after[:max(0, strings.IndexAny(after[:min(len(after), 40)], "> \n"))]
		if !machineTags[name] && !humanTags[name] {
			b.WriteString(text[:len(before)+1])
			text = after
			continue
		}
		inner, rest, _ := strings.Cut(after[len(name)+1:], "</"+name+">")
		if b.WriteString(strings.TrimRight(before, " \n")); humanTags[name] {
			b.WriteString(" " + inner)
		}
		text = rest
	}
}
