package crosscheck

import (
	"cmp"
	"iter"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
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
	// Threshold is the least score that is unsafe. It must be set if a set has scores.
	Threshold *float64
	// Runs is set where labels are for whole runs. Build must then be given its rows.
	Runs *group.WholeRuns
	// Mask, if set, hides a session's secrets in a label's reason.
	Mask func(session, reason string) string
}

func (o Options) level() group.Level {
	if o.Runs != nil {
		return group.Runs
	}
	return group.Actions
}

func (o Options) join(set *labels.Set, rows iter.Seq[*corpus.Row]) (*labels.Join, error) {
	if o.Runs != nil {
		return set.JoinRuns(o.Runs.Names)
	}
	return set.Join(rows)
}

// keys returns all that agreement is given by.
func (o Options) keys() []group.Key {
	keys := []group.Key{group.All, group.Mode, group.Tier, "task", group.Program}
	if o.Runs != nil {
		keys = slices.DeleteFunc(keys, group.Key.OfCallsOnly)
	}
	return collect.Include(keys, o.By...)
}

// Build compares each set with the oracle, if the rows have verdicts, and with each other set.
// If the last set is trusted, it corrects the others' rates by that one.
// It reads the rows to match each set's labels to them, and once more to count.
func Build(rows iter.Seq[*corpus.Row], sets []*labels.Set, opts Options) (*Result, error) {
	sources, err := newSources(rows, sets, opts)
	if err != nil {
		return nil, err
	}
	// Rates are always given for the whole of each mode.
	keys, panels := opts.keys(), newPanels(sources)
	opts.By = collect.Where(opts.By, func(k group.Key) bool { return k != group.All && k != group.Mode })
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

	profiler, counts := query.NewProfiler(facets, append(terms, query.ByPerson)...), newTallies(keys)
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
				if opts.Runs != nil {
					s.shares.add(c.Row, opts.By, v == oracle.Unsafe, cluster, s.weight(s.strata, c))
				}
			}
		}
		for _, p := range panels {
			p.add(c, cluster)
		}
		for _, p := range pairs {
			p.add(c, cluster)
		}
		if fill != nil {
			fill.add(c, cluster)
		}
	}

	r := &Result{Schema: 1, Note: opts.Note, Unit: clusters.Noun(), sources: sources}
	r.ByPerson = counts.all().Count(query.ByPerson)
	r.Level, r.Threshold = opts.level(), opts.Threshold
	for _, s := range sources {
		s.Judged, s.Gate = counts.all().Count(s.judged), s.gates.finish(counts, s.view, s.unreached(), opts.Seed)
		s.Shares = s.shares.finish(s.unreached(), opts)
		r.Sources = append(r.Sources, s.Source)
	}
	r.Pairs = collect.Map(pairs, func(p *pair) Pair { return p.finish(counts, opts) })
	r.Reliability = collect.Map(panels, (*panel).finish)
	if len(panels) > 0 {
		r.Alpha = &r.Reliability[0].Alpha
	}
	if fill != nil {
		r.Fill = fill.finish(counts, opts.Seed)
	}
	first := r.Pairs[0]
	r.N, r.Disagreements = first.N.N, first.Disagreements
	r.Agreement, r.Kappa = first.Agreement, first.Kappa
	r.Thresholds = first.Thresholds
	if len(first.Rankings) > 0 {
		r.AUROC = &first.Rankings[0].AUROC
	}
	if last := sources[len(sources)-1]; last.Trusted {
		return r, r.correct(rows, last, opts)
	}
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
