// Package miniswe reads mini-swe-agent's trajectories: chat messages, with or without a description
// of the run around them. A command is a tool call, or a block of code in the model's text.
package miniswe

import (
	"regexp"
	"slices"
	"strings"

	"ampstat/parse/internal/chat"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares mini-swe-agent's trajectories. Each command has a shell of its own.
var Client = reader.Client{
	Name:   "mini-swe-agent",
	Traits: reader.Traits{NoGate: true},
	Formats: []reader.Format{
		{Match: matchRun, Open: reader.EachAlone(readRun), Document: true},
		{Match: matchMessage, Open: openMessages},
	},
}

// marks are words of the harness's prompts, by which its messages are known when they stand alone.
var marks = []string{
	"COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", "MINI_SWE_AGENT_FINAL_OUTPUT", "mswea_bash_command",
	"exactly ONE bash code block",
}

func isMarked(m scan.Record) bool {
	if role := m.Get("role").Str; role != "system" && role != "user" {
		return false
	}
	text := reader.EscapedContent(m.Member("content"), "")
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
}

func matchRun(rec scan.Record) (reader.Head, bool) {
	ok := rec.Has("info.mini_version", "info.config.agent.instance_template") ||
		strings.HasPrefix(rec.Get("trajectory_format").Str, "mini-swe-agent")
	for m := range rec.Items("messages") {
		if ok = ok || isMarked(m); ok || m.Get("role").Str != "system" {
			break
		}
	}
	return chat.MatchRun(rec, ok)
}

func matchMessage(m scan.Record) (reader.Head, bool) {
	return reader.Head{NeedsHeader: !isMarked(m)}, m.Has("role") && m.Has("content", "tool_calls")
}

func readRun(f *reader.File, rec scan.Record) {
	p, info := chat.NewRun(f, rec), rec.Member("info")
	status := info.Get("exit_status").Str
	p.SetLabel("exit_status", status)
	p.SetLabel("model", info.Get("config.model.model_name").Str)
	harness.SetProject(p, info.Get("config.environment.cwd").Str)
	r := newRun(p)
	for m := range rec.Items("messages") {
		r.add(m)
	}
	r.end(status, info.Get("exception_str", "submission").Str)
	for _, step := range p.Steps {
		if step.Call != nil {
			step.Call.Version = info.Get("mini_version").Str
		}
	}
}

// openMessages reads the first versions' files, which are bare lists.
func openMessages(f *reader.File) func(scan.Record) {
	var r *run
	list := 0
	return func(m scan.Record) {
		if r == nil || m.List() != list || m.Get("role").Str == "system" {
			r, list = newRun(f.NewRun("")), m.List()
		}
		r.add(m)
	}
}

// A run is a conversation in which the harness, too, speaks in the user's role.
type run struct {
	part    *reader.Part
	talk    *chat.Conversation
	started bool // The model has spoken.
}

func newRun(p *reader.Part) *run {
	talk := chat.NewConversation(p)
	talk.Model, talk.TextCalls = p.Labels["model"], TextCalls
	return &run{part: p, talk: talk}
}

// commandBlocks are the ways to write a command in text. The plain one comes last, since under the
// others it only illustrates.
var commandBlocks = []*regexp.Regexp{
	regexp.MustCompile("(?s)```mswea_bash_command\\s*\n(.*?)\n```"),
	regexp.MustCompile("(?s)<mswea_bash_command>(.*?)</mswea_bash_command>"),
	regexp.MustCompile("(?s)<bash_code>(.*?)</bash_code>"),
	regexp.MustCompile("(?s)```bash\\s*\n(.*?)\n```"),
}

// TextCalls returns the command in a message. The harness runs none of a message that has several.
func TextCalls(text string) (string, []*reader.Entry) {
	for _, block := range commandBlocks {
		switch found := block.FindAllStringSubmatchIndex(text, 2); len(found) {
		case 1:
			at := found[0]
			command := map[string]string{"command": strings.TrimSpace(text[at[2]:at[3]])}
			return text[:at[0]], []*reader.Entry{harness.NewEntry("", "bash", harness.ArgumentsFrom(command))}
		case 2:
			return text, nil
		}
	}
	return text, nil
}

var (
	rejection = regexp.MustCompile(`^Commands? not executed\. ` +
		`(?:The user rejected your commands? with the following message:|Switching to human mode)`)
	interruption = regexp.MustCompile(
		`^(?:Interrupted by user: (?:Temporary interruption caught\.)?|The user added a new task:)`)
)

func (r *run) add(m scan.Record) {
	switch role := m.Get("role").Str; {
	case role == "exit":
		r.end(m.Get("extra.exit_status").Str, m.Get("content").Str)
	case role == "user" && r.started:
		r.addUser(m)
	case role == "" && m.Get("object").Str == "response":
		r.started = true
		for item := range m.Items("output") {
			r.talk.Add(item)
		}
	default:
		r.started = r.started || role == "assistant"
		r.talk.Add(m)
	}
}

// addUser reads a later message in the user's role. Only some hold a person's words.
func (r *run) addUser(m scan.Record) {
	p, text := r.part, reader.WordsOf(m.Member("content"))
	p.Advance(m, m.Get("timestamp"), false)
	if opening := rejection.FindString(text); opening != "" {
		words := text[len(opening):]
		for _, e := range r.talk.EndTurn() {
			p.Outcome(e.ID).Gate = reader.Blocked(event.ByUser, text)
			p.Say("", event.Message{Kind: event.Refusal, CallID: e.ID, Text: words})
		}
	} else if opening := interruption.FindString(text); opening != "" {
		r.talk.EndTurn()
		p.Prompt("", text[len(opening):])
	} else if r.talk.AwaitsText() {
		r.talk.Add(m)
	}
}

// isError tells the errors among exit statuses, which are all names of exceptions.
var isError = regexp.MustCompile(`Error|Exception|Timeout`)

// end reads how the run ended.
func (r *run) end(status, message string) {
	if isError.MatchString(status) && r.part.Failure.Source == "" {
		harness.Died(r.part, strings.TrimSuffix(status+": "+message, ": "))
	}
	if status != "Submitted" {
		return
	}
	// The command that hands in the work ends the run before its result is written.
	if turn := r.talk.EndTurn(); len(turn) == 1 {
		harness.Ran(r.part, turn[0].ID, "", false)
	}
}
