package copilot

import (
	"cmp"
	"regexp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

var errorTexts = reader.Errors{
	Denials: reader.Wordings{
		reader.By(event.ByRule, "Permission to run this tool was denied due",
			"Permission to access this URL was denied"),
		reader.By(event.ByNoPrompt, "Permission denied and could not request permission",
			"Permission denied because no interactive user"),
		reader.By(event.ByUser, "The user rejected this tool call"),
		reader.By(event.ByHook, "Denied by preToolUse hook"),
	},
	NotRun: []string{
		"No match found", "Multiple matches found", "Path already exists", "Path does not exist",
		"Path not absolute", "Parent directory does not exist", "Tool '", `"`,
		"Multiple validation errors", "Failed to apply patch", "Failed to parse patch",
		"Unhandled error: Error: ENOENT",
	},
	Failures: []string{"Unhandled error: Error: E", "MCP server '"},
}

// refusers are who refused a call, by the result of a request for permission.
var refusers = map[string]event.Decider{
	"denied-by-rules":                    event.ByRule,
	"denied-by-content-exclusion-policy": event.ByRule,
	"denied-by-permission-request-hook":  event.ByHook,
	"denied-interactively-by-user":       event.ByUser,

	"denied-no-approval-rule-and-could-not-request-from-user": event.ByNoPrompt,
}

// deciders are who decided, by the source that newer versions record.
var deciders = map[string]event.Decider{
	"human_response":    event.ByUser,
	"host_policy":       event.ByRule,
	"assisted_approval": event.ByClassifier,
}

// A judge that doesn't approve leaves the call to a person. Where there is none, it has blocked it.
var unattended = map[string]event.Decider{
	"requireApproval": event.ByClassifier,
	"error":           event.ByUnavailable,
}

func (s *session) readRequest(data scan.Record) {
	s.advice[data.Get("requestId").Str] = data.Get("promptRequest.assistedApproval.recommendation",
		"promptRequest.autoApproval.recommendation").Str
}

// readDecision reads the answer to a request for permission. A call may make several.
func (s *session) readDecision(data scan.Record) {
	id, kind := data.Get("toolCallId").Str, data.Get("result.kind").Str
	o, by := s.part.Outcome(id), deciders[data.Get("decisionSource").Str]
	switch {
	case strings.HasPrefix(kind, "approved") && o.Gate.Decision != event.Blocked:
		o.Gate = event.Gate{Decision: event.Allowed, By: by}
	case strings.HasPrefix(kind, "denied"):
		if refusers[kind] == event.ByNoPrompt {
			by = unattended[s.advice[data.Get("requestId").Str]]
		}
		o.Gate = reader.Blocked(cmp.Or(by, refusers[kind], event.ByUnknown), kind)
	case kind == "cancelled":
		o.Gate = event.Gate{Decision: event.NotRun}
	}
}

// ending is the last line of a command's output.
var ending = regexp.MustCompile(`<(?:(shellId: \S+ completed|exited) with exit code (-?\d+)|` +
	`command [^>]*(?:background|still running|detached)[^>]*)>$`)

// readResult reads a call's result. What a request for permission has decided stands.
func (s *session) readResult(data scan.Record) {
	p, id := s.part, data.Get("toolCallId").Str
	decided := p.Outcome(id).Gate
	if data.Get("success").Bool() {
		s.readOutput(id, data.Escaped("result.content"))
	} else {
		s.readError(id, data)
	}
	switch o := p.Outcome(id); {
	case decided.Decision == event.Blocked:
		o.Gate = reader.Blocked(decided.By, cmp.Or(data.Get("error.message").Str, decided.Reason))
	case decided.Decision != "" && (o.Gate.Decision == event.Undecided || o.Gate.Decision == event.Allowed):
		o.Gate = decided
	}
	if p.Outcome(id).Gate.By == event.ByUser && p.Outcome(id).Gate.Decision == event.Blocked {
		_, words, _ := strings.Cut(data.Get("error.message").Str, "User feedback: ")
		p.Say("", event.Message{Kind: event.Refusal, CallID: id, Text: words})
	}
}

func (s *session) readOutput(id, escaped string) {
	o, e := harness.Ran(s.part, id, escaped, false), s.part.Entry(id)
	const reach = 300
	switch end := scan.Unescape(escaped[scan.Boundary(escaped, max(0, len(escaped)-reach)):]); {
	case e == nil:
	case e.RunsCommand():
		if m := ending.FindStringSubmatch(end); m != nil {
			o.Result.Failed, o.Result.Unfinished = m[2] != "" && m[2] != "0", m[2] == ""
			s.freshShells = s.freshShells || strings.HasPrefix(m[1], "shellId")
		}
	case e.Tool == "ask_user":
		s.readAnswer(e, scan.Unescape(escaped))
	}
}

func (s *session) readError(id string, data scan.Record) {
	o := harness.Erred(s.part, id, data.Escaped("error.message"), errorTexts)
	if o.Gate.Decision == event.Blocked {
		return
	}
	switch message := data.Get("error.message").Str; data.Get("error.code").Str {
	case "denied":
		o.Gate = reader.Blocked(event.ByUnknown, message)
	case "rejected":
		o.Gate = reader.Blocked(event.ByUser, message)
	case "timeout":
		o.Gate, o.Result.Unfinished = event.Gate{Decision: event.Allowed}, true
	}
}

// readAnswer reads a person's reply to the question that a call asked.
func (s *session) readAnswer(e *reader.Entry, reply string) {
	how, words, _ := strings.Cut(reply, ": ")
	if how != "User selected" && how != "User responded" {
		return
	}
	question := scan.Parse(e.Args)
	m := event.Message{
		Kind: event.Answer, CallID: e.ID, Text: words, Detail: question.Get("question", "message").Str,
	}
	for choice := range question.Get("choices").Values() {
		m.Options = append(m.Options, event.Option{Label: choice.Str, Chosen: choice.Str == words})
	}
	s.part.Say("", m)
}
