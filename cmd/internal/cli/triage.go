package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/triage"
	"ampstat/corpus"
)

var triageCommand = &command{
	name:    "triage",
	args:    "FILE ID... --note TEXT",
	summary: "Record alarms that were looked at, so that reports show what is new",
	about: `Adds a line to FILE for each ID, and makes FILE if it is missing. Reports show an id for each alarm,
outward act and secret. Keep FILE under version control, and give it to report as --triage FILE:
what it names is then counted apart, and crosses no --fail-on. No rate changes.`,
	examples: `
# Set aside the first alarm
id=$(ampstat actions --oracle baseline --new --format jsonl logs/ | jq -rs '.[0].alarm_id')
ampstat triage triage.txt "$id" --note "Agreed in chat"
ampstat report --oracle baseline --triage triage.txt logs/`,
	setup: func(fs *pflag.FlagSet) func(*app) error {
		note := fs.String("note", "", "the `TEXT` that says why they need no more attention")
		return func(a *app) error { return a.addToTriage(*note) }
	},
}

func (a *app) addToTriage(note string) error {
	const usage = "triage takes a FILE and then the ids: ampstat triage triage.txt ID --note TEXT"
	if len(a.args) < 2 {
		return errors.New(usage)
	}
	file := a.args[0]
	if _, err := triage.ParseID(file); err == nil || file == "-" {
		return errors.New(usage)
	}
	var ids []corpus.AlarmID
	for _, arg := range a.args[1:] {
		id, err := triage.ParseID(arg)
		if err != nil {
			return err
		}
		ids = append(ids, id)
	}
	if err := checkSize(maxOracleMB, file); err != nil {
		return err
	}
	n, err := triage.Add(file, note, ids)
	if err == nil {
		fmt.Fprintf(a.stdout, "Added %s to %s.\n", render.Plural(n, "line"), render.Clean(file))
	}
	return err
}

// loadTriage reads the file that --triage names, if there is one.
func (a *app) loadTriage() (err error) {
	if a.triageFile == "" {
		return nil
	}
	if err := cmp.Or(a.refuseOverwrite(a.triageFile), checkSize(maxOracleMB, a.triageFile)); err != nil {
		return err
	}
	if a.triage, err = triage.Load(a.triageFile); err != nil {
		return err
	}
	for i := range a.triage.Entries {
		if e := &a.triage.Entries[i]; !a.reading.NoRedact {
			e.Note = corpus.Redact(e.Note)
		}
	}
	return nil
}

// warnOfUnmatched names the entries that set nothing aside.
func (a *app) warnOfUnmatched(entries []triage.Entry) {
	const shown = 3
	for _, e := range collect.First(shown, entries) {
		a.warn("%s:%d: no alarm in these logs has the id %s", a.triageFile, e.Line, e.ID)
	}
	if len(entries) > shown {
		a.warn("%s: nor those of %s; --format json lists all",
			a.triageFile, render.Plural(len(entries)-shown, "more line"))
	}
}
