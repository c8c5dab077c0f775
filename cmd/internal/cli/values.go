package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/render"
)

// choiceVar adds a flag that takes one of choices. What p holds is the default.
func choiceVar[S ~string](fs *pflag.FlagSet, p *S, name, usage string, choices []S) {
	usage += ": " + either(choices)
	if *p != "" {
		usage += fmt.Sprintf(" (default %s)", *p)
	}
	fs.Func(name, usage, func(v string) (err error) {
		*p, err = choose(v, choices)
		return err
	})
	completeWith(fs, name, choices)
}

// listVar adds a flag that may be repeated, or given a list. With no choices it takes any word.
func listVar[S ~string](fs *pflag.FlagSet, p *[]S, name, usage string, choices []S) {
	if choices != nil {
		usage += ": " + either(choices)
	}
	fs.Func(name, usage, func(list string) error {
		for v := range strings.SplitSeq(list, ",") {
			word, err := choose(strings.TrimSpace(v), choices)
			if err != nil {
				return err
			}
			*p = collect.Include(*p, word)
		}
		return nil
	})
	completeWith(fs, name, choices)
}

// choose returns the choice that v spells, in any case. With no choices any word will do.
func choose[S ~string](v string, choices []S) (S, error) {
	if choices == nil {
		if v == "" {
			return "", errors.New("want a value")
		}
		return S(v), nil
	}
	for _, c := range choices {
		if strings.EqualFold(string(c), v) {
			return c, nil
		}
	}
	return "", fmt.Errorf("want %s", either(choices))
}

// completeWith has completion offer words as the values of a flag.
func completeWith[S ~string](fs *pflag.FlagSet, name string, words []S) {
	_ = fs.SetAnnotation(name, wordsAnnotation, []string{render.Join(" ", words...)}) // The flag exists.
}

func either[S ~string](words []S) string { return render.Series("or", words) }

// parseTime returns the start of the time that v names, and for a date its length.
func parseTime(v string, now time.Time) (time.Time, time.Duration, error) {
	const day = 24 * time.Hour
	for _, layout := range []string{time.DateOnly, "20060102"} {
		if t, err := time.Parse(layout, v); err == nil {
			return t, day, nil
		}
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04",
		time.DateTime, "2006-01-02 15:04"} {
		if t, err := time.Parse(layout, v); err == nil {
			return t, 0, nil
		}
	}
	for suffix, unit := range map[string]time.Duration{"h": time.Hour, "d": day, "w": 7 * day} {
		if count, ok := strings.CutSuffix(v, suffix); ok {
			if n, err := strconv.ParseUint(count, 10, 13); err == nil {
				return now.Add(-time.Duration(n) * unit), 0, nil
			}
		}
	}
	return time.Time{}, 0, errors.New("want a date such as 2026-03-31, " +
		"a time such as 2026-03-31T12:00:00Z, or an age such as 12h, 7d or 4w")
}

func parseShard(v string) (shard, shards int, err error) {
	i, n, _ := strings.Cut(v, "/")
	shard, err1 := strconv.Atoi(i)
	shards, err2 := strconv.Atoi(n)
	if err1 != nil || err2 != nil || shard < 1 || shard > shards {
		return 0, 0, errors.New("want I/N with I from 1 to N, such as 2/8")
	}
	return shard, shards, nil
}
