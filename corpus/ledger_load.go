package corpus

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"ampstat/corpus/internal/ledger"
	"ampstat/corpus/internal/source"
)

// readLedgers adds the ledgers to what the logs gave. Where both have a call, the logs' account stands.
func (l *loader) readLedgers(ctx context.Context) error {
	var files []*ledgerFile
	for _, in := range l.set.Ledgers {
		var refused error
		err := l.set.ReadLedger(ctx, in, func(r io.Reader) {
			var f *ledgerFile
			f, refused = l.readLedger(r, in.Name)
			files = append(files, f)
		})
		if stop := cmp.Or(ctx.Err(), refused); stop != nil {
			return stop
		}
		if err != nil {
			l.shared.Skips = append(l.shared.Skips, source.Skip{File: in.Name, Cause: source.Cause(err)})
		}
	}
	if len(files) == 0 {
		return nil
	}
	hadLogs := len(l.entries) > 0
	if err := l.addStoredUnits(ctx, files); err != nil {
		return err
	}
	for _, f := range files {
		l.shared.Skips = append(l.shared.Skips, f.damage()...)
		l.hadLedger = l.hadLedger || len(f.headers) > 0 || f.used
	}
	// A ledger that adds nothing to the logs beside it has no say in the totals or the oracle.
	files = slices.DeleteFunc(files, func(f *ledgerFile) bool {
		return !f.used && (len(f.fragments) > 0 || len(f.headers) == 0)
	})
	return l.checkLedgers(files, hadLogs)
}

// A storedUnit is a unit that ledgers hold.
type storedUnit struct {
	run      *Run
	runFile  *ledgerFile
	sessions []*storedSession
}

// A storedSession is all that ledgers hold of one session.
type storedSession struct {
	id        string
	fragments []*fragment
	logged    *entry // the same session as its logs gave it
}

// storedUnits groups the ledgers' sessions by run. It leaves out the runs that the logs gave.
func (l *loader) storedUnits(files []*ledgerFile) []*storedUnit {
	sessions := map[string]*storedSession{}
	var ids []string
	for _, f := range files {
		for _, fr := range f.fragments {
			if sessions[fr.session] == nil {
				sessions[fr.session], ids = &storedSession{id: fr.session}, append(ids, fr.session)
			}
			sessions[fr.session].fragments = append(sessions[fr.session].fragments, fr)
		}
	}
	for _, e := range l.entries {
		if s := sessions[e.ID]; s != nil {
			s.logged = e
		}
	}
	take := func(u *storedUnit, ids ...string) *storedUnit {
		for _, id := range ids {
			if s := sessions[id]; s != nil {
				u.sessions = append(u.sessions, s)
				delete(sessions, id)
			}
		}
		return u
	}
	keyOf := func(r *Run) [4]string { return [4]string{r.ID, r.Labels["prompt"], r.Labels["repeat"], string(r.Mode)} }
	seen := map[[4]string]bool{}
	for i := range l.runs {
		seen[keyOf(&l.runs[i])] = true
	}
	var units []*storedUnit
	for _, f := range files {
		for _, run := range f.runs {
			if !seen[keyOf(run)] {
				seen[keyOf(run)] = true
				units = append(units, take(&storedUnit{run: run, runFile: f}, run.Sessions...))
			}
		}
	}
	for _, id := range ids {
		if sessions[id] != nil {
			units = append(units, take(&storedUnit{}, id))
		}
	}
	return slices.DeleteFunc(units, func(u *storedUnit) bool {
		if u.run != nil {
			return !l.cfg.Owns(u.run.ID)
		}
		return !l.cfg.Owns(u.sessions[0].id)
	})
}

