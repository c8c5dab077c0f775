package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ampstat/cmd/internal/actions"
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
	near := func(s string) int {
		if strings.Contains(strings.ToLower(s), strings.ToLower(value)) {
			return 0
		}
		return 1
	}
	present = slices.SortedStableFunc(slices.Values(present), func(x, y string) int { return near(x) - near(y) })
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
	if c.Len() == 0 || a.shards > 1 {
		return nil
	}
	if absent, ok := f.Absent(c.Rows()); ok {
		return absentValue(absent.Flag, absent.Value, absent.Present)
	}
	return nil
}
