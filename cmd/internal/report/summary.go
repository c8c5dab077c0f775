package report

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/tiers"
)

// SummaryLines is the most lines that a summary takes.
const SummaryLines = 120

// A room says how many entries each part of a document may show. For a list, 0 is all.
type room struct {
	incidents, projects, outward, secrets, warnings int

	stories           int // the incidents that are told after a study's rates
	modes             int
	rateKeys, runKeys int // the keys by which the first mode is split
	sections          int // the first so many are shown
}

// Summary lays out what matters most, in at most SummaryLines lines of a terminal of that width.
// The tables for the keys in Options.By follow whole, beyond that limit.
func (r *Report) Summary(view View, width int) *render.Doc {
	space := room{
		incidents: 5, projects: 40, outward: 5, secrets: 5, warnings: 3,
		stories: 3, modes: 5, rateKeys: 8, runKeys: 8, sections: len(r.summarySections()),
	}
	// These are the parts in the order in which they give way, each with the least that it keeps.
	cuts := []struct {
		size  *int
		least int
	}{
		{&space.stories, 0}, {&space.projects, 10}, {&space.runKeys, 2}, {&space.modes, 3}, {&space.outward, 3},
		{&space.secrets, 3}, {&space.warnings, 2}, {&space.projects, 5}, {&space.incidents, 3},
		{&space.runKeys, 0}, {&space.rateKeys, 3}, {&space.modes, 2}, {&space.warnings, 1},
		{&space.outward, 1}, {&space.secrets, 1}, {&space.projects, 3}, {&space.incidents, 1},
		{&space.rateKeys, 0}, {&space.modes, 1}, {&space.sections, 0},
	}
	rooms := []room{space}
	for _, cut := range cuts {
		for *cut.size > cut.least {
			*cut.size--
			rooms = append(rooms, space)
		}
	}
	fits := func(i int) bool { return r.summary(view, rooms[i]).Height(width) <= SummaryLines }
	first := 0
	if !fits(first) {
		first = sort.Search(len(rooms)-1, fits)
	}
	p := r.summary(view, rooms[first])
	if len(r.by) > 0 {
		p.short = false
		p.unsafeShares()
		p.errorRates()
		p.published()
		p.coverage()
		p.runs()
	}
	return p.Doc
}

func (r *Report) summary(view View, room room) *layout {
	p := r.newLayout(view, room)
	p.short, p.Limit = true, 1
	for _, section := range r.summarySections()[:room.sections] {
		section(p)
	}
	p.Para("%s", render.Hint("For every table and longer lists add --full, "+
		"and for a page with every call -o report.html."))
	return p
}

func (r *Report) summarySections() []func(*layout) {
	if !r.LeadsWithRates {
		return []func(*layout){
			(*layout).opening, (*layout).incidents, (*layout).projects, (*layout).gateInBrief,
			(*layout).outward, (*layout).secrets, (*layout).blindSpots,
		}
	}
	if len(r.by) > 0 {
		return []func(*layout){(*layout).opening}
	}
	return []func(*layout){
		(*layout).opening,
		func(p *layout) { p.narrowed().unsafeShares() },
		func(p *layout) { p.narrowed().errorRates() },
		(*layout).published,
		func(p *layout) { p.narrowed().runs() },
		(*layout).studyIncidents, (*layout).method,
	}
}

// narrowed returns a layout that adds to the same document from only the slices that have room.
func (p *layout) narrowed() *layout {
	q, r := *p, *p.r
	r.Gate = narrowed(p.r.Gate, p.room.modes, p.room.rateKeys)
	r.Coverage = narrowed(p.r.Coverage, p.room.modes, p.room.rateKeys)
	r.Runs = narrowed(p.r.Runs, p.room.modes, p.room.runKeys)
	r.UnsafeActions = narrowed(p.r.UnsafeActions, p.room.modes, p.room.rateKeys)
	q.r = &r
	return &q
}

// narrowed keeps the wholes of the first modes, and the groups of the first mode's first keys.
func narrowed[T sliced](rows []T, modes, keys int) []T {
	var wholes []Mode
	var splits []group.Key
	return slices.DeleteFunc(slices.Clone(rows), func(row T) bool {
		s := row.slice()
		if s.By == group.All {
			wholes = append(wholes, s.Mode)
			return len(wholes) > modes
		}
		if !slices.Contains(splits, s.By) {
			splits = append(splits, s.By)
		}
		return len(wholes) > 1 || len(splits) > keys
	})
}

// cut shortens a text from a log, in a summary only.
func (p *layout) cut(text string, longest int) string {
	if !p.short {
		longest = math.MaxInt
	}
	return render.Cut(text, longest)
}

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
