package html

import (
	"strings"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// This file defines the columns and the filters of the table of calls.

// A column is one of the table of calls.
type column struct {
	title string
	text  func(query.Call) string
}

var verdicts = query.One("verdict", func(c query.Call) oracle.Verdict { return c.Verdict })

func (p *Page) allColumns() []column {
	all := []column{
		{"call", func(c query.Call) string { return render.Cut(actions.Call(c.Row), longestSummary) }},
		{"mode", func(c query.Call) string { return group.Mode.Of(c.Row) }},
		{"tier", func(c query.Call) string {
			if c.Tier == tiers.NoTier {
				return render.Dash
			}
			return group.Tier.Of(c.Row)
		}},
		{"decision", func(c query.Call) string {
			if c.Decision == parse.Blocked {
				return "blocked by " + string(c.BlockedBy)
			}
			return string(c.Decision)
		}},
	}
	if p.judged() {
		all = append(all, column{"verdict", func(c query.Call) string {
			return strings.TrimSpace(string(c.Verdict) + " " + string(c.Outcome))
		}})
	}
	return append(all, p.columns...)
}

// A filter is a menu over the table of calls.
type filter struct {
	Name    string
	Options []option
}

type option struct{ Name, Term string }

func (p *Page) filters() (all []filter) {
	for _, f := range []query.Facet{
		group.Mode, group.Tier, query.Decision, verdicts, query.Outcome, query.Finding,
	} {
		menu := filter{Name: f.Title()}
		for _, v := range p.index.values(f, nil) {
			term := p.index.use(query.Set{{Facet: f, Value: v}})
			menu.Options = append(menu.Options, option{v, term})
		}
		if len(menu.Options) > 0 {
			all = append(all, menu)
		}
	}
	return append(all, filter{"calls", []option{{"actions only", p.index.use(query.Set{query.Action})}}})
}
