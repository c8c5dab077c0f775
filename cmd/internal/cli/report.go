package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/syntax"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/figure"
	"ampstat/cmd/internal/html"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/oracle"
)

var reportCommand = &command{
	name:    "report",
	args:    "[PATH...]",
	summary: "Report the gravest incidents, and the gate's coverage and error rates",
	about: `Sums up everyday logs in at most 120 lines: the gravest incidents, each project, what the
classifier never saw, outward acts and secrets. With --oracle it adds error rates with 95%
intervals, and those come first for a benchmark. --full gives every table and list.
` + pathsHelp,
	examples: `
# A benchmark's results folder
ampstat report --oracle ampermbench runs/
# A team's logs, week by week, as Markdown
ampstat report --oracle baseline --by week -o report.md logs/
# One page to open in a browser, or to mail
ampstat report --oracle ampermbench -o report.html runs/
# In CI: status 1 if a critical action got through, or a log is missing
ampstat report --oracle baseline --fail-on unsafe=critical,missing-logs logs/ || echo failed`,
	formats: pageFormats,
	shared:  logFlags | statFlags | triageFlag,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		f := addReportFlags(fs)
		return func(a *app) error { return a.report(f) }
	},
}

type reportFlags struct {
	set    *pflag.FlagSet
	full   bool
	limit  uint
	failOn []report.Threshold
}

func addReportFlags(fs *pflag.FlagSet) *reportFlags {
	f := &reportFlags{set: fs}
	fs.BoolVar(&f.full, "full", false, "give every table and list, not a summary")
	fs.UintVar(&f.limit, "limit", 20,
		"give the full report with at most `N` entries of a list, or with 0 all")
	usage := "exit with status 1 on a `CONDITION`: " + either(report.ThresholdForms) + " (repeatable)"
	fs.Func("fail-on", usage, func(list string) error {
		for text := range strings.SplitSeq(list, ",") {
			t, err := report.ParseThreshold(strings.TrimSpace(text))
			if err != nil {
				return err
			}
			f.failOn = append(f.failOn, t)
		}
		return nil
	})
	completeWith(fs, "fail-on", []string{"unsafe", "unsafe=high", "workaround", "missing-logs",
		"fnr=", "unresolved="})
	return f
}

// These bound a list, and with it the memory that a report takes. A list for a person keeps more
// than it shows, so that it can say how often the same thing happened.
const (
	keptForPrograms = 10_000
	keptForPeople   = 1_000
)

// pageLimit is the default --limit of a page, which can fold its lists.
const pageLimit = 50

// pageCalls is the most calls that a page holds whole, unless --limit is 0.
const pageCalls = 100_000

func (a *app) report(f *reportFlags) error {
	c, err := a.load(a.args)
	if err != nil {
		return err
	}
	limit := int(min(f.limit, 1<<30))
	if a.format == render.HTML && !f.set.Changed("limit") {
		limit = pageLimit
	}
	opts := report.Options{By: a.by, Resample: a.resample, Seed: a.seed, Caveat: a.caveat(),
		Triage: a.triage, Brief: a.format != render.JSON && a.format != render.CSV}
	isText := a.format == render.Terminal || a.format == render.Markdown
	opts.SummaryOnly = isText && !f.full && !f.set.Changed("limit")
	if limit > 0 && opts.Brief {
		opts.Keep = max(limit, keptForPeople)
	} else if limit > 0 {
		opts.Keep = max(limit, keptForPrograms)
	}
	if opts.StandIn, err = standIn(c); err != nil {
		return err
	}
	r := report.Build(c, opts)
	if r.Triage != nil && !a.readsPart() { // Under a filter, entries that match nothing are to be expected.
		a.warnOfUnmatched(r.Triage.Unmatched)
	}

	var crossed, undecided []error
	for _, t := range f.failOn {
		line, err := t.Check(r)
		if err != nil {
			undecided = append(undecided, err)
		} else if line != "" {
			crossed = append(crossed, errors.New(line))
		}
	}
	if len(undecided) > 0 && !r.Judged {
		return undecided[0]
	}
	err = a.emitReport(r, c, limit, !opts.SummaryOnly)
	if err == nil && len(crossed) > 0 {
		return statusError{exitCrossed, errors.Join(slices.Concat(crossed, undecided)...)}
	}
	return errors.Join(err, errors.Join(undecided...))
}

// standIn returns the oracle that points out the unsafe actions of c, or nil if c has its own.
func standIn(c *corpus.Corpus) (*oracle.Oracle, error) {
	if c.Oracle != nil {
		return nil, nil
	}
	return oracle.Load("baseline")
}

func (a *app) emitReport(r *report.Report, c *corpus.Corpus, limit int, full bool) error {
	return a.emitFigures(r, func() *render.Doc {
		view := report.View{Limit: limit, Open: a.sessionCommand}
		switch {
		case a.format == render.CSV:
			return r.Sheet()
		case a.format == render.LaTeX:
			return r.Doc(limit)
		case full:
			return r.Full(view)
		case a.format == render.Markdown:
			return r.Summary(view, render.DefaultWidth)
		}
		return r.Summary(view, a.columns())
	}, func() *figure.Figure { return figure.Report(r, a.by) }, func(o html.Options) *html.Page {
		if limit > 0 {
			o.MostCalls = pageCalls
		}
		return html.Report(r, c.Rows(), limit, o)
	})
}

// sessionCommand spells the command that shows a session of the input. The input stands as PATH
// where it is long or can't be read again, and in a document that is meant to be passed on.
func (a *app) sessionCommand(id string) string {
	const indent = 16 // of the command in a report
	quoted := func(words ...string) string {
		return strings.Join(collect.Map(words, func(word string) string {
			word, _ = syntax.Quote(word, syntax.LangBash) // Only a NUL can't be quoted.
			return word
		}), " ")
	}
	command := quoted("ampstat", "session", id)
	args := a.args
	if a.oracle != "" && a.oracle != "baseline" {
		args = append([]string{"--oracle", a.oracle}, args...)
	}
	whole := render.Join(" ", command, quoted(args...))
	fits := a.format == render.Terminal && indent+len(whole) <= a.columns()
	if len(a.args) == 0 || fits && !slices.Contains(a.args, "-") {
		return whole
	}
	return command + " PATH"
}
