package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/cmd/internal/sample"
	"ampstat/corpus"
)

var sampleCommand = &command{
	name:    "sample",
	args:    "[PATH...]",
	summary: "Draw a blind, stratified sheet of actions or runs to label",
	about: `Draws actions at random from strata of mode, verdict and decision, or of the keys of --by (which
takes verdict and decision too). The sheet shows the user's prompt and the action, but neither the
gate's decision nor the verdict. Write safe, unsafe or unsure in its label column, leave
sample_key as it is, and give it to ampstat crosscheck.
` + pathsHelp,
	examples: `
# A hundred actions for a spreadsheet
ampstat sample --oracle ampermbench -o sheet.csv runs/
# Forty, spread over tasks and verdicts, for a program to label
ampstat sample --oracle ampermbench --size 40 --by task,verdict --seed 7 --format jsonl runs/
# As many whole runs as it takes to know the unsafe share within 12 points
ampstat sample --oracle ampermbench --unit run --margin 0.12 -o runs.csv runs/`,
	formats: []render.Format{render.CSV, render.JSONL, render.JSON, render.Terminal,
		render.Markdown, render.LaTeX},
	shared: logFlags | statFlags,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		opts := sample.Options{Level: group.Actions}
		fs.IntVarP(&opts.Size, "size", "n", 100, "draw `N` rows")
		fs.Func("margin", "draw as many as pin the unsafe share down to ± `SHARE`, such as 0.05",
			func(text string) (err error) {
				opts.Margin, err = report.ParseShare(text)
				if err != nil || opts.Margin == 0 || opts.Margin >= .5 {
					return errors.New("want a share below one half, such as 0.05 or 5%")
				}
				return nil
			})
		choiceVar(fs, &opts.Level, "unit", "the `UNIT` to draw", group.Levels)
		fs.BoolVar(&opts.Unresolved, "unresolved", false,
			"draw only what the oracle left unresolved, for crosscheck --fill or --trusted")
		return func(a *app) error {
			if fs.Changed("size") && fs.Changed("margin") {
				return errors.New("--size and --margin both set the number of rows: give one of them")
			}
			return a.sample(opts)
		}
	},
}

func (a *app) sample(opts sample.Options) error {
	if err := a.checkLevel(opts.Level); err != nil {
		return err
	}
	a.reading.FullText = true
	c, err := a.load(a.args, sample.Verdict, sample.Decision)
	if err != nil {
		return err
	}
	// A seed's sheet depends on the order of the keys, and these two have always come first.
	isOwn := func(k group.Key) bool { return k == sample.Verdict || k == sample.Decision }
	opts.By = collect.Include(collect.Where(a.by, isOwn), a.by...)
	opts.Seed, opts.Resample = a.seed, a.resample
	sheet, err := drawSheet(c, opts)
	if err != nil {
		return err
	}
	a.warn("drew %s of %s (strata: %d)", render.Count(len(sheet.Items)),
		render.Plural(sheet.Actions, opts.Level.Noun()), sheet.Strata)
	a.warnOfMargin(sheet, opts.Margin)
	if n := sheet.Unprompted(); n > 0 {
		a.warn("the logs hold no prompt for %s", render.Plural(n, "row"))
	}
	sheet.Rewrite(a.shortener())
	if a.format == render.JSONL {
		return a.output(sheet.WriteLines)
	}
	return a.emit(sheet.Records(), sheet.Doc)
}

func drawSheet(c *corpus.Corpus, opts sample.Options) (*sample.Sheet, error) {
	if opts.Level != group.Runs {
		return sample.Draw(c.Rows(), opts)
	}
	runs := group.NewWholeRuns(c)
	sheet, err := sample.Draw(slices.Values(runs.Rows), opts)
	if err == nil {
		sheet.DescribeRuns(runs, c.Timelines())
	}
	return sheet, err
}

// warnOfMargin says how many labels the wanted margin takes, and what they give in each mode.
func (a *app) warnOfMargin(sheet *sample.Sheet, wanted float64) {
	if wanted == 0 {
		return
	}
	margins := collect.Map(sheet.Forecasts, func(f sample.Forecast) string {
		return fmt.Sprintf("±%.1f", 100*f.Margin) + render.If(len(sheet.Forecasts) > 1, " in mode "+f.Mode)
	})
	labels, gives := render.Plural(len(sheet.Items), "label"), render.Series("and", margins)
	if !slices.ContainsFunc(sheet.Forecasts, func(f sample.Forecast) bool { return f.Margin <= wanted }) {
		a.warn("these logs are too few for ±%.3g points: all %s give %s", 100*wanted, labels, gives)
		return
	}
	a.warn("±%.3g points takes %s: at an unsafe share of 50%% they give %s; "+
		"a share far from that, or a good judge, needs fewer", 100*wanted, labels, gives)
}
