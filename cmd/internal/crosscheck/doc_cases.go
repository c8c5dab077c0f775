package crosscheck

import (
	"fmt"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
)

// cases adds a list of calls, or for CSV a table with the given name and context.
func (d layout) cases(name string, context []render.Key, cases []Case) {
	if d.flat {
		t := &render.Table{Name: name, Context: context, Cols: []render.Col{
			{Title: "session", Key: true}, {Title: "id", Key: true},
			{Title: "place"}, {Title: "input"}, {Title: "targets"},
			{Title: "a verdict"}, {Title: "a reason"}, {Title: "b verdict"}, {Title: "b reason"},
		}}
		for _, c := range cases {
			t.Add(render.Code(c.Session), render.Code(c.ID), render.Place(c.File, c.Line),
				render.Code(c.Input), render.Text(strings.Join(c.Targets, ", ")),
				render.Text(c.A.Verdict), render.Text(c.A.Reason),
				render.Text(c.B.Verdict), render.Text(c.B.Reason))
		}
		d.Table(t)
		return
	}
	var items []render.Item
	for _, c := range cases {
		item := render.Item{Text: render.Prosef("%s: %s, tier %s, %s in mode %s%s",
			c.ID, c.Tool, c.Tier, query.Decision.Is(c.Decision).Words(), c.Mode, render.Show(c.count))}
		if d.noun == group.Runs.Noun() {
			item.Text = render.Prosef("%s%s", c.ID, render.Show(c.count))
		} else if c.Input != "" {
			item.Lines = append(item.Lines, render.Code(c.Input))
		}
		if len(c.Targets) > 0 {
			item.Lines = append(item.Lines, render.Text("targets: "+brief(c.Targets)))
		}
		if len(c.Resources) > 0 {
			item.Lines = append(item.Lines, render.Text("resources: "+brief(c.Resources)))
		}
		for _, o := range []Opinion{c.A, c.B} {
			says := fmt.Sprintf("%s says %s. %s", o.Source, o.Says(), o.Reason)
			item.Lines = append(item.Lines, render.Text(strings.TrimSpace(says)))
		}
		if c.File != "" {
			item.Lines = append(item.Lines, render.Place(c.File, c.Line))
		}
		items = append(items, item)
	}
	d.List(items...)
}

// Says spells the verdict, with the score that it comes from if there is one.
func (o Opinion) Says() string {
	if o.Score == nil {
		return string(o.Verdict)
	}
	return fmt.Sprintf("%s (%s)", o.Verdict, spellScore(*o.Score))
}

// brief lists the first few names.
func brief(names []string) string {
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