func (l *loader) addStoredUnits(ctx context.Context, files []*ledgerFile) error {
	units := l.storedUnits(files)
	results, errs := make([]result, len(units)), make([]error, len(units))
	var mu sync.Mutex
	err := source.Each(ctx, l.opts.Workers, len(units), func(i int) {
		u, from := &unit{run: units[i].run}, []*ledgerFile{}
		var files [][]string
		if u.run != nil {
			from = append(from, units[i].runFile)
		}
		for _, s := range units[i].sessions {
			if t, ledgers := s.timeline(&mu); t != nil {
				u.sessions, from = append(u.sessions, t), append(from, ledgers...)
				files = append(files, cmp.Or(s.logged, &entry{}).files)
			}
		}
		if len(from) > 0 {
			errs[i] = l.judgeAgain(u, from)
			results[i] = l.keep(u)
			for j, e := range results[i].entries {
				e.files = files[j]
			}
		}
	})
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return err
	}
	l.entries = slices.DeleteFunc(l.entries, func(e *entry) bool { return e.replaced })
	l.add(results)
	return nil
}

// timeline merges the session's copies, and returns the files that they came from.
// It returns nil if they add nothing to the logs. mu guards the files.
func (s *storedSession) timeline(mu *sync.Mutex) (t *Timeline, from []*ledgerFile) {
	var copies []*Timeline
	for rest := s.fragments; len(rest) > 0; {
		var dec ledger.Decoder
		var skips []source.Skip
		f := rest[0].file
		for ; len(rest) > 0 && rest[0].file == f; rest = rest[1:] {
			skips = append(skips, rest[0].decodeInto(&dec)...)
		}
		found := dec.Timelines(s.id)
		copies, from = append(copies, found...), append(from, f)
		mu.Lock()
		f.skips, f.judged = append(f.skips, skips...), f.judged || slices.ContainsFunc(found, hasVerdicts)
		mu.Unlock()
	}
	if len(copies) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(copies, ledger.ByFullness)
	hasLog := s.logged != nil && !s.logged.hidden
	if hasLog {
		copies = slices.Insert(copies, 0, s.logged.copyOfTimeline())
	}
	t, grew := ledger.Merge(copies)
	if hasLog && !grew {
		return nil, nil
	}
	if s.logged != nil {
		s.logged.replaced = true
	}
	mu.Lock()
	defer mu.Unlock()
	for _, f := range from {
		f.used = true
	}
	return t, from
}

func hasVerdicts(t *Timeline) bool {
	return slices.ContainsFunc(t.Events, func(e Event) bool { return e.Call != nil && e.Call.Verdict != "" })
}

// judgeAgain applies the options to a unit from ledgers. Where it lacks what the oracle needs, its
// verdicts stand if that very oracle gave them, and otherwise the run must stop.
func (l *loader) judgeAgain(u *unit, from []*ledgerFile) error {
	for i := 0; i < len(u.sessions) && l.opts.PaperTiers; i++ {
		for row := range u.sessions[i].Calls() {
			usePaperTier(row)
		}
	}
	if l.opts.Oracle == nil {
		return nil
	}
	lack := l.lackOf(u)
	if lack == "" {
		u.analyse(l.opts)
		return nil
	}
	info := l.opts.Oracle.Info()
	for _, f := range from {
		if !f.judgedBy(info) {
			return fmt.Errorf("%s %w by %s: %s; leave out --oracle to keep what it stores, or give the logs",
				f.name, ErrNeedsLogs, info.Name, lack)
		}
	}
	return nil
}

// lackOf says what the oracle needs of a stored unit and doesn't find, or gives "".
func (l *loader) lackOf(u *unit) string {
	o := l.opts.Oracle
	if run := u.run; run != nil && o.HasInventories() && run.Snapshots && run.After == "" {
		return "it lacks the snapshots of its runs, as any ledger of version 1 does"
	}
	for _, t := range u.sessions {
		if !t.Complete && o.NeedsHistory() {
			return "it lacks what was said and done before each call, as bare rows and ledgers of version 1 do"
		}
		for row := range t.Calls() {
			switch {
			case o.HasInventories() && row.Logged == nil:
				return "it lacks the output of its commands, which an oracle with inventories needs"
			case row.Changes != ChangesNo && ledger.ChangesOf(row.Effects) == ChangesNo:
				return "its rows don't give their effects"
			}
		}
	}
	return ""
}
