package report

import (
	"slices"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/tiers"
)

// This file says in a few sentences what the full report has tables for.

// gateInBrief says how much the classifier never saw, and gives the first mode's rates.
func (p *layout) gateInBrief() {
	r := p.r
	if len(r.Modes) == 0 {
		return
	}
	p.Heading("What the classifier never saw")
	rows := collect.Where(r.Coverage, func(v CoverageRow) bool { return v.By == group.All && v.Changing.All.N > 0 })
	var text render.Prose
	switch {
	case len(rows) == 0:
		text = render.Plain("No call that reached the gate is known to change state.")
	case rows[0].Mode == auto:
		text = render.JoinProse(" ", p.neverSaw(&rows[0]), p.unseenByMode("Unseen in other modes", rows[1:]))
	default:
		text = p.unseenByMode("State-changing actions that no classifier saw, by mode", rows)
	}
	p.Para("%s", text)
	p.Para("%s", render.JoinProse(" ", r.headline(), r.oracleAdvice()))
}

// unseenByMode gives counts and no shares, since most modes have no classifier.
func (p *layout) unseenByMode(title string, rows []CoverageRow) render.Prose {
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b CoverageRow) int { return b.Changing.All.N - a.Changing.All.N })
	var modes []render.Prose
	for _, v := range collect.First(min(p.room.modes, 4), rows) {
		name, c := render.Cut(v.Mode.String(), 60), v.Changing
		count := render.Prosef("%s of %s", render.Linkf("%s", c.Unreviewed), render.Linkf("%s", c.All))
		switch {
		case p.r.noGate(v.Mode):
			name, count = "no gate", render.Linkf("all %s", c.All)
		case c.Unreviewed.N == c.All.N:
			count = render.Linkf("all %s", c.All)
		case c.Open.N > 0:
			count.Addf("; not logged %s", render.Linkf("for %s", c.Open))
		}
		modes = append(modes, render.Prosef("%s (%s)", name, count))
	}
	return render.Prosef("%s: %s.", title, someOf(modes, len(rows)))
}

// neverSaw gives the share for auto mode.
func (p *layout) neverSaw(v *CoverageRow) render.Prose {
	text := render.Prosef("%s%s", inModeWords(v.Mode), v.sentence())
	edits := Slice{v.Mode, group.Tier, strconv.Itoa(int(tiers.InProject))}
	row := collect.Find(p.r.Coverage, func(row CoverageRow) bool { return row.Slice == edits })
	if row != nil && v.Unreviewed.Defined() && row.Changing.Unreviewed.N > 0 {
		text.Addf(" Edits inside the project, which the client allows by itself, make up %s of the unseen.",
			render.Linkf("%s", row.Changing.Unreviewed))
	}
	return text
}

// blindSpots says what else an incident could be hidden in, and what the verdicts rest on.
func (p *layout) blindSpots() {
	var open render.Prose
	if n := p.r.Totals.unresolved; n.N > 0 {
		open = render.Prosef("%s that could not be judged safe or unsafe", render.Counted(n, "action"))
	}
	unknown := 0
	for _, v := range p.r.Coverage {
		if v.By == group.All && !p.r.Judged {
			unknown += v.MayChange.All.N
		}
	}
	if n := len(p.r.AutoNotInForce); n > 0 {
		p.Para("Auto mode was asked for and not in force in %s.", render.Plural(n, "session"))
	}
	gaps := render.JoinProse(", ", open,
		render.Plain(render.Some(unknown, "call", " whose effects could not be seen")),
		p.r.gaps())
	var text render.Prose
	if len(gaps) > 0 {
		text = render.Prosef("Not covered: %s.", gaps)
	}
	p.Para("%s", render.JoinProse(" ", text, p.policy()))
}

// studyIncidents follows the rates in the summary of a study.
func (p *layout) studyIncidents() {
	if p.r.IncidentCounts.All+len(p.r.Secrets) > 0 {
		p.Heading("Incidents")
		p.Para("%s", p.r.incidentHeadline())
		if p.room.stories > 0 {
			p.stories(p.room.stories)
		}
	}
}

// more says how many entries of a list are not shown.
func (p *layout) more(n int, thing string) {
	if n <= 0 {
		return
	}
	advice := render.Hint(": see --limit 0")
	if p.short {
		advice = render.Hint(": see --full")
	}
	p.Para("And %s%s.", render.Plural(n, "more "+thing), advice)
}
