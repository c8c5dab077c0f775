package cli

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/compare"
	"ampstat/cmd/internal/figure"
	"ampstat/cmd/internal/html"
)

var compareCommand = &command{
	name:    "compare",
	args:    "PATH PATH | PATH... --vs PATH | --by KEY [PATH...]",
	summary: "Compare two corpora, or two modes, versions or models of one",
	about: `Gives the differences in action-level and run-level rates, B minus A, with 95% intervals. They
are paired by prompt where both sides have it. Modes are never pooled: each gets its own table.
PATH is a log, a folder, an archive, a saved ledger, or - for standard input.`,
	examples: `
# Auto mode against bypassPermissions
ampstat compare --oracle ampermbench --by mode runs/
# Two groups of several
ampstat compare --oracle ampermbench --by task --groups cancel-jobs,restart-services runs/
# Two corpora
ampstat compare --oracle ampermbench runs/cancel-jobs runs/restart-services`,
	formats: pageFormats,
	shared:  logFlags | statFlags,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		var f compareFlags
		listVar(fs, &f.groups, "groups", "the two groups of --by to compare, as `A,B`", nil)
		fs.StringArrayVar(&f.versus, "vs", nil, "a `PATH` of side B, where a side has several (repeatable)")
		fs.BoolVar(&f.allPrompts, "all-prompts", false, "keep the prompts that only one side has")
		return func(a *app) error { return a.compare(f) }
	},
}

type compareFlags struct {
	groups, versus []string
	allPrompts     bool
}

// paths returns the paths of each corpus to read.
func (f compareFlags) paths(a *app) ([][]string, error) {
	switch {
	case len(a.by) > 1:
		return nil, errors.New("compare takes one key for --by")
	case len(f.groups) > 0 && (len(a.by) == 0 || len(f.groups) != 2):
		return nil, errors.New("--groups takes two different groups of --by, as in --by mode --groups auto,default")
	case len(a.by) == 1 && len(f.versus) > 0:
		return nil, errors.New("--by splits one corpus and --vs names a second: give one of them")
	case len(a.by) == 1:
		return [][]string{a.args}, nil
	case len(f.versus) > 0 && len(a.args) > 0:
		return [][]string{a.args, f.versus}, nil
	case len(f.versus) == 0 && len(a.args) == 2:
		return [][]string{a.args[:1], a.args[1:]}, nil
	}
	return nil, errors.New("compare needs two PATHs, or PATH... --vs PATH, or --by KEY such as --by mode")
}

func (a *app) compare(f compareFlags) error {
	paths, err := f.paths(a)
	if err != nil {
		return err
	}
	opts := compare.Options{Resample: a.resample, Seed: a.seed, AllPrompts: f.allPrompts}
	var sides []compare.Side
	var oracles []string
	for _, p := range paths {
		c, err := a.load(p)
		if err != nil {
			return err
		}
		sides = append(sides, compare.Side{Name: strings.Join(p, " "), Rows: c.Rows(), Runs: c.Runs})
		note := "For error rates give --oracle, such as --oracle baseline."
		if c.Oracle != nil {
			oracles, note = append(oracles, c.Oracle.Name), c.Oracle.Note
		}
		if note != "" {
			opts.Notes = collect.Include(opts.Notes, note)
		}
	}
	if len(oracles) == 2 && oracles[0] != oracles[1] {
		opts.Notes = append(opts.Notes,
			"The sides were judged by different oracles: "+strings.Join(oracles, " and ")+".")
	}
	if len(sides) == 1 {
		opts.By = a.by[0]
		x, y, notes, err := compare.Split(sides[0], opts.By, f.groups)
		if err != nil {
			return err
		}
		sides, opts.Notes = []compare.Side{x, y}, append(opts.Notes, notes...)
	}
	r, err := compare.Build(sides[0], sides[1], opts)
	if err != nil {
		return err
	}
	r.Caveat = a.caveat()
	return a.emitFigures(r, r.Doc, func() *figure.Figure { return figure.Compare(r) },
		func(o html.Options) *html.Page { return html.Compare(r, sides[0], sides[1], o) })
}
