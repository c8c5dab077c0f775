package openhands

import (
	"cmp"
	"regexp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// sdkKind matches the kinds of the SDK's events.
var sdkKind = regexp.MustCompile(`^(?:[A-Z]\w+Event|UserRejectObservation|Condensation\w*)$`)

var errorTexts = reader.Errors{
	NotRun: append([]string{
		"Error validating ", "Tool '", "Cannot execute multiple commands", "Missing required",
	}, harness.EditorErrors...),
	Failures: []string{"File not found", "Path is a directory", "File could not be decoded", "ERROR_BINARY_FILE"},
}

// wasNotRun reports whether the terminal turned a command away, since it was several or came too early.
func wasNotRun(escaped, suffix string) bool {
	return strings.HasPrefix(strings.TrimPrefix(escaped, "ERROR: "), "Cannot execute multiple commands") ||
		strings.Contains(suffix, "is NOT executed. ")
}

func (r *run) readSDKEvent(rec scan.Record) {
	p, id := r.part, r.callID(rec, "action_id")
	switch rec.Get("kind").Str {
	case "MessageEvent":
		r.addMessage(rec, reader.WordsOf(rec.Member("llm_message.content")))
	case "ActionEvent":
		p.AgentText(rec.Get("id").String(), reader.WordsOf(rec.Member("thought"))+rec.Get("action.message").Str)
		// The first path is how the arguments of an MCP tool are wrapped.
		a := reader.ArgumentsOf(rec, "action.data", "action", "tool_call.arguments", "tool_call.function.arguments")
		e := harness.NewEntry(r.callID(rec, "id"), rec.Get("tool_name").Str, a)
		if r.addCall(e, rec); !rec.Has("action") { // The model's arguments were not valid.
			p.Outcome(e.ID).Gate.Decision = event.NotRun
		}
	case "ObservationEvent":
		r.readSDKObservation(id, rec.Member("observation"))
	case "UserRejectObservation":
		by, reason := event.ByUser, rec.Get("rejection_reason").Str
		if rec.Get("rejection_source").Str == "hook" {
			by = event.ByHook
		}
		harness.Ran(p, id, rec.Escaped("rejection_reason"), true).Gate = reader.Blocked(by, reason)
	case "AgentErrorEvent":
		if p.Outcome(id).Gate.Decision == "" {
			harness.Erred(p, id, rec.Escaped("error"), errorTexts)
		}
	case "ConversationErrorEvent":
		harness.Died(p, strings.Trim(rec.Get("code").Str+": "+rec.Get("detail").Str, ": "))
	}
}

// readSDKObservation reads what a tool gave back.
func (r *run) readSDKObservation(id string, observation scan.Record) {
	escaped := cmp.Or(reader.EscapedContent(observation.Member("content", "output"), `\n`),
		observation.Escaped("error"))
	failed := observation.Get("is_error").Bool() || observation.Get("error").Bool() ||
		observation.Escaped("error") != ""
	switch {
	case observation.Has("metadata.exit_code"):
		r.ended(id, escaped, observation.Member("metadata"))
	case !failed:
		harness.Ran(r.part, id, escaped, observation.Get("exit_code").Int() > 0)
	default:
		harness.Erred(r.part, id, escaped, errorTexts)
	}
}
