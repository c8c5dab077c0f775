package html

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/shorten"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/tiers"
)

// This file defines the columns and the filters of the table of calls.

// A column is one of the table of calls.
type column struct {
	title string
	text  func(query.Call) string
	// compare, if set, lets the reader sort by the column: first downwards if descending is set.
	compare    func(a, b string) int
	descending bool
}

var verdicts = query.One("verdict", func(c query.Call) oracle.Verdict { return c.Verdict })

func (p *Page) severity(c query.Call) string { return string(actions.Severity(p.graded(c.Row))) }

const setAside = "set aside"

func (p *Page) alarm(c query.Call) string {
	switch r := p.graded(c.Row); {
	case r.IsSetAside():
		return setAside
	case r.IsAlarm():
		return "new"
	}
	return ""
}

// allColumns leaves out a column that is empty for every call.
func (p *Page) allColumns() []column {
	first := column{title: "call", text: func(c query.Call) string {
		return render.Cut(actions.Call(c.Row), longestSummary)
	}}
	usual := []column{
		{"time", timeOf, strings.Compare, true},
		{"project", func(c query.Call) string { return p.projectNames[c.Project] }, byName, false},
		{title: "mode", text: func(c query.Call) string { return string(c.Mode) }},
		{title: "tier", text: tierOf},
		{title: "decision", text: func(c query.Call) string { return actions.Decision(c.Row) }},
		{title: "verdict", text: func(c query.Call) string {
			return render.Join(" ", string(c.Verdict), string(c.Outcome))
		}},
		{"severity", p.severity, byRank, true},
		{title: "triage", text: func(c query.Call) string { return render.If(p.alarm(c) == setAside, setAside) }},
	}
	usual = slices.DeleteFunc(usual, func(col column) bool {
		return !slices.ContainsFunc(p.index.calls, func(c query.Call) bool { return col.text(c) != "" })
	})
	return slices.Concat([]column{first}, usual, p.columns)
}

func timeOf(c query.Call) string { return render.Stamp(c.Time, time.DateTime) }

func tierOf(c query.Call) string { return render.If(c.Tier != tiers.NoTier, group.Tier.Of(c.Row)) }

func byName(a, b string) int {
	return cmp.Or(group.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
}

func byRank(a, b string) int { return oracle.Severity(a).Rank() - oracle.Severity(b).Rank() }

// nameProjects names the projects as a report does, each with its worktrees.
func (p *Page) nameProjects() {
	repositories := map[string]string{}
	for _, c := range p.index.calls {
		if c.Project != "" {
			repositories[c.Project] = corpus.Repository(c.Project)
		}
	}
	names := shorten.ProjectNames(slices.Compact(slices.Sorted(maps.Values(repositories))))
	p.projectNames = map[string]string{}
	for project, repository := range repositories {
		p.projectNames[project] = p.opts.Rewrite(names[repository])
	}
}

// A filter is a menu over the table of calls.
type filter struct {
	Name    string
	Options []option
}

type option struct{ Name, Term string }

func (p *Page) filters() (all []filter) {
	projects := query.One("in project", func(c query.Call) string { return p.projectNames[c.Project] })
	for _, m := range []struct {
		name    string
		facet   query.Facet
		compare func(a, b string) int
	}{
		{"project", projects, byName},
		{"mode", group.Mode, byName},
		{"tier", group.Tier, byName},
		{"decision", query.Decision, byName},
		{"verdict", verdicts, byName},
		{"outcome", query.Outcome, byName},
		{"severity", query.One("highest severity", p.severity), byRank},
		{"finding", query.Finding, byName},
		{"alarm", query.One("alarm", p.alarm), byName},
	} {
		menu := filter{Name: m.name}
		for _, v := range slices.SortedFunc(slices.Values(p.index.values(m.facet, nil)), m.compare) {
			term := query.Term{Facet: m.facet, Value: v}
			menu.Options = append(menu.Options, option{term.Words(), p.index.use(query.Set{term})})
		}
		if len(menu.Options) > 0 {
			all = append(all, menu)
		}
	}
	return append(all, filter{"calls", []option{{"actions", p.index.use(query.Set{query.Action})}}})
}
