package claude

import (
	"cmp"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
	"ampstat/parse/internal/scan"
)

// noteReply notes an API's error that stands in place of the main agent's reply. A session that
// goes on after one did not die on it.
func (c *logReader) noteReply(line, message scan.Record) {
	if message.Get("model").Str != "<synthetic>" {
		c.p.Failure = event.Failure{}
		return
	}
	text := reader.Content(message.Member("content"), `\n`)
	if line.Get("isApiErrorMessage").Bool() || line.Has("error") || strings.HasPrefix(text, "API Error") {
		c.p.DiedOf(event.APIFailure, text)
	}
}

// noteEnd notes the error that a stream's result reports. Reaching a limit is none.
func (c *logReader) noteEnd(result scan.Record) {
	subtype := result.Get("subtype").Str
	failed := result.Get("is_error").Bool() || subtype == "error_during_execution"
	if failed && !strings.HasPrefix(subtype, "error_max_") && c.p.Failure == (event.Failure{}) {
		c.p.Died(cmp.Or(result.Get("result").Str, result.First("errors").Get().Str, subtype))
	}
}
