package parse

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/parse/internal/reader"
)

// subagents links the calls that start subagents to what the logs hold of them.
type subagents struct {
	parts           []*reader.Part
	byCall, byBrief map[string]string
	replied, called reader.Set
}

func linkSubagents(parts []*reader.Part, steps []reader.Step, all outcomes) *subagents {
	s := &subagents{parts, map[string]string{}, map[string]string{}, reader.Set{}, reader.Set{}}
	for _, step := range steps {
		if e := step.Call; e != nil && e.Role == reader.Spawns {
			s.byCall[e.ID] = cmp.Or(all.of(e).Child, s.byCall[e.ID])
		}
	}
	for _, p := range parts {
		for _, id := range slices.Sorted(maps.Keys(p.Subagents)) {
			a := p.Subagents[id]
			if a.StartedBy != "" && a.StartedBy != id {
				s.byCall[a.StartedBy] = cmp.Or(s.byCall[a.StartedBy], id)
			}
			if a.Brief != "" {
				s.byBrief[a.Brief] = cmp.Or(s.byBrief[a.Brief], id)
			}
		}
	}
	for _, p := range parts {
		for id, a := range p.Subagents {
			s.replied[s.name(id)] = s.replied[s.name(id)] || a.Replied
		}
	}
	for _, step := range steps {
		if step.Call != nil && step.Call.Agent != "" {
			s.called[s.name(step.Call.Agent)] = true
		}
	}
	return s
}

// name returns a subagent's own id, where a stream knew it only by the call that started it.
func (s *subagents) name(agent string) string {
	if agent == "" {
		return ""
	}
	return cmp.Or(s.byCall[agent], agent)
}

func (s *subagents) childOf(e *reader.Entry) string {
	return cmp.Or(s.byCall[e.ID], s.name(s.byBrief[e.Brief]), e.ID)
}

// started reports whether a call that asks for a subagent got one.
func (s *subagents) started(c *Call, e *reader.Entry, o *reader.Outcome) bool {
	if o.Child != "" || s.called[s.childOf(e)] && c.Gate.Decision != Blocked {
		return true
	}
	return c.Gate.Decision == Allowed && !c.Result.Failed
}

// logged reports whether the logs hold the calls of the subagent that e started.
func (s *subagents) logged(e *reader.Entry, o *reader.Outcome) bool {
	switch child := s.childOf(e); {
	case s.called[child], o.ChildLogged:
		return true
	case o.ChildCounted:
		return o.ChildCalls == 0
	case s.replied[child]:
		return true
	}
	// A workflow's agents are known only by the folder that their logs are in.
	return o.Child != "" && slices.ContainsFunc(s.parts, func(p *reader.Part) bool {
		return p.SideOnly && strings.Contains(p.File, o.Child)
	})
}
