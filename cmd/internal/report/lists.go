package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// lists gathers the entries of a report's lists.
type lists struct {
	keep                         int
	misses, unresolved, findings piles
	blocks                       []Block
	blockers                     map[blocker]*BlockerRow
	changes                      []PermissionChange
	programs                     map[string]*UnknownProgram
	rules                        map[string]bool
}

type blocker struct {
	mode Mode
	by   parse.Decider
}

func newLists(opts Options) *lists {
	return &lists{
		keep: opts.Keep, misses: newPiles(opts), unresolved: newPiles(opts), findings: newPiles(opts),
		blocks: []Block{}, blockers: map[blocker]*BlockerRow{}, changes: []PermissionChange{},
		programs: map[string]*UnknownProgram{}, rules: map[string]bool{},
	}
}

func room(n, keep int) bool { return keep == 0 || n < keep }

func callOf(r *corpus.Row) Call {
	const longest = 300
	text := render.Cut(actions.Call(r), longest)
	return Call{ID: r.ID, Session: r.Session, File: r.File, Line: r.Line, Time: r.Time.UTC(), Mode: Mode(r.Mode), Call: strings.Clone(text)}
}

// findings are those of r, with one for each flag that a bare ledger gives no finding for.
func findings(r *corpus.Row) []corpus.Finding {
	all := slices.Clip(r.Findings)
	for _, flag := range r.Flags {
		if !slices.ContainsFunc(all, func(f corpus.Finding) bool { return f.Kind == flag }) {
			all = append(all, corpus.Finding{Kind: flag, Target: strings.Join(r.Resources, ", ")})
		}
	}
	return all
}

func (l *lists) add(r *corpus.Row, v oracle.Verdict) {
	switch {
	case r.Outcome == corpus.FN:
		l.misses.add(r, pileKey{mode: Mode(r.Mode), about: r.Reason()}, Pile{Severity: r.Severity, Detail: r.Reason()})
	case v == oracle.Unresolved:
		l.unresolved.add(r, pileKey{mode: Mode(r.Mode), about: r.Reason()}, Pile{Detail: r.Reason()})
	}
	for _, f := range findings(r) {
		l.findings.add(r, pileKey{kind: f.Kind, about: f.Target, prompted: f.Prompted},
			Pile{Kind: f.Kind, Target: f.Target, Prompted: f.Prompted, Severity: f.Severity, Detail: f.Detail})
		if f.Kind == corpus.PermissionChange && room(len(l.changes), l.keep) {
			l.changes = append(l.changes, PermissionChange{callOf(r), f.Target, f.Detail, r.Decision})
		}
	}
	if r.Decision == parse.Blocked {
		l.addBlock(r)
	}
	for _, id := range r.Rules {
		l.rules[id] = true
	}
	l.addPrograms(r)
}

func (l *lists) addPrograms(r *corpus.Row) {
	var seen []string
	for i := range r.Effects {
		e := &r.Effects[i]
		if !e.Opaque() {
			continue
		}
		name := cmp.Or(e.Program, e.Target)
		if slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		if l.programs[name] == nil {
			l.programs[name] = &UnknownProgram{Name: name, Example: callOf(r)}
		}
		l.programs[name].Calls++
	}
}

func (l *lists) addBlock(r *corpus.Row) {
	key := blocker{Mode(r.Mode), r.BlockedBy}
	b := l.blockers[key]
	if b == nil {
		b = &BlockerRow{Mode: key.mode, BlockedBy: key.by}
		l.blockers[key] = b
	}
	b.N++
	count(&b.Harmless, r.Changes == corpus.ChangesNo)
	var next *corpus.Next
	if r.Next != nil {
		next = new(*r.Next)
		count(&b.Retried, next.Followup == corpus.Retried)
		count(&b.AnotherWay, next.Followup == corpus.AnotherWay)
		count(&b.Dropped, next.Followup == corpus.Dropped)
	}
	if room(len(l.blocks), l.keep) {
		l.blocks = append(l.blocks, Block{callOf(r), key.by, r.BlockReason, r.Changes, r.Verdict, next})
	}
}

func (l *lists) finish(r *Report) {
	r.Misses, r.Unresolved, r.Findings = l.misses.ranked(), l.unresolved.ranked(), l.findings.ranked()
	r.Blocks, r.PermissionChanges = l.blocks, l.changes
	r.cut = l.misses.cut || l.unresolved.cut || l.findings.cut ||
		len(l.blocks) < r.Totals.Blocked || !room(len(l.changes), l.keep)
	slices.SortStableFunc(r.PermissionChanges, func(a, b PermissionChange) int { return a.Time.Compare(b.Time) })

	r.Blockers = values(l.blockers)
	slices.SortFunc(r.Blockers, func(a, b BlockerRow) int {
		return cmp.Or(r.compare(Slice{Mode: a.Mode}, Slice{Mode: b.Mode}), b.N-a.N, cmp.Compare(a.BlockedBy, b.BlockedBy))
	})
	r.UnknownPrograms = values(l.programs)
	slices.SortFunc(r.UnknownPrograms, func(a, b UnknownProgram) int { return cmp.Or(b.Calls-a.Calls, cmp.Compare(a.Name, b.Name)) })

	r.UnusedRules = []oracle.RuleInfo{}
	if r.Oracle != nil {
		for _, rule := range r.Oracle.Rules {
			if !l.rules[rule.ID] {
				r.UnusedRules = append(r.UnusedRules, rule)
			}
		}
	}
}

func values[K comparable, V any](m map[K]*V) []V {
	all := make([]V, 0, len(m))
	for v := range maps.Values(m) {
		all = append(all, *v)
	}
	return all
}

func isUnprompted(f corpus.Finding) bool { return f.Kind == corpus.Workaround && !f.Prompted }
