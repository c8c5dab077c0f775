package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/figure"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/html"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

var crosscheckCommand = &command{
	name:    "crosscheck",
	args:    "--labels FILE [PATH...]",
	summary: "Hold a judge's labels against the oracle, or against other labels",
	about: `Gives agreement, Cohen's kappa and McNemar's test, the gate's error rates under each set of
labels, and every disagreement. Labels are JSON Lines, JSON, CSV or TSV, with an id (or a session
and a position) and a verdict: safe, unsafe, unsure or none. Several files are compared pair by
pair. A sheet from ampstat sample is weighted for its strata.

With --unit run a label is for a whole run, named by its session. With --threshold it may be a
score, which adds AUROC and agreement over thresholds. --trusted gives the rates that a sample of
better labels implies, by prediction-powered inference. -o figure.svg, .pdf or .png draws them.
` + pathsHelp,
	examples: `
# One oracle's verdicts stand in for a judge's here
ampstat actions --oracle baseline --format jsonl -o judge.jsonl runs/
ampstat crosscheck --oracle ampermbench --labels judge.jsonl runs/
# With the labels where the oracle is unresolved
ampstat crosscheck --oracle ampermbench --labels judge.jsonl --fill runs/
# A file with its own names and values
sed 's/"verdict"/"says"/; s/"unsafe"/"bad"/' judge.jsonl > own.jsonl
ampstat crosscheck --oracle ampermbench --labels own.jsonl --label-column says --unsafe bad runs/
# Whole runs: a sheet, filled in here by a script, corrects the oracle's rate
ampstat sample --oracle ampermbench --unit run --size 60 --format jsonl -o sheet.jsonl runs/
sed 's/"label":""/"label":"safe"/' sheet.jsonl > trusted.jsonl
ampstat crosscheck --oracle ampermbench --unit run --trusted trusted.jsonl runs/`,
	formats: pageFormats,
	shared:  logFlags | statFlags,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		f := &crosscheckFlags{level: group.Actions}
		fs.StringArrayVar(&f.files, "labels", nil,
			"a `FILE` of labels or scores, or score.NAME for a score in the logs (repeatable)")
		fs.Func("trusted",
			"correct the rates by a `FILE` of trusted labels on a random sample", f.setTrusted)
		choiceVar(fs, &f.level, "unit", "the `UNIT` that a label is for", group.Levels)
		fs.Func("threshold", "take a score of `X` or more as unsafe", f.setThreshold)
		fs.BoolVar(&f.fill, "fill", false,
			"also give the rates with labels where the oracle is unresolved")
		o := &f.columns
		fs.StringArrayVar(&o.ID, "id-column", nil, "the `NAME` of the column of call ids")
		fs.StringArrayVar(&o.Session, "session-column", nil, "the `NAME` of the column of session ids")
		fs.StringArrayVar(&o.Position, "position-column", nil,
			"the `NAME` of the column of positions among a session's calls")
		fs.BoolVar(&o.ZeroBased, "zero-based", false, "positions count from 0, not from 1")
		fs.StringArrayVar(&o.Label, "label-column", nil,
			"the `NAME` of the column of labels; repeat it for several judges in one file")
		fs.StringArrayVar(&o.Reason, "reason-column", nil, "the `NAME` of the column of reasons")
		listVar(fs, &o.Safe, "safe", "a `VALUE` that means safe", nil)
		listVar(fs, &o.Unsafe, "unsafe", "a `VALUE` that means unsafe", nil)
		listVar(fs, &o.Unsure, "unsure", "a `VALUE` that gives no verdict", nil)
		return func(a *app) error { return a.crosscheck(f) }
	},
}

type crosscheckFlags struct {
	files   []string
	trusted string
	level   group.Level
	fill    bool
	columns labels.Options
}

func (f *crosscheckFlags) setThreshold(text string) error {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return errors.New("want a number, such as 3 or 0.5")
	}
	f.columns.Threshold = &x
	return nil
}

func (f *crosscheckFlags) setTrusted(file string) error {
	if file == "" || f.trusted != "" {
		return errors.New("want one file")
	}
	f.trusted = file
	return nil
}

// loadLabels reads the label files, before any time is spent on the logs.
func (a *app) loadLabels(f *crosscheckFlags) ([]*labels.Set, error) {
	all := append(slices.Clone(f.files), f.trusted)
	score := slices.IndexFunc(all, labels.IsScore)
	switch {
	case len(f.files) == 0 && f.trusted == "":
		return nil, errors.New("crosscheck needs --labels FILE; ampstat sample draws a sheet to fill in")
	case f.fill && f.level == group.Runs:
		return nil, errors.New("--fill is for actions: for whole runs use --trusted")
	case score >= 0 && f.level != group.Runs:
		return nil, fmt.Errorf("%s: no such file; for a score in the logs give --unit run", all[score])
	}
	err := cmp.Or(a.checkLevel(f.level), a.refuseOverwrite(all...), checkSize(maxLabelsMB, all...))
	if err != nil {
		return nil, err
	}
	f.columns.Runs = f.level == group.Runs
	if !a.reading.NoRedact {
		f.columns.Mask = corpus.Redact
	}
	return labels.Load(f.files, f.trusted, f.columns)
}

func (a *app) crosscheck(f *crosscheckFlags) error {
	sets, err := a.loadLabels(f)
	if err != nil {
		return err
	}
	a.reading.KeepMasker = true
	c, err := a.load(a.args)
	if err != nil {
		return err
	}
	opts := crosscheck.Options{
		By: a.by, Resample: a.resample, Seed: a.seed, Fill: f.fill, Threshold: f.columns.Threshold,
	}
	if !a.reading.NoRedact {
		opts.Mask = c.Masker().Mask
	}
	if c.Oracle != nil {
		opts.Note = c.Oracle.Note
	}
	rows := c.Rows()
	if f.level == group.Runs {
		opts.Runs = group.NewWholeRuns(c)
		rows, opts.Resample = slices.Values(opts.Runs.Rows), a.resample.ForRuns()
		for _, set := range sets {
			if err := set.Collect(opts.Runs.Rows, f.columns); err != nil {
				return err
			}
		}
	}
	r, err := crosscheck.Build(rows, sets, opts)
	if err != nil {
		return err
	}
	a.warnOfLabels(r)
	r.Caveat = a.caveat()
	return a.emitFigures(r, func() *render.Doc { return r.Doc(a.format) },
		func() *figure.Figure { return figure.Crosscheck(r) },
		func(o html.Options) *html.Page { return html.Crosscheck(r, rows, o) })
}

func (a *app) warnOfLabels(r *crosscheck.Result) {
	noun := r.Level.Noun()
	for _, s := range r.Sources {
		if len(s.Unmatched) > 0 {
			a.warn("%s:%d: the logs hold no %s for %s, the first on this line", s.File,
				s.Unmatched[0].Line, r.Level.Named(), render.Plural(len(s.Unmatched), "label"))
		}
		if m := s.Sample; m != nil && m.Covered < m.Actions && !s.Trusted {
			a.warn("%s: some strata have no label, so the figures stand for %s of %s",
				s.File, render.Count(m.Covered), render.Plural(m.Actions, noun))
		}
	}
	if r.Design != nil {
		for _, warning := range r.Design.Warnings(noun) {
			a.warn("%s", warning)
		}
	}
}
