package jq

import (
	"encoding/json"
	"testing"
)

func TestJobsThatDifferShareNoResult(t *testing.T) {
	jobs := map[string]Job{
		"1\n":     {Filter: "$a", Input: "0", Vars: map[string]any{"a": json.Number("1")}},
		"\"1\"\n": {Filter: "$a", Input: "0", Vars: map[string]any{"a": "1"}},
		"2\n":     {Filter: ".", Input: "2"},
		"3\n":     {Filter: ".", Input: "3"},
		"[3]\n":   {Filter: ".", Input: "3", Slurp: true},
	}
	for range 2 {
		for want, job := range jobs {
			if out, ok := job.Run(); !ok || out.Text != want {
				t.Errorf("%+v: got %q, want %q", job, out.Text, want)
			}
		}
	}
}
