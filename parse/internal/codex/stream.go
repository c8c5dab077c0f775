package codex

import (
	"github.com/tidwall/gjson"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

func matchStream(rec scan.Record) (reader.Head, bool) {
	switch rec.Get("type").Str {
	case "thread.started":
		return reader.Head{Session: rec.Get("thread_id").Str}, true
	case "item.started", "item.updated", "item.completed":
		return reader.Head{TopLevel: true}, rec.Member("item").IsObject()
	case "turn.started", "turn.completed", "turn.failed":
		return reader.Head{}, true
	}
	return reader.Head{}, false
}

// readStream reads one record of codex exec --json.
func readStream(f *reader.File, rec scan.Record) {
	p, item := f.Part(rec.Get("thread_id").Str), rec.Member("item")
	p.Stream = true
	p.Advance(rec, gjson.Result{}, false)
	switch rec.Get("type").Str {
	case "turn.failed":
		p.DiedOf(event.APIFailure, rec.Get("error.message").Str)
	case "turn.completed":
		p.Failure = event.Failure{}
	}
	if tokens := rec.Get("usage.output_tokens"); tokens.Type == gjson.Number {
		p.Distinguish(tokens.Raw)
	}
	id, kind := item.Get("id").Str, item.Get("type", "item_type").Str
	var e *reader.Entry
	switch kind {
	case "command_execution":
		e = reader.NewEntry(id, kind, reader.PrintedCommandOps(item.Get("command").Str))
	case "file_change":
		e = reader.NewEntry(id, kind, changeOps(item.Member("changes")))
	case "mcp_tool_call":
		name := "mcp__" + item.Get("server").Str + "__" + item.Get("tool").Str
		e = tools.NewEntry(id, name, reader.ArgumentsOf(item, "arguments"))
	case "collab_tool_call":
		e = tools.NewEntry(id, item.Get("tool").Str, reader.Arguments{})
		e.Brief = item.Get("prompt").Str
	case "agent_message", "assistant_message", "reasoning":
		p.Distinguish(item.Get("text").Str)
		if kind != "reasoning" {
			p.AgentText(id, item.Get("text").Str)
		}
		return
	case "", "todo_list", "web_search", "error":
		return
	default:
		f.Unknown("item/", kind)
		return
	}
	e.LocalID = true
	p.Add(e, "")
	if rec.Get("type").Str == "item.completed" {
		complete(p, p.Outcome(id), item)
	}
}

func complete(p *reader.Part, o *reader.Outcome, item scan.Record) {
	status, code := item.Get("status").Str, item.Get("exit_code").Int()
	o.Ran(event.Result{
		Failed:     code != 0 || status == "failed",
		Unfinished: status == "in_progress",
		Output:     p.Output(item.Escaped("aggregated_output", "error.message"), reader.MaxOutput),
	})
	switch o.Gate = endingOf(item); {
	case status == "in_progress":
		o.Gate.Decision = event.Allowed
	case status == "failed" && item.Has("changes"):
		o.Gate.Decision = event.Undecided // A stream shows a patch that was declined as failed.
	}
	for child := range item.Get("receiver_thread_ids").Values() {
		o.Child = child.Str
	}
}

// changeOps reads the files of a patch. The stream doesn't give their content.
func changeOps(changes scan.Record) []event.Op {
	var ops []event.Op
	for change := range changes.Items() {
		op := event.Op{Kind: event.OpEdit, Path: change.Get("path").Str}
		if variant(change.Member("kind")) == "delete" {
			op.Kind = event.OpDelete
		}
		ops = append(ops, reader.FileOps(op)...)
		if to := change.Get("kind.move_path").Str; to != "" {
			ops = append(ops, event.Op{Kind: event.OpMove, Path: op.Path, Text: to})
		}
	}
	if len(ops) == 0 {
		return reader.UnknownOps("the patch names no file")
	}
	return ops
}
