package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

// absentValue is the error for a filter's value that no call has.
func absentValue(flag, value string, present []string) error {
	const listed = 30
	if len(present) == 0 {
		return fmt.Errorf("%s %q: no call has this value, or any other", flag, value)
	}
	// Values that hold the given one are the likeliest to be meant.
	near := func(s string) bool { return strings.Contains(strings.ToLower(s), strings.ToLower(value)) }
	present = append(collect.Where(present, near), slices.DeleteFunc(present, near)...)
	if rest := len(present) - listed; rest > 0 {
		present = append(present[:listed], render.Count(rest)+" more")
	}
	return fmt.Errorf("%s %q: no call has this value; there are calls with %s", flag, value,
		render.Series("and", present))
}

// checkSelection refuses a --project that no session has, and warns of times that leave no call.
// A quiet week is no mistake, and a shard need not hold every project.
func (a *app) checkSelection(c *corpus.Corpus, opts corpus.Options) error {
	for _, want := range opts.Projects {
		if opts.Shards <= 1 && !c.Present.HasProject(want) {
			return absentValue("--project", want, c.Present.Projects())
		}
	}
	if c.Len() == 0 && !c.Present.First.IsZero() && (!opts.Since.IsZero() || !opts.Until.IsZero()) {
		a.warn("no call is within --since and --until; the calls run from %s to %s",
			c.Present.First.UTC().Format(time.RFC3339), c.Present.Last.UTC().Format(time.RFC3339))
	}
	return nil
}

// checkFilter refuses a name that no call has. A verdict that none has, or a search of targets or
// text that finds nothing, is an answer.
func (a *app) checkFilter(c *corpus.Corpus, f *actions.Filter) error {
	if c.Len() == 0 || a.reading.Shards > 1 {
		return nil
	}
	if absent, ok := f.Absent(c.Rows()); ok {
		return absentValue(absent.Flag, absent.Value, absent.Present)
	}
	return nil
}

// checkKeys refuses a --by that is neither built in, nor one of the command's own keys, nor a label
// in c, and mends its letter case.
func (a *app) checkKeys(c *corpus.Corpus, own []group.Key) error {
	known := slices.Concat([]group.Key{group.All}, group.Keys, own)
	isLabel := func(k group.Key) bool { return !slices.Contains(known, k) }
	if c.Len() == 0 || !slices.ContainsFunc(a.by, isLabel) {
		return nil
	}
	builtIn := len(known)
	for r := range c.Rows() {
		for label := range r.Labels {
			known = collect.Include(known, group.Key(label))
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

	return nil
}

// checkLevel refuses a key that the items of a level don't have.
func (a *app) checkLevel(level group.Level) error {
	if i := slices.IndexFunc(a.by, group.Key.OfCallsOnly); i >= 0 && level == group.Runs {
		return fmt.Errorf("--by %s groups calls, and --unit run has whole runs", a.by[i])
	}
	return nil
}
