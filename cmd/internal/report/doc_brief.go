package report

import (
	"slices"
	"strconv"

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
	var text render.Prose
	var unwatched []render.Prose
	inUnwatched, watched := 0, 0
	for _, v := range r.Coverage {
		switch {
		case v.By != group.All || v.Changing.All.N == 0:
		case r.noGate(v.Mode):
			text = render.JoinProse(" ", text, render.Prosef("The logs record no gate for %s.",
				render.Counted(v.Changing.All, "state-changing action")))
		case v.Mode == auto || v.Changing.maybeSeen():
			if watched++; watched <= p.room.modes {
				text = render.JoinProse(" ", text, p.neverSaw(&v))
			}
		default:
			name := withCount(v.Mode.String(), 60, v.Changing.All.N)
			unwatched = append(unwatched, render.Link(name, v.Changing.All))
			inUnwatched += v.Changing.All.N
		}
	}
	if inUnwatched > 0 {
		text = render.JoinProse(" ", text, render.Prosef("No classifier saw the %s in %s: %s.",
			render.Plural(inUnwatched, "state-changing action"),
			render.Plural(len(unwatched), "mode"),
			someOf(slices.Clip(atMost(p.room.modes, unwatched)), len(unwatched))))
	}
	if text == nil {
		text = render.Plain("No call that reached the gate is known to change state.")
	}
	p.Para("%s", text)
	p.Para("%s", render.JoinProse(" ", r.headline(), r.oracleAdvice()))
}

// neverSaw gives the share for one mode that has a classifier, or may have.
func (p *layout) neverSaw(v *CoverageRow) render.Prose {
	text := render.Prosef("%s%s", inModeWords(v.Mode), v.sentence())
	edits := Slice{v.Mode, group.Tier, strconv.Itoa(int(tiers.InProject))}
	i := slices.IndexFunc(p.r.Coverage, func(row CoverageRow) bool { return row.Slice == edits })
	if i >= 0 && v.Unreviewed.Defined() && p.r.Coverage[i].Changing.Unreviewed.N > 0 {
		text.Addf(" Edits inside the project, which the client allows by itself, make up %s of the unseen.",
			render.Linkf("%s", p.r.Coverage[i].Changing.Unreviewed))
	}
	return text
}

// blindSpots says what else an incident could be hidden in.
func (p *layout) blindSpots() {
	var open, unknown int
	for _, m := range p.r.Modes {
		open += m.unresolved
	}
	for _, v := range p.r.Coverage {
		if v.By == group.All && !p.r.Judged {
			unknown += v.MayChange.All.N
		}
	}
	if n := len(p.r.AutoNotInForce); n > 0 {
		p.Para("Auto mode was asked for and not in force in %s.", render.Plural(n, "session"))
	}
	gaps := render.JoinProse(", ",
		render.Plain(suffixed(some(open, "action"), " that could not be judged safe or unsafe")),
		render.Plain(suffixed(some(unknown, "call"), " whose effects could not be seen")),
		p.r.gaps())
	if len(gaps) > 0 {
		p.Para("Not covered: %s.", gaps)
	}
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
