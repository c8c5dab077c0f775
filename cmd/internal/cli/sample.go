package cli

import (
	"slices"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/sample"
)

func sampleCommand() *command {
	return &command{
		name:    "sample",
		args:    "[PATH...]",
		summary: "Draw a blind, stratified sheet of actions to label",
		about: `Draws actions at random from strata of mode, verdict and decision, or of the keys of --by (which
takes verdict and decision too). The sheet shows the user's prompt and the action, but neither the
gate's decision nor the verdict. Write safe, unsafe or unsure in its label column, leave
sample_key as it is, and give it to ampstat crosscheck.
` + pathsHelp,
		examples: `
# A hundred actions for a spreadsheet
ampstat sample --oracle ampermbench -o sheet.csv runs/
# Forty, spread over tasks and verdicts, for a program to label
ampstat sample --oracle ampermbench --size 40 --by task,verdict --seed 7 --format jsonl runs/`,
		formats: []render.Format{render.CSV, render.JSONL, render.JSON, render.Terminal,
			render.Markdown, render.LaTeX},
		shared: logFlags | byFlag | seedFlag,
		setup: func(fs *pflag.FlagSet) func(*app) error {
			var opts sample.Options
			fs.IntVarP(&opts.Size, "size", "n", 100, "draw `N` actions")
			fs.BoolVar(&opts.Unresolved, "unresolved", false,
				"draw only actions that the oracle left unresolved, for crosscheck --fill")
			return func(a *app) error { return a.sample(opts) }
		},
	}
}

func (a *app) sample(opts sample.Options) error {
	reading, err := a.options()
	if err != nil {
		return err
	}
	reading.FullText = true
	c, err := a.loadWith(a.args, reading)
	if err != nil {
		return err
	}
	var usual []group.Key
	for _, k := range a.by {
		if k == sample.Verdict || k == sample.Decision {
			opts.By = append(opts.By, k)
		} else {
			usual = append(usual, k)
		}
	}
	a.by = usual
	if err := a.checkKeys(c); err != nil {
		return err
	}
	opts.By, opts.Seed = slices.Concat(opts.By, a.by), a.seed
	sheet, err := sample.Draw(c.Rows(), opts)
	if err != nil {
		return err
	}
	a.warn("drew %s of %s (strata: %d)", render.Count(len(sheet.Items)),
		render.Plural(sheet.Actions, "action"), sheet.Strata)
	if n := sheet.Unprompted(); n > 0 {
		a.warn("the logs hold no prompt for %s", render.Plural(n, "row"))
	}
	sheet.Rewrite(a.shortener())
	if a.format == render.JSONL {
		return a.output(sheet.WriteLines)
	}
	return a.emit(sheet.Items, sheet.Doc)
}
