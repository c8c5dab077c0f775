package cli

import (
	"fmt"
	"slices"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// checkKeys refuses a --by that is neither built in, nor one of the command's own keys, nor a label
// in c, and mends its letter case. It prepares c's runs for the keys that cross others.
func (a *app) checkKeys(c *corpus.Corpus, own ...group.Key) error {
	known := slices.Concat([]group.Key{group.All}, group.Keys, own)
	isLabel := func(k group.Key) bool { return !slices.Contains(known, k) }
	if c.Len() == 0 || !slices.ContainsFunc(a.by, isLabel) {
		return nil
	}
	builtIn := len(known)
	for r := range c.Rows() {
		for label := range r.Labels {
			if isLabel(group.Key(label)) {
				known = append(known, group.Key(label))
			}
		}
	}
	slices.Sort(known[builtIn:])
	for i, k := range a.by {
		if !isLabel(k) {
			continue
		}
		parts := k.Parts()
		for j, part := range parts {
			if !isLabel(part) {
				continue
			}
			mended, err := choose(string(part), known[1:])
			if err != nil {
				return fmt.Errorf("--by %q: no call has such a label; %w", part, err)
			}
			parts[j] = mended
		}
		a.by[i] = group.Key(render.Join(group.Cross, parts...))
	}
	group.LabelRuns(c, a.by)
	return nil
}

// checkLevel refuses a key that the items of a level don't have.
func (a *app) checkLevel(level group.Level) error {
	if i := slices.IndexFunc(a.by, group.Key.OfCallsOnly); i >= 0 && level == group.Runs {
		return fmt.Errorf("--by %s groups calls, and --unit run has whole runs", a.by[i])
	}
	return nil
}
