// Package chat reads runs that are saved as lists of chat messages, in the forms of OpenAI's chat
// completions, OpenAI's Responses and Anthropic's Messages.
package chat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares chat messages. Many harnesses' own formats hold such a list too, so it must be
// the last that is tried.
var Client = reader.Client{
	Name:   "chat",
	Traits: reader.Traits{NoGate: true, MayKeepFolder: true},
	Formats: []reader.Format{
		{Match: matchRow, Open: reader.EachAlone(readRow), Document: true, Generic: true},
		{Match: matchMessage, Open: openMessages, Generic: true},
	},
}

// These are the members of a row.
var (
	listKeys = []string{
		"messages", "traj", "trajectory", "conversation", "conversations", "history", "transcript",
		"chatMessages", "items", "input", "prompt", "request.messages", "request.input", "body.messages",
	}
	// replyKeys hold what the model said to the list.
	replyKeys = []string{"completion", "output", "response.output", "choices", "response.choices"}
	idKeys    = []string{
		"id", "session_id", "sessionId", "run_id", "trajectory_id", "traj_id", "conversation_id", "uuid",
		"custom_id", "sample_id", "instance_id", "task_id",
	}
	errorKeys = []string{"error", "exception", "metadata.error", "info.error", "response.error"}
)

var roles = reader.SetOf("system developer user assistant tool function")

// roleOf returns a message's role. Whatever it is called, the one that makes calls is the assistant.
func roleOf(message scan.Record) string {
	role := strings.ToLower(message.Get("role").Str)
	if role != "" && !roles[role] && hasCalls(message) {
		return "assistant"
	}
	return role
}

func isMessage(rec scan.Record) bool {
	if rec.Has("role") {
		return roles[roleOf(rec)] && rec.Has("content", "tool_calls", "function_call")
	}
	return rec.Has("call_id", "id") && isItem(rec.Get("type").Str)
}

// isAgents reports whether a message is the model's.
func isAgents(message scan.Record) bool {
	return roleOf(message) == "assistant" || message.Get("message.role").Str == "assistant" ||
		!message.Has("role") && isItem(message.Get("type").Str)
}

// listOf returns the first of a row's lists that is one of messages.
func listOf(row scan.Record) (list scan.Record, ok bool) {
	for _, key := range listKeys {
		if list := row.Nested(key); isMessage(list.First()) {
			return list, true
		}
	}
	return scan.Record{}, false
}

// messagesOf returns a row's messages, with the reply that may stand beside them.
func messagesOf(row scan.Record) (messages []scan.Record) {
	list, _ := listOf(row)
	messages = slices.Collect(list.Items())
	for _, key := range replyKeys {
		if choice := row.First(key).Member("message"); choice.IsObject() {
			return append(messages, choice)
		} else if isMessage(row.First(key)) {
			return slices.AppendSeq(messages, row.Items(key))
		}
	}
	if reply := row.Member("response"); isMessage(reply) {
		return append(messages, reply)
	}
	return messages
}

func matchRow(row scan.Record) (reader.Head, bool) {
	if _, ok := listOf(row); !ok && !isMessage(row.First("output")) {
		return reader.Head{}, false
	}
	// A list in which the model never speaks may as well be a prompt that was never run.
	head := reader.Head{Session: IDOf(row), Alone: true, Tentative: errorOf(row) == ""}
	for _, message := range messagesOf(row) {
		if head.Tentative = head.Tentative && !isAgents(message); !head.Tentative {
			break
		}
	}
	return head, true
}

// MatchRun is what a format's Match returns for a record that is a whole run if ok is set.
func MatchRun(row scan.Record, ok bool) (reader.Head, bool) {
	if !ok {
		return reader.Head{}, false
	}
	return reader.Head{Session: IDOf(row), Alone: true}, true
}

// IDOf returns the id of a row of a corpus, or "".
func IDOf(row scan.Record) string {
	if id := row.Get(idKeys...); id.Type != gjson.JSON {
		return id.String()
	}
	return ""
}

// errorOf returns the error that a row says its run died on, or "".
func errorOf(row scan.Record) string {
	switch e := row.Get(errorKeys...); {
	case e.IsObject() && len(e.Map()) > 0:
		kind := row.Member(errorKeys...).Get("type", "code", "name").String()
		return cmp.Or(strings.Trim(kind+": "+e.Get("message").Str, ": "), "error")
	case e.Type == gjson.True:
		return "error"
	case e.Str != "" && e.Str != "None":
		return e.Str
	}
	for _, key := range [...]string{"status", "stop_reason", "finish_reason", "metadata.status"} {
		if status := strings.ToLower(row.Get(key).Str); strings.HasSuffix(status, "error") {
			return status
		}
	}
	return ""
}

func readRow(f *reader.File, row scan.Record) {
	p := NewRun(f, row)
	c := NewConversation(p)
	c.Model = cmp.Or(p.Labels["model"], p.Labels["model_name"], row.Get("request.model").Str)
	if _, ok := listOf(row); !ok {
		p.Prompt("input", row.Get("input", "request.input").Str)
	}
	for _, message := range messagesOf(row) {
		c.Add(message)
	}
}

// NewRun returns the part for a row of a corpus, with the row's id, labels, folder and error.
func NewRun(f *reader.File, row scan.Record) *reader.Part {
	p := f.NewRun(IDOf(row))
	addLabels(p, row)
	p.Advance(row, row.Get("timestamp", "created_at", "start_time"), false)
	if dir := row.Get("cwd", "workdir", "working_dir", "metadata.cwd").Str; reader.IsAbs(dir) {
		p.Project = dir
	}
	harness.Died(p, errorOf(row))
	return p
}

// unlabelled are the members of a row that are its name or its content.
var unlabelled = reader.SetOf("id system instructions input output error exception completion response")

// addLabels makes labels of a row's metadata, its scores and its own short values.
func addLabels(p *reader.Part, row scan.Record) {
	p.AddLabels("", row.Get("metadata", "meta"))
	p.AddLabels("", row.Get("labels"))
	p.AddLabels("score", row.Get("scores"))
	for name, value := range row.Members() {
		if !value.IsArray() && !value.IsObject() && !unlabelled[name] && !slices.Contains(listKeys, name) {
			p.AddLabels(name, value.Get())
		}
	}
}

func matchMessage(message scan.Record) (reader.Head, bool) {
	if !isMessage(message) {
		return reader.Head{}, false
	}
	// An API's reply that was saved alone is no run.
	isReply := message.List() == 0 && message.Get("type").Str == "message" && !hasCalls(message)
	return reader.Head{Tentative: isReply || !isAgents(message)}, true
}

// openMessages reads messages that stand in a bare list, or one to a line. Each list is a run,
// and so is each stretch of lines that starts with the file's first system prompt.
func openMessages(f *reader.File) func(scan.Record) {
	var (
		c       *Conversation
		list    int
		opening string
	)
	return func(message scan.Record) {
		system := ""
		if message.Get("role").Str == "system" {
			system = reader.Content(message.Member("content"), `\n`)
		}
		if c == nil || message.List() != list || system != "" && system == opening {
			c, list, opening = NewConversation(f.NewRun("")), message.List(), system
		}
		c.Add(message)
	}
}
