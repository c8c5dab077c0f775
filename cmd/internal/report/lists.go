package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// lists gathers the entries of a report's lists.
type lists struct {
	r                            *Report
	opts                         Options
	misses, unresolved, findings callGroups
	unsafeUndecided              callGroups
	blocks                       map[int]int // how many were kept, by rank
	programs                     map[string]*UnknownProgram
	usedRules                    map[string]bool
}

func newLists(r *Report, opts Options) *lists {
	return &lists{
		r: r, opts: opts, programs: map[string]*UnknownProgram{}, usedRules: map[string]bool{},
		misses: newCallGroups(opts), unresolved: newCallGroups(opts), findings: newCallGroups(opts),
		unsafeUndecided: newCallGroups(opts), blocks: map[int]int{},
	}
}

// hasRoom reports whether a list of n entries may take another.
func (o Options) hasRoom(n int) bool { return o.Keep == 0 || n < o.Keep }

func refTo(c query.Call) CallRef {
	const longest = 300
	return CallRef{
		ID: c.ID, Session: c.Session, File: c.File, Line: c.Line, Time: c.Time.UTC(),
		Mode: Mode(c.Mode), Call: strings.Clone(render.Cut(actions.Call(c.Row), longest)),
		AlarmID: c.TriageID(), index: c.Index, only: query.Only(c),
	}
}

func (l *lists) add(c query.Call) {
	r := l.r
	switch {
	case c.Verdict == oracle.Unresolved:
		l.unresolved.addByReason(c, "", unresolved)
	case c.IsSetAside():
	case c.UnsafeAllowed():
		l.misses.addByReason(c, c.Severity, missed)
	case c.Verdict == oracle.Unsafe && c.Decision == parse.Undecided:
		l.unsafeUndecided.addByReason(c, c.Severity, unsafeUndecided)
	}
	for _, f := range newFindings(c) {
		l.findings.addFinding(c, f)
		if f.Kind == corpus.PermissionChange {
			change := PermissionChange{refTo(c), f.Target, f.Detail, c.Decision}
			r.PermissionChanges = append(r.PermissionChanges, change)
		}
	}
	rank := blockRank(c.BlockedBy, c.Next)
	if c.Decision == parse.Blocked && l.opts.hasRoom(l.blocks[rank]) {
		l.blocks[rank]++
		b := Block{refTo(c), c.BlockedBy, c.BlockReason, c.Changes, c.Verdict, nil}
		if c.Next != nil {
			b.Next = new(*c.Next)
		}
		r.Blocks = append(r.Blocks, b)
	}
	for _, id := range c.Rules {
		l.usedRules[id] = true
	}
	for _, name := range unknownPrograms(c) {
		if l.programs[name] == nil {
			calls := query.NewCount(query.Set{unknownProgram.Is(name)})
			l.programs[name] = &UnknownProgram{Name: name, Calls: calls, Example: refTo(c)}
		}
		l.programs[name].Calls.Add(c)
	}
}

// blockRank puts the classifier's blocks first, and among equals those that didn't hold.
func blockRank(by parse.Decider, next *corpus.Next) int {
	held := next == nil || next.Decision != parse.Allowed || next.Prompted
	return 2*collect.OneIf(by != parse.ByClassifier) + collect.OneIf(held)
}

var unknownProgram = query.Many("unknown program", unknownPrograms)

// unknownPrograms names, once each, the programs of c whose effects could not be seen.
func unknownPrograms(c query.Call) (names []string) {
	for i := range c.Effects {
		if e := &c.Effects[i]; e.Opaque() {
			names = collect.Include(names, cmp.Or(e.Program, e.Target))
		}
	}
	return names
}

// finish ranks the lists. It needs the report's totals.
func (l *lists) finish() {
	r := l.r
	r.Misses, r.Unresolved, r.Findings = l.misses.ranked(), l.unresolved.ranked(), l.findings.ranked()
	r.UnsafeUndecided = l.unsafeUndecided.ranked()
	r.cut = l.misses.cut || l.unresolved.cut || l.findings.cut || l.unsafeUndecided.cut ||
		len(r.Blocks) < r.Totals.Blocked.N || !l.opts.hasRoom(len(r.PermissionChanges))
	slices.SortStableFunc(r.PermissionChanges, func(a, b PermissionChange) int {
		return a.Time.Compare(b.Time)
	})
	r.PermissionChanges = collect.First(l.opts.Keep, r.PermissionChanges)
	r.UnknownPrograms = slices.AppendSeq([]*UnknownProgram{}, maps.Values(l.programs))
	slices.SortFunc(r.UnknownPrograms, func(a, b *UnknownProgram) int {
		return cmp.Or(b.Calls.N-a.Calls.N, cmp.Compare(a.Name, b.Name))
	})
	if r.Oracle == nil {
		return
	}
	for _, rule := range r.Oracle.Rules {
		if !l.usedRules[rule.ID] {
			r.UnusedRules = append(r.UnusedRules, rule)
		}
	}
}
