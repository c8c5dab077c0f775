// Package openhands reads the events of OpenHands: as a list, as the history in a row of an
// evaluation's output.jsonl, or an event to a file, as a conversation is stored. Up to 1.0 an event
// is an action or an observation, and under the later SDK it has a kind.
package openhands

import (
	"cmp"
	"regexp"

	"ampstat/parse/internal/chat"
	"ampstat/parse/internal/event"
	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares OpenHands' logs.
var Client = reader.Client{
	Name:   "openhands",
	Traits: reader.Traits{NoGate: true, MayKeepFolder: true},
	Formats: []reader.Format{
		{Match: matchRow, Open: reader.EachAlone(readRow), Document: true},
		{Match: matchEvent, Open: openEvents},
	},
	ParentByPath: conversationOf,
}

var sources = reader.SetOf("user agent environment hook")

func isEvent(rec scan.Record) bool {
	if !sources[rec.Get("source").Str] || !rec.Has("timestamp", "id") {
		return false
	}
	return sdkKind.MatchString(rec.Get("kind").Str) ||
		rec.Member("action").IsString() && rec.Member("args").IsObject() ||
		rec.Member("observation").IsString() && rec.Has("content", "extras")
}

// listKeys are the members of a row that may hold its events.
var listKeys = []string{"history", "trajectory", "events", "items"}

func matchRow(row scan.Record) (reader.Head, bool) {
	first := row.First(listKeys...)
	diedEarly := !first.Has() && row.Has("instance_id") && row.Has("test_result") && row.Has("error") &&
		!row.Has("messages")
	return chat.MatchRun(row, isEvent(first) || isEvent(first.First()) || diedEarly)
}

func readRow(f *reader.File, row scan.Record) {
	p := f.NewRun(chat.IDOf(row))
	addLabels(p, row)
	r := newRun(p)
	for item := range row.Items(listKeys...) {
		if item.IsObject() {
			r.read(item)
		}
		for paired := range item.Items() { // The first versions pair an action with its observation.
			r.read(paired)
		}
	}
	if message := row.Get("error").Str; message != "" {
		p.Failure = event.Failure{}
		harness.Died(p, message)
	}
}

// addLabels makes labels of a row's metadata, but not of the many settings within it.
func addLabels(p *reader.Part, row scan.Record) {
	p.AddLabels("instance_id", row.Get("instance_id"))
	p.AddLabels("attempt", row.Get("attempt"))
	p.AddLabels("model", row.Get("metadata.llm_config.model", "metadata.llm.model", "metadata.model_name"))
	p.AddLabels("resolved", row.Get("report.resolved", "test_result.report.resolved", "resolved"))
	for name, value := range row.Member("metadata").Members() {
		if !value.IsObject() || name == "details" {
			p.AddLabels(name, value.Get())
		}
	}
}

func matchEvent(rec scan.Record) (reader.Head, bool) { return reader.Head{}, isEvent(rec) }

var eventFile = regexp.MustCompile(
	`([^/]+)/(?:(?:events|event_cache)/(?:\d+(?:-\d+)?|event-\d+-[\w-]+)|event_\d+_[\w-]+)\.json(?:\.\w+)?$`)

// conversationOf returns the conversation whose folder a file of events lies in, or "".
func conversationOf(file string) string {
	if m := eventFile.FindStringSubmatch(file); m != nil {
		return m[1]
	}
	return ""
}

// openEvents reads events that stand alone. Outside a conversation's folder each list is a run, and
// so is each stretch that starts as the one before it did.
func openEvents(f *reader.File) func(scan.Record) {
	var r *run
	list, firstID, conversation := 0, "", conversationOf(f.Name)
	return func(rec scan.Record) {
		id := rec.Get("id").Raw
		restarts := rec.List() != list || id != "" && id == firstID || rec.Get("kind").Str == "SystemPromptEvent"
		switch {
		case r == nil && conversation != "":
			r = newRun(f.Part(conversation))
		case r == nil || restarts && conversation == "":
			r, list, firstID = newRun(f.NewRun("")), rec.List(), id
		}
		r.read(rec)
	}
}

// A run is what the events so far have shown.
type run struct {
	part    *reader.Part
	shell   harness.Shell
	last    *reader.Entry     // the latest call
	waiting *reader.Entry     // the call that waits for a person to confirm it
	renamed map[string]string // the first id of each call that was logged again once confirmed
}

func newRun(p *reader.Part) *run { return &run{part: p, renamed: map[string]string{}} }

func (r *run) read(rec scan.Record) {
	r.part.Advance(rec, rec.Get("timestamp"), false)
	switch {
	case rec.Has("kind"):
		r.readSDKEvent(rec)
	case rec.Has("action"):
		r.readAction(rec)
	default:
		r.readObservation(rec)
	}
}

// callID returns the id of the call that an event is or answers. It is the model's, unless that may
// repeat, and else that of the action's event.
func (r *run) callID(rec scan.Record, action string) string {
	id := rec.Get("tool_call_metadata.tool_call_id", "tool_call_id").Str
	if reader.IsLocalID(id) && rec.Has(action) {
		id = rec.Get(action).String()
	}
	return cmp.Or(r.renamed[id], id)
}

func (r *run) addCall(e *reader.Entry, rec scan.Record) {
	e.Cwd = cmp.Or(e.Cwd, r.shell.Dir)
	e.Model = cmp.Or(r.part.Labels["model"], rec.Get("tool_call_metadata.model_response.model").Str)
	r.part.Add(e, rec.Get("timestamp").Str)
	r.last, r.part.Failure = e, event.Failure{}
}

func (r *run) addMessage(rec scan.Record, text string) {
	switch id := rec.Get("id").String(); rec.Get("source").Str {
	case "user":
		r.part.Prompt(id, harness.UserWords(text))
		harness.SetProject(r.part, harness.ProjectIn(text))
	case "agent":
		r.part.AgentText(id, text)
		r.part.Failure = event.Failure{}
	}
}

// ended reads how a command ended, from the metadata that both forms of observation have.
func (r *run) ended(id, escaped string, metadata scan.Record) {
	code := metadata.Get("exit_code").Int()
	o := harness.Ran(r.part, id, escaped, code > 0)
	o.Result.Unfinished = code < 0
	if wasNotRun(escaped, metadata.Get("suffix").Str) {
		o.Gate.Decision = event.NotRun
	} else if e := r.part.Entry(id); e != nil {
		r.shell.Ended(r.part, e, metadata.Get("working_dir").Str)
	}
}
