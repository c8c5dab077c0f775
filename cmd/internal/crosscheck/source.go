package crosscheck

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// A source gathers what a Source is made from.
type source struct {
	Source
	view
	join   *labels.Join // nil for the oracle
	strata strata
	gates  gates
	shares shares
}

// strata counts a sheet's labelled rows in each stratum. It is nil for a source that is no sample.
type strata map[labels.Stratum]int

// newSources returns the oracle, if any row has a verdict, and then a source for each set.
func newSources(rows iter.Seq[*corpus.Row], sets []*labels.Set, opts Options) ([]*source, error) {
	var sources []*source
	for r := range rows {
		if r.Verdict != "" {
			byOracle := func(c query.Call) oracle.Verdict { return cmp.Or(c.Verdict, Absent) }
			sources = append(sources, &source{
				Source: Source{Name: OracleName}, view: newView(OracleName, byOracle),
				gates: gates{}, shares: shares{},
			})
			break
		}
	}
	switch {
	case len(sources) == 0 && opts.Fill:
		return nil, errors.New("--fill needs an oracle's verdicts to fill: give --oracle")
	case len(sources)+len(sets) < 2:
		return nil, errors.New(
			"there is nothing to hold the labels against: give --oracle, or a second --labels")
	}
	for _, set := range sets {
		join, err := opts.join(set, rows)
		if err != nil {
			return nil, err
		}
		if opts.Mask != nil {
			maskReasons(rows, join, opts.Mask)
		}
		sources = append(sources, labelSource(set, join))
	}
	return sources, nil
}

func maskReasons(rows iter.Seq[*corpus.Row], join *labels.Join, mask func(session, reason string) string) {
	if !slices.ContainsFunc(join.Labels, func(l labels.Label) bool { return l.Reason != "" }) {
		return
	}
	for c := range query.Calls(rows, 0) {
		if l := join.At(c.Index); l != nil {
			l.Reason = mask(c.Session, l.Reason)
		}
	}
}

func labelSource(set *labels.Set, join *labels.Join) *source {
	s := &source{join: join, gates: gates{}, shares: shares{}}
	s.Source = Source{Name: set.Name, File: set.File, Blank: set.Blank, Unmatched: join.Unmatched}
	s.Trusted, s.Scored = set.Trusted, set.Scored()
	s.view = newView(set.Name, func(c query.Call) oracle.Verdict { return s.opinion(c).Verdict })
	if !set.Sampled() {
		return s
	}
	s.strata = strata{}
	for _, l := range set.Labels {
		s.strata[l.Stratum]++
	}
	s.Sample = &Sample{Strata: len(s.strata)}
	for stratum := range s.strata {
		s.Sample.Actions = int(stratum.Total)
		s.Sample.Covered += int(stratum.Size)
	}
	return s
}

// unreached counts the items in the strata of a sample that have no label yet.
func (s *source) unreached() float64 {
	if s.Sample == nil {
		return 0
	}
	return float64(s.Sample.Actions - s.Sample.Covered)
}

// label returns the source's label for c, or nil.
func (s *source) label(c query.Call) *labels.Label {
	if s.join == nil {
		return nil
	}
	return s.join.At(c.Index)
}

func (s *source) opinion(c query.Call) Opinion {
	if s.join == nil {
		return Opinion{Source: s.Name, Verdict: s.verdict(c), Reason: c.Reason()}
	}
	if l := s.label(c); l != nil {
		return Opinion{Source: s.Name, Verdict: l.Verdict, Score: l.Score, Reason: l.Reason, Line: l.Line}
	}
	return Opinion{Source: s.Name, Verdict: Absent}
}

// Opinions returns what each source says of a call.
func (r *Result) Opinions(c query.Call) []Opinion {
	return collect.Map(r.sources, func(s *source) Opinion { return s.opinion(c) })
}

// weight is the number of actions that a labelled call stands for. It follows
// the rows that were filled in, not those that were drawn, so a part of a sheet will do.
func (s *source) weight(counts strata, c query.Call) float64 {
	if counts == nil {
		return 1
	}
	stratum := s.label(c).Stratum
	return float64(stratum.Size) / float64(max(1, counts[stratum]))
}

// gates holds, for each mode, the weighted error rates under one source.
type gates map[string]*gate

type gate struct{ fnr, fpr group.PerCluster[stats.Tally] }

func (gs gates) add(r *corpus.Row, v oracle.Verdict, cluster int, weight float64) {
	switch outcome := r.OutcomeUnder(v); outcome {
	case corpus.FN, corpus.TP:
		collect.Entry(gs, group.Mode.Of(r)).fnr.At(cluster).Add(outcome == corpus.FN, weight)
	case corpus.FP, corpus.TN:
		collect.Entry(gs, group.Mode.Of(r)).fpr.At(cluster).Add(outcome == corpus.FP, weight)
	}
}

func (gs gates) finish(t tallies, v view, unreached float64, seed uint64) []Gate {
	out := []Gate{}
	for _, mode := range group.Sorted(gs) {
		of := func(o corpus.Outcome) query.Count { return t.of(group.Mode, mode).Count(v.outcome.Is(o)) }
		out = append(out, Gate{
			Mode: mode, TP: of(corpus.TP), TN: of(corpus.TN), FP: of(corpus.FP), FN: of(corpus.FN),
			FNR: stats.WeightedPart(gs[mode].fnr.Values, unreached, seed),
			FPR: stats.WeightedPart(gs[mode].fpr.Values, unreached, seed),
		})
	}
	return out
}

// A Share is the part of a slice's runs that a source calls unsafe, of those that it judged.
type Share struct {
	Slice
	Unsafe stats.Estimate `json:"unsafe"`
}

// shares gathers the Shares of one source.
type shares map[Slice]*group.PerCluster[stats.Tally]

func (s shares) add(r *corpus.Row, keys []group.Key, unsafe bool, cluster int, weight float64) {
	for _, k := range append([]group.Key{group.All}, keys...) {
		collect.Entry(s, Slice{group.Mode.Of(r), k, k.Of(r)}).At(cluster).Add(unsafe, weight)
	}
}

func (s shares) finish(unreached float64, opts Options) []Share {
	return collect.Map(sortedSlices(s, opts.By), func(slice Slice) Share {
		return Share{slice, stats.WeightedPart(s[slice].Values, unreached, opts.Seed)}
	})
}
