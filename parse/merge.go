package parse

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strconv"
)

// Merge joins the parts of one session: its copies, its chunks and its subagents' logs.
// Neither their order nor their repetition changes the result, and they are left as they were.
// It returns nil for no parts.
func Merge(parts []*Part) *Session {
	if len(parts) == 0 {
		return nil
	}
	parts = withoutEchoes(slices.SortedFunc(slices.Values(parts), byAuthority))
	s := describe(parts)
	events := mergeEvents(parts)
	outcomes := mergeOutcomes(parts)
	modes := mergeModes(parts)
	family := newFamily(parts, events, outcomes)

	if len(modes) > 0 {
		s.Mode = modes[0].mode
	}
	s.Calls = make([]Call, 0, len(events))
	repeats := map[string]int{}
	for _, ev := range events {
		if ev.prompt != nil {
			s.Prompts = append(s.Prompts, *ev.prompt)
			s.Events = append(s.Events, Event{Message: &Message{Kind: Typed, Text: ev.prompt.Text, Time: ev.prompt.Time}})
			continue
		}
		s.Calls = append(s.Calls, ev.call.Call)
		c, o := &s.Calls[len(s.Calls)-1], outcomeOf(ev.call, outcomes)
		s.Events = append(s.Events, Event{Call: c})
		c.Turn, c.Agent = len(s.Prompts), family.name(c.Agent)
		if c.Mode == "" {
			c.Mode = modeAt(modes, ev.at, c.Agent != "")
		}
		settle(s.Client, c, ev.call.role, o)
		if ev.call.role == spawns && !c.Inherited && family.started(c, ev.call, o) {
			s.Subagents++
			if !family.logged(ev.call, o) {
				s.MissingSubagents = append(s.MissingSubagents, c.ID)
			}
		}
		if c.LocalID {
			if repeats[c.ID]++; repeats[c.ID] > 1 {
				c.ID += "#" + strconv.Itoa(repeats[c.ID])
			}
		}
	}
	if s.Home == "" {
		s.Home = homeOfCalls(s.Calls)
	}
	return s
}

// byAuthority puts first the part whose word counts most where copies differ.
func byAuthority(a, b *Part) int {
	rank := func(p *Part) int {
		switch {
		case p.stream:
			return 2
		case !p.main || p.Parent != "":
			return 1
		}
		return 0
	}
	firstLine := func(p *Part) int {
		for _, ev := range p.events {
			if ev.call != nil {
				return ev.call.Line
			}
		}
		return 0
	}
	return cmp.Or(
		cmp.Compare(rank(a), rank(b)), cmp.Compare(a.first, b.first), cmp.Compare(a.file, b.file), cmp.Compare(a.Session, b.Session),
		cmp.Compare(firstLine(a), firstLine(b)), cmp.Compare(len(b.events), len(a.events)), cmp.Compare(len(b.outcomes), len(a.outcomes)),
	)
}

// describe gathers what the parts say of the session as a whole.
func describe(parts []*Part) *Session {
	lead := parts[0]
	if i := slices.IndexFunc(parts, func(p *Part) bool { return p.main && p.Parent == "" }); i >= 0 {
		lead = parts[i]
	}
	s := &Session{ID: rootOf(lead, parts), Client: lead.client, File: lead.file, Project: lead.project}
	var review serverReview
	for _, p := range parts {
		if p.Parent == "" {
			s.Parent = cmp.Or(s.Parent, p.forkedFrom)
		}
		if !p.start.IsZero() && (s.Start.IsZero() || p.start.Before(s.Start)) {
			s.Start = p.start
		}
		s.Project = cmp.Or(s.Project, p.project)
		s.Home = cmp.Or(s.Home, p.home)
		s.Dirs = append(s.Dirs, p.dirs...)
		review = max(review, p.review)
	}
	slices.Sort(s.Dirs)
	if s.Dirs = slices.DeleteFunc(slices.Compact(s.Dirs), func(d string) bool { return d == s.Project }); len(s.Dirs) == 0 {
		s.Dirs = nil
	}
	s.Home = cmp.Or(s.Home, HomeOf(s.Project))
	s.ServerReview = review == reviewLikely || review == reviewShown
	return s
}

// rootOf follows a part's parents as far as the parts show them.
func rootOf(p *Part, parts []*Part) string {
	for range parts {
		i := slices.IndexFunc(parts, func(q *Part) bool { return q.Session == p.Parent })
		if i < 0 {
			break
		}
		p = parts[i]
	}
	return cmp.Or(p.Parent, p.Session)
}

