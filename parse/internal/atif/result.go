package atif

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ampstat/parse/internal/harness"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// errorNote ends a result of Claude Code's that was marked as an error.
const errorNote = "[error] tool reported failure"

// readResults gives a step's results to its calls.
func (t *trajectory) readResults(step scan.Record, calls []*reader.Entry) {
	if screen := step.First("observation.results").Escaped("content"); harness.IsScreen(screen) {
		t.shell.Screen(t.part, calls, screen)
		return
	}
	named, unnamed := map[string]scan.Record{}, []scan.Record{}
	for result := range step.Items("observation.results") {
		if id := result.Get("source_call_id").Str; id == "" {
			unnamed = append(unnamed, result)
		} else {
			named[id] = cmp.Or(named[id], result)
		}
	}
	for i, e := range calls {
		result := named[e.ID]
		if !result.Has() && len(unnamed) > 0 {
			result = unnamed[min(i, len(unnamed)-1)]
		}
		// Where a step is a single call, the details of its result may be the step's.
		extra := result.Member("extra")
		if !extra.Has() && len(calls) == 1 {
			extra = step.Member("extra")
		}
		switch {
		case result.Has() || extra.Has("tool_result_metadata", "tool_result_is_error"):
			t.answer(e, result, extra)
		case step.Get("extra.is_sidechain").Type == gjson.False && e.RunsCommand():
			// Harbor writes every error of Claude Code's, but no result that is empty.
			t.silent = append(t.silent, e)
		}
	}
}

// answer reads a call's result. The format has no field for errors or decisions, but Harbor keeps
// Claude Code's own result among the extras, without the notes that it adds to the content.
func (t *trajectory) answer(e *reader.Entry, result, extra scan.Record) {
	escaped := reader.EscapedContent(result.Member("content"), `\n`)
	escaped, noted := strings.CutSuffix(escaped, errorNote)
	details := extra.Member("tool_result_metadata")
	if own := details.Member("raw_tool_result.content"); own.Has() {
		escaped = reader.EscapedContent(own, `\n`)
	}
	isError := extra.Get("tool_result_is_error", "tool_result_metadata.is_error",
		"tool_result_metadata.raw_tool_result.is_error", "is_error")
	if noted || isError.Bool() || !isError.Exists() && !details.Has() {
		harness.Answer(t.part, e, strings.TrimSuffix(escaped, `\n\n`), noted || isError.Bool())
		t.shell.Answered(t.part, e, escaped)
		return
	}
	ended := details.Member("tool_use_result")
	o := harness.Ran(t.part, e.ID, escaped, ended.Get("exitCode", "exit_code").Int() != 0)
	o.Result.Unfinished = ended.Get("interrupted").Bool() || ended.Has("backgroundTaskId")
}
