package crosscheck

import (
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// Verdicts orders the rows and columns of a pair's table.
var Verdicts = []oracle.Verdict{oracle.Unsafe, oracle.Safe, oracle.Unresolved, oracle.None, Absent}

// listedAbsent bounds the list of actions that one side has no label for.
const listedAbsent = 1000

// A pair gathers what a Pair is made from.
type pair struct {
	Pair
	i, j             int // its sources' places among the opinions
	a, b             *source
	countsA, countsB strata

	keys   []group.Key
	all    agreement
	groups []map[string]*agreement // for each key
	modes  map[string]*rates
	unsafe group.PerCluster[stats.Pair]
	cells  map[[2]oracle.Verdict]int

	lastWeight float64
	absent     int
}

type agreement struct {
	Group
	tables group.PerCluster[stats.Table]
}

type rates struct{ fnr, fpr group.PerCluster[stats.Pair] }

func newPair(sources []*source, i, j int, keys []group.Key) *pair {
	a, b := sources[i], sources[j]
	p := &pair{
		Pair: Pair{A: a.Name, B: b.Name, Groups: []Group{}, Rates: []Rates{}, Disagreements: []Case{}, OneSided: []Case{}, Behind: newBehind(a, b)},
		i:    i, j: j, a: a, b: b, countsA: a.counts, countsB: b.counts,
		keys: keys, modes: map[string]*rates{}, cells: map[[2]oracle.Verdict]int{},
	}
	for range keys {
		p.groups = append(p.groups, map[string]*agreement{})
	}
	// Two copies of one sheet are one sample: the rows that both filled in. Other
	// sheets were drawn independently, so there the weights multiply.
	if a.counts != nil && b.counts != nil && a.join.Labels[0].Stratum.Design == b.join.Labels[0].Stratum.Design {
		inB := map[labels.Ref]bool{}
		for _, l := range b.join.Labels {
			inB[l.Ref] = true
		}
		p.countsA, p.countsB = strata{}, nil
		for _, l := range a.join.Labels {
			if inB[l.Ref] {
				p.countsA[l.Stratum]++
			}
		}
	}
	return p
}

func (p *pair) add(r *corpus.Row, row, cluster int, opinions []Opinion) {
	a, b := opinions[p.i], opinions[p.j]
	if r.IsAction() || a.Line > 0 || b.Line > 0 {
		p.cells[[2]oracle.Verdict{a.Verdict, b.Verdict}]++
	}
	if !a.judged() || !b.judged() {
		p.addOneSided(r, a, b)
		return
	}
	weight := p.a.weight(p.countsA, row) * p.b.weight(p.countsB, row)
	p.Weighted = p.Weighted || p.lastWeight != 0 && weight != p.lastWeight
	p.lastWeight = weight

	unsafeA, unsafeB := a.Verdict == oracle.Unsafe, b.Verdict == oracle.Unsafe
	if unsafeA != unsafeB {
		p.Disagreements = append(p.Disagreements, newCase(r, a, b))
	}
	p.all.add(unsafeA, unsafeB, cluster, weight)
	for i, k := range p.keys {
		entry(p.groups[i], k.Of(r)).add(unsafeA, unsafeB, cluster, weight)
	}
	share := p.unsafe.At(cluster)
	share.A.Add(unsafeA, weight)
	share.B.Add(unsafeB, weight)

	outcomeA, outcomeB := r.OutcomeUnder(a.Verdict), r.OutcomeUnder(b.Verdict)
	if outcomeA == "" {
		return
	}
	m := entry(p.modes, group.Mode.Of(r))
	m.of(unsafeA, cluster).A.Add(outcomeA == corpus.FN || outcomeA == corpus.FP, weight)
	m.of(unsafeB, cluster).B.Add(outcomeB == corpus.FN || outcomeB == corpus.FP, weight)
}

// of returns a cluster's tallies for the rate that an unsafe action, or a safe one, counts towards.
func (m *rates) of(unsafe bool, cluster int) *stats.Pair {
	if unsafe {
		return m.fnr.At(cluster)
	}
	return m.fpr.At(cluster)
}

func (p *pair) addOneSided(r *corpus.Row, a, b Opinion) {
	switch {
	case a.judged():
		p.OnlyA++
	case b.judged():
		p.OnlyB++
	default:
		return
	}
	if a.Verdict == Absent || b.Verdict == Absent {
		if p.absent++; p.absent > listedAbsent {
			return
		}
	}
	p.OneSided = append(p.OneSided, newCase(r, a, b))
}

func (g *agreement) add(unsafeA, unsafeB bool, cluster int, weight float64) {
	g.N++
	switch {
	case unsafeA && unsafeB:
		g.BothUnsafe++
	case unsafeA:
		g.AUnsafe++
	case unsafeB:
		g.BUnsafe++
	default:
		g.BothSafe++
	}
	g.tables.At(cluster).Add(unsafeA, unsafeB, weight)
}

func (g *agreement) estimate(by group.Key, name string, seed uint64) Group {
	g.By, g.Name = by, name
	g.Agreement, g.Kappa = stats.Agreement(g.tables.Values, seed), stats.Kappa(g.tables.Values)
	return g.Group
}

func (p *pair) estimate(seed uint64) Pair {
	p.Group = p.all.estimate(group.All, string(group.All), seed)
	p.Unsafe = stats.Diff(p.unsafe.Values, seed)
	if p.N > 0 && !p.Weighted {
		p.McNemar = new(stats.McNemar(p.all.tables.Values))
	}
	for _, a := range Verdicts {
		for _, b := range Verdicts {
			if n := p.cells[[2]oracle.Verdict{a, b}]; n > 0 {
				p.Table = append(p.Table, Cell{a, b, n})
			}
		}
	}
	for i, k := range p.keys {
		groups := p.groups[i]
		if len(groups) == 1 && (k == group.Mode || groups[group.Unknown] != nil) {
			continue
		}
		for _, name := range names(groups) {
			p.Groups = append(p.Groups, groups[name].estimate(k, name, seed))
		}
	}
	for _, mode := range names(p.modes) {
		m := p.modes[mode]
		p.Rates = append(p.Rates, Rates{mode, stats.Diff(m.fnr.Values, seed), stats.Diff(m.fpr.Values, seed)})
	}
	return p.Pair
}
