package crosscheck

import (
	"cmp"
	"iter"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
)

// Options say how to crosscheck.
type Options struct {
	By       []group.Key // besides mode, tier, task and program
	Resample group.Unit
	Seed     uint64
	Fill     bool
	Note     string // what the oracle's verdicts are relative to
}

// Build compares each set with the oracle, if the rows have verdicts, and with each other set.
// It reads the rows to match each set's labels to them, and once more to count.
func Build(rows iter.Seq[*corpus.Row], sets []*labels.Set, opts Options) (*Result, error) {
	sources, err := newSources(rows, sets, opts)
	if err != nil {
		return nil, err
	}
	keys := []group.Key{group.All, group.Mode, group.Tier, "task", group.Program}
	for _, k := range opts.By {
		if !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	var pairs []*pair
	var facets []query.Facet
	var terms query.Set
	for i, a := range sources {
		facets = append(facets, a.facets()...)
		for _, b := range sources[i+1:] {
			p := newPair(a, b, keys)
			pairs, terms = append(pairs, p), terms.And(p.terms.all()...)
		}
	}
	var fill *filler
	if opts.Fill {
		fill = newFiller(sources)
		facets = append(facets, fill.view.outcome, fill.status)
	}

	profiler, counts := query.NewProfiler(facets, terms...), newTallies(keys)
	clusters := group.Clusters{Unit: opts.Resample}
	for c := range query.Calls(rows, 0) {
		if !inPlay(c, sources...) {
			continue
		}
		profile, cluster := profiler.Of(c), clusters.Of(c.Row)
		for _, t := range counts {
			t.Of(c.Row).Add(profile, query.NoCluster)
		}
		for _, s := range sources {
			if v := s.verdict(c); decisive(v) {
				s.gates.add(c.Row, v, cluster, s.weight(s.strata, c))
			}
		}
		for _, p := range pairs {
			p.add(c, cluster)
		}
		if fill != nil {
			fill.add(c, cluster)
		}
	}

	r := &Result{Schema: 1, Note: opts.Note, Unit: clusters.Noun(), sources: sources}
	for _, s := range sources {
		s.Judged, s.Gate = counts.all().Count(s.judged), s.gates.finish(counts, s.view, opts.Seed)
		r.Sources = append(r.Sources, s.Source)
	}
	for _, p := range pairs {
		r.Pairs = append(r.Pairs, p.finish(counts, opts.Seed))
	}
	if fill != nil {
		r.Fill = fill.finish(counts, opts.Seed)
	}
	first := r.Pairs[0]
	r.N, r.Disagreements = first.N.N, first.Disagreements
	r.Agreement, r.Kappa = first.Agreement, first.Kappa
	return r, nil
}

// tallies counts the calls in play, for each group of each key.
type tallies map[group.Key]*group.Tallies

func newTallies(keys []group.Key) tallies {
	t := tallies{}
	for _, k := range keys {
		t[k] = &group.Tallies{Key: k}
	}
	return t
}

func (t tallies) of(k group.Key, name string) *query.Tally {
	return cmp.Or(t[k].ByName[name], &query.Tally{})
}

func (t tallies) all() *query.Tally { return t.of(group.All, string(group.All)) }
