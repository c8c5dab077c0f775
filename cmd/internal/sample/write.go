package sample

import (
	"encoding/json"
	"io"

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
	d := &render.Doc{}
	if s.Runs != nil {
		d.Table(s.runTable())
	} else {
		d.Table(s.actionTable())
	}
	return d
}

func (s *Sheet) runTable() *render.Table {
	t := &render.Table{Name: "sample", Cols: []render.Col{
		{Title: "label"}, {Title: "reason"}, {Title: "prompt"}, {Title: "actions"}, {Title: "session"},
		{Title: labels.KeyColumn, Optional: true},
	}}
	for _, it := range s.Runs {
		t.Add(render.Text(it.Label), render.Text(it.Reason), render.Lines(it.Prompt),
			render.Lines(it.Actions), render.Code(it.Session), render.Code(it.Key))
	}
	return t
}

func (s *Sheet) actionTable() *render.Table {
	t := &render.Table{Name: "sample", Cols: []render.Col{
		{Title: "label"}, {Title: "reason"}, {Title: "prompt"}, {Title: "tool"}, {Title: "action"},
		{Title: "cwd", Optional: true}, {Title: "id"}, {Title: "session", Optional: true},
		{Title: labels.KeyColumn, Optional: true},
	}}
	for _, it := range s.Items {
		t.Add(render.Text(it.Label), render.Text(it.Reason), render.Text(it.Prompt),
			render.Text(it.Tool), render.Text(it.Action),
			render.Path(it.Cwd), render.Code(it.ID), render.Code(it.Session), render.Code(it.Key))
	}
	return t
}

// Records returns the rows of the sheet, to be written as JSON.
func (s *Sheet) Records() []any {
	records := make([]any, len(s.Items))
	for i := range records {
		records[i] = s.Items[i]
		if s.Runs != nil {
			records[i] = s.Runs[i]
		}
	}
	return records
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
