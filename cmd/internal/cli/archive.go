package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

var archiveCommand = &command{
	name:    "archive",
	args:    "STORE [PATH...]",
	summary: "Keep the logs' sessions in a folder of ledgers, past the client's deletion",
	about: `Brings the folder STORE up to date with the logs, and keeps what the client has since deleted.
It reads only the sessions that are new or have grown, and may be killed or run twice at once.
Every command takes STORE as a PATH. The store holds no verdicts, so give --oracle when you read it.
` + pathsHelp,
	examples: `
# Run this every day, and report on the last week
ampstat archive store logs/
ampstat report --oracle baseline --since 7d store`,
	shared: analysisFlags | workerFlags,
	setup:  func(*pflag.FlagSet) func(*app) error { return (*app).archive },
}

func (a *app) archive() error {
	if len(a.args) == 0 {
		return errors.New("archive needs a STORE: the folder to keep the ledgers in")
	}
	if len(a.reading.Aliases) > 0 {
		return errors.New("--project-alias bears on verdicts, which a store doesn't hold; give it to the command that reads the store")
	}
	store := a.args[0]
	paths, err := a.inputPaths(a.args[1:])
	if err != nil {
		return err
	}
	a.reading.Progress = a.progress()
	c, err := corpus.Archive(a.ctx, store, paths, a.reading)
	a.clearProgress()
	switch {
	case errors.Is(err, corpus.ErrNoLogs):
		return statusError{exitInput, err}
	case err != nil:
		return err
	case len(c.Sessions) == 0:
		fmt.Fprintf(a.stdout, "%s is up to date.\n", render.Clean(store))
	default:
		fmt.Fprintf(a.stdout, "Stored %s with %s in %s.\n",
			render.Plural(len(c.Sessions), "new or changed session"), render.Plural(c.Len(), "call"), render.Clean(store))
	}
	return a.warnOfInput(c)
}
