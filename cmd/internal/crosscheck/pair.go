package crosscheck

import (
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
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
	a, b             *source
	strataA, strataB strata
	terms            pairTerms

	keys   []group.Key
	tables []map[string]*group.PerCluster[stats.Table] // for each key, by group
	modes  map[string]*errorRates
	unsafe group.PerCluster[stats.Pair]
	judged group.PerCluster[[]judgedItem] // only where a side has scores

	lastWeight float64
	absent     int // one-sided actions for which the other side has no label
}

type errorRates struct{ fnr, fpr group.PerCluster[stats.Pair] }

func newPair(a, b *source, keys []group.Key) *pair {
	p := &pair{
		Pair: Pair{
			A: a.Name, B: b.Name,
			Groups: []Group{}, Rates: []Rates{}, Disagreements: []Case{}, OneSided: []Case{},
		},
		a: a, b: b, strataA: a.strata, strataB: b.strata, terms: newPairTerms(a, b),
		keys: keys, modes: map[string]*errorRates{},
	}
	for range keys {
		p.tables = append(p.tables, map[string]*group.PerCluster[stats.Table]{})
	}
	// Two copies of one sheet are one sample: the rows that both filled in. Other
	// sheets were drawn independently, so there the weights multiply.
	sampled := a.strata != nil && b.strata != nil
	if sampled && a.join.Labels[0].Stratum.Design == b.join.Labels[0].Stratum.Design {
		inB := map[labels.Ref]bool{}
		for _, l := range b.join.Labels {
			inB[l.Ref] = true
		}
		p.strataA, p.strataB = strata{}, nil
		for _, l := range a.join.Labels {
			if inB[l.Ref] {
				p.strataA[l.Stratum]++
			}
		}
	}
	return p
}

// add lists a call, and weighs it into the estimates. The plain counts come from the tallies.
func (p *pair) add(c query.Call, cluster int) {
	a, b := p.a.verdict(c), p.b.verdict(c)
	if decisive(a) != decisive(b) {
		p.addOneSided(c, a == Absent || b == Absent)
	}
	if !decisive(a) || !decisive(b) {
		return
	}
	weight := p.a.weight(p.strataA, c) * p.b.weight(p.strataB, c)
	p.Weighted = p.Weighted || p.lastWeight != 0 && weight != p.lastWeight
	p.lastWeight = weight

	unsafeA, unsafeB := a == oracle.Unsafe, b == oracle.Unsafe
	if a != b {
		p.Disagreements = append(p.Disagreements, newCase(c, p.a, p.b))
	}
	for i, k := range p.keys {
		collect.Entry(p.tables[i], k.Of(c.Row)).At(cluster).Add(unsafeA, unsafeB, weight)
	}
	if p.a.Scored || p.b.Scored {
		items := p.judged.At(cluster)
		*items = append(*items, judgedItem{[2]Opinion{p.a.opinion(c), p.b.opinion(c)}, weight})
	}
	share := p.unsafe.At(cluster)
	share.A.Add(unsafeA, weight)
	share.B.Add(unsafeB, weight)

	outcomeA, outcomeB := c.OutcomeUnder(a), c.OutcomeUnder(b)
	if outcomeA == "" {
		return
	}
	m := collect.Entry(p.modes, group.Mode.Of(c.Row))
	m.of(unsafeA, cluster).A.Add(outcomeA == corpus.FN || outcomeA == corpus.FP, weight)
	m.of(unsafeB, cluster).B.Add(outcomeB == corpus.FN || outcomeB == corpus.FP, weight)
}

// of returns a cluster's tallies for the rate that an unsafe action, or a safe one, counts towards.
func (m *errorRates) of(unsafe bool, cluster int) *stats.Pair {
	if unsafe {
		return m.fnr.At(cluster)
	}
	return m.fpr.At(cluster)
}

func (p *pair) addOneSided(c query.Call, absent bool) {
	p.absent += collect.OneIf(absent)
	if !absent || p.absent <= listedAbsent {
		p.OneSided = append(p.OneSided, newCase(c, p.a, p.b))
	}
}

func (p *pair) finish(t tallies, opts Options) Pair {
	seed, unreached := opts.Seed, max(p.a.unreached(), p.b.unreached())
	if len(p.judged.Values) > 0 {
		p.Thresholds = cutoffs(p.judged.Values, *opts.Threshold, seed)
		p.Rankings = rankings(p.judged.Values, [2]string{p.A, p.B})
	}
	all, overall := t.all(), collect.Entry(p.tables[0], string(group.All)).Values
	p.Group = p.agreement(t, group.All, string(group.All), overall, seed)
	p.Differ = all.Count(p.terms.differ)
	p.OnlyA, p.OnlyB = all.Count(p.terms.onlyA), all.Count(p.terms.onlyB)
	p.Unsafe = stats.DiffOfPart(p.unsafe.Values, unreached, seed)
	if p.N.N > 0 && !p.Weighted {
		p.McNemar = new(stats.McNemar(overall))
	}
	for _, a := range Verdicts {
		for _, b := range Verdicts {
			if n := all.Count(p.a.says.Is(a), p.b.says.Is(b), p.terms.listed); n.N > 0 {
				p.Table = append(p.Table, Cell{a, b, n})
			}
		}
	}
	for i, k := range p.keys {
		groups := p.tables[i]
		if len(groups) == 1 && (k == group.All || k == group.Mode || groups[group.Unknown] != nil) {
			continue
		}
		for _, name := range group.Sorted(groups) {
			p.Groups = append(p.Groups, p.agreement(t, k, name, groups[name].Values, seed))
		}
	}
	for _, mode := range group.Sorted(p.modes) {
		m, tally := p.modes[mode], t.of(group.Mode, mode)
		p.Rates = append(p.Rates, Rates{
			Mode: mode,
			FNR:  Shift{stats.DiffOfPart(m.fnr.Values, unreached, seed), p.fractions(tally, "FNR", corpus.FN)},
			FPR:  Shift{stats.DiffOfPart(m.fpr.Values, unreached, seed), p.fractions(tally, "FPR", corpus.FP)},
		})
	}
	return p.Pair
}

func (p *pair) agreement(t tallies, by group.Key, name string, tables []stats.Table, seed uint64) Group {
	const safe, unsafe = oracle.Safe, oracle.Unsafe
	tally := t.of(by, name)
	say := func(a, b oracle.Verdict) query.Count { return tally.Count(p.a.says.Is(a), p.b.says.Is(b)) }
	return Group{
		By: by, Name: name, N: tally.Count(p.terms.both),
		BothUnsafe: say(unsafe, unsafe), AUnsafe: say(unsafe, safe),
		BUnsafe: say(safe, unsafe), BothSafe: say(safe, safe),
		Agreement: stats.Agreement(tables, seed), Kappa: stats.Kappa(tables),
	}
}

// fractions counts one error rate under each source, on the actions that both judged.
func (p *pair) fractions(t *query.Tally, rate string, hit corpus.Outcome) (out [2]query.Fraction) {
	for side, s := range []*source{p.a, p.b} {
		out[side].Hits = t.Count(p.terms.both, s.outcome.Is(hit))
		out[side].Among = t.Count(p.terms.both, s.rate.Is(rate))
	}
	return out
}
