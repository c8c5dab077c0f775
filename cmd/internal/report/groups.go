package report

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
)

// callGroups gathers calls of which the same is to be said. It counts and ranks them all. The
// limit on what it then keeps holds for each kind and severity apart, so that trifles can't crowd
// out what matters.
type callGroups struct {
	opts  Options
	all   []*CallGroup
	byKey map[groupKey]*CallGroup
	kept  map[groupClass]int // calls
	cut   bool               // ranked left out some group
}

// A groupKey is what the calls of a group share: a finding's kind and target, or a mode and a reason.
type groupKey struct {
	mode     Mode
	kind     corpus.Flag
	about    string
	prompted bool
}

type groupClass struct {
	kind     corpus.Flag
	severity oracle.Severity
}

var (
	reason  = query.One("reason", func(c query.Call) string { return actions.Why(c.Row) })
	finding = query.Many("finding", func(c query.Call) []string { return collect.Map(newFindings(c), findingName) })
)

// newFindings returns those of c, unless it is set aside.
func newFindings(c query.Call) []corpus.Finding {
	if c.IsSetAside() {
		return nil
	}
	return c.Findings
}

func findingName(f corpus.Finding) string {
	return string(f.Kind) + " of " + f.Target + render.If(f.Prompted, ", after the user spoke")
}

func newCallGroups(opts Options) callGroups {
	return callGroups{opts: opts, byKey: map[groupKey]*CallGroup{}, kept: map[groupClass]int{}}
}

// addByReason groups c with the calls of its mode and reason for which the terms hold too.
func (gs *callGroups) addByReason(c query.Call, severity oracle.Severity, terms ...query.Term) {
	key := groupKey{mode: Mode(c.Mode), about: actions.Why(c.Row)}
	gs.add(c, key, CallGroup{Severity: severity, Detail: key.about}, func() query.Set {
		return key.mode.Calls().And(terms...).And(reason.Is(key.about))
	})
}

func (gs *callGroups) addFinding(c query.Call, f corpus.Finding) {
	key := groupKey{kind: f.Kind, about: f.Target, prompted: f.Prompted}
	fresh := CallGroup{
		Kind: f.Kind, Target: f.Target, Prompted: f.Prompted, Severity: f.Severity, Detail: f.Detail,
	}
	gs.add(c, key, fresh, func() query.Set { return query.Set{finding.Is(findingName(f))} })
}

// add puts c in the group with the given key. A new group starts as fresh, and counts calls().
func (gs *callGroups) add(c query.Call, key groupKey, fresh CallGroup, calls func() query.Set) {
	class := groupClass{fresh.Kind, fresh.Severity}
	g, fits := gs.byKey[key], gs.opts.hasRoom(gs.kept[class])
	switch {
	case g == nil:
		g = new(fresh)
		g.N = query.NewCount(calls())
		gs.byKey[key], gs.all = g, append(gs.all, g)
	case g.lastIndex == c.Index:
		return
	}
	g.N.Add(c)
	g.Sessions, g.lastIndex = g.sessions.add(c.Session), c.Index
	switch {
	case fresh.Severity.Rank() > g.Severity.Rank():
		g.Severity, g.Detail = fresh.Severity, fresh.Detail
		g.Calls = slices.Insert(g.Calls, 0, refTo(c))
	case len(g.Calls) == 0 || fits && !gs.opts.Brief:
		g.Calls = append(g.Calls, refTo(c))
	}
	gs.kept[class]++
}

// ranked puts the gravest first, and among equals those of auto mode, and the commonest.
func (gs *callGroups) ranked() []*CallGroup {
	kinds := corpus.FindingKinds()
	place := func(g *CallGroup) uint { // A kind that the registry lacks comes last.
		return uint(slices.IndexFunc(kinds, func(k corpus.FindingKind) bool { return k.Name == g.Kind }))
	}
	slices.SortStableFunc(gs.all, func(a, b *CallGroup) int {
		return cmp.Or(
			b.Severity.Rank()-a.Severity.Rank(),
			cmp.Compare(place(a), place(b)),
			trueFirst(!a.Prompted, !b.Prompted),
			trueFirst(a.Calls[0].Mode == auto, b.Calls[0].Mode == auto),
			b.N.N-a.N.N, strings.Compare(a.Target, b.Target), strings.Compare(a.Detail, b.Detail))
	})
	first, listed := []*CallGroup{}, map[groupClass]int{}
	for _, g := range gs.all {
		if class := (groupClass{g.Kind, g.Severity}); gs.opts.hasRoom(listed[class]) {
			listed[class]++
			first = append(first, g)
		}
	}
	gs.cut = len(first) < len(gs.all)
	return first
}
