// Package inspect reads the logs of Inspect, whose approvers are the gate. A .json log is a header
// that holds its samples. The members of an .eval archive are read as a header followed by a sample.
package inspect

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// Client declares Inspect's logs. A sample has a gate only if its mode says so.
var Client = reader.Client{
	Name:    "inspect",
	Traits:  reader.Traits{NoGate: true, MayKeepFolder: true, FreshShellTools: []string{"bash"}},
	Formats: []reader.Format{{Match: match, Open: open, Document: true}},
}

// approvalMode is the mode of a sample whose calls are put to approvers.
const approvalMode = "approval"

func isHeader(rec scan.Record) bool { return rec.Has("eval") && logName(rec.Member("eval")) != "" }

// logName returns the task's id. Unlike the log's own it stays the same when a task is retried,
// and the new log repeats the samples that had finished.
func logName(eval scan.Record) string {
	if !eval.Has("task", "created") {
		return ""
	}
	return eval.Get("task_id", "run_id", "eval_id").Str
}

func isSample(rec scan.Record) bool {
	return rec.Has("epoch") && rec.Has("id") &&
		(rec.First("events").Has("event") || rec.Has("target") && rec.Member("messages").IsArray())
}

func sampleName(sample scan.Record) string {
	return sample.Get("id").String() + "/" + sample.Get("epoch").String()
}

func match(rec scan.Record) (reader.Head, bool) {
	if isHeader(rec) {
		eval := rec.Member("eval")
		return reader.Head{Session: logName(eval), RunList: "samples", Preamble: shortHeader(eval)}, true
	}
	if isSample(rec) {
		return reader.Head{Session: sampleName(rec), Alone: true}, true
	}
	return reader.Head{}, false
}

// shortHeader returns a header on one line, with only what the samples need.
func shortHeader(eval scan.Record) string {
	raw := func(path string) string { return cmp.Or(eval.Get(path).Get("@ugly").Raw, "null") }
	return fmt.Sprintf(`{"eval":{"task":%s,"created":"","task_id":%s,"model":%s,"metadata":%s,`+
		`"task_args":%s,"config":{"approval":%s},"packages":%s}}`,
		raw("task"), gjson.AppendJSONString(nil, logName(eval)), raw("model"), raw("metadata"),
		raw("task_args"), raw("config.approval"), raw("packages"))
}

func open(f *reader.File) func(scan.Record) {
	var eval gjson.Result // of the last header
	return func(rec scan.Record) {
		if !isHeader(rec) {
			readSample(f, eval, rec)
			return
		}
		eval = gjson.Get(shortHeader(rec.Member("eval")), "eval")
		for sample := range rec.Items("samples") {
			if sample.Has("id") {
				readSample(f, eval, sample)
			}
		}
	}
}

// addLabels gives a sample its labels. Metadata whose name is taken is kept as metadata.NAME.
func addLabels(p *reader.Part, eval gjson.Result, sample scan.Record) {
	task, id := eval.Get("task").Str, sample.Get("id").String()
	p.SetLabel("task", task)
	p.SetLabel("sample", id)
	p.AddLabels("epoch", sample.Get("epoch"))
	p.AddLabels("model", eval.Get("model"))
	p.AddLabels("limit", sample.Get("limit.type"))
	for name, score := range sample.Member("scores").Members() {
		p.AddLabels("score."+name, score.Get("value"))
	}
	p.AddLabels("score", sample.Get("score.value")) // The first logs had one scorer.
	for name, value := range sample.Member("metadata").Members() {
		if p.Labels[name] != "" {
			name = "metadata." + name
		}
		p.AddLabels(name, value.Get())
	}
	p.AddLabels("", eval.Get("metadata"))
	p.AddLabels("arg", eval.Get("task_args"))
	// A sample's epochs are attempts at one prompt, which intervals must not take for independent.
	if _, err := strconv.Atoi(id); err == nil && task != "" {
		id = task + "/" + id
	}
	p.SetLabel("prompt", id)
}
