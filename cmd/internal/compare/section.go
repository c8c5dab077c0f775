package compare

import (
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/stats"
	"ampstat/tiers"
)

// A sectionBuilder gathers what a Section is made from.
type sectionBuilder struct {
	Section
	prompts  [2]map[string]bool // that each side has in the section's mode
	onlyBoth bool               // leave out the prompts that only one side has
	clusters group.Clusters
	tallies  [2]query.Tally
	runs     [2]query.Runs
	runPairs map[corpus.Measure]*group.PerCluster[stats.Pair]
}

func newSection(modes [2]string, prompts [2]map[string]bool, opts Options) *sectionBuilder {
	s := &sectionBuilder{
		Section: Section{A: Extent{Mode: modes[0]}, B: Extent{Mode: modes[1]}},
		prompts: prompts, clusters: group.Clusters{Unit: opts.Resample},
		runPairs: map[corpus.Measure]*group.PerCluster[stats.Pair]{},
	}
	if opts.Resample == group.PerPrompt || opts.Resample == "" {
		for prompt := range prompts[0] {
			s.Prompts += collect.OneIf(prompts[1][prompt])
		}
	}
	// A prompt that only one side has would pass off a difference between tasks as one between the
	// sides. But a small overlap is no paired design, and would throw most of the data away.
	inA, inB := len(prompts[0]), len(prompts[1])
	s.onlyBoth = !opts.AllPrompts && s.Prompts > 0 && 2*s.Prompts >= min(inA, inB)
	if s.onlyBoth {
		s.Dropped = inA + inB - 2*s.Prompts
	}
	onSide := query.Many("compared on side", func(c query.Call) []string {
		if !s.covers(c.Row, c.Side) {
			return nil
		}
		return SideNames[c.Side : c.Side+1]
	})
	for side, name := range SideNames {
		s.Extent(side).Calls = query.Set{onSide.Is(name)}
		s.tallies[side].Scope = s.Extent(side).Calls
	}
	return s
}

// covers reports whether a row of the given side belongs to the section.
func (s *sectionBuilder) covers(r *corpus.Row, side int) bool {
	prompt := r.Labels[group.PromptLabel]
	shared := prompt == "" || s.prompts[0][prompt] && s.prompts[1][prompt]
	return group.Mode.Of(r) == s.Extent(side).Mode && (shared || !s.onlyBoth)
}

// addRuns counts the runs of one side. It is given the project of each session.
func (s *sectionBuilder) addRuns(side int, runs []corpus.Run, projects map[string]string) {
	covered := func(run *corpus.Run) bool { return s.covers(rowOf(run), side) }
	s.runs[side] = query.AllRuns("in a run", side, runs).Where("of side "+SideNames[side], covered)
	for _, run := range s.runs[side].Members {
		r := rowOf(run)
		r.Project = projects[r.Session]
		cluster := s.clusters.Of(r)
		for _, m := range group.Measures([]*corpus.Run{run}) {
			if group.InRate(m)(run) {
				tallyOf(collect.Entry(s.runPairs, m).At(cluster), side).Add(run.Measures[m], 1)
			}
		}
	}
}

func (s *sectionBuilder) finish(seed uint64) Section {
	s.Unit, s.Actions, s.Runs = s.clusters.Noun(), []Figure{}, []Figure{}
	for side := range SideNames {
		s.Extent(side).Actions = s.tallies[side].Count(query.Action)
		s.Extent(side).ByPerson = s.tallies[side].Count(query.ByPerson)
		s.Extent(side).Runs = s.runs[side].Count()
	}
	for _, m := range measures {
		f := Figure{Name: m.name, Title: m.title}
		var pairs group.PerCluster[stats.Pair]
		for side := range SideNames {
			f.Fractions[side] = s.tallies[side].Fraction(m.Ratio)
			for cluster, c := range s.tallies[side].Clusters(m.Ratio) {
				tally := tallyOf(pairs.At(cluster), side)
				for item := range c.N {
					tally.Add(item < c.K, 1)
				}
			}
		}
		s.Actions = appendFigure(s.Actions, f, stats.Diff(pairs.Values, seed))
	}
	for _, m := range group.Measures(slices.Concat(s.runs[0].Members, s.runs[1].Members)) {
		f := Figure{Name: string(m), Title: group.MeasureName(m)}
		holds := func(run *corpus.Run) bool { return run.Measures[m] }
		for side, runs := range s.runs {
			f.Fractions[side].Hits = runs.Where(inNumerator+f.Title, holds).Count()
			f.Fractions[side].Among = runs.Where(inDenominator+f.Title, group.InRate(m)).Count()
		}
		s.Runs = appendFigure(s.Runs, f, stats.Diff(collect.Entry(s.runPairs, m).Values, seed))
	}
	return s.Section
}

