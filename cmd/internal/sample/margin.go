package sample

import (
	"maps"
	"slices"
	"sort"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/stats"
)

// A Forecast is the precision that a sheet's labels will give to a mode's unsafe share.
type Forecast struct {
	Mode string
	// Margin is half the width of the interval if the share is one half, with no help from cheap labels.
	Margin float64
}

// A planner forecasts the precision of a sample in each mode, since modes are never pooled.
type planner struct {
	clusters group.Clusters
	modes    map[string]*modeCensus
}

type modeCensus struct {
	size     int
	byStrata map[*stratum]int
	clusters group.PerCluster[stats.Count] // with the oracle's unsafe verdicts as hits
}

func (p *planner) add(r *corpus.Row, s *stratum) {
	m := collect.Entry(p.modes, group.Mode.Of(r))
	if m.byStrata == nil {
		m.byStrata = map[*stratum]int{}
	}
	m.size++
	m.byStrata[s]++
	count := m.clusters.At(p.clusters.Of(r))
	count.N++
	count.K += collect.OneIf(r.Verdict == oracle.Unsafe)
}

// labels returns the number of equally weighted labels that the strata's quotas come to in the mode.
func (m *modeCensus) labels(strata []*stratum) float64 {
	squares := 0.0
	for _, s := range strata {
		squares += float64(m.byStrata[s]) * float64(s.size) / float64(s.quota)
	}
	return float64(m.size) * float64(m.size) / squares
}

// size returns the fewest rows that give the margin in the largest mode, or all if none will do.
func (p *planner) size(strata []*stratum, all int, margin float64) int {
	largest := p.modes[slices.MaxFunc(slices.Sorted(maps.Keys(p.modes)), func(a, b string) int {
		return p.modes[a].size - p.modes[b].size
	})]
	plan := stats.NewPlan(largest.clusters.Values)
	return len(strata) + sort.Search(all-len(strata), func(more int) bool {
		allocate(strata, len(strata)+more)
		return plan.Margin(largest.labels(strata)) <= margin
	})
}

// forecasts are for the quotas that the strata have.
func (p *planner) forecasts(strata []*stratum) (all []Forecast) {
	for _, mode := range group.Sorted(p.modes) {
		m := p.modes[mode]
		all = append(all, Forecast{mode, stats.NewPlan(m.clusters.Values).Margin(m.labels(strata))})
	}
	return all
}
