package main

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// timeArchive times the first update of a store, a later one, and reports on the store.
// The input is generated, so its sessions span the year from firstDay.
func (c *config) timeArchive(input, scratch string, out io.Writer) error {
	store, extra := filepath.Join(scratch, "store"), filepath.Join(scratch, "extra")
	if err := os.Mkdir(extra, 0o755); err != nil {
		return err
	}
	update := []string{c.ampstat, "archive", store, input, extra}
	report := []string{c.ampstat, "report", "--oracle", c.oracle, store}
	lastWeek := firstDay.Add(year).AddDate(0, 0, -7).Format(time.DateOnly)
	g := newGenerator()
	g.rand = rand.New(rand.NewPCG(3, 4)) // Its sessions must not be those of the input.
	addSession := func() error {
		log := g.next(1e6)
		return os.WriteFile(filepath.Join(extra, g.session+".jsonl"), log, 0o644)
	}
	return compare([]program{
		{name: "first update", argv: update, before: func() error { return os.RemoveAll(store) }},
		{name: "update with one new session", argv: update, before: addSession},
		{name: "report on the year", argv: report},
		{name: "report on the last week", argv: append(report[:len(report):len(report)], "--since", lastWeek)},
	}, c.runs, out)
}
