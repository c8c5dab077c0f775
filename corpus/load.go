package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ampstat/corpus/internal/archive"
	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/source"
)

// ErrNoLogs is matched by Load's error where a path is missing or nothing could be read.
var ErrNoLogs = errors.New("no readable log")

// ErrMixedOracles is matched by Load's error where the verdicts of different oracles would be pooled.
var ErrMixedOracles = errors.New("different oracles")

// ErrNeedsLogs is matched by Load's error where a ledger lacks what the oracle needs to judge it.
var ErrNeedsLogs = errors.New("can't be judged again")

// A noLogsError is an ErrNoLogs in the words of its cause.
type noLogsError struct{ error }

func (e noLogsError) Unwrap() []error { return []error{ErrNoLogs, e.error} }

// Load reads and judges the logs and ledgers in paths, which are files, folders, archives or "-".
// Damaged input is no error: it is listed in the Corpus's Skipped.
func Load(ctx context.Context, paths []string, opts Options) (*Corpus, error) {
	if opts.Since.IsZero() && opts.Until.IsZero() {
		return load(ctx, paths, opts, nil)
	}
	return load(ctx, paths, opts, func(p place.Place) bool { return !archive.Outside(p.Name, opts.Since, opts.Until) })
}

// load is Load for only some of the files, unless only is nil.
func load(ctx context.Context, paths []string, opts Options, only func(place.Place) bool) (*Corpus, error) {
	if opts.Shards != 0 && (opts.Shard < 1 || opts.Shard > opts.Shards) {
		return nil, fmt.Errorf("there is no shard %d of %d: they count from 1", opts.Shard, opts.Shards)
	}
	cfg := source.Config{
		Stdin: opts.Stdin, Workers: opts.Workers, Shard: opts.Shard, Shards: opts.Shards,
		Progress: opts.Progress, IsLedger: ledger.Sniff, Only: only,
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
	if err := l.store.err; err != nil {
		return nil, fmt.Errorf("can't write a temporary file (set TMPDIR to a folder with room): %w", err)
	}
	foundNothing := set.Empty() || opts.Shards <= 1 && l.tally.Files == 0 && len(l.entries) == 0 && !l.hadLedger
	if foundNothing && set.PassedOver == 0 {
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

	store     store
	corpus    Corpus
	entries   []*entry
	runs      []Run
	tally     source.Tally
	shared    source.Tally // what every shard finds, and only the first counts
	hadLedger bool
}

func (l *loader) readLogs(ctx context.Context) error {
	results, tally, err := source.Process(ctx, l.set, func(logs *source.Unit) result {
		u := unitOf(logs, l.opts)
		u.analyse(l.opts)
		res := l.keep(u)
		for _, e := range res.entries {
			e.files = logs.Files
		}
		return res
	})
	l.tally = tally
	l.add(results)
	l.entries = distinct(l.entries)
	return err
}

// A result is a unit that has been through all stages.
type result struct {
	entries []*entry
	run     *Run
}

// keep masks and stores a unit. It is safe for concurrent use.
func (l *loader) keep(u *unit) result {
	res := result{run: u.run}
	m := newMasking(u.logged, l.opts.NoRedact || l.opts.MaskLater)
	if u.run != nil {
		eachText(u.run, m.read) // Its error may give away a secret that a call holds.
	}
	for _, t := range u.sessions {
		res.entries = append(res.entries, l.newEntry(t, m))
	}
	if u.run != nil {
		m.record(u.run)
	}
	return res
}

func (l *loader) add(results []result) {
	for _, res := range results {
		l.entries = append(l.entries, res.entries...)
		if res.run != nil {
			l.runs = append(l.runs, *res.run)
		}
	}
}

func (l *loader) warn(w Warning) { l.corpus.Warnings = append(l.corpus.Warnings, w) }

func (l *loader) finish() *Corpus {
	c := &l.corpus
	c.shard = ledger.Shard{Index: l.opts.Shard, Of: l.opts.Shards}
	c.aliases = l.opts.Aliases
	c.PaperTiers = c.PaperTiers || l.opts.PaperTiers
	if l.opts.Oracle != nil {
		c.Oracle = l.opts.Oracle.Info()
	}
	l.finishSessions()
	l.finishRuns()
	l.checkVerdicts()
	c.Inputs, c.Files = l.set.Used, l.tally.Files
	for kind, n := range l.tally.UnknownTypes {
		if c.UnknownTypes == nil {
			c.UnknownTypes = map[string]int{}
		}
		mask(&kind, l.opts)
		c.UnknownTypes[kind] += n
	}
	for _, s := range sortSkips(l.tally.Skips) {
		skip := Skip(s)
		mask(&skip, l.opts)
		c.Skipped = append(c.Skipped, skip)
	}
	return new(*c)
}

func (l *loader) finishSessions() {
	slices.SortFunc(l.entries, byStart)
	assignSharedCalls(l.entries)
	c, undated := &l.corpus, 0
	for _, e := range l.entries {
		undated += e.undated
		c.Present.addAll(e.present)
		if emptied := l.opts.filters() && e.rows == 0 && len(e.ceded) > 0; !e.hidden && !emptied {
			c.Sessions, c.entries = append(c.Sessions, e.Session), append(c.entries, e)
		}
	}
	if undated > 0 {
		l.warn(UndatedCalls(undated))
	}
}

func (l *loader) finishRuns() {
	c, shown := &l.corpus, map[string]bool{}
	for _, s := range c.Sessions {
		shown[s.ID] = true
	}
	c.Runs = slices.DeleteFunc(l.runs, func(run Run) bool {
		return l.opts.filters() && !slices.ContainsFunc(run.Sessions, func(id string) bool { return shown[id] })
	})
	slices.SortStableFunc(c.Runs, func(a, b Run) int {
		return cmp.Or(
			strings.Compare(a.Labels["prompt"], b.Labels["prompt"]), cmp.Compare(a.Mode, b.Mode),
			strings.Compare(a.Labels["repeat"], b.Labels["repeat"]),
			strings.Compare(a.ID, b.ID), strings.Compare(a.Dir, b.Dir),
		)
	})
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