// mergeEvents returns each event once, in order of time, but never before one that precedes it in its own log.
func mergeEvents(parts []*Part) []event {
	size := 0
	for _, p := range parts {
		size = max(size, len(p.events))
	}
	events := make([]event, 0, size)
	// The calls of most sessions are all in one part, with ids of their own, and need no index.
	distinct := len(parts) == 1 && !parts[0].reusesID
	if distinct {
		size = 0
	}
	index := make(map[string]int, size)
	for _, p := range parts {
		var floor int64
		for _, ev := range p.events {
			if distinct && ev.call != nil {
				ev.at = max(ev.at, floor)
				events, floor = append(events, ev), ev.at
				continue
			}
			i, seen := index[ev.key]
			if !seen {
				i, ev.at = len(events), max(ev.at, floor)
				index[ev.key], events = i, append(events, ev)
			} else if ev.call != nil && events[i].call != nil {
				events[i].call = completed(*events[i].call, ev.call)
			}
			floor = max(floor, events[i].at)
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	return events
}

// completed fills the gaps in e from another copy of the call.
func completed(e entry, other *entry) *entry {
	if e.Time.IsZero() {
		e.Time = other.Time
	}
	if e.Input == "" && other.Input != "" {
		e.Input, e.Args, e.Ops = other.Input, other.Args, other.Ops
	}
	e.Inherited = e.Inherited && other.Inherited
	e.Version = cmp.Or(e.Version, other.Version)
	e.Model = cmp.Or(e.Model, other.Model)
	e.Mode = cmp.Or(e.Mode, other.Mode)
	e.Cwd = cmp.Or(e.Cwd, other.Cwd)
	e.Branch = cmp.Or(e.Branch, other.Branch)
	return &e
}

func mergeOutcomes(parts []*Part) map[string]*outcome {
	if len(parts) == 1 {
		return parts[0].outcomes
	}
	all := maps.Clone(parts[0].outcomes)
	for _, p := range parts[1:] {
		for key, o := range p.outcomes {
			if old := all[key]; old != nil {
				o = old.with(o)
			}
			all[key] = o
		}
	}
	return all
}

// with returns o completed by another log's account of the same call.
func (o outcome) with(other *outcome) *outcome {
	if !o.answered && other.answered || o.result.Unfinished && other.answered && !other.result.Unfinished && other.gate.Decision != "" {
		o.answered, o.gate, o.result = true, other.gate, other.result
	}
	if o.gate.Decision == "" {
		o.gate = other.gate
	}
	r := &o.result
	r.Created = r.Created || other.result.Created
	r.CwdAfter = cmp.Or(r.CwdAfter, other.result.CwdAfter)
	if !r.File.present() || r.File.form&numbered != 0 && other.result.File.present() {
		r.File = other.result.File
	}
	o.evidence = o.evidence.with(other.evidence)
	o.child = cmp.Or(o.child, other.child)
	o.childUse = cmp.Or(o.childUse, other.childUse)
	return &o
}

var noOutcome outcome

func outcomeOf(e *entry, outcomes map[string]*outcome) *outcome {
	if o := outcomes[e.key]; o != nil {
		return o
	}
	// A result in a later chunk than its call is filed under the bare id.
	return cmp.Or(outcomes[e.ID], &noOutcome)
}

// mergeModes returns the main conversation's changes of mode, in order.
func mergeModes(parts []*Part) []modeChange {
	var modes []modeChange
	for _, p := range parts {
		if p.Parent == "" && (!p.stream || len(modes) == 0) {
			modes = append(modes, p.modes...)
		}
	}
	slices.SortStableFunc(modes, func(a, b modeChange) int { return cmp.Compare(a.at, b.at) })
	return modes
}

// modeAt returns the mode of a call whose own log had stated none.
func modeAt(modes []modeChange, at int64, subagent bool) Mode {
	if at == 0 { // without times, only a mode that never changed is sure
		if subagent && len(modes) > 0 && !slices.ContainsFunc(modes, func(m modeChange) bool { return m.mode != modes[0].mode }) {
			return modes[0].mode
		}
		return ""
	}
	// A change that is dated to the very time of the call came after it.
	i := sort.Search(len(modes), func(i int) bool { return modes[i].at >= at })
	if i == 0 {
		return ""
	}
	return modes[i-1].mode
}
