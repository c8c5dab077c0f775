package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// loadMeta reads the table that --meta names, if there is one.
func (a *app) loadMeta() (err error) {
	if a.metaFile == "" {
		return nil
	}
	if err := cmp.Or(a.refuseOverwrite(a.metaFile), checkSize(maxLabelsMB, a.metaFile)); err != nil {
		return err
	}
	a.meta, err = labels.LoadMeta(a.metaFile)
	return err
}

// joinMeta adds the attributes of --meta to c as labels.
func (a *app) joinMeta(c *corpus.Corpus) error {
	if a.meta == nil {
		return nil
	}
	// The runs come first, and then each session that is in none.
	var names [][]string
	runOf := map[string]int{}
	for i, run := range c.Runs {
		names = append(names, append(slices.Clone(run.Sessions), run.ID))
		for _, id := range run.Sessions {
			runOf[id] = i
		}
	}
	for _, s := range c.Sessions {
		if _, ok := runOf[s.ID]; !ok {
			runOf[s.ID], names = len(names), append(names, []string{s.ID})
		}
	}
	joined, err := a.meta.Join(names)
	if err != nil {
		return err
	}
	if first := a.meta.Rows[0]; len(a.unmatchedMeta()) == len(a.meta.Rows) && !a.readsPart() {
		return fmt.Errorf("%s:%d: the logs hold neither %.80q nor any other run that this file names",
			a.metaFile, first.Line, first.Run)
	}
	a.metaJoined = true
	taken := takenLabels(c, joined, runOf)
	for _, name := range slices.Sorted(maps.Keys(taken)) {
		a.warn("%s: the logs have their own %s, so this column is the label meta.%[2]s", a.metaFile, name)
	}
	bySession, missing := map[string]map[string]string{}, 0
	for i, attributes := range joined {
		missing += collect.OneIf(attributes == nil)
		joined[i] = a.asLabels(attributes, taken)
	}
	for id, run := range runOf {
		bySession[id] = joined[run]
	}
	if missing > 0 {
		a.warn("%s has no row for %s of %s", a.metaFile,
			render.Count(missing), render.Plural(len(joined), "run"))
	}
	c.AddLabels(bySession, joined[:len(c.Runs)])
	return nil
}

// readsPart reports whether flags leave out some of the logs, and maybe all that a table names.
func (a *app) readsPart() bool {
	return a.reading.Shards > 0 || len(a.reading.Projects) > 0 || !a.reading.Since.IsZero() || !a.reading.Until.IsZero()
}

// takenLabels returns the attributes whose names c already uses for something else.
func takenLabels(c *corpus.Corpus, joined []map[string]string, runOf map[string]int) map[string]bool {
	taken := map[string]bool{}
	check := func(own *corpus.Row, attributes map[string]string) {
		for name, value := range attributes {
			have := own.Labels[name]
			if k := group.Key(name); k.Reserved() {
				have = k.Of(own)
			}
			if have != "" && have != value {
				taken[name] = true
			}
		}
	}
	for r := range c.Rows() {
		if run, ok := runOf[r.Session]; ok {
			check(r, joined[run])
		}
	}
	for i, run := range c.Runs {
		check(&corpus.Row{Mode: run.Mode, Labels: run.Labels}, joined[i])
	}
	return taken
}

func (a *app) asLabels(attributes map[string]string, taken map[string]bool) map[string]string {
	out := make(map[string]string, len(attributes))
	for name, value := range attributes {
		if taken[name] {
			name = "meta." + name
		}
		if !a.reading.NoRedact {
			value = corpus.RedactLabel(name, value)
		}
		out[name] = value
	}
	return out
}

func (a *app) unmatchedMeta() []labels.MetaRow {
	return slices.DeleteFunc(slices.Clone(a.meta.Rows), func(r labels.MetaRow) bool { return r.Matched })
}

// warnOfUnmatchedMeta comes after a command, since that may read several corpora.
func (a *app) warnOfUnmatchedMeta() {
	if !a.metaJoined {
		return
	}
	const shown = 3
	rows := a.unmatchedMeta()
	for _, r := range collect.First(shown, rows) {
		a.warn("%s:%d: the logs hold no run %.80q", a.metaFile, r.Line, r.Run)
	}
	if len(rows) > shown {
		a.warn("%s: nor the runs of %s", a.metaFile, render.Plural(len(rows)-shown, "more row"))
	}
}
