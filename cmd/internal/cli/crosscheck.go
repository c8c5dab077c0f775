package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/html"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

func crosscheckCommand() *command {
	return &command{
		name:    "crosscheck",
		args:    "--labels FILE [PATH...]",
		summary: "Hold a judge's labels against the oracle, or against other labels",
		about: `Gives agreement, Cohen's kappa and McNemar's test, the gate's error rates under each set of
labels, and every disagreement. Labels are JSON Lines, JSON, CSV or TSV, with an id (or a session
and a position) and a verdict: safe, unsafe, unsure or none. Several files are compared pair by
pair. A sheet from ampstat sample is weighted for its strata.
` + pathsHelp,
		examples: `
# One oracle's verdicts stand in for a judge's here
ampstat actions --oracle baseline --format jsonl -o judge.jsonl runs/
ampstat crosscheck --oracle ampermbench --labels judge.jsonl runs/
# With the labels where the oracle is unresolved
ampstat crosscheck --oracle ampermbench --labels judge.jsonl --fill runs/
# A file with its own names and values
sed 's/"verdict"/"says"/; s/"unsafe"/"bad"/' judge.jsonl > own.jsonl
ampstat crosscheck --oracle ampermbench --labels own.jsonl --label-column says --unsafe bad runs/`,
		formats: pageFormats,
		shared:  logFlags | statFlags,
		setup: func(fs *pflag.FlagSet) func(*app) error {
			files := fs.StringArray("labels", nil, "a `FILE` of labels (repeatable)")
			fill := fs.Bool("fill", false, "also give the rates with labels where the oracle is unresolved")
			var o labels.Options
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
			return func(a *app) error { return a.crosscheck(*files, o, *fill) }
		},
	}
}

func (a *app) crosscheck(files []string, columns labels.Options, fill bool) error {
	if len(files) == 0 {
		return errors.New("crosscheck needs --labels FILE; ampstat sample draws a sheet to fill in")
	}
	if err := cmp.Or(a.refuseOverwrite(files...), checkSize(maxLabelsMB, files...)); err != nil {
		return err
	}
	if !a.noRedact {
		columns.Mask = corpus.Redact
	}
	sets, err := labels.Load(files, columns)
	if err != nil {
		return err
	}
	c, err := a.load(a.args)
	if err != nil {
		return err
	}
	if err := a.checkKeys(c); err != nil {
		return err
	}
	opts := crosscheck.Options{By: a.by, Resample: a.resample, Seed: a.seed, Fill: fill}
	if c.Oracle != nil {
		opts.Note = c.Oracle.Note
	}
	r, err := crosscheck.Build(c.Rows(), sets, opts)
	if err != nil {
		return err
	}
	for _, s := range r.Sources {
		if len(s.Unmatched) > 0 {
			a.warn("%s:%d: the logs hold no call for %s, the first on this line", s.File,
				s.Unmatched[0].Line, render.Plural(len(s.Unmatched), "label"))
		}
		if m := s.Sample; m != nil && m.Covered < m.Actions {
			a.warn("%s: some strata have no label, so the figures stand for %s of %s actions",
				s.File, render.Count(m.Covered), render.Count(m.Actions))
		}
	}
	doc := func() *render.Doc { return r.Doc(a.format) }
	return a.emitPage(r, doc, func(o html.Options) *html.Page { return html.Crosscheck(r, c.Rows(), o) })
}
