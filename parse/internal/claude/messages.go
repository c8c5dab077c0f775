package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

const (
	commandTag   = "<command-name>"
	summaryStart = "This session is being continued from"
	planStart    = "Implement the following plan:"
)

// machineTexts start the user-role texts that the client, a hook or another agent wrote.
var machineTexts = []string{
	"[Request interrupted", "[Image: ", "[Image source: ", "[Tool result", "Caveat: The messages below",
	"Stop hook feedback:", "SubagentStop hook feedback:", "Base directory for this skill:",
	"Continue from where you left off.", "Your task is to create a detailed summary", "Tool loaded.",
	"Unknown skill: ", "Unknown slash command: ", "Unknown command: ", summaryStart, planStart,
	"Another Claude session sent a message", "A session-scoped Stop hook is now active",
	"<task-notification>", "<teammate-message", // Lines of the client's follow these tags.
}

// userText reads a text in the user's role in the main conversation.
func (c *logReader) userText(rec *record, content scan.Record) {
	id, escaped, command := rec.Get("uuid").Str, reader.EscapedContent(content, `\n`), c.command
	start := strings.TrimSpace(reader.Start(escaped, 1<<10)) // Most long texts are the client's own.
	c.command = nil
	c.noteAddedDir(start)
	switch {
	case rec.Get("isCompactSummary").Bool() || strings.HasPrefix(start, summaryStart):
		c.p.Say(id, event.Message{Kind: event.Gap})
	case rec.Has("planContent") || strings.HasPrefix(start, planStart) && byHuman(rec.Record):
		// The user approved a plan and had the client start on it with a fresh context.
		plan := strings.TrimPrefix(strings.TrimSpace(scan.Unescape(escaped)), planStart)
		c.p.Say(id, event.Message{Kind: event.Plan, Text: cmp.Or(rec.Get("planContent").Str, plan), Approved: true})
	case byHuman(rec.Record):
		c.typed(id, content)
	case command != nil && rec.Get("isMeta").Bool() && rec.Get("parentUuid").Str == c.commandID:
		command.Detail = reader.WithoutMachineText(scan.Unescape(escaped))
		reader.Bound(command)
	}
}

// typed records what a person typed of a message's content, as a prompt or as a slash command.
func (c *logReader) typed(id string, content scan.Record) {
	var words []string
	texts := reader.TextsOf(content)
	for _, text := range texts {
		if own := OwnWords(text); own != "" {
			words = append(words, own)
		}
	}
	m := event.Message{Kind: event.Typed, Text: strings.Join(words, "\n")}
	if strings.HasPrefix(m.Text, "/") && strings.Contains(strings.Join(texts, ""), commandTag) {
		m.Kind = event.SlashCommand
		c.command, c.commandID = c.p.Say(id, m), id
		return
	}
	c.p.Say(id, m)
}

// OwnWords returns what a person typed of a text in the user's role.
func OwnWords(text string) string {
	if reader.HasAnyPrefix(strings.TrimSpace(text), machineTexts) {
		return ""
	}
	return reader.WithoutMachineText(text)
}

// byHuman reports whether the marks on a message or a queued prompt allow that a person wrote it.
func byHuman(rec scan.Record) bool {
	for _, mark := range [...]string{"isMeta", "isCompactSummary", "isSynthetic",
		"isVisibleInTranscriptOnly"} {
		if rec.Get(mark).Bool() {
			return false
		}
	}
	origin, mode := rec.Get("origin.kind").Str, rec.Get("commandMode").Str
	return !rec.Has("sourceToolUseID", "planContent") && rec.Get("promptSource").Str != "system" &&
		(origin == "" || origin == "human") && (mode == "" || mode == "prompt" || mode == "bash")
}

// replies records what a call's result shows a person to have decided: a plan's fate, answers or
// a refusal. The log may not have shown the call yet.
func (c *logReader) replies(rec *record, id string, detail scan.Record, escaped string) {
	call, e := c.p.Entry(id), evidenceOf(c.p.Outcome(id))
	say := func(m event.Message) {
		m.CallID, m.Agent = id, rec.agent
		c.p.Say("", m)
	}
	var args scan.Record
	isPlan := call == nil && detail.Has("plan")
	if call != nil && call.Role == reader.Asks {
		args, isPlan = scan.Parse(call.Args), call.Tool == "ExitPlanMode" || call.Tool == "exit_plan_mode"
	}
	refused := e.isError && Denials.Who(e.text) == event.ByUser
	if isPlan && (refused || !e.isError) {
		// The result has the plan as the user left it. A subagent's is approved by no person.
		plan := cmp.Or(detail.Get("plan").Str, args.Get("plan").Str)
		say(event.Message{Kind: event.Plan, Text: plan, Approved: !refused && rec.agent == ""})
	}
	switch {
	case refused:
		say(event.Message{Kind: event.Refusal, Text: refusalWords(scan.Unescape(escaped))})
	case !e.isError && (call == nil || call.Role == reader.Asks):
		for _, m := range answers(cmp.Or(detail.Member("questions"), args.Member("questions")), detail, escaped) {
			say(m)
		}
	}
}

// answers returns a message for each question of AskUserQuestion, with the notes that the user added.
func answers(questions, detail scan.Record, escaped string) []event.Message {
	asked, replies := slices.Collect(questions.Items()), detail.Get("answers").Map()
	for text := range detail.Get("answers").Keys() {
		isAsked := func(q scan.Record) bool { return q.Get("question").Str == text.Str }
		if !slices.ContainsFunc(asked, isAsked) {
			asked = append(asked, scan.Parse(`{"question":`+text.Raw+`}`))
		}
	}
	notes := detail.Get("annotations").Map()
	var all []event.Message
	for _, question := range asked {
		text := question.Get("question").Str
		reply := replies[text]
		if !detail.IsObject() { // The result's text has the replies as "question"="reply".
			words, _ := reader.Between(scan.Unescape(escaped), `"`+text+`"="`, `"`)
			reply = gjson.Result{Type: gjson.String, Str: words}
		}
		m := reader.Answer("", question, reply)
		m.Text += "\n" + notes[text].Get("notes").Str
		all = append(all, m)
	}
	return all
}

// refusalWords returns what the user said when refusing a call.
func refusalWords(text string) string {
	text = event.WithoutReminders(text)
	_, words, found := strings.Cut(text, "he user said:")
	if !found {
		_, words, _ = strings.Cut(text, "The user provided the following reason for the rejection:")
	}
	words, _, _ = strings.Cut(words, "\n\nNote: The user's next message")
	if strings.HasPrefix(strings.TrimSpace(words), "The user wants to clarify these questions") {
		return "" // These are the client's words, followed by the model's questions.
	}
	return words
}
