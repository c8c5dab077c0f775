package sample

import (
	"fmt"
	"iter"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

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
