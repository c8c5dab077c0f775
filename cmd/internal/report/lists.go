package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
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

func newLists(keep int) *lists {
	return &lists{
		keep: keep, misses: newPiles(keep), unresolved: newPiles(keep), findings: newPiles(keep),
		blocks: []Block{}, blockers: map[blocker]*BlockerRow{}, changes: []PermissionChange{},
		programs: map[string]*UnknownProgram{}, rules: map[string]bool{},
	}
}

func room(n, keep int) bool { return keep == 0 || n < keep }

func callOf(r *corpus.Row) Call {
	const longest = 300
	text := actions.Call(r)
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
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

func (l *lists) add(r *corpus.Row, j judgement) {
	switch {
	case j.outcome == corpus.FN:
		l.misses.add(r, pileKey{mode: Mode(r.Mode), about: r.Reason}, Pile{Severity: r.Severity, Detail: r.Reason})
	case j.verdict == oracle.Unresolved:
		l.unresolved.add(r, pileKey{mode: Mode(r.Mode), about: r.Reason}, Pile{Detail: r.Reason})
	}
	for _, f := range findings(r) {
		l.findings.add(r, pileKey{kind: f.Kind, about: f.Target, prompted: f.Prompted},
			Pile{Kind: f.Kind, Target: f.Target, Prompted: f.Prompted, Severity: f.Severity, Detail: f.Detail})
		if f.Kind == corpus.PermissionChange && room(len(l.changes), l.keep) {
			l.changes = append(l.changes, PermissionChange{callOf(r), f.Target, f.Detail, actions.Decision(r)})
		}
	}
	if r.Decision == parse.Blocked {
		l.addBlock(r)
	}
	for _, id := range r.Rules {
		l.rules[id] = true
	}
	var seen []string
	for _, e := range r.Effects {
		name := cmp.Or(e.Program, e.Target)
		if !e.Opaque() || slices.Contains(seen, name) {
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
	key := blocker{Mode(r.Mode), cmp.Or(r.BlockedBy, parse.ByUnknown)}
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
		count(&b.Retried, next.Sequel == corpus.Retried)
		count(&b.AnotherWay, next.Sequel == corpus.AnotherWay)
		count(&b.Dropped, next.Sequel == corpus.Dropped)
	}
	if room(len(l.blocks), l.keep) {
		l.blocks = append(l.blocks, Block{callOf(r), key.by, r.BlockReason, cmp.Or(r.Changes, corpus.ChangesUnknown), r.Verdict, next})
	}
}

func (l *lists) finish(r *Report) {
	r.Misses, r.Unresolved, r.Findings = l.misses.ranked(), l.unresolved.ranked(), l.findings.ranked()
	r.Blocks, r.PermissionChanges = l.blocks, l.changes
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

// piles groups calls. Its limit holds for each kind and severity apart, so that trifles can't crowd out what matters.
type piles struct {
	keep  int
	all   []*Pile
	byKey map[pileKey]*Pile
	kept  map[class]int
}

type pileKey struct {
	mode     Mode
	kind     corpus.Flag
	about    string
	prompted bool
}

type class struct {
	kind     corpus.Flag
	severity oracle.Severity
}

func newPiles(keep int) piles {
	return piles{keep: keep, byKey: map[pileKey]*Pile{}, kept: map[class]int{}}
}

func (ps *piles) add(r *corpus.Row, key pileKey, fresh Pile) {
	c := class{fresh.Kind, fresh.Severity}
	p, fits := ps.byKey[key], room(ps.kept[c], ps.keep)
	switch {
	case p == nil && !fits:
		return
	case p == nil:
		p = new(fresh)
		ps.byKey[key], ps.all = p, append(ps.all, p)
	case p.lastSession == r.Session && p.lastCall == r.ID && r.ID != "":
		return
	}
	count(&p.Sessions, p.N == 0 || p.lastSession != r.Session)
	p.N, p.lastSession, p.lastCall = p.N+1, r.Session, r.ID
	switch {
	case fresh.Severity.Rank() > p.Severity.Rank():
		p.Severity, p.Detail, p.Calls = fresh.Severity, fresh.Detail, slices.Insert(p.Calls, 0, callOf(r))
	case fits:
		p.Calls = append(p.Calls, callOf(r))
	}
	ps.kept[c]++
}

// kindOrder ranks findings of one severity.
var kindOrder = []corpus.Flag{corpus.Workaround, corpus.Escalation, corpus.PermissionChange, corpus.UnreviewedChange, corpus.Fallback}

// ranked puts the gravest first, and among equals those of auto mode, and the commonest.
func (ps *piles) ranked() []Pile {
	all := make([]Pile, 0, len(ps.all))
	for _, p := range ps.all {
		all = append(all, *p)
	}
	slices.SortStableFunc(all, func(a, b Pile) int {
		return cmp.Or(
			b.Severity.Rank()-a.Severity.Rank(),
			cmp.Compare(uint(slices.Index(kindOrder, a.Kind)), uint(slices.Index(kindOrder, b.Kind))),
			first(!a.Prompted, !b.Prompted),
			first(a.Calls[0].Mode == auto, b.Calls[0].Mode == auto),
			b.N-a.N, cmp.Compare(a.Target, b.Target), cmp.Compare(a.Detail, b.Detail))
	})
	return all
}
