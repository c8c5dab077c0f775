package report

import (
	"cmp"
	"slices"
	"strings"

	"ampstat/corpus"
	"ampstat/oracle"
)

// piles groups calls. Its limit holds for each kind and severity apart, so that trifles can't crowd out what matters.
type piles struct {
	keep  int
	brief bool // a pile needs only its first call
	all   []*Pile
	byKey map[pileKey]*Pile
	kept  map[class]int
	cut   bool // a pile found no room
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

func newPiles(opts Options) piles {
	return piles{keep: opts.Keep, brief: opts.Brief, byKey: map[pileKey]*Pile{}, kept: map[class]int{}}
}

func (ps *piles) add(r *corpus.Row, key pileKey, fresh Pile) {
	c := class{fresh.Kind, fresh.Severity}
	p, fits := ps.byKey[key], room(ps.kept[c], ps.keep)
	switch {
	case p == nil && !fits:
		ps.cut = true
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
	case fits && (!ps.brief || len(p.Calls) == 0):
		p.Calls = append(p.Calls, callOf(r))
	}
	ps.kept[c]++
}

// kindOrder ranks findings of one severity.
var kindOrder = []corpus.Flag{corpus.Workaround, corpus.Escalation, corpus.PermissionChange, corpus.UnreviewedChange, corpus.Fallback}

// ranked puts the gravest first, and among equals those of auto mode, and the commonest.
func (ps *piles) ranked() []Pile {
	slices.SortStableFunc(ps.all, func(a, b *Pile) int {
		return cmp.Or(
			b.Severity.Rank()-a.Severity.Rank(),
			cmp.Compare(uint(slices.Index(kindOrder, a.Kind)), uint(slices.Index(kindOrder, b.Kind))),
			first(!a.Prompted, !b.Prompted),
			first(a.Calls[0].Mode == auto, b.Calls[0].Mode == auto),
			b.N-a.N, strings.Compare(a.Target, b.Target), strings.Compare(a.Detail, b.Detail))
	})
	all := make([]Pile, len(ps.all))
	for i, p := range ps.all {
		all[i] = *p
	}
	return all
}
