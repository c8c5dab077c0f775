package claude_test

import (
	"testing"

	"ampstat/parse"
	"ampstat/parse/internal/logtest"
)

func TestFailure(t *testing.T) {
	const (
		start = `{"type":"assistant","session_id":"s","message":{"role":"assistant","model":`
		reply = start + `"m","content":[{"type":"text","text":"API Error is what it printed."}]}}`
		down  = start + `"<synthetic>","content":[{"type":"text","text":"API Error: 529"}]}}`
		end   = `{"type":"result","session_id":"s","is_error":true,"subtype":`
	)
	for records, want := range map[[2]string]parse.Failure{
		{reply, down}:                              {Source: parse.APIFailure, Message: "API Error: 529"},
		{down, reply}:                              {},
		{reply, end + `"error_max_turns"}`}:        {},
		{reply, end + `"error_during_execution"}`}: {Source: parse.HarnessFailure, Message: "error_during_execution"},
	} {
		logtest.Same(t, records[1], logtest.Session(t, logtest.Lines(records[:]...)).Failure, want)
	}
}
