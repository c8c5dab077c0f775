package parse

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"ampstat/parse/internal/reader"
)

// Merge joins the parts of one session: its copies, its chunks and its subagents' logs.
// Neither their order nor their repetition changes the result, and they are left as they were.
// It returns nil for no parts.
func Merge(of []*Part) *Session {
	if len(of) == 0 {
		return nil
	}
	parts := make([]*reader.Part, len(of))
	for i, p := range of {
		parts[i] = p.content
	}
	slices.SortFunc(parts, byAuthority)
	if reconcile := parts[0].Client.Reconcile; reconcile != nil {
		reconcile(parts)
	}
	alignTelemetry(parts)
	dropStreamCopies(parts)
	s, steps := describe(parts), reader.MergeSteps(parts)
	outcomes, modes := mergeOutcomes(parts), mergeModes(parts)
	subagents := linkSubagents(parts, steps, outcomes)
	if len(modes) > 0 {
		s.Mode = modes[0].Mode
	}

	calls := make([]*Call, len(steps))
	for i, step := range steps {
		if e := step.Call; e != nil {
			calls[i] = settle(e, outcomes.of(e))
			if c := calls[i]; c.Mode == "" {
				c.Mode = modeAt(modes, step.At, subagents.name(c.Agent) != "")
			}
		}
	}
	recoverModes(steps, calls, s.Client.Traits().ClassifierMode)

	talk, repeats := newConversation(steps), map[string]int{}
	for i, step := range steps {
		e := step.Call
		if e == nil {
			m := *step.Message
			m.Agent = subagents.name(m.Agent)
			talk.addMessage(&m)
			continue
		}
		c, o := calls[i], outcomes.of(e)
		c.Agent = subagents.name(c.Agent)
		if c.LocalID {
			repeats[c.ID]++
			if n := repeats[c.ID]; n > 1 {
				c.ID += "#" + strconv.Itoa(n)
			}
		}
		talk.addCall(c, e.Key)
		if e.Role == reader.Spawns && !c.Inherited && subagents.started(c, e, o) {
			talk.addSubagent(c, subagents.childOf(e), e.Brief)
			s.Subagents++
			if !subagents.logged(e, o) {
				s.MissingSubagents = append(s.MissingSubagents, c.ID)
			}
		}
		// Only the client's own files show the home folder. Any other could be in somebody else's.
		if path := c.Ops[0].Path; s.Home == "" && c.Gate.Decision == Allowed && !c.Result.Failed {
			if home := reader.HomeOfState(path); home == HomeOf(path) {
				s.Home = home
			}
		}
	}
	s.Events = talk.finish()
	return s
}

// byAuthority puts first the part whose word counts most where copies differ.
func byAuthority(a, b *reader.Part) int {
	rank := func(p *reader.Part) int {
		switch {
		case p.Telemetry:
			return 3
		case p.Stream:
			return 2
		case !isMain(p):
			return 1
		}
		return 0
	}
	firstLine := func(p *reader.Part) int {
		for _, step := range p.Steps {
			if step.Call != nil {
				return step.Call.Line
			}
		}
		return 0
	}
	return cmp.Or(
		cmp.Compare(rank(a), rank(b)), cmp.Compare(a.First, b.First), cmp.Compare(a.File, b.File),
		cmp.Compare(a.Session, b.Session), cmp.Compare(firstLine(a), firstLine(b)),
		cmp.Compare(len(b.Steps), len(a.Steps)), cmp.Compare(len(b.Outcomes), len(a.Outcomes)),
	)
}

func isMain(p *reader.Part) bool { return !p.SideOnly && !p.Telemetry && p.Parent == "" }

// describe gathers what the parts say of the session as a whole.
func describe(parts []*reader.Part) *Session {
	lead := parts[max(0, slices.IndexFunc(parts, isMain))]
	s := &Session{
		ID: rootOf(lead, parts), Client: Client(lead.Client.Name), File: lead.File, Project: lead.Project,
		Labels: map[string]string{},
	}
	var review reader.ServerReview
	var last int64
	for _, p := range parts {
		if isMain(p) {
			last = max(last, p.Last())
		}
	}
	for _, p := range parts {
		if p.Parent == "" {
			s.Parent = cmp.Or(s.Parent, p.ForkedFrom)
		}
		if !p.Start.IsZero() && (s.Start.IsZero() || p.Start.Before(s.Start)) {
			s.Start = p.Start
		}
		s.Project, s.Home = cmp.Or(s.Project, p.Project), cmp.Or(s.Home, p.Home)
		for _, dir := range p.Dirs {
			if dir != s.Project && !slices.Contains(s.Dirs, dir) {
				s.Dirs = append(s.Dirs, dir)
			}
		}
		review, s.IsRun = max(review, p.Review), s.IsRun || p.IsRun
		for name, value := range p.Labels {
			s.Labels[name] = cmp.Or(s.Labels[name], value)
		}
		if isMain(p) && (p.Stream || p.Last() >= last) { // An earlier copy lacks the session's end.
			s.Failure = cmp.Or(s.Failure, p.Failure)
		}
	}
	headless := slices.ContainsFunc(parts, func(p *reader.Part) bool { return p.Stream })
	s.IsRun = s.IsRun || lead.Client.Traits.NoGate || headless && s.Failure != Failure{}
	slices.Sort(s.Dirs)
	s.Home = cmp.Or(s.Home, HomeOf(s.Project))
	s.ServerReview = review == reader.ReviewLikely || review == reader.ReviewShown
	return s
}

// rootOf follows a part's parents as far as the parts show them.
func rootOf(p *reader.Part, parts []*reader.Part) string {
	for range parts {
		i := slices.IndexFunc(parts, func(q *reader.Part) bool { return q.Session == p.Parent })
		if i < 0 {
			break
		}
		p = parts[i]
	}
	return cmp.Or(p.Parent, p.Session)
}

// mergeModes returns the main conversation's changes of mode, in order.
func mergeModes(parts []*reader.Part) []reader.ModeChange {
	var modes []reader.ModeChange
	for _, p := range parts {
		if p.Parent == "" && (!p.Stream || len(modes) == 0) {
			modes = append(modes, p.Modes...)
		}
	}
	slices.SortStableFunc(modes, func(a, b reader.ModeChange) int { return cmp.Compare(a.At, b.At) })
	return modes
}

// modeAt returns the mode of a call whose own log had stated none.
func modeAt(modes []reader.ModeChange, at int64, subagent bool) Mode {
	if at == 0 { // Without times, only a mode that never changed is sure.
		changed := slices.ContainsFunc(modes,
			func(m reader.ModeChange) bool { return m.Mode != modes[0].Mode })
		if subagent && len(modes) > 0 && !changed {
			return modes[0].Mode
		}
		return ""
	}
	// A change that is dated to the very time of the call came after it.
	i := sort.Search(len(modes), func(i int) bool { return modes[i].At >= at })
	if i == 0 {
		return ""
	}
	return modes[i-1].Mode
}
