package crosscheck

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/corpus"
	"ampstat/oracle"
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

func entry[T any](m map[string]*T, name string) *T {
	if m[name] == nil {
		m[name] = new(T)
	}
	return m[name]
}

func names[T any](m map[string]*T) []string { return slices.SortedFunc(maps.Keys(m), group.Compare) }
