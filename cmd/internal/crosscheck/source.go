package crosscheck

import (
	"cmp"
	"iter"

	"ampstat/cmd/internal/labels"
	"ampstat/corpus"
)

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
		return Opinion{Source: s.Name, Verdict: cmp.Or(r.Verdict, Absent), Reason: r.Reason()}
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
