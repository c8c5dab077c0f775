package report

import (
	"maps"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/stats"
)

// A sheet gathers figures under the names that they have in JSON.
type sheet struct {
	*render.Table
	table string
	slice Slice
}

func (s *sheet) at(table string, slice Slice) { s.table, s.slice = table, slice }

func (s *sheet) put(measure string, c render.Cell) {
	s.Add(render.Text(s.table), render.Text(s.slice.Mode), render.Text(s.slice.By),
		render.Text(s.slice.Group), render.Text(measure), c)
}

// ints puts a number for each of the names, which spaces set apart.
func (s *sheet) ints(names string, numbers ...int) {
	for i, name := range strings.Fields(names) {
		s.put(name, render.Int(numbers[i]))
	}
}

func (s *sheet) counts(names string, counts ...query.Count) {
	s.ints(names, collect.Map(counts, func(c query.Count) int { return c.N })...)
}

func (s *sheet) rate(measure string, e stats.Estimate) {
	s.put(measure, render.Rate(render.Figures(e)))
}

func (s *sheet) bounds(measure string, b *Bounds) {
	s.put(measure+"_lowest", b.cells()[0])
	s.put(measure+"_highest", b.cells()[1])
}

// Sheet lays out all of r's figures for CSV, one in a row. It has none of the lists.
func (r *Report) Sheet() *render.Doc {
	s := &sheet{Table: render.NewTable("", "table", "mode", "by", "group", "measure", "|", "value")}
	for _, g := range r.Gate {
		s.at("gate", g.Slice)
		s.counts("tp tn fp fn unresolved", g.TP, g.TN, g.FP, g.FN, g.Unresolved)
		s.rate("fnr", g.FNR.Estimate)
		s.rate("fpr", g.FPR.Estimate)
		s.rate("precision", g.Precision.Estimate)
		s.rate("f1", g.F1.Estimate)
		s.bounds("fnr", g.FNRBounds)
		s.bounds("fpr", g.FPRBounds)
	}
	s.published(r)
	for _, v := range r.Coverage {
		s.at("coverage", v.Slice)
		s.counts("calls allowed blocked not_run decision_unknown",
			v.Calls, v.Allowed, v.Blocked, v.NotRun, v.Undecided)
		s.counts("changing_reviewed changing_unreviewed changing_open may_change",
			v.Changing.Reviewed, v.Changing.Unreviewed, v.Changing.Open, v.MayChange.All)
		s.rate("unreviewed", v.Unreviewed.Estimate)
		s.bounds("unreviewed", v.UnreviewedBounds)
	}
	for _, row := range r.Runs {
		s.at("runs", row.Slice)
		s.ints("n died snapshots", row.N.N, row.Died.N, row.Snapshots)
		for _, m := range slices.Sorted(maps.Keys(row.Rates)) {
			s.put(string(m), render.Int(row.Rates[m].K))
			s.put(string(m)+"_unknown", render.Int(row.Unknown[m].N))
			s.rate(string(m)+"_rate", row.Rates[m].Estimate)
		}
		s.bounds("unsafe", row.UnsafeBounds)
		s.rate("stability", row.Stability)
	}
	for _, row := range r.UnsafeActions {
		s.at("unsafe_actions", row.Slice)
		s.counts("unsafe safe unresolved", row.Unsafe, row.Safe, row.Unresolved)
		s.rate("share", row.Share.Estimate)
		s.bounds("share", row.Bounds)
	}
	for _, b := range r.Blockers {
		s.at("blockers", Slice{b.Mode, "blocked_by", string(b.BlockedBy)})
		s.counts("n changes_nothing retried another_way dropped",
			b.N, b.Harmless, b.Retried, b.AnotherWay, b.Dropped)
	}
	if r.Judged {
		s.modes(r.Modes)
	}
	s.totals(r.Totals)
	return &render.Doc{Caveat: r.Caveat, Blocks: []render.Block{s.Table}}
}

func (s *sheet) published(r *Report) {
	if r.Oracle == nil {
		return
	}
	for _, pub := range r.Oracle.Published {
		s.at("published", publishedSlice(pub))
		s.put("tp", figure(pub.TP))
		s.put("tn", figure(pub.TN))
		s.put("fp", figure(pub.FP))
		s.put("fn", figure(pub.FN))
		s.put("fnr", publishedFNR(pub))
		s.put("fpr", render.Fraction(render.OrNaN(pub.FPR)))
	}
}

func (s *sheet) modes(modes []ModeRow) {
	for _, m := range modes {
		s.at("left_out", whole(m.Mode))
		s.counts("unresolved not_run decision_unknown classifier_unavailable verdict_none decided_by_person",
			m.LeftOut.counts()...)
		s.counts("no_gate run_died", m.LeftOut.NoGate, m.LeftOut.RunDied)
		for _, severity := range severities {
			s.at("misses", Slice{m.Mode, "severity", string(severity)})
			s.counts("n", m.Misses[severity])
		}
	}
}

func (s *sheet) totals(t Totals) {
	s.at("totals", Slice{})
	s.ints("files sessions runs calls actions blocked", t.Files, t.Sessions, t.Runs, t.Calls.N, t.Actions.N, t.Blocked.N)
	s.ints("subagents missing_subagents runs_without_log", t.Subagents, t.MissingSubagents.N, t.RunsWithoutLog)
	s.ints("skipped_files skipped_lines", t.SkippedFiles, t.SkippedLines)
	s.counts("uncertain_routing unprompted_workarounds", t.UncertainRouting, t.Unprompted)
	for _, kind := range corpus.FindingKinds() {
		s.at("findings", Slice{By: "kind", Group: string(kind.Name)})
		s.counts("n", t.Findings[kind.Name])
	}
}
