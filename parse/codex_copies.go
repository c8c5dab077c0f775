package parse

import (
	"path"
	"slices"
	"strings"
)

// withoutEchoes returns parts, which are in order of authority, with no call in both a Codex rollout and
// the stream of the same thread. The two give one call different ids, so they are matched by what they do.
func withoutEchoes(parts []*Part) []*Part {
	for i, stream := range parts {
		if stream.client != Codex || !stream.stream {
			continue
		}
		var rollouts []*Part
		for _, p := range parts {
			if !p.stream && p.Session == stream.Session {
				rollouts = append(rollouts, p)
			}
		}
		if len(rollouts) > 0 {
			parts[i] = beyond(stream, mergeEvents(rollouts))
		}
	}
	return parts
}

// beyond returns what a stream adds to its rollout: results, and the calls after the point where a rollout was cut short.
func beyond(stream *Part, rollout []event) *Part {
	type step struct {
		call *entry
		echo string
	}
	var steps []step
	var end int64
	for _, ev := range rollout {
		if end = ev.at; ev.call == nil {
			continue
		}
		for _, op := range ev.call.Ops {
			if echo := echoOf(ev.call, op); echo != "" && (len(steps) == 0 || op.Kind == OpShell || steps[len(steps)-1] != step{ev.call, echo}) {
				steps = append(steps, step{ev.call, echo})
			}
		}
	}
	// Calls made together can end in any order, so each is matched to the first of its like.
	waiting := map[string][]int{}
	for i, s := range steps {
		waiting[s.echo] = append(waiting[s.echo], i)
	}
	rest := *stream
	rest.events, rest.outcomes = nil, map[string]*outcome{}
	reached := 0
	for _, ev := range stream.events {
		echo := echoOf(ev.call, ev.call.Ops[0])
		queue := waiting[echo]
		if len(queue) == 0 {
			if ev.at = end; echo != "" {
				rest.events = append(rest.events, ev)
			}
			continue
		}
		twin := steps[queue[0]].call
		waiting[echo], reached, rest.events = queue[1:], max(reached, queue[0]+1), nil
		if o := stream.outcomes[ev.key]; o != nil && len(twin.Ops) == 1 {
			rest.outcomes[twin.key] = o
		}
	}
	if reached < len(steps) {
		rest.events = nil // they may be the rollout's last calls in another form, as a computed command is
	}
	for _, ev := range rest.events {
		if o := stream.outcomes[ev.key]; o != nil {
			rest.outcomes[ev.key] = o
		}
	}
	return &rest
}

// echoOf returns what both logs show of one op of a call, or "" for an op that a stream leaves out.
func echoOf(call *entry, op Op) string {
	switch op.Kind {
	case OpShell, OpPowerShell:
		return "run " + strings.TrimSpace(op.Text)
	case OpWrite, OpEdit, OpDelete, OpMove:
		// A stream sorts a patch's files, and makes their paths absolute.
		var names []string
		for _, op := range call.Ops {
			if op.Kind == OpWrite || op.Kind == OpEdit || op.Kind == OpDelete {
				names = append(names, path.Base(strings.ReplaceAll(op.Path, `\`, "/")))
			}
		}
		slices.Sort(names)
		return "patch " + strings.Join(slices.Compact(names), " ")
	case OpMCP:
		return op.Path
	case OpUnknown:
		return "unknown " + call.Tool
	}
	return ""
}
