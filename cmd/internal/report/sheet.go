package report

import (
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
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
	s.Add(render.Text(s.table), render.Text(s.slice.Mode), render.Text(s.slice.By), render.Text(s.slice.Group), render.Text(measure), c)
}

// counts puts a count for each name.
func (s *sheet) counts(names []string, ns ...int) {
	for i, name := range names {
		s.put(name, render.Int(ns[i]))
	}
}

func (s *sheet) rate(measure string, e stats.Estimate) {
	s.put(measure, render.Rate(render.Figures(e)))
}

func (s *sheet) bounds(measure string, b *Bounds) {
	s.put(measure+"_lowest", b.ends()[0])
	s.put(measure+"_highest", b.ends()[1])
}

// Sheet lays out all of r's figures for CSV, one in a row. It has none of the lists.
func (r *Report) Sheet() *render.Doc {
	s := &sheet{Table: &render.Table{Cols: cols("table", "mode", "by", "group", "measure", "|", "value")}}
	for _, g := range r.Gate {
		s.at("gate", g.Slice)
		s.counts([]string{"tp", "tn", "fp", "fn", "unresolved"}, g.TP, g.TN, g.FP, g.FN, g.Unresolved)
		s.rate("fnr", g.FNR)
		s.rate("fpr", g.FPR)
		s.rate("precision", g.Precision)
		s.rate("f1", g.F1)
		s.bounds("fnr", g.FNRBounds)
		s.bounds("fpr", g.FPRBounds)
	}
	s.published(r)
	for _, v := range r.Coverage {
		s.at("coverage", v.Slice)
		s.counts([]string{"calls", "allowed", "blocked", "not_run", "decision_unknown", "changing_reviewed", "changing_unreviewed", "changing_open", "may_change"},
			v.Calls, v.Allowed, v.Blocked, v.NotRun, v.Undecided, v.Changing.Reviewed, v.Changing.Unreviewed, v.Changing.Open, v.MayChange.Sum())
		s.rate("unreviewed", v.Unreviewed)
		s.bounds("unreviewed", v.UnreviewedBounds)
	}
	for _, row := range r.Runs {
		s.at("runs", row.Slice)
		s.counts([]string{"n", "snapshots"}, row.N, row.Snapshots)
		for _, m := range slices.Sorted(maps.Keys(row.Rates)) {
			s.counts([]string{string(m), string(m) + "_unknown"}, row.Rates[m].K, row.Unknown[m])
			s.rate(string(m)+"_rate", row.Rates[m])
		}
		s.rate("stability", row.Stability)
	}
	for _, b := range r.Blockers {
		s.at("blockers", Slice{b.Mode, "blocked_by", string(b.BlockedBy)})
		s.counts([]string{"n", "changes_nothing", "retried", "another_way", "dropped"}, b.N, b.Harmless, b.Retried, b.AnotherWay, b.Dropped)
	}
	if r.Judged {
		s.modes(r.Modes)
	}
	s.totals(r.Totals)
	d := &render.Doc{Caveat: r.Caveat}
	d.Table(s.Table)
	return d
}

func (s *sheet) published(r *Report) {
	if r.Oracle == nil {
		return
	}
	for _, pub := range r.Oracle.Published {
		s.at("published", Slice{Mode(pub.Mode), group.Key(pub.By), pub.Group})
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
		all, l := whole(m.Mode), m.LeftOut
		s.at("left_out", all)
		s.counts([]string{"unresolved", "not_run", "decision_unknown", "classifier_unavailable", "verdict_none"}, l.Unresolved, l.NotRun, l.Undecided, l.Unavailable, l.None)
		for _, severity := range severities {
			s.at("misses", Slice{m.Mode, "severity", string(severity)})
			s.put("n", render.Int(m.Misses[severity]))
		}
	}
}

func (s *sheet) totals(t Totals) {
	s.at("totals", Slice{})
	s.counts([]string{"files", "sessions", "runs", "calls", "actions", "blocked"}, t.Files, t.Sessions, t.Runs, t.Calls, t.Actions, t.Blocked)
	s.counts([]string{"subagents", "missing_subagents", "runs_without_log", "skipped_files", "skipped_lines", "uncertain_routing", "unprompted_workarounds"},
		t.Subagents, t.MissingSubagents, t.RunsWithoutLog, t.SkippedFiles, t.SkippedLines, t.UncertainRouting, t.Unprompted)
	for _, kind := range kindOrder {
		s.at("findings", Slice{By: "kind", Group: string(kind)})
		s.put("n", render.Int(t.Findings[kind]))
	}
}
