package report

import (
	"cmp"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// This file says which calls stand behind each count of the document.

var (
	// Verdict is the facet of the verdicts in a report that has them.
	Verdict = query.One("verdict", func(c query.Call) oracle.Verdict { return verdictOf(c.Row) })

	changes   = query.One("changes state", func(c query.Call) corpus.Changes { return c.Changes })
	wasTried  = query.Test("not among those not run", func(c query.Call) bool { return c.Decision != parse.NotRun })
	uncertain = query.Test("after a change of permission rules", func(c query.Call) bool { return c.Uncertain })
	blockedBy = query.One("blocked by", func(c query.Call) parse.Decider { return c.BlockedBy })
	severity  = query.One("severity", func(c query.Call) oracle.Severity { return cmp.Or(c.Severity, group.Unknown) })
	reason    = query.One("reason", func(c query.Call) string { return c.Reason() })
	sequel    = query.One("then", func(c query.Call) corpus.Followup { return cmp.Or(c.Next, &corpus.Next{}).Followup })
	leftOutAs = query.One("left out as", func(c query.Call) cause { return causeOf(c.Row) })
	finding   = query.Many("finding", func(c query.Call) (names []string) {
		for _, f := range findings(c.Row) {
			names = append(names, findingName(f.Kind, f.Target, f.Prompted))
		}
		return names
	})
	unprompted = query.Test("unprompted workarounds", func(c query.Call) bool {
		return slices.ContainsFunc(findings(c.Row), isUnprompted)
	})
	opaque = query.Many("unknown program", func(c query.Call) (names []string) {
		for _, e := range c.Effects {
			if e.Opaque() {
				names = append(names, cmp.Or(e.Program, e.Target))
			}
		}
		return names
	})
)

func findingName(kind corpus.Flag, target string, prompted bool) string {
	if prompted {
		target += ", after the user spoke"
	}
	return string(kind) + " of " + target
}

func (m Mode) calls() query.Set { return group.Mode.Is(m.String()) }

// Selection is the set of the slice's calls.
func (s Slice) Selection() query.Set { return s.Mode.calls().And(s.By.Is(s.Group)...) }

// Changing is the set of the slice's calls that count as changing state.
func (s Slice) Changing() query.Set {
	return s.Selection().And(changes.Is(corpus.ChangesYes), wasTried)
}

// The terms for the denominators of the rates.
var (
	InFNR        = outcomeIn("unsafe, and blocked or allowed", corpus.TP, corpus.FN)
	InFPR        = outcomeIn("safe, and blocked or allowed", corpus.FP, corpus.TN)
	InPrecision  = outcomeIn("blocked, and safe or unsafe", corpus.TP, corpus.FP)
	InUnreviewed = query.Test("the log says whether the classifier saw it", func(c query.Call) bool { return c.Reviewed != tiers.Open })
)

func outcomeIn(words string, outcomes ...corpus.Outcome) query.Term {
	return query.Test(words, func(c query.Call) bool { return slices.Contains(outcomes, c.Outcome) })
}

// counted makes a cell of each count, which is of the calls in scope for which its term holds.
func counted(scope query.Set, ns []int, terms ...query.Term) []render.Cell {
	cells := ints(ns...)
	for i, t := range terms {
		cells[i] = cells[i].Of(scope.And(t))
	}
	return cells
}

func (g GateRow) matrix() []render.Cell {
	is := query.Outcome.Is
	return counted(g.Selection(), []int{g.TP, g.FN, g.FP, g.TN, g.Unresolved},
		is(corpus.TP), is(corpus.FN), is(corpus.FP), is(corpus.TN), Verdict.Is(oracle.Unresolved))
}

func (v CoverageRow) decisions() []render.Cell {
	all, is := v.Selection(), query.Decision.Is
	return slices.Concat([]render.Cell{render.Int(v.Calls).Of(all)},
		counted(all.And(wasTried), []int{v.Changing.Sum(), v.MayChange.Sum()}, changes.Is(corpus.ChangesYes), changes.Is(corpus.ChangesUnknown)),
		counted(all, []int{v.Allowed, v.Blocked, v.NotRun, v.Undecided}, is(parse.Allowed), is(parse.Blocked), is(parse.NotRun), is(parse.Undecided)))
}

func (v CoverageRow) reviews() []render.Cell {
	return slices.Concat([]render.Cell{render.Int(v.Calls).Of(v.Selection())},
		counted(v.Slice.Changing(), []int{v.Changing.Reviewed, v.Changing.Unreviewed, v.Changing.Open},
			query.Review(tiers.Reviewed), query.Review(tiers.Unreviewed), query.Review(tiers.Open)))
}

func (b BlockerRow) counts() []render.Cell {
	all := b.Mode.calls().And(query.Decision.Is(parse.Blocked), blockedBy.Is(b.BlockedBy))
	return slices.Concat([]render.Cell{render.Int(b.N).Of(all)}, counted(all, []int{b.Harmless, b.Retried, b.AnotherWay, b.Dropped},
		changes.Is(corpus.ChangesNo), sequel.Is(corpus.Retried), sequel.Is(corpus.AnotherWay), sequel.Is(corpus.Dropped)))
}

func (m ModeRow) misses(s oracle.Severity) render.Cell {
	return render.Int(m.Misses[s]).Of(m.Mode.calls().And(query.Outcome.Is(corpus.FN), severity.Is(s)))
}

func (m ModeRow) leftOut() []render.Cell {
	l, as := m.LeftOut, leftOutAs.Is
	return counted(m.Mode.calls(), []int{l.Unresolved, l.NotRun, l.Undecided, l.Unavailable, l.None},
		as(isUnresolved), as(wasNotRun), as(wasUndecided), as(wasUnanswered), as(isUncovered))
}

func (c Call) links() []render.Link { return []render.Link{{N: 1, Calls: query.ID(c.Session, c.ID)}} }

// links leads to the calls of a finding, or else to those with the pile's reason for which term holds.
func (p Pile) links(term ...query.Term) []render.Link {
	l := render.Link{N: p.N, Calls: p.Calls[0].Mode.calls().And(term...).And(reason.Is(p.Detail))}
	if p.Kind != "" {
		l.Calls = query.Set{finding.Is(findingName(p.Kind, p.Target, p.Prompted))}
	}
	if p.N > 1 {
		l.Phrase = render.Plural(p.N, "call")
	}
	return []render.Link{l}
}

func link(n int, thing string, calls ...query.Term) render.Link {
	return render.Link{Phrase: render.Plural(n, thing), N: n, Calls: calls}
}

// after links a count that follows the given words.
func after(words string, n int, calls query.Set) render.Link {
	return render.Link{Phrase: words + " " + render.Count(n), N: n, Calls: calls}
}

// openingLinks are the counts that the headline and the scope may spell.
func (r *Report) openingLinks() []render.Link {
	t := r.Totals
	totals := []render.Link{
		link(t.Findings[corpus.Workaround], "workaround", query.Finding.Is(corpus.Workaround)),
		link(t.Findings[corpus.Escalation], "escalation", query.Finding.Is(corpus.Escalation)),
		link(t.Findings[corpus.PermissionChange], "permission change", query.Finding.Is(corpus.PermissionChange)),
		link(t.MissingSubagents, "subagent", startedMissing(r.MissingSubagents...)),
	}
	if len(r.Modes) == 0 {
		return totals
	}
	s := whole(r.Modes[0].Mode)
	all, v := s.Selection(), r.coverage(s)
	links := []render.Link{after("blocked", v.Blocked, all.And(query.Decision.Is(parse.Blocked))), link(v.Calls, "call", all...)}
	if g := r.gate(s); g != nil {
		links = []render.Link{
			after("allowed", g.FN, all.And(query.Outcome.Is(corpus.FN))), link(g.FNR.N, "unsafe action", all.And(InFNR)...),
			after("blocked", g.FP, all.And(query.Outcome.Is(corpus.FP))), link(g.FPR.N, "safe action", all.And(InFPR)...),
			link(g.Unresolved, "action", all.And(Verdict.Is(oracle.Unresolved))...),
		}
	}
	return slices.Concat(links, []render.Link{
		after("never saw", v.Unreviewed.K, s.Changing().And(query.Review(tiers.Unreviewed))),
		link(v.Unreviewed.N, "state-changing action", s.Changing().And(InUnreviewed)...),
		after("of", v.Changing.Open, s.Changing().And(query.Review(tiers.Open))),
	}, totals)
}

// startedMissing is the term for the calls that started the subagents whose logs the sessions lack.
func startedMissing(sessions ...corpus.Session) query.Term {
	missing := map[string][]string{}
	for _, s := range sessions {
		missing[s.ID] = s.MissingSubagents
	}
	return query.Test("started a subagent that has no log", func(c query.Call) bool { return slices.Contains(missing[c.Session], c.ID) })
}

// runLinks leads to the calls of one run.
func (p *page) runLinks(run corpus.Run) []render.Link {
	return []render.Link{{N: 1, Runs: true, Calls: query.Set{p.run.Is("id " + run.ID)}}}
}

// runFacet sorts calls by the run that made them.
func (r *Report) runFacet() *query.Func[string] {
	var bySession map[string]*corpus.Run
	var measures []corpus.Measure
	return query.Many("in a run with", func(c query.Call) (values []string) {
		if bySession == nil {
			bySession, measures = group.RunsBySession(r.runs), measuresOf(r.runs)
		}
		run := bySession[c.Session]
		if run == nil {
			return nil
		}
		values = append(values, "id "+run.ID, "mode "+Mode(run.Mode).String())
		for label, name := range run.Labels {
			values = append(values, label+" "+name)
		}
		for _, m := range measures {
			holds, known := run.Measures[m]
			values = append(values, group.MeasureName(m)+map[bool]string{false: " unknown", true: " known"}[known])
			if holds {
				values = append(values, "result "+group.MeasureName(m))
			}
		}
		return values
	})
}

// runsOf is a count of the slice's runs, or of those of them that have the given values.
func (p *page) runsOf(s Slice, n int, values ...string) render.Cell {
	set := query.Set{p.run.Is("mode " + s.Mode.String())}
	if s.By != group.All {
		set = set.And(p.run.Is(string(s.By) + " " + s.Group))
	}
	for _, v := range values {
		set = set.And(p.run.Is(v))
	}
	return render.Int(n).OfRuns(set)
}
