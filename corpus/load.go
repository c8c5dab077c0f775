package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"ampstat/corpus/internal/source"
)

// ErrNoLogs is matched by Load's error where a path is missing or nothing could be read.
var ErrNoLogs = errors.New("no readable log")

// ErrMixedOracles is matched by Load's error where the verdicts of different oracles would be pooled.
var ErrMixedOracles = errors.New("different oracles")

// A noLogsError is an ErrNoLogs in the words of its cause.
type noLogsError struct{ error }

func (e noLogsError) Unwrap() []error { return []error{ErrNoLogs, e.error} }

// Load reads and judges the logs and ledgers in paths, which are files, folders, archives or "-".
// Damaged input is no error: it is listed in the Corpus's Skipped.
func Load(ctx context.Context, paths []string, opts Options) (*Corpus, error) {
	if opts.Shards != 0 && (opts.Shard < 1 || opts.Shard > opts.Shards) {
		return nil, fmt.Errorf("there is no shard %d of %d: they count from 1", opts.Shard, opts.Shards)
	}
	cfg := source.Config{
		Stdin: opts.Stdin, Workers: opts.Workers, Shard: opts.Shard, Shards: opts.Shards,
		Progress: opts.Progress, IsLedger: isLedger,
	}
	set, err := source.Find(ctx, paths, cfg)
	if _, missing := errors.AsType[*source.PathError](err); missing {
		return nil, noLogsError{err}
	} else if err != nil {
		return nil, err
	}
	defer set.Close()

	l := &loader{opts: &opts, cfg: &cfg, set: set, shared: source.Tally{Skips: set.Skips}}
	if err := l.readLogs(ctx); err != nil {
		return nil, err
	}
	if err := l.readLedgers(ctx); err != nil {
		return nil, err
	}
	if set.Empty() || opts.Shards <= 1 && l.tally.Files == 0 && len(l.entries) == 0 && !l.readLedger {
		return nil, nothingRead(slices.Concat(l.shared.Skips, l.tally.Skips))
	}
	if opts.Shard <= 1 {
		l.tally.Add(l.shared)
	}
	return l.finish(), nil
}

// A loader gathers what Load has read.
type loader struct {
	opts *Options
	cfg  *source.Config
	set  *source.Set

	corpus     Corpus
	entries    []*entry
	runs       []Run
	tally      source.Tally
	shared     source.Tally // what every shard finds, and only the first counts
	readLedger bool
	unsettled  int // see pending
}

// looseRoom is how many bytes of packs are made before room counts for more than time.
const looseRoom = 24 << 20

func (l *loader) readLogs(ctx context.Context) error {
	type result struct {
		entries []*entry
		run     *Run
	}
	var packed atomic.Int64
	results, tally, err := source.Process(ctx, l.set, func(u *source.Unit) result {
		a := analyse(u, l.opts)
		res := result{run: a.run}
		for i, s := range a.sessions {
			for j := range s.Rows {
				call := &u.Sessions[i].Calls[j]
				s.Rows[j].LocalID, s.Rows[j].Inherited = call.LocalID, call.Inherited
			}
			e := newEntry(s.Session, s.Rows, l.opts, packed.Load() > looseRoom)
			packed.Add(int64(len(e.packs[0].data)))
			freeRows(s.Rows)
			res.entries = append(res.entries, e)
		}
		return res
	})
	l.tally = tally
	for _, res := range results {
		l.entries = append(l.entries, res.entries...)
		if res.run != nil {
			l.runs = append(l.runs, *res.run)
		}
	}
	l.entries = distinct(l.entries)
	return err
}

// distinct keeps the fullest entry of each session. There are several where different runs hold a copy of one log.
func distinct(entries []*entry) []*entry {
	slices.SortFunc(entries, func(a, b *entry) int {
		return cmp.Or(strings.Compare(a.ID, b.ID), cmp.Compare(len(b.claims), len(a.claims)), strings.Compare(a.File, b.File))
	})
	return slices.CompactFunc(entries, func(a, b *entry) bool { return a.ID == b.ID && slices.Equal(a.claims, b.claims) })
}

func (l *loader) finish() *Corpus {
	undated := 0
	for _, e := range l.entries {
		undated += e.undated
	}
	if undated > 0 {
		l.warn("--since and --until leave out the calls whose logs state no time: %d", undated)
	}
	c := l.corpus
	c.shard = shard{l.opts.Shard, l.opts.Shards}
	c.PaperTiers = c.PaperTiers || l.opts.PaperTiers
	if l.opts.Oracle != nil {
		c.Oracle = l.opts.Oracle.Info()
	}
	c.settle(l.entries, l.opts.filters())
	clean := cleaner(nil, l.opts)

	shown := map[string]bool{}
	for i := 0; i < len(c.Sessions) && l.opts.filters(); i++ {
		shown[c.Sessions[i].ID] = true
	}
	for _, run := range l.runs {
		if run.clean(clean); !l.opts.filters() || slices.ContainsFunc(run.Sessions, func(id string) bool { return shown[id] }) {
			c.Runs = append(c.Runs, run)
		}
	}
	slices.SortStableFunc(c.Runs, func(a, b Run) int {
		return cmp.Or(
			strings.Compare(a.Labels["prompt"], b.Labels["prompt"]), cmp.Compare(a.Mode, b.Mode),
			strings.Compare(a.Labels["repeat"], b.Labels["repeat"]), strings.Compare(a.ID, b.ID), strings.Compare(a.Dir, b.Dir),
		)
	})

	c.Inputs = l.set.Used
	c.Files = l.tally.Files
	for kind, n := range l.tally.UnknownTypes {
		if c.UnknownTypes == nil {
			c.UnknownTypes = map[string]int{}
		}
		c.UnknownTypes[clean(kind)] += n
	}
	for _, s := range sortSkips(l.tally.Skips) {
		c.Skipped = append(c.Skipped, Skip{File: clean(s.File), Line: s.Line, Cause: clean(s.Cause)})
	}
	return &c
}

func sortSkips(skips []source.Skip) []source.Skip {
	slices.SortFunc(skips, func(a, b source.Skip) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), strings.Compare(a.Cause, b.Cause))
	})
	return slices.Compact(skips)
}

// nothingRead says in one line why there was no log.
func nothingRead(skips []source.Skip) error {
	const listed = 3
	skips = sortSkips(skips)
	var causes []string
	for _, s := range skips[:min(len(skips), listed)] {
		if s.Line > 0 {
			s.File = fmt.Sprintf("%s:%d", s.File, s.Line)
		}
		causes = append(causes, s.File+": "+s.Cause)
	}
	switch {
	case len(skips) == 0:
		return ErrNoLogs
	case len(skips) > listed:
		causes = append(causes, fmt.Sprintf("and %d more", len(skips)-listed))
	}
	return fmt.Errorf("%w: %s", ErrNoLogs, strings.Join(causes, "; "))
}
