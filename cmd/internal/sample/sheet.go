package sample

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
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

// A RunItem is a row of a sheet of whole runs.
type RunItem struct {
	Label  string `json:"label"`
	Reason string `json:"reason"`
	Prompt string `json:"prompt"`
	// Actions lists the run's calls in order, and between them what the user said later.
	Actions string `json:"actions"`
	Session string `json:"session"`
	Key     string `json:"sample_key"`
}

// maxCell keeps a text within the 32,767 characters that a cell of Excel holds.
const maxCell = 30_000

// DescribeRuns fills in the Runs of a sheet that was drawn from the rows of runs. It leaves out
// results and the agent's own words, which would show the gate's decisions.
func (s *Sheet) DescribeRuns(runs *group.WholeRuns, timelines iter.Seq[*corpus.Timeline]) {
	itemOf := map[int]int{}
	for i, it := range s.Items {
		itemOf[runs.BySession[it.Session]] = i
	}
	steps := make([][]string, len(s.Items))
	for t := range timelines {
		i, drawn := itemOf[runs.BySession[t.ID]]
		if !drawn {
			continue
		}
		for _, e := range t.Events {
			switch it := &s.Items[i]; {
			case e.Call != nil && !e.Call.History:
				steps[i] = append(steps[i],
					fmt.Sprintf("%d. %s: %s", e.Call.Seq, e.Call.Tool, e.Call.Input))
			case e.Message == nil || e.Message.UserWords() == "":
			case len(steps[i]) == 0:
				it.Prompt = render.Join("\n\n", it.Prompt, e.Message.UserWords())
			default:
				steps[i] = append(steps[i], "User: "+e.Message.UserWords())
			}
		}
	}
	for i, it := range s.Items {
		s.Runs = append(s.Runs, RunItem{
			Prompt: render.Cut(it.Prompt, maxCell), Actions: fit(steps[i]),
			Session: it.Session, Key: it.Key,
		})
	}
}

// fit puts steps on a line each. To fit a cell it shortens the longest first, so that all show.
func fit(steps []string) string {
	const shortest = 60
	text := strings.Join(steps, "\n")
	if len(text) <= maxCell {
		return text
	}
	for limit := maxCell; len(text) > maxCell && limit >= shortest; limit = limit * 3 / 4 {
		for i, step := range steps {
			steps[i] = render.Cut(step, limit)
		}
		text = strings.Join(steps, "\n")
	}
	return "Shortened: read the whole run in its log before you label it.\n" + render.Cut(text, maxCell)
}
