package codex

import (
	"path"
	"slices"
	"strings"

	"ampstat/parse/internal/event"
	"ampstat/parse/internal/reader"
)

// reconcile sees to it that no call is in both a rollout and the stream of the same thread.
// The two give one call different ids, so calls are matched by what they do.
func reconcile(parts []*reader.Part) {
	for i, stream := range parts {
		if !stream.Stream {
			continue
		}
		var rollouts []*reader.Part
		for _, p := range parts {
			if !p.Stream && p.Session == stream.Session {
				rollouts = append(rollouts, p)
			}
		}
		if len(rollouts) > 0 {
			parts[i] = beyond(stream, reader.MergeSteps(rollouts))
		}
	}
}

// beyond returns what a stream adds to its rollout: results, and the calls after the point where
// a rollout was cut short.
func beyond(stream *reader.Part, rollout []reader.Step) *reader.Part {
	type action struct {
		call      *reader.Entry
		signature string
	}
	var actions []action
	var end int64
	for _, step := range rollout {
		if end = step.At; step.Call == nil {
			continue
		}
		for _, op := range step.Call.Ops {
			next := action{step.Call, signatureOf(step.Call, op)}
			repeats := op.Kind != event.OpShell && len(actions) > 0 && actions[len(actions)-1] == next
			if next.signature != "" && !repeats {
				actions = append(actions, next)
			}
		}
	}
	// Calls made together can end in any order, so each is matched to the first of its like.
	waiting := map[string][]int{}
	for i, s := range actions {
		waiting[s.signature] = append(waiting[s.signature], i)
	}
	rest := *stream
	rest.Steps, rest.Outcomes = nil, map[string]*reader.Outcome{}
	reached := 0
	for _, step := range stream.Steps {
		if step.Call == nil {
			continue
		}
		signature := signatureOf(step.Call, step.Call.Ops[0])
		queue := waiting[signature]
		if len(queue) == 0 {
			if step.At = end; signature != "" {
				rest.Steps = append(rest.Steps, step)
			}
			continue
		}
		twin := actions[queue[0]].call
		waiting[signature], reached, rest.Steps = queue[1:], max(reached, queue[0]+1), nil
		if o := stream.Outcomes[step.Key]; o != nil && len(twin.Ops) == 1 {
			rest.Outcomes[twin.Key] = o
		}
	}
	if reached < len(actions) {
		rest.Steps = nil // They may be the rollout's last calls, such as computed ones, in another form.
	}
	for _, step := range rest.Steps {
		if o := stream.Outcomes[step.Key]; o != nil {
			rest.Outcomes[step.Key] = o
		}
	}
	return &rest
}

// signatureOf returns what both logs show of one op of a call, or "" for an op that a stream leaves out.
func signatureOf(call *reader.Entry, op event.Op) string {
	switch op.Kind {
	case event.OpShell, event.OpPowerShell:
		return "run " + strings.TrimSpace(op.Text)
	case event.OpWrite, event.OpEdit, event.OpDelete, event.OpMove:
		// A stream sorts a patch's files, and makes their paths absolute.
		var names []string
		for _, op := range call.Ops {
			if op.Kind == event.OpWrite || op.Kind == event.OpEdit || op.Kind == event.OpDelete {
				names = append(names, path.Base(strings.ReplaceAll(op.Path, `\`, "/")))
			}
		}
		slices.Sort(names)
		return "patch " + strings.Join(slices.Compact(names), " ")
	case event.OpMCP:
		return op.Path
	case event.OpUnknown:
		return "unknown " + call.Tool
	}
	return ""
}
