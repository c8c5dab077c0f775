package inspect

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// A sampleReader holds the state of one sample.
type sampleReader struct {
	p           *reader.Part
	version     string
	model       string
	attachments map[string]scan.Record
	added       int // calls and messages, whose number tells a repeat from a copy
}

func readSample(f *reader.File, eval gjson.Result, sample scan.Record) {
	name := sampleName(sample)
	if log := eval.Get("task_id").Str; log != "" {
		name = log + "/" + name
	}
	r := &sampleReader{
		p:           f.NewRun(name),
		attachments: maps.Collect(sample.Member("attachments", "transcript.content").Members()),
		version:     eval.Get("packages.inspect_ai").Str, model: eval.Get("model").Str,
	}
	addLabels(r.p, eval, sample)
	events := sample.Member("events", "transcript.events")
	r.p.Advance(sample, events.First().Get("timestamp"), false)

	t := readTranscript(sample, events)
	if t.gated || eval.Get("config.approval").IsObject() {
		r.p.SetMode(approvalMode)
	}
	r.addSteps(sample, t.steps)
	if failure := sample.Member("error"); failure.Has() && t.modelFailed {
		r.p.DiedOf(event.APIFailure, failure.Get("message").Str)
	} else if failure.Has() {
		r.p.Died(cmp.Or(failure.Get("message").Str, failure.Get().Str))
	}
}

// addSteps adds the calls, and the messages of the conversation at their places among them.
func (r *sampleReader) addSteps(sample scan.Record, steps []step) {
	prompts := r.promptsByReply(sample)
	due := prompts[""]
	for _, s := range steps {
		key := r.replyKey(s.reply)
		later, inConversation := prompts[key]
		isMain := s.call == nil && s.agent == "" && (inConversation || len(prompts) == 1)
		if isMain || s.call != nil && r.added == 0 {
			r.addPrompts(due)
			due = nil
		}
		r.p.Advance(s.at, s.at.Get("timestamp"), false)
		if s.call != nil {
			r.addCall(s.call, s.agent)
		} else if isMain {
			r.p.AgentText(r.place(), r.words(s.reply))
			if key != "" {
				due = later
			}
		}
	}
	r.addPrompts(due)
}

func (r *sampleReader) addPrompts(messages []scan.Record) {
	for _, m := range messages {
		text := harness.UserWords(r.words(m))
		r.p.Say(r.place(), event.Message{Kind: event.Typed, Text: text, Line: m.Line()})
	}
}

func (r *sampleReader) place() string {
	r.added++
	return strconv.Itoa(r.added)
}

// promptsByReply returns the user's messages by the key of the model's reply that they follow.
// Every reply has an entry, and the opening prompts are under "". What a subagent hands back stands
// in the user's role too, but follows no reply of the main agent's.
func (r *sampleReader) promptsByReply(sample scan.Record) map[string][]scan.Record {
	prompts, key := map[string][]scan.Record{"": nil}, ""
	for m := range sample.Items("messages") {
		switch role := m.Get("role").Str; {
		case role == "assistant" && m.Get("source").Str != "input":
			key = r.replyKey(m)
			if _, seen := prompts[key]; !seen {
				prompts[key] = nil
			}
		case role == "user" && !m.Has("tool_call_id") && !m.Get("metadata.summary").Bool():
			prompts[key] = append(prompts[key], m)
		}
	}
	if input := sample.Member("input"); prompts[""] == nil && input.IsString() {
		prompts[""] = []scan.Record{input}
	} else if prompts[""] == nil {
		for m := range input.Items() {
			if m.Get("role").Str == "user" {
				prompts[""] = append(prompts[""], m)
			}
		}
	}
	return prompts
}

// replyKey returns what a reply has in common in an event and in the conversation.
func (r *sampleReader) replyKey(reply scan.Record) string {
	if !reply.Has() {
		return ""
	}
	return cmp.Or(reply.Get("id").Str, reply.First("tool_calls").Get("id").Str, "text "+r.words(reply))
}

// words returns the text of a message, or of a string that stands for one.
func (r *sampleReader) words(message scan.Record) string {
	if !message.IsString() {
		message = message.Member("content")
	}
	return scan.Unescape(r.escaped(message))
}

// escaped returns a string or a list of blocks as a text with its escapes in place.
func (r *sampleReader) escaped(content scan.Record) string {
	if content.IsString() {
		text := content.Escaped()
		if m := reference.FindStringSubmatch(`"` + text[:min(len(text), 100)] + `"`); m != nil {
			return r.attachments[m[1]].Escaped()
		}
		return text
	}
	if content.IsObject() {
		return r.escaped(content.Member("text"))
	}
	var texts []string
	for block := range content.Items() {
		if kind := block.Get("type").Str; kind == "text" || kind == "" {
			texts = append(texts, r.escaped(block))
		}
	}
	return strings.Join(texts, `\n`)
}

// reference is a JSON string that stands for a long one among the sample's attachments.
var reference = regexp.MustCompile(`"(?:attachment|tc)://(\w+)"`)

// arguments returns a call's arguments with their attachments, and whether all of those were there.
func (r *sampleReader) arguments(call scan.Record) (a reader.Arguments, whole bool) {
	whole = true
	raw := reference.ReplaceAllStringFunc(call.Get("arguments").Raw, func(quoted string) string {
		text := r.attachments[reference.FindStringSubmatch(quoted)[1]]
		if !text.IsString() {
			whole = false
			return quoted
		}
		return text.Get().Raw
	})
	return reader.ArgumentsOf(scan.Parse(raw)), whole
}
