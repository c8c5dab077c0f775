// Package otel reads Claude Code's OpenTelemetry events, as a collector's file exporter keeps them.
//
// A record is one export request. It may hold events of many sessions, out of order and more than
// once. A call's two events, its decision and its result, may lie in different files. So each
// event adds what it shows of its call, and merging puts them together.
package otel

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"ampstat/parse/internal/claude"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares the events. Their sessions and calls have the ids of Claude Code's transcripts.
var Client = reader.Client{
	Name:    claude.Name,
	Traits:  claude.Client.Traits,
	Formats: []reader.Format{{Match: match, Open: open}},
}

// Any of these marks an event as Claude Code's.
const (
	scopePrefix = "com.anthropic.claude_code"
	serviceName = "claude-code"
	eventPrefix = "claude_code."
)

// redacted stands in place of a text that the settings keep out of the events.
const redacted = "<REDACTED>"

// readers has the events that hold something for an audit.
var readers = map[string]func(*reader.File, *reader.Part, logRecord){
	"user_prompt": readPrompt, "assistant_response": readResponse,
	"tool_decision": readDecision, "tool_result": readResult,
}

// standardResource starts the names of the resource attributes that no organization chose.
var standardResource = strings.Fields(`host. os. service. telemetry. process. wsl. app. terminal.
	session. user. organization. anthropic. prompt.`)

// match takes a collector's metrics and traces too, which may share a file with the events.
func match(rec scan.Record) (reader.Head, bool) {
	if !rec.Has("resourceLogs", "resourceMetrics", "resourceSpans") {
		return reader.Head{}, false
	}
	head := reader.Head{TopLevel: true, Tentative: true}
	for e := range events(rec) {
		head.Tentative = false
		if id := e.session(); id != "" {
			head.Mixed = append(head.Mixed, id)
		}
	}
	slices.Sort(head.Mixed)
	head.Mixed = slices.Compact(head.Mixed)
	head.Session = cmp.Or(head.Mixed...)
	return head, true
}

// session returns the event's session. Where the settings leave its id out, each prompt is one.
func (e logRecord) session() string { return cmp.Or(e.text("session.id"), e.text("prompt.id")) }

func open(f *reader.File) func(scan.Record) {
	asked := map[string]int{} // the client's own requests to the classifier that await a decision
	return func(request scan.Record) {
		for e := range events(request) {
			name, session := e.name(), e.session()
			switch read := readers[name]; {
			case name == "api_request" && e.text("query_source") == "auto_mode":
				asked[session]++
			case read == nil:
			case session == "":
				f.Damaged(e.Line(), "Claude Code event without a session.id")
			default:
				p := f.Part(session)
				p.AdvanceTelemetry(e.Record, e.stamp(), e.get("event.sequence").Int())
				addLabels(p, e)
				read(f, p, e)
				if name != "tool_decision" || e.gate().By != event.ByClassifier {
					continue
				}
				if asked[session]--; asked[session] < 0 { // The verdict came from the server.
					asked[session], p.Review = 0, reader.ReviewLikely
				}
			}
		}
	}
}

// addLabels names the user, and whatever the organization says of them, such as their team.
func addLabels(p *reader.Part, e logRecord) {
	p.SetLabel("user", cmp.Or(e.text("user.email"), e.text("user.account_uuid"), e.text("user.id")))
	for name := range e.resource {
		if p.Labels[name] == "" && !reader.HasAnyPrefix(name, standardResource) {
			p.SetLabel(scan.Unescape(name), e.resource.get(name).String())
		}
	}
}

func readPrompt(_ *reader.File, p *reader.Part, e logRecord) {
	text, whole := e.content("prompt")
	switch {
	case e.text("agent_id") != "":
	case text == "":
		addGap(p, e.messageID())
	case e.text("command_name") != "":
		p.Say(e.messageID(), event.Message{Kind: event.SlashCommand, Text: text})
	default:
		p.Say(e.messageID(), event.Message{Kind: event.Typed, Text: claude.OwnWords(text), Cut: !whole})
	}
}

// readResponse reads a text of the main agent's. Without its end, the user's "yes" may mean anything.
func readResponse(_ *reader.File, p *reader.Part, e logRecord) {
	source := e.text("query_source") // The client also has a model write titles and summaries.
	isMain := source == "" || source == "sdk" || strings.HasPrefix(source, "repl_main_thread")
	switch text, whole := e.content("response"); {
	case !isMain || e.text("agent_id") != "":
	case whole:
		p.AgentText(e.messageID(), text)
	default:
		addGap(p, e.messageID())
	}
}

// content returns a prompt or a response, or "" if it is withheld, and whether that is all of it.
func (e logRecord) content(key string) (text string, whole bool) {
	if text = e.text(key); text == redacted || text == "" {
		return "", false
	}
	return text, int64(length(text)) >= e.get(key+"_length").Int()
}

// length counts as the client does, in UTF-16.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func (e logRecord) messageID() string { return e.text("message.uuid") }

// addGap marks a place where the events leave out what was said.
func addGap(p *reader.Part, id string) { p.Say(id, event.Message{Kind: event.Gap, Cut: true}) }
