package crosscheck

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/stats"
)

// A Measure is a rate that trusted labels can correct.
type Measure string

// These are the measures.
const (
	UnsafeShare Measure = "unsafe"
	FNR         Measure = "fnr"
	FPR         Measure = "fpr"
)

// Title spells m for people.
func (m Measure) Title() string {
	return map[Measure]string{UnsafeShare: "unsafe", FNR: "FNR", FPR: "FPR"}[m]
}

// counts returns what an item adds to m if it is unsafe, and if it is safe.
// The item is given by the outcome that it would have if it were unsafe.
func (m Measure) counts(outcome corpus.Outcome) (ifUnsafe, ifSafe stats.Count) {
	among := func(hit bool) stats.Count { return stats.Count{K: collect.OneIf(hit), N: 1} }
	switch {
	case m == UnsafeShare:
		return among(true), among(false)
	case outcome == "":
	case m == FNR:
		ifUnsafe = among(outcome == corpus.FN)
	case m == FPR:
		ifSafe = among(outcome == corpus.TP)
	}
	return ifUnsafe, ifSafe
}

// A Slice names the items of one group in one mode.
type Slice struct {
	Mode  string    `json:"mode"`
	By    group.Key `json:"by"`
	Group string    `json:"group"`
}

func sortedSlices[T any](m map[Slice]T, keys []group.Key) []Slice {
	return slices.SortedFunc(maps.Keys(m), func(a, b Slice) int {
		return cmp.Or(group.Compare(a.Mode, b.Mode), slices.Index(keys, a.By)-slices.Index(keys, b.By),
			group.Compare(a.Group, b.Group))
	})
}

// A Corrected is a rate as the trusted labels would give it if every item had one.
type Corrected struct {
	Source  string  `json:"source"` // of the cheap labels
	Measure Measure `json:"measure"`
	Slice
	// Value, Lo and Hi repeat Estimate's, and are nil where no trusted label counts towards the rate.
	Value *float64 `json:"value"`
	Lo    *float64 `json:"lo"`
	Hi    *float64 `json:"hi"`

	Estimate    stats.Estimate `json:"estimate"`
	Uncorrected stats.Estimate `json:"uncorrected"`
	Alone       stats.Estimate `json:"sample_alone"`
	Labels      int            `json:"labels"` // the trusted ones in the slice
	Lambda      float64        `json:"lambda"`
	// Worth is the number of further trusted labels that the cheap ones saved.
	Worth int `json:"worth"`
}

// correct adds the rates of each source that is no sample, as the trusted source corrects them.
func (r *Result) correct(rows iter.Seq[*corpus.Row], trusted *source, opts Options) error {
	cheap := collect.Where(r.sources, func(s *source) bool { return !s.Trusted && s.strata == nil })
	if len(cheap) == 0 {
		return errors.New("--trusted corrects labels that are on everything, and a sample's sheet " +
			"is not: give --oracle, or a judge's --labels")
	}
	p, err := newPopulation(rows, trusted.join.Set, cheap, opts)
	if err != nil {
		return err
	}
	r.Design, r.Corrected = &p.Design, []Corrected{}
	bySlice := map[Slice][]*member{}
	for _, m := range p.members {
		whole := Slice{m.mode, group.All, string(group.All)}
		bySlice[whole] = append(bySlice[whole], m)
		for i, k := range opts.By {
			bySlice[Slice{m.mode, k, m.groups[i]}] = append(bySlice[Slice{m.mode, k, m.groups[i]}], m)
		}
	}
	for _, s := range cheap {
		wholes := map[Measure]stats.Correction{} // of the mode at hand, which comes before its groups
		for _, slice := range sortedSlices(bySlice, opts.By) {
			for _, measure := range []Measure{UnsafeShare, FNR, FPR} {
				items := itemsOf(bySlice[slice], s, measure)
				var found stats.Correction
				if slice.By == group.All {
					found = stats.Correct(items, float64(p.Unreached))
					wholes[measure] = found
				} else {
					found = wholes[measure].Part(items, float64(p.Unreached))
				}
				c := p.corrected(found, stats.Uncorrected(items, opts.Seed), bySlice[slice])
				c.Source, c.Measure, c.Slice = s.Name, measure, slice
				if c.Estimate.Defined() || c.Uncorrected.Defined() {
					r.Corrected = append(r.Corrected, c)
				}
			}
		}
	}
	return nil
}

// itemsOf returns the members by cluster, with the cheap labels of s.
func itemsOf(members []*member, s *source, measure Measure) [][]stats.Item {
	var clusters group.PerCluster[[]stats.Item]
	for _, m := range members {
		it := stats.Item{Cheap: answers[m.verdict], Trusted: m.trusted, Weight: m.weight}
		it.IfYes, it.IfNo = measure.counts(m.ifUnsafe)
		if s.join != nil {
			it.Cheap = stats.Unasked
			if l := s.join.At(m.row); l != nil {
				it.Cheap = answers[l.Verdict]
			}
		}
		items := clusters.At(m.cluster)
		*items = append(*items, it)
	}
	return clusters.Values
}

func (p *population) corrected(found stats.Correction, uncorrected stats.Estimate,
	members []*member,
) Corrected {
	c := Corrected{Estimate: found.Corrected, Uncorrected: uncorrected, Lambda: found.Lambda}
	c.Labels = len(collect.Where(members, func(m *member) bool { return isLabelled(m) && m.trusted != stats.Unsure }))
	if !p.UnresolvedOnly { // Such a sample says nothing of a rate without the oracle.
		c.Alone, c.Worth = found.Alone, found.Worth
	}
	if e := found.Corrected; e.Defined() {
		c.Value, c.Lo, c.Hi = &e.Value, &e.Lo, &e.Hi
	}
	return c
}
