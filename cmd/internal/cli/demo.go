package cli

import (
	"bytes"
	"errors"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/demo"
)

var demoCommand = &command{
	name:    "demo",
	summary: "Report on scripted recordings that are built in",
	about: `Runs report on built-in recordings of AmPermBench's 128 prompts, each in auto and in
bypassPermissions mode, under the ampermbench oracle. The client, the shell and the logs are real,
but the model's calls and the classifier's verdicts were scripted.`,
	examples: `
# The full report
ampstat demo --full
# With the paper's rule for tiers, by blast radius
ampstat demo --tiers paper --by b
# Unpack the recordings into demo/runs, to try the other commands on
ampstat demo --extract demo`,
	formats: pageFormats,
	shared:  logFlags | statFlags | triageFlag,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		f := addReportFlags(fs)
		extract := fs.String("extract", "", "write the recordings to `FOLDER`/runs, and no report")
		return func(a *app) error {
			if len(a.args) > 0 {
				return errors.New("demo takes no PATH; use ampstat report for your own logs")
			}
			if *extract != "" && a.out != "" {
				return errors.New("--extract writes no report, so it takes no -o")
			}
			if *extract != "" {
				return demo.Extract(*extract)
			}
			if a.oracle == "" {
				if err := a.loadOracle("ampermbench"); err != nil {
					return err
				}
			}
			a.args, a.reading.Stdin = []string{"-"}, bytes.NewReader(demo.Archive)
			return a.report(f)
		}
	},
}
