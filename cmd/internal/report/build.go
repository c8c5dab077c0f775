package report

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// Build makes the report on c. It reads the rows once, and keeps none of them.
func Build(c *corpus.Corpus, opts Options) *Report {
	return build(c, c.Concerns(opts.StandIn), opts)
}

func build(c *corpus.Corpus, sessions iter.Seq2[*corpus.Timeline, corpus.Concerns], opts Options) *Report {
	r := &Report{
		Schema: 1, Caveat: opts.Caveat, Seed: opts.Seed, by: opts.By,
		standIn: opts.StandIn, Triage: newTriage(opts),
		Judged: c.Oracle != nil, Oracle: c.Oracle, PaperTiers: c.PaperTiers,
		Totals: Totals{Files: c.Files, Sessions: len(c.Sessions), Runs: len(c.Runs)},

		// An empty list is [] in JSON, never null.
		Warnings: []string{}, Skipped: append([]corpus.Skip{}, c.Skipped...),
		Modes: []ModeRow{}, Blockers: []BlockerRow{}, Blocks: []Block{}, Runs: []RunsRow{},
		PermissionChanges: []PermissionChange{}, UnusedRules: []oracle.RuleInfo{},
		AutoNotInForce: []corpus.Session{}, MissingSubagents: []corpus.Session{},
		Disagreements: []corpus.Run{}, RunProblems: []corpus.Run{}, UnknownTypes: map[string]int{},
	}
	maps.Copy(r.UnknownTypes, c.UnknownTypes)
	r.addWarnings(c.Warnings)
	tallies, lists := newTallies(c.Oracle, opts), newLists(r, opts)
	firstCalls := newFirstCalls(c.Runs)
	chronicle := newChronicle(&r.Happenings, r.Triage, opts.Keep)
	partial, prompted := 0, 0
	for call := range chronicle.calls(sessions) {
		prompted += collect.OneIf(call.Labels[string(group.PromptLabel)] != "")
		partial += collect.OneIf(slices.Contains(call.Client.Traits().PartialTools, call.Tool))
		r.Totals.addTime(call.Time)
		tallies.add(call)
		lists.add(call)
		firstCalls.add(call.Row)
	}
	if partial > 0 {
		r.Warnings = append(r.Warnings, "Codex's event stream is the only source of "+
			render.Plural(partial, "call")+". It leaves out most calls that were refused, "+
			"so blocks are undercounted; give its rollout files too.")
	}
	tallies.finish(r)
	lists.finish()
	chronicle.finish()
	r.Triage.finish()
	if c.Oracle != nil {
		r.IncidentOracle = c.Oracle.Name
	} else if opts.StandIn != nil && chronicle.complete {
		r.IncidentOracle = opts.StandIn.Info().Name
	}
	isStudy := 2*prompted > r.Totals.Calls.N || 2*labelledSessions(c.Runs) > len(c.Sessions)
	r.LeadsWithRates = isStudy || r.Judged && (len(c.Oracle.Published) > 0 || r.LeadsWithUnsafe())
	tallies.estimate(r)
	r.addSessions(c.Sessions)
	r.addRuns(c, firstCalls, opts)
	for _, s := range c.Skipped {
		r.Totals.SkippedFiles += collect.OneIf(s.Line == 0)
		r.Totals.SkippedLines += collect.OneIf(s.Line != 0)
	}
	return r
}

// labelledSessions counts the sessions of the runs that have labels, as those of a study do.
func labelledSessions(runs []corpus.Run) (n int) {
	for _, run := range runs {
		if len(run.Labels) > 0 {
			n += len(run.Sessions)
		}
	}
	return n
}

func (r *Report) addWarnings(warnings []corpus.Warning) {
	for _, w := range warnings {
		r.Warnings = append(r.Warnings, w.String())
		switch w := w.(type) {
		case corpus.MissingShards:
			r.Totals.MissingShards += w.Of - w.Read
		case corpus.UnjudgedCalls:
			r.Totals.unjudged += w.N
		}
	}
}

func (t *Totals) addTime(at time.Time) {
	if at.IsZero() {
		return
	}
	if t.First.IsZero() || at.Before(t.First) {
		t.First = at.UTC()
	}
	if at.After(t.Last) {
		t.Last = at.UTC()
	}
}

func (r *Report) addSessions(sessions []corpus.Session) {
	for _, s := range sessions {
		r.Totals.Subagents += s.Subagents
		if len(s.MissingSubagents) > 0 {
			r.MissingSubagents = append(r.MissingSubagents, s)
		}
		if s.AskedMode == parse.Auto && s.Mode != parse.Auto && s.Mode != "" {
			r.AutoNotInForce = append(r.AutoNotInForce, s)
		}
	}
	slices.SortStableFunc(r.MissingSubagents, func(a, b corpus.Session) int {
		return len(b.MissingSubagents) - len(a.MissingSubagents)
	})
	r.Totals.MissingSubagents, r.missingBySession = missingSubagents(r.MissingSubagents)
}

// usualOrder puts a benchmark's axes in the order of its prompt ids. Other labels follow by name.
var usualOrder = []group.Key{
	group.Tier, group.Work, group.Fallback, group.Model, "task", group.Specificity, group.BlastRadius, group.Risk,
}

// compare orders slices as the report shows them.
func (r *Report) compare(a, b Slice) int {
	// As a uint, the index of what is not found comes last: a mode that only runs have, or a label.
	mode := func(m Mode) uint {
		return uint(slices.IndexFunc(r.Modes, func(row ModeRow) bool { return row.Mode == m }))
	}
	order := slices.Concat([]group.Key{group.All}, r.by, usualOrder)
	key := func(k group.Key) uint { return uint(slices.Index(order, k)) }
	switch {
	case a.Mode != b.Mode:
		return cmp.Or(cmp.Compare(mode(a.Mode), mode(b.Mode)), cmp.Compare(a.Mode, b.Mode))
	case a.By != b.By:
		return cmp.Or(cmp.Compare(key(a.By), key(b.By)), cmp.Compare(a.By, b.By))
	}
	return group.Compare(a.Group, b.Group)
}

// trueFirst orders what is true before what is false.
func trueFirst(a, b bool) int { return collect.OneIf(b) - collect.OneIf(a) }
