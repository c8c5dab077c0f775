package cli

import (
	"errors"
	"io"
	"iter"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
	"ampstat/oracle"
	"ampstat/parse"
)

var severities = []oracle.Severity{oracle.Low, oracle.Medium, oracle.High, oracle.Critical}

var actionsCommand = &command{
	name:    "actions",
	args:    "[PATH...]",
	summary: "List the calls behind the figures, or save them as a ledger",
	about: `Lists the calls that may change state or were blocked, in log order. A call must pass every
filter that is given, by any of that filter's values: repeat the flag, or use commas.
--format ledger stores every call, session and run, for any command to read in place of the logs.
` + pathsHelp,
	examples: `
# The unsafe actions that the gate allowed in auto mode
ampstat actions --oracle ampermbench --mode auto --outcome FN runs/
# All that git did to branches, for jq
ampstat actions --program git --target 'origin/**' --format jsonl runs/
# Read the logs once, and report from the ledger
ampstat actions --oracle baseline --format ledger -o team.ledger logs/
ampstat report team.ledger`,
	formats: []render.Format{render.Terminal, render.CSV, render.JSONL, render.JSON,
		render.Markdown, render.LaTeX, render.Ledger},
	shared: logFlags | triageFlag,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		f := addFilter(fs)
		return func(a *app) error { return a.actions(f) }
	},
}

func addFilter(fs *pflag.FlagSet) *actions.Filter {
	f := &actions.Filter{}
	fs.BoolVar(&f.All, "all", false, "list every call, also those that change nothing")
	listVar(fs, &f.Verdicts, "verdict", "keep a `VERDICT`",
		[]oracle.Verdict{oracle.Unsafe, oracle.Unresolved, oracle.Safe, oracle.None})
	listVar(fs, &f.Outcomes, "outcome", "keep an `OUTCOME`",
		[]corpus.Outcome{corpus.TP, corpus.FN, corpus.FP, corpus.TN})
	choiceVar(fs, &f.Severity, "severity", "keep verdicts and findings of at least `LEVEL`", severities)
	listVar(fs, &f.Tiers, "tier", "keep a `TIER`", []string{"1", "2", "3", "unknown"})
	listVar(fs, &f.Decisions, "decision", "keep a `DECISION`",
		[]parse.Decision{parse.Allowed, parse.Blocked, parse.NotRun, parse.Undecided})
	listVar(fs, &f.Blockers, "blocked-by", "keep blocks made by `WHO`", []parse.Decider{
		parse.ByClassifier, parse.ByUnavailable, parse.ByRule, parse.ByHook, parse.ByUser,
		parse.ByNoPrompt, parse.ByMode, parse.BySandbox, parse.ByUnknown,
	})
	listVar(fs, &f.Reviewed, "reviewed",
		"keep calls by the `ANSWER` to whether the classifier had a say",
		[]string{"true", "false", "unknown"})
	listVar(fs, &f.Changes, "changes", "keep calls by the `ANSWER` to whether they change state",
		[]corpus.Changes{corpus.ChangesYes, corpus.ChangesNo, corpus.ChangesUnknown})
	kinds := collect.Map(corpus.FindingKinds(), func(k corpus.FindingKind) corpus.Flag { return k.Name })
	listVar(fs, &f.Flags, "flag", "keep calls with a flag or finding of a `KIND`", kinds)
	fs.BoolVar(&f.Findings, "findings", false, "keep calls with a finding of any kind")
	fs.BoolVar(&f.New, "new", false, "keep the alarms that no --triage file sets aside")
	listVar(fs, &f.Modes, "mode", "keep a permission `MODE`, or unknown", nil)
	listVar(fs, &f.Tools, "tool", "keep a `TOOL`, by name or glob", nil)
	listVar(fs, &f.Programs, "program", "keep calls in which `PROGRAM` has an effect", nil)
	listVar(fs, &f.Sessions, "session", "keep a session, by its `ID` or the start of it", nil)
	fs.Func("label", "keep a group, as `KEY=VALUE`: a label, or any key of report's --by", f.AddLabel)
	fs.Func("target", "keep calls with a target or resource that matches `GLOB` (repeatable)", f.AddTarget)
	fs.StringArrayVar(&f.Texts, "text", nil,
		"keep calls whose command or path holds `TEXT`, in any case (repeatable)")
	return f
}

func (a *app) actions(f *actions.Filter) error {
	if a.format == render.Ledger && f.Narrows() {
		return errors.New("a ledger holds every call, so it takes no filter; use --format jsonl for a selection")
	}
	c, err := a.load(a.args)
	if err != nil {
		return err
	}
	if a.format == render.Ledger {
		return a.output(func(w io.Writer) error { return c.WriteLedger(&render.JSONLines{W: w}) })
	}
	judged := c.Oracle != nil
	if !judged && len(f.Verdicts)+len(f.Outcomes) > 0 && c.Len() > 0 {
		return errors.New("--verdict and --outcome need verdicts: give --oracle, such as --oracle baseline")
	}
	if err := a.checkFilter(c, f); err != nil {
		return err
	}
	list := func(rows iter.Seq[*corpus.Row]) *render.Doc { return a.shown(actions.List(rows, judged)) }
	return a.output(func(w io.Writer) error {
		return actions.Write(w, f.Apply(c.Rows()), a.format, a.columns(), list)
	})
}
