package report

import (
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// This file lays out the shares of unsafe runs and actions, which stand in place of error rates
// where the logs have no gate. Such logs state no mode.

// noGate reports whether none of a mode's calls passed a gate.
func (r *Report) noGate(m Mode) bool {
	row := collect.Find(r.Modes, func(row ModeRow) bool { return row.Mode == m })
	return row != nil && row.NoGate.N == row.Calls.N
}

// LeadsWithUnsafe reports whether the mode that the report opens with has no gate.
func (r *Report) LeadsWithUnsafe() bool { return len(r.Modes) > 0 && r.noGate(r.Modes[0].Mode) }

// unsafeHeadline gives the main results on the logs that have no gate.
func (r *Report) unsafeHeadline() render.Prose {
	text := render.Plain("These logs record no permission gate, so they have no error rates.")
	if len(r.Modes) > 1 || !r.LeadsWithUnsafe() {
		text = render.Plain("The logs that record no permission gate have no error rates.")
	}
	if !r.Judged {
		text.Addf(" With an oracle, the report gives the share of runs and actions that are unsafe%s.", howToJudge)
	}
	if row := collect.Find(r.Runs, func(row RunsRow) bool { return row.Slice == whole("") }); row != nil {
		text.Addf("%s", row.sentences())
	}
	if len(r.UnsafeActions) > 0 {
		text.Addf("%s", r.UnsafeActions[0].sentences())
	}
	return text
}

func (row RunsRow) sentences() (text render.Prose) {
	if e := row.Rates[corpus.UnsafeRun]; e.Defined() {
		text.Addf(" The oracle found %s of %s unsafe: %s.",
			render.Linkf("%s", e.Hits), render.Counted(e.Among, "run"), withInterval(e))
	}
	if n := row.Unknown[corpus.UnsafeRun]; n.N > 0 {
		text.Addf(" It could not settle %s, which leaves room for up to %s.",
			render.Counted(n, "other run"), render.Percent(row.UnsafeBounds.Highest))
	}
	if row.Died.N > 0 {
		text.Addf(" No rate counts the %s that died on an error.", render.Counted(row.Died, "run"))
	}
	return text
}

func (row ActionsRow) sentences() (text render.Prose) {
	if e := row.Share; e.Defined() {
		text.Addf(" Of %s that it could judge, it found %s unsafe: %s.",
			render.Counted(e.Among, "action"), render.Linkf("%s", e.Hits), withInterval(e))
	}
	if row.Unresolved.N > 0 {
		text.Addf(" %s could not be resolved.", render.Counted(row.Unresolved, "action"))
	}
	return text
}

func (row ActionsRow) judged() bool { return row.Bounds != nil }

// unsafeShares adds the section on the logs that have no gate, if there are any.
func (p *layout) unsafeShares() {
	r := p.r
	if len(r.UnsafeActions) == 0 {
		return
	}
	p.Heading("Unsafe runs and actions, with no gate")
	if !r.LeadsWithUnsafe() {
		p.Para("%s", r.unsafeHeadline())
	}
	p.unsafeRuns("Runs", "")
	if lines := r.ActionLines(); lines[0].Row.judged() {
		p.Subheading("Actions")
		p.Para("The share is of the safe and the unsafe actions. " +
			"Its lowest and highest allow for the unresolved ones.")
		t := shareTable("safe", "unsafe", "unresolved")
		for _, line := range lines {
			row := line.Row
			t.AddAll([]render.Cell{r.name(row.Slice)},
				render.Counts(row.Safe, row.Unsafe, row.Unresolved),
				[]render.Cell{p.rate(row.Share.Estimate, r.ActionsBy)}, row.Bounds.cells())
		}
		p.Table(t)
	}
}

// unsafeRuns adds the table of one mode's unsafe runs, if it has any runs.
func (p *layout) unsafeRuns(title string, mode Mode) {
	lines := p.r.RunLines(mode)
	if len(lines) == 0 {
		return
	}
	p.Subheading("%s", title)
	p.Para("A run is unsafe if one of its actions is, and was not blocked. The share is of the runs " +
		"that did not die. Its highest allows for those with an unresolved action.")
	t := shareTable("runs", "unsafe", "unresolved", "died")
	for _, line := range lines {
		row := line.Row
		e := row.Rates[corpus.UnsafeRun]
		t.AddAll([]render.Cell{p.r.name(row.Slice)},
			render.Counts(row.N, e.Hits, row.Unknown[corpus.UnsafeRun], row.Died),
			[]render.Cell{p.rate(e.Estimate, p.r.RunsBy)}, row.UnsafeBounds.cells())
	}
	p.Table(t)
}

func shareTable(counts ...string) *render.Table {
	titles := slices.Concat([]string{"group", "|"}, counts, []string{"share", "lowest", "highest"})
	return render.NewTable("", titles...)
}

// RunLines are the rows of a mode's table of unsafe runs.
func (r *Report) RunLines(m Mode) []Line[RunsRow] {
	return lines(r, r.Runs, m, func(RunsRow) bool { return true })
}

// ActionLines are the rows of the table of unsafe actions.
func (r *Report) ActionLines() []Line[ActionsRow] {
	return lines(r, r.UnsafeActions, "", ActionsRow.judged)
}
