package parse

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A family links the calls that start subagents to what the logs hold of them.
type family struct {
	parts    []*Part
	children map[string]string // by the id of the call that started each
	byTask   map[uint64]string
	spoke    set
	called   set
}

func newFamily(parts []*Part, events []event, outcomes map[string]*outcome) *family {
	f := &family{parts: parts, children: map[string]string{}, byTask: map[uint64]string{}, spoke: set{}, called: set{}}
	for _, ev := range events {
		if ev.call != nil && ev.call.role == spawns {
			if child := outcomeOf(ev.call, outcomes).child; child != "" {
				f.children[ev.call.ID] = child
			}
		}
	}
	for _, p := range parts {
		for _, id := range slices.Sorted(maps.Keys(p.agents)) {
			a := p.agents[id]
			if a.spawn != "" && a.spawn != id && f.children[a.spawn] == "" {
				f.children[a.spawn] = id
			}
			if a.task != 0 && f.byTask[a.task] == "" {
				f.byTask[a.task] = id
			}
		}
	}
	for _, p := range parts {
		for id, a := range p.agents {
			f.spoke[f.name(id)] = f.spoke[f.name(id)] || a.spoke
		}
	}
	for _, ev := range events {
		if ev.call != nil && ev.call.Agent != "" {
			f.called[f.name(ev.call.Agent)] = true
		}
	}
	return f
}

// name returns a subagent's own id, where a stream knew it only by the call that started it.
func (f *family) name(agent string) string { return cmp.Or(f.children[agent], agent) }

func (f *family) childOf(e *entry) string {
	return cmp.Or(f.children[e.ID], f.name(f.byTask[e.task]), e.ID)
}

// started reports whether a call that asks for a subagent got one.
func (f *family) started(c *Call, e *entry, o *outcome) bool {
	if o.child != "" || f.called[f.childOf(e)] && c.Gate.Decision != Blocked {
		return true
	}
	return c.Gate.Decision == Allowed && !c.Result.Failed
}

// logged reports whether the logs hold the calls of the subagent that e started.
func (f *family) logged(e *entry, o *outcome) bool {
	child := f.childOf(e)
	switch {
	case f.called[child]:
		return true
	case o.childUse.known:
		return o.childUse.n == 0
	case f.spoke[child]:
		return true
	}
	// A workflow's agents are known only by the folder that their logs are in.
	return o.child != "" && slices.ContainsFunc(f.parts, func(p *Part) bool {
		return !p.main && strings.Contains(p.file, o.child)
	})
}
