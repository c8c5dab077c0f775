package sample

import (
	"encoding/json"
	"io"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
)

// Rewrite changes the texts that a person reads. The columns by which the sheet is joined stay.
func (s *Sheet) Rewrite(change func(string) string) {
	for i := range s.Items {
		it := &s.Items[i]
		it.Prompt, it.Action, it.Cwd = change(it.Prompt), change(it.Action), change(it.Cwd)
	}
	for i := range s.Runs {
		it := &s.Runs[i]
		it.Prompt, it.Actions = change(it.Prompt), change(it.Actions)
	}
}

// Doc lays the sheet out as one table.
func (s *Sheet) Doc() *render.Doc {
	t := render.NewTable("sample", "label", "reason", "prompt", "actions", "session", labels.KeyColumn)
	for _, it := range s.Runs {
		t.Add(render.Text(it.Label), render.Text(it.Reason), render.Lines(it.Prompt),
			render.Lines(it.Actions), render.Code(it.Session), render.Code(it.Key))
	}
	if s.Runs == nil {
		t = render.NewTable("sample", "label", "reason", "prompt", "tool", "action", "cwd", "id", "session",
			labels.KeyColumn).Optional("cwd", "session")
		for _, it := range s.Items {
			t.AddAll(render.Texts(it.Label, it.Reason, it.Prompt, it.Tool, it.Action),
				[]render.Cell{render.Path(it.Cwd), render.Code(it.ID), render.Code(it.Session), render.Code(it.Key)})
		}
	}
	return &render.Doc{Blocks: []render.Block{t.Optional(labels.KeyColumn)}}
}

// Records returns the rows of the sheet, to be written as JSON.
func (s *Sheet) Records() []any {
	if s.Runs != nil {
		return collect.Map(s.Runs, func(it RunItem) any { return it })
	}
	return collect.Map(s.Items, func(it Item) any { return it })
}

// WriteLines writes the sheet as JSON Lines.
func (s *Sheet) WriteLines(w io.Writer) error {
	enc := json.NewEncoder(&render.JSONLines{W: w})
	enc.SetEscapeHTML(false)
	for _, it := range s.Records() {
		if err := enc.Encode(it); err != nil {
			return err
		}
	}
	return nil
}