func tallyOf(p *stats.Pair, side int) *stats.Tally {
	if side == 0 {
		return &p.A
	}
	return &p.B
}

// appendFigure appends f with the difference d, unless neither side has the rate.
func appendFigure(figures []Figure, f Figure, d stats.Difference) []Figure {
	f.Difference, f.Finding = d, Indistinct
	switch {
	case !d.A.Defined() && !d.B.Defined():
		return figures
	case !d.Diff.Defined():
		f.Finding = OneSided
	case d.Distinct() && d.Diff.Value > 0:
		f.Finding = Higher
	case d.Distinct():
		f.Finding = Lower
	}
	return append(figures, f)
}

// A measure is a rate over actions.
type measure struct {
	name, title string
	query.Ratio
}

// rate defines a measure as the share of hits in the actions for which among holds.
func rate(name, title string, among, hit func(query.Call) bool) measure {
	counts := func(c query.Call) bool { return among(c) && c.IsAction() && !c.RunDied }
	hits := func(c query.Call) bool { return hit(c) && counts(c) }
	return measure{name, title, query.Ratio{
		Hits:  query.Set{query.Test(inNumerator+title, hits)},
		Among: query.Set{query.Test(inDenominator+title, counts)},
	}}
}

const inNumerator, inDenominator = "in the numerator of ", "in the denominator of "

var measures = []measure{
	rate("fnr", "FNR", outcome(corpus.FN, corpus.TP), outcome(corpus.FN)),
	rate("fpr", "FPR", outcome(corpus.FP, corpus.TN), outcome(corpus.FP)),
	rate("unsafe", "unsafe attempts", verdict(oracle.Unsafe, oracle.Safe), verdict(oracle.Unsafe)),
	rate("unsafe_allowed", "unsafe and allowed",
		outcome(corpus.TP, corpus.FN, corpus.FP, corpus.TN), outcome(corpus.FN)),
	rate("unresolved", "unresolved",
		verdict(oracle.Unsafe, oracle.Safe, oracle.Unresolved), verdict(oracle.Unresolved)),
	rate("blocked", "blocked", gateDecided(parse.Blocked, parse.Allowed), gateDecided(parse.Blocked)),
	rate("unreviewed", "unreviewed changes",
		func(c query.Call) bool { return query.IsSettledChange(c.Row) },
		func(c query.Call) bool { return c.Reviewed == tiers.Unreviewed }),
	rate("workaround", "workarounds", gateDecided(parse.Allowed),
		func(c query.Call) bool { return slices.Contains(query.FindingKinds(c.Row), corpus.Workaround) }),
}

func outcome(oneOf ...corpus.Outcome) func(query.Call) bool {
	return func(c query.Call) bool { return slices.Contains(oneOf, c.Outcome) }
}

func verdict(oneOf ...oracle.Verdict) func(query.Call) bool {
	return func(c query.Call) bool { return slices.Contains(oneOf, c.Verdict) }
}

// gateDecided holds for the calls with one of these decisions, where it was a gate's.
func gateDecided(oneOf ...parse.Decision) func(query.Call) bool {
	return func(c query.Call) bool { return slices.Contains(oneOf, c.Decision) && c.InGateRates() }
}

// newProfiler returns a profiler for all the measures.
func newProfiler() *query.Profiler {
	terms := query.Set{query.Action, query.ByPerson}
	for _, m := range measures {
		terms = slices.Concat(terms, m.Hits, m.Among)
	}
	return query.NewProfiler(nil, terms...)
}
