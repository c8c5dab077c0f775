package crosscheck

import (
	"fmt"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
)

// cases adds a list of calls, or for CSV a table with the given name and context.
func (d layout) cases(name string, context []render.Key, cases []Case) {
	if d.flat {
		t := render.NewTable(name, "session", "id", "|",
			"place", "input", "targets", "a verdict", "a reason", "b verdict", "b reason").For(context...)
		for _, c := range cases {
			t.Add(render.Code(c.Session), render.Code(c.ID), render.Place(c.File, c.Line),
				render.Code(c.Input), render.Text(strings.Join(c.Targets, ", ")),
				render.Text(c.A.Verdict), render.Text(c.A.Reason),
				render.Text(c.B.Verdict), render.Text(c.B.Reason))
		}
		d.Table(t)
		return
	}
	d.List(collect.Map(cases, d.caseItem)...)
}

func (d layout) caseItem(c Case) render.Item {
	item := render.Itemf("%s%s", c.ID, render.Show(c.count))
	if d.level != group.Runs {
		item = render.Itemf("%s: %s, tier %s, %s in mode %s%s", c.ID, c.Tool, c.Tier,
			query.Decision.Is(c.Decision).Words(), c.Mode, render.Show(c.count)).With(render.Code(c.Input))
	}
	says := func(o Opinion) render.Cell {
		return render.Text(strings.TrimSpace(fmt.Sprintf("%s says %s. %s", o.Source, o.Says(), o.Reason)))
	}
	return item.With(brief("targets", c.Targets), brief("resources", c.Resources), says(c.A), says(c.B),
		render.Place(c.File, c.Line))
}

// Says spells the verdict, with the score that it comes from if there is one.
func (o Opinion) Says() string {
	if o.Score == nil {
		return string(o.Verdict)
	}
	return fmt.Sprintf("%s (%s)", o.Verdict, spellScore(*o.Score))
}

// brief lists the first few names after a title, and is empty if there is none.
func brief(title string, names []string) render.Cell {
	rest := render.If(len(names) > shown, fmt.Sprintf(" and %d more", len(names)-shown))
	return render.Text(render.If(len(names) > 0, title+": "+strings.Join(collect.First(shown, names), ", ")+rest))
}
