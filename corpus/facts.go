package corpus

import (
	"ampstat/corpus/internal/owners"
	"ampstat/parse"
)

// addFacts gives a row what the log has shown of its effects' targets, and moves that knowledge
// past the call. The row must have the rest of its evidence.
func (r *resolution) addFacts(row *Row) {
	c := r.call
	ran := c.Gate.Decision == parse.Allowed
	output := func() string { return "" }
	if ran {
		output = r.result.Output
	}
	row.Evidence.Facts = r.owners.Add(&owners.Call{
		Input: row.Input, Cwd: row.Cwd, Home: r.session.Home, Effects: r.effects, Fate: row.Fate, Output: output, ByTool: !r.isShell,
		Complete: func() bool {
			return ran && !c.Result.Failed && !c.Result.Unfinished && c.Result.Output.Whole()
		},
		Background: c.Result.Unfinished,
	})
}
