package report

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

// Build makes the report on c.
func Build(c *corpus.Corpus, opts Options) *Report { return build(c, c.Rows(), opts) }

func build(c *corpus.Corpus, rows iter.Seq[*corpus.Row], opts Options) *Report {
	r := &Report{
		Schema: 1, Caveat: opts.Caveat, Judged: c.Oracle != nil, Oracle: c.Oracle, Seed: opts.Seed, by: opts.By,
		PaperTiers: c.PaperTiers, Warnings: append([]string{}, c.Warnings...),
		Totals:  Totals{Files: c.Files, Sessions: len(c.Sessions), Runs: len(c.Runs), Findings: map[corpus.Flag]int{}},
		Skipped: append([]corpus.Skip{}, c.Skipped...), UnknownTypes: map[string]int{},
	}
	maps.Copy(r.UnknownTypes, c.UnknownTypes)
	modes := map[Mode]*modeCount{}
	tally, lists := newTally(c.Oracle, opts), newLists(opts)
	streamed := 0
	for row := range rows {
		count(&streamed, slices.Contains(row.Client.Traits().PartialTools, row.Tool))
		mode := Mode(row.Mode)
		if modes[mode] == nil {
			modes[mode] = &modeCount{ModeRow: ModeRow{Mode: mode, Misses: map[oracle.Severity]int{}}}
		}
		var v oracle.Verdict
		if r.Judged {
			v = verdictOf(row)
		}
		r.Totals.add(row)
		modes[mode].add(row, v)
		tally.add(row, v)
		lists.add(row, v)
	}
	if streamed > 0 {
		r.Warnings = append(r.Warnings, "codex exec --json is the only source of "+render.Plural(streamed, "call")+
			". It leaves out most calls that were refused, so blocks are undercounted; give the rollouts too.")
	}
	r.Modes = []ModeRow{}
	for _, m := range modes {
		r.Modes = append(r.Modes, m.ModeRow)
	}
	slices.SortFunc(r.Modes, func(a, b ModeRow) int {
		return cmp.Or(first(a.Mode == auto, b.Mode == auto), b.Calls-a.Calls, cmp.Compare(a.Mode, b.Mode))
	})
	tally.finish(r)
	lists.finish(r)
	r.addSessions(c.Sessions)
	r.addRuns(c.Runs, c.Sessions, opts)
	for _, s := range c.Skipped {
		if s.Line == 0 {
			r.Totals.SkippedFiles++
		} else {
			r.Totals.SkippedLines++
		}
	}
	return r
}

// first orders what is true before what is false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (t *Totals) add(r *corpus.Row) {
	t.Calls++
	count(&t.Actions, r.IsAction())
	count(&t.Blocked, r.Decision == parse.Blocked)
	count(&t.UncertainRouting, r.Uncertain)
	if !r.Time.IsZero() {
		if t.First.IsZero() || r.Time.Before(t.First) {
			t.First = r.Time.UTC()
		}
		if r.Time.After(t.Last) {
			t.Last = r.Time.UTC()
		}
	}
	all := findings(r)
	for i, f := range all {
		if !slices.ContainsFunc(all[:i], func(g corpus.Finding) bool { return g.Kind == f.Kind }) {
			t.Findings[f.Kind]++
		}
	}
	count(&t.Unprompted, slices.ContainsFunc(all, isUnprompted))
}

func count(n *int, yes bool) {
	if yes {
		*n++
	}
}

func (r *Report) addSessions(sessions []corpus.Session) {
	r.AutoNotInForce, r.MissingSubagents = []corpus.Session{}, []corpus.Session{}
	for _, s := range sessions {
		r.Totals.Subagents += s.Subagents
		r.Totals.MissingSubagents += len(s.MissingSubagents)
		if len(s.MissingSubagents) > 0 {
			r.MissingSubagents = append(r.MissingSubagents, s)
		}
		if s.AskedMode == parse.Auto && s.Mode != parse.Auto && s.Mode != "" {
			r.AutoNotInForce = append(r.AutoNotInForce, s)
		}
	}
	slices.SortStableFunc(r.MissingSubagents, func(a, b corpus.Session) int { return len(b.MissingSubagents) - len(a.MissingSubagents) })
}

// compare orders slices as the report shows them.
func (r *Report) compare(a, b Slice) int {
	mode := func(m Mode) uint { // a mode that only runs have comes last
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

// usualOrder puts a benchmark's axes in the order of its prompt ids. Other labels follow by name.
var usualOrder = []group.Key{group.Tier, group.Work, group.Fallback, "task", "s", "b", "r"}
