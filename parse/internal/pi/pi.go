// Package pi reads the session files of the pi coding agent, and the events of pi --mode json.
// A session is a tree of entries, and the calls of all its branches count, since they all ran.
package pi

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares pi's logs. Only an extension can refuse a call, and each command has its own shell.
var Client = reader.Client{
	Name:    "pi",
	Traits:  reader.Traits{NoGate: true},
	Formats: []reader.Format{{Match: match, Open: open}},
}

// tools are those of pi's that the harnesses' usual ones don't cover.
var tools = reader.Toolbox{"find": {Kind: event.OpList, Path: "path"}}

var errorTexts = reader.Errors{
	Denials: reader.Wordings{
		reader.By(event.ByHook, "Tool execution was blocked"),
		// The rest are the words of the extensions that come with pi as examples.
		reader.By(event.ByUser, "Blocked by user"),
		reader.By(event.ByNoPrompt, "Dangerous command blocked (no UI"),
		reader.By(event.ByHook, `Path "…" is protected`),
		reader.By(event.ByMode, "Plan mode: command blocked"),
	},
	NotRun: []string{
		"Validation failed for tool", "Skipped due to queued user message", "Edit tool input is invalid",
		"Could not find ", "Found ", "No changes made to", "Could not edit file", "oldText must", "edits[",
		"File not found", "Working directory does not exist",
	},
	Failures: []string{"ENOENT", "EACCES", "EISDIR", "ENOTDIR", "EPERM", "Offset ", "Path not found"},
}

var (
	// status ends the error of a command that ran. The first versions started it with their own.
	status = regexp.MustCompile(`(?:^|\\n)Command (?:exited with code \d+|(aborted|timed out after \d+ seconds))$` +
		`|^(?:Error: )?Command failed`)
	noSuchTool = regexp.MustCompile(`^Tool \S+ not found$`)
)

var entryTypes = reader.SetOf(`message model_change thinking_level_change compaction branch_summary
	custom custom_message label session_info`)

var streamTypes = reader.SetOf(`agent_start agent_end turn_start turn_end message_start message_update
	message_end tool_execution_start tool_execution_update tool_execution_end queue_update
	compaction_start compaction_end auto_compaction_start auto_compaction_end auto_retry_start
	auto_retry_end`)

func match(rec scan.Record) (reader.Head, bool) {
	kind := rec.Get("type").Str
	if kind == "session" {
		return reader.Head{Session: rec.Get("id").Str}, rec.Has("id") && rec.Has("cwd") && rec.Has("timestamp")
	}
	isOwn := rec.Has("message.stopReason", "message.toolCallId")
	return reader.Head{NeedsHeader: !isOwn}, entryTypes[kind] && !rec.Has("role") || streamTypes[kind]
}

func open(f *reader.File) func(scan.Record) {
	var forked time.Time // A fork's file starts with the older entries of its origin.
	return func(rec scan.Record) {
		kind := rec.Get("type").Str
		if kind == "session" {
			p := f.Part(rec.Get("id").Str)
			p.Project, p.ForkedFrom = rec.Get("cwd").Str, sessionIn(rec.Get("parentSession", "branchedFrom").Str)
			if forked = p.Advance(rec, rec.Get("timestamp"), false); p.ForkedFrom == "" {
				forked = time.Time{}
			}
			return
		}
		p := f.Part("")
		p.Stream = p.Stream || streamTypes[kind]
		if kind == "message" || kind == "message_end" {
			// A stream has only the message's own time, which is in the session's file too.
			stamp := rec.Get("message.timestamp", "timestamp")
			inherited := reader.TimeOf(stamp).Before(forked)
			p.Advance(rec, stamp, inherited)
			readMessage(p, rec.Member("message"), inherited)
		}
	}
}

// sessionIn returns the id in the path of a session's file, which is named TIME_ID.jsonl.
func sessionIn(path string) string {
	return strings.TrimSuffix(path[strings.LastIndexAny(path, `_/\`)+1:], ".jsonl")
}

func readMessage(p *reader.Part, m scan.Record, inherited bool) {
	switch m.Get("role").Str {
	case "user":
		p.Prompt("", harness.UserWords(reader.WordsOf(m.Member("content"))))
	case "bashExecution":
		p.Prompt("", m.Get("command").Str)
	case "assistant":
		readTurn(p, m, inherited)
	case "toolResult":
		readResult(p, m)
	}
}

func readTurn(p *reader.Part, m scan.Record, inherited bool) {
	stop := m.Get("stopReason").Str
	if p.Failure = (event.Failure{}); stop == "error" {
		p.DiedOf(event.APIFailure, m.Get("errorMessage").Str)
	}
	p.AgentText("", reader.WordsOf(m.Member("content")))
	for block := range m.Items("content") {
		if block.Get("type").Str != "toolCall" {
			continue
		}
		id := block.Get("id").Str
		e := harness.NewEntry(id, block.Get("name").Str, reader.ArgumentsOf(block, "arguments"), tools)
		e.Model, e.Inherited = m.Get("model").Str, inherited
		p.Add(e, m.Get("timestamp").Raw)
		if o := p.Outcome(id); stop == "aborted" || stop == "error" { // pi runs no call of such a turn.
			o.Gate.Decision = cmp.Or(o.Gate.Decision, event.NotRun)
		}
	}
}

func readResult(p *reader.Part, m scan.Record) {
	id, escaped := m.Get("toolCallId").Str, reader.EscapedContent(m.Member("content", "output"), `\n`)
	ended := status.FindStringSubmatch(escaped)
	switch {
	case ended != nil && m.Get("toolName").Str == "bash":
		harness.Ran(p, id, escaped, true).Result.Unfinished = ended[1] != ""
	case !m.Get("isError").Bool():
		o := harness.Ran(p, id, escaped, false)
		if e := p.Entry(id); e != nil && e.Ops[0].Kind == event.OpRead && isWhole(m, escaped) {
			o.Result.File = p.FileContent(escaped, event.Shown, e)
		}
	case noSuchTool.MatchString(escaped):
		harness.Ran(p, id, escaped, true).Gate.Decision = event.NotRun
	default:
		harness.Erred(p, id, escaped, errorTexts)
	}
}

// isWhole reports whether a read gave all of a text file. pi says in brackets what it left out.
func isWhole(result scan.Record, escaped string) bool {
	return !result.Has("details.truncation") && !strings.HasSuffix(escaped, "]") &&
		!strings.HasPrefix(escaped, "Read image file")
}
