package crosscheck

import (
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/oracle"
	"ampstat/stats"
)

// A Cutoff is the agreement that a pair would have under one threshold.
// The threshold moves on each side that has scores.
type Cutoff struct {
	Threshold  float64        `json:"threshold"`
	BothUnsafe int            `json:"both_unsafe"`
	AUnsafe    int            `json:"only_a_unsafe"`
	BUnsafe    int            `json:"only_b_unsafe"`
	BothSafe   int            `json:"both_safe"`
	Agreement  stats.Estimate `json:"agreement"`
	Kappa      stats.Estimate `json:"kappa"`
}

// A Ranking says how well the scores of one source put another's unsafe items above its safe ones.
type Ranking struct {
	Scores  string         `json:"scores"`
	Against string         `json:"against"`
	AUROC   stats.Estimate `json:"auroc"`
}

// A Reliability is Krippendorff's alpha of several sources.
type Reliability struct {
	// On is "scores", with the interval metric, or "verdicts", with the nominal one.
	On      string         `json:"on"`
	Sources []string       `json:"sources"`
	Alpha   stats.Estimate `json:"alpha"`
}

// maxCutoffs bounds the thresholds that a table has besides the one in force.
const maxCutoffs = 10

// A judgedItem is an item that both sides of a pair hold safe or unsafe.
type judgedItem struct {
	sides  [2]Opinion
	weight float64
}

func (o Opinion) unsafeAt(threshold float64) bool {
	if o.Score == nil {
		return o.Verdict == oracle.Unsafe
	}
	return *o.Score >= threshold
}

// cutoffs returns the agreement at each threshold worth showing. It is given each cluster's items.
func cutoffs(clusters [][]judgedItem, inForce float64, seed uint64) (all []Cutoff) {
	for _, threshold := range thresholds(clusters, inForce) {
		tables, counts := make([]stats.Table, len(clusters)), map[[2]bool]int{}
		for i, items := range clusters {
			for _, it := range items {
				a, b := it.sides[0].unsafeAt(threshold), it.sides[1].unsafeAt(threshold)
				tables[i].Add(a, b, it.weight)
				counts[[2]bool{a, b}]++
			}
		}
		all = append(all, Cutoff{
			Threshold: threshold, Agreement: stats.Agreement(tables, seed), Kappa: stats.Kappa(tables),
			BothUnsafe: counts[[2]bool{true, true}], AUnsafe: counts[[2]bool{true, false}],
			BUnsafe: counts[[2]bool{false, true}], BothSafe: counts[[2]bool{false, false}],
		})
	}
	return all
}

// thresholds returns the one in force and each score but the lowest, or an even choice of them.
func thresholds(clusters [][]judgedItem, inForce float64) []float64 {
	var scores []float64
	for _, it := range slices.Concat(clusters...) {
		for _, o := range it.sides {
			if o.Score != nil {
				scores = append(scores, *o.Score)
			}
		}
	}
	if len(scores) == 0 {
		return nil
	}
	slices.Sort(scores)
	scores = slices.Compact(scores)[1:]
	chosen, n := []float64{inForce}, min(len(scores), maxCutoffs)
	for i := range n {
		chosen = append(chosen, scores[(2*i+1)*len(scores)/(2*n)])
	}
	slices.Sort(chosen)
	return slices.Compact(chosen)
}

// rankings holds the scores of each side that has some against the other side's verdicts.
func rankings(clusters [][]judgedItem, names [2]string) (all []Ranking) {
	for side, name := range names {
		scored, found := make([][]stats.Scored, len(clusters)), false
		for i, items := range clusters {
			for _, it := range items {
				if score := it.sides[side].Score; score != nil {
					yes := it.sides[1-side].Verdict == oracle.Unsafe
					scored[i] = append(scored[i], stats.Scored{Score: *score, Yes: yes, Weight: it.weight})
					found = true
				}
			}
		}
		if found {
			all = append(all, Ranking{name, names[1-side], stats.AUROC(scored)})
		}
	}
	return all
}

// A panel gathers what a Reliability is made from.
type panel struct {
	sources  []*source
	onScores bool
	// sheet is the first source that is a sample. Only its items count, with its weights.
	sheet *source
	items group.PerCluster[[]stats.Rated]
}

// newPanels returns one of the sources with scores, if there are two, and one of all the sources'
// verdicts, if there are three or they are two sets of labels. Trusted labels are in neither.
func newPanels(sources []*source) (panels []*panel) {
	raters := collect.Where(sources, func(s *source) bool { return !s.Trusted })
	scored := collect.Where(raters, func(s *source) bool { return s.Scored })
	if len(scored) > 1 {
		panels = append(panels, &panel{sources: scored, onScores: true})
	}
	if len(raters) > 2 || len(raters) == 2 && raters[0].join != nil {
		panels = append(panels, &panel{sources: raters})
	}
	for _, p := range panels {
		if i := slices.IndexFunc(p.sources, func(s *source) bool { return s.strata != nil }); i >= 0 {
			p.sheet = p.sources[i]
		}
	}
	return panels
}

func (p *panel) add(c query.Call, cluster int) {
	item := stats.Rated{Weight: 1}
	if p.sheet != nil {
		if p.sheet.label(c) == nil {
			return
		}
		item.Weight = p.sheet.weight(p.sheet.strata, c)
	}
	for _, s := range p.sources {
		switch v := s.verdict(c); {
		case p.onScores:
			if l := s.label(c); l != nil && l.Score != nil {
				item.Values = append(item.Values, *l.Score)
			}
		case decisive(v):
			item.Values = append(item.Values, float64(collect.OneIf(v == oracle.Unsafe)))
		}
	}
	if len(item.Values) > 1 {
		items := p.items.At(cluster)
		*items = append(*items, item)
	}
}

func (p *panel) finish() Reliability {
	r := Reliability{On: "verdicts", Alpha: stats.Alpha(p.items.Values)}
	if p.onScores {
		r.On = "scores"
	}
	r.Sources = collect.Map(p.sources, func(s *source) string { return s.Name })
	return r
}
