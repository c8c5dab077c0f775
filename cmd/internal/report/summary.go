package report

import (
	"math"
	"slices"
	"sort"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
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
