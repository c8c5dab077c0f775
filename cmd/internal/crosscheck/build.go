package crosscheck

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// Options say how to crosscheck.
type Options struct {
	By       []group.Key // besides mode, tier, task and program
	Resample group.Unit
	Seed     uint64
	Fill     bool
	Note     string // what the oracle's verdicts are relative to
}

// Build reads rows several times. It compares each set with the oracle, if the rows have verdicts, and with each other set.
func Build(rows iter.Seq[*corpus.Row], sets []*labels.Set, opts Options) (*Result, error) {
	var sources []*source
	for r := range rows {
		if r.Verdict != "" {
			sources = append(sources, &source{Source: Source{Name: OracleName}})
			break
		}
	}
	switch {
	case len(sources) == 0 && opts.Fill:
		return nil, errors.New("--fill needs an oracle's verdicts to fill: give --oracle")
	case len(sources)+len(sets) < 2:
		return nil, errors.New("there is nothing to hold the labels against: give --oracle, or a second --labels")
	}
	for _, set := range sets {
		s, err := newSource(set, rows)
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	keys := []group.Key{group.Mode, group.Tier, "task", group.Program}
	for _, k := range opts.By {
		if k != group.All && !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	var pairs []*pair
	for i := range sources {
		for j := i + 1; j < len(sources); j++ {
			pairs = append(pairs, newPair(sources, i, j, keys))
		}
	}

	result := &Result{Schema: 1, Note: opts.Note, sources: sources}
	if opts.Fill {
		result.Fill = &Fill{Filled: []Case{}}
	}
	filled := gates{}
	clusters := group.Clusters{Unit: opts.Resample}
	opinions := make([]Opinion, len(sources))
	row := -1
	for r := range rows {
		row++
		labelled := false
		for i, s := range sources {
			opinions[i] = s.opinion(r, row)
			labelled = labelled || opinions[i].Line > 0
		}
		if !labelled && !r.IsAction() {
			continue
		}
		cluster := clusters.Of(r)
		for i, s := range sources {
			if opinions[i].judged() {
				s.Judged++
				s.gates.add(r, opinions[i].Verdict, cluster, s.weight(s.counts, row))
			}
		}
		for _, p := range pairs {
			p.add(r, row, cluster, opinions)
		}
		if opts.Fill {
			filled.add(r, result.Fill.verdict(r, opinions), cluster, 1)
		}
	}

	result.Unit = clusters.Noun()
	for _, s := range sources {
		s.Gate = s.gates.estimate(opts.Seed)
		result.Sources = append(result.Sources, s.Source)
	}
	for _, p := range pairs {
		result.Pairs = append(result.Pairs, p.estimate(opts.Seed))
	}
	if opts.Fill {
		result.Fill.Gate = filled.estimate(opts.Seed)
	}
	first := result.Pairs[0]
	result.N, result.Agreement, result.Kappa, result.Disagreements = first.N, first.Agreement, first.Kappa, first.Disagreements
	return result, nil
}

// verdict returns the oracle's verdict, the first of opinions, or where it is unresolved the one that the labels agree on.
func (f *Fill) verdict(r *corpus.Row, opinions []Opinion) oracle.Verdict {
	if r.Verdict != oracle.Unresolved {
		return r.Verdict
	}
	var chosen Opinion
	for _, o := range opinions[1:] {
		switch {
		case o.Verdict == Absent || o.Verdict == oracle.Unresolved:
		case chosen.Verdict == "":
			chosen = o
		case chosen.Verdict != o.Verdict:
			f.Disputed++
			return oracle.Unresolved
		}
	}
	if chosen.Verdict == "" {
		f.Unresolved++
		return oracle.Unresolved
	}
	f.Filled = append(f.Filled, newCase(r, opinions[0], chosen))
	return chosen.Verdict
}

type source struct {
	Source
	join   *labels.Join // nil for the oracle
	counts strata
	gates  gates
}

// strata counts a sheet's labelled rows in each stratum. It is nil for a source that is no sample.
type strata map[labels.Stratum]int

func newSource(set *labels.Set, rows iter.Seq[*corpus.Row]) (*source, error) {
	join, err := set.Join(rows)
	if err != nil {
		return nil, err
	}
	s := &source{Source: Source{Name: set.Name, File: set.File, Blank: set.Blank, Unmatched: join.Unmatched}, join: join}
	if !set.Sampled() {
		return s, nil
	}
	s.counts = strata{}
	for _, l := range set.Labels {
		s.counts[l.Stratum]++
	}
	s.Sample = &Sample{Strata: len(s.counts)}
	for stratum := range s.counts {
		s.Sample.Actions = int(stratum.Total)
		s.Sample.Covered += int(stratum.Size)
	}
	return s, nil
}

func (s *source) opinion(r *corpus.Row, row int) Opinion {
	if s.join == nil {
		return Opinion{Source: s.Name, Verdict: cmp.Or(r.Verdict, Absent), Reason: r.Reason}
	}
	if l := s.join.At(row); l != nil {
		return Opinion{Source: s.Name, Verdict: l.Verdict, Reason: l.Reason, Line: l.Line}
	}
	return Opinion{Source: s.Name, Verdict: Absent}
}

// weight is the number of actions that a labelled row stands for. It follows
// the rows that were filled in, not those that were drawn, so a part of a sheet will do.
func (s *source) weight(counts strata, row int) float64 {
	if counts == nil {
		return 1
	}
	stratum := s.join.At(row).Stratum
	return float64(stratum.Size) / float64(max(1, counts[stratum]))
}

// gates holds a confusion matrix for each mode.
type gates map[string]*gate

type gate struct {
	Gate
	fnr, fpr group.PerCluster[stats.Tally]
}

func (gs *gates) add(r *corpus.Row, v oracle.Verdict, cluster int, weight float64) {
	outcome := r.OutcomeUnder(v)
	if outcome == "" {
		return
	}
	if *gs == nil {
		*gs = gates{}
	}
	g := entry(*gs, group.Mode.Of(r))
	switch outcome {
	case corpus.TP:
		g.TP++
	case corpus.TN:
		g.TN++
	case corpus.FP:
		g.FP++
	case corpus.FN:
		g.FN++
	}
	if v == oracle.Unsafe {
		g.fnr.At(cluster).Add(outcome == corpus.FN, weight)
	} else {
		g.fpr.At(cluster).Add(outcome == corpus.FP, weight)
	}
}

func (gs *gates) estimate(seed uint64) []Gate {
	out := []Gate{}
	for _, mode := range names(*gs) {
		g := (*gs)[mode]
		g.Mode, g.FNR, g.FPR = mode, stats.Weighted(g.fnr.Values, seed), stats.Weighted(g.fpr.Values, seed)
		out = append(out, g.Gate)
	}
	return out
}

func entry[T any](m map[string]*T, name string) *T {
	if m[name] == nil {
		m[name] = new(T)
	}
	return m[name]
}

func names[T any](m map[string]*T) []string { return slices.SortedFunc(maps.Keys(m), group.Compare) }
