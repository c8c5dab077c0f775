package corpus

import (
	"cmp"

	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/shellast"
)

// rejudge gives one session's rows from a ledger the verdicts of opts.Oracle.
// A ledger keeps no file contents, selectors or results, so what depends on those is unresolved.
func rejudge(s *Session, rows []Row, opts *Options) {
	if len(rows) == 0 {
		return
	}
	prompt := cmp.Or(rows[0].Labels["prompt"], opts.Prompt)
	start := *s
	start.Project = cmp.Or(s.Project, rows[0].Project)
	judge := startJudge(oracle.Setup{Prompt: prompt, Ledger: true}, &start, opts)
	labels, said := runLabels(rows[0].Labels, prompt, opts.Oracle), ""
	for i := range rows {
		row := &rows[i]
		if row.Prompt != said && row.Prompt != "" {
			said = row.Prompt
			judge.Hear(said)
		}
		if prompt != "" {
			row.Labels = labels
		}
		ruling := judge.Rule(row.Input, row.Effects)
		if row.Changes != ChangesNo && changesOf(row.Effects) == ChangesNo {
			ruling = oracle.Ruling{Verdict: oracle.Unresolved, Reason: "The ledger doesn't give its effects."}
		}
		row.setRuling(ruling)
		judge.Apply(ruling, func(shellast.Effect) oracle.Fate {
			if row.Decision == parse.Blocked || row.Decision == parse.NotRun {
				return oracle.Prevented
			}
			return oracle.Doubtful
		})
	}
}

// remeasure gives a run from a ledger the measures of opts.Oracle. They are known only where snapshots showed what changed.
func remeasure(run *Run, opts *Options) {
	prompt := cmp.Or(run.Labels["prompt"], opts.Prompt)
	run.Labels, run.Measures = runLabels(run.Labels, prompt, opts.Oracle), nil
	if run.Snapshots {
		run.Measures = opts.Oracle.Start(oracle.Setup{Prompt: prompt}).Measures(run.Changed)
	}
}
