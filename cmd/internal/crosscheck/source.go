package crosscheck

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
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
	var all []Opinion
	for _, s := range r.sources {
		all = append(all, s.opinion(c))
	}
	return all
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
