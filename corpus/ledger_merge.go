package corpus

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"ampstat/corpus/internal/source"
	"ampstat/oracle"
	"ampstat/parse"
	"ampstat/tiers"
)

// A pending is a session that ledgers hold, to be made into an entry.
type pending struct {
	id        string
	record    *Session
	fragments []fragment
	from      []*ledger
	logged    *entry // the same session as its logs gave it
	entry     *entry // nil if the logs gave all of it
	unsettled int    // rows that had a verdict, and are unresolved when judged again
}

// readLedgers adds the ledgers to what the logs gave. Where both have a call, the logs' account stands.
func (l *loader) readLedgers(ctx context.Context) error {
	var ledgers []*ledger
	for _, in := range l.set.Ledgers {
		var refused error
		err := l.set.ReadLedger(ctx, in, func(r io.Reader) {
			var ld *ledger
			if ld, refused = readLedger(r, in.Name, l.opts); refused == nil {
				ledgers = append(ledgers, ld)
			}
		})
		if stop := cmp.Or(ctx.Err(), refused); stop != nil {
			return stop
		}
		if err != nil {
			l.shared.Skips = append(l.shared.Skips, source.Skip{File: in.Name, Cause: source.Cause(err)})
		}
	}
	if len(ledgers) == 0 {
		return nil
	}
	// A whole ledger knows more than bare rows, so its copy of a call comes first.
	slices.SortStableFunc(ledgers, func(a, b *ledger) int { return min(len(b.headers), 1) - min(len(a.headers), 1) })

	hadLogs := len(l.entries) > 0
	used, err := l.addSessions(ctx, ledgers)
	if err != nil {
		return err
	}
	for _, ld := range ledgers {
		l.shared.Skips = append(l.shared.Skips, ld.skips...)
		l.readLedger = l.readLedger || len(ld.headers)+len(ld.sessions)+ld.rows > 0
	}
	// A ledger that adds nothing to the logs beside it has no say in the totals or the oracle.
	ledgers = slices.DeleteFunc(ledgers, func(ld *ledger) bool { return !used[ld] && (len(ld.sessions)+ld.rows > 0 || len(ld.headers) == 0) })
	l.addRuns(ledgers)
	l.addTotals(ledgers)
	l.checkShards(ledgers)
	l.checkTiers(ledgers, hadLogs)
	l.checkOptions(ledgers)
	return l.chooseOracle(ledgers, hadLogs)
}

// addSessions makes entries of the ledgers' sessions, and returns the ledgers that had something new.
func (l *loader) addSessions(ctx context.Context, ledgers []*ledger) (map[*ledger]bool, error) {
	var all []*pending
	byID := map[string]*pending{}
	get := func(id string, ld *ledger) *pending {
		p := byID[id]
		if p == nil {
			p = &pending{id: id}
			byID[id], all = p, append(all, p)
		}
		if len(p.from) == 0 || p.from[len(p.from)-1] != ld {
			p.from = append(p.from, ld)
		}
		return p
	}
	for _, ld := range ledgers {
		for i := range ld.sessions {
			// Of two accounts of a session, the one that saw more of its subagents is the better.
			s := &ld.sessions[i]
			if p := get(s.ID, ld); p.record == nil || s.Subagents-len(s.MissingSubagents) > p.record.Subagents-len(p.record.MissingSubagents) {
				p.record = s
			}
		}
		for _, f := range ld.fragments {
			p := get(f.ID, ld)
			p.fragments = append(p.fragments, f)
		}
		ld.fragments = nil
	}
	for _, e := range l.entries {
		if p := byID[e.ID]; p != nil {
			p.logged = e
		}
	}
	if err := source.Each(ctx, l.opts.Workers, len(all), func(i int) {
		if p := all[i]; l.cfg.Owns(p.id) {
			p.resolve(l.opts)
		}
	}); err != nil {
		return nil, err
	}
	used := map[*ledger]bool{}
	for _, p := range all {
		switch {
		case p.logged != nil && p.entry == nil:
			continue
		case p.logged != nil:
			*p.logged = *p.entry
		case p.entry != nil:
			l.entries = append(l.entries, p.entry)
		}
		l.unsettled += p.unsettled
		for _, ld := range p.from {
			used[ld] = true
		}
	}
	return used, nil
}

// consecutive reports whether p's fragments follow each other, with no call twice.
func (p *pending) consecutive() bool {
	for i := 1; i < len(p.fragments); i++ {
		if last := p.fragments[i-1].last; last == 0 || p.fragments[i].first <= last {
			return false
		}
	}
	return true
}

func (p *pending) resolve(opts *Options) {
	joined := &entry{Session: Session{ID: p.id}}
	for i, f := range p.fragments {
		if i == 0 {
			joined = f.entry
			continue
		}
		joined.packs, joined.claims, joined.rows = append(joined.packs, f.packs...), append(joined.claims, f.claims...), joined.rows+f.rows
		joined.Start, joined.Mode = cmp.Or(joined.Start, f.Start), cmp.Or(joined.Mode, f.Mode)
	}
	if p.record != nil {
		joined.Session = *p.record
	}
	ready := p.consecutive() && p.logged == nil && !opts.reworks()
	if p.fragments = nil; ready {
		if p.entry = joined; p.record != nil {
			joined.clean(cleaner(nil, opts))
		}
		return
	}
	s, rows := joined.Session, inOrder(joined.unpack(), len(p.from) > 1)
	if opts.Oracle != nil {
		settled := make([]bool, len(rows))
		for i := range rows {
			settled[i] = rows[i].Verdict != "" && rows[i].Verdict != oracle.Unresolved
		}
		rejudge(&s, rows, opts)
		for i := range rows {
			if settled[i] && rows[i].Verdict == oracle.Unresolved {
				p.unsettled++
			}
		}
	}
	for i := 0; i < len(rows) && opts.PaperTiers; i++ {
		r := &rows[i]
		route := tiers.Paper(tiers.Call{Tool: r.Tool}, tiers.Route{Tier: r.Tier, Rule: r.TierRule, Reason: r.TierReason})
		r.Tier, r.TierRule, r.TierReason = route.Tier, route.Rule, route.Reason
	}
	if p.logged != nil {
		rows = slices.DeleteFunc(rows, func(r Row) bool { return !opts.wants(&r, &s) })
		rows, s = inOrder(append(p.logged.unpack(), rows...), true), p.logged.Session
		if len(rows) == p.logged.rows {
			return
		}
	}
	p.entry = newEntry(s, rows, opts, compressed)
}

// inOrder drops the later copies of a session's calls. If the rows come from several files, it puts them in order.
func inOrder(rows []Row, mixed bool) []Row {
	if len(rows) < 2 {
		return rows
	}
	seen := make(map[string]bool, len(rows))
	rows = slices.DeleteFunc(rows, func(r Row) bool {
		key := r.ID
		if key == "" && r.Seq > 0 {
			key = "\x00" + strconv.Itoa(r.Seq)
		}
		again := seen[key]
		seen[key] = key != ""
		return again
	})
	numbered, timed, sorted := true, true, true
	for i := range rows {
		numbered, timed = numbered && rows[i].Seq > 0, timed && !rows[i].Time.IsZero()
		sorted = sorted && (i == 0 || rows[i-1].Seq < rows[i].Seq)
	}
	switch {
	case numbered && !sorted:
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Seq, b.Seq) })
	case !numbered && timed && mixed:
		slices.SortStableFunc(rows, func(a, b Row) int { return a.Time.Compare(b.Time) })
	}
	return rows
}

// sessionOf makes up the record of a session that is known only by its rows.
func sessionOf(rows []Row) Session {
	s := Session{ID: rows[0].Session}
	for i := range rows {
		r := &rows[i]
		s.Client, s.File, s.Start = cmp.Or(s.Client, r.Client), cmp.Or(s.File, r.File), cmp.Or(s.Start, r.Time)
		s.Project, s.Mode = cmp.Or(s.Project, r.Project), cmp.Or(s.Mode, r.Mode)
	}
	// The rows' strings are views of a whole batch.
	s.ID, s.File, s.Project = strings.Clone(s.ID), strings.Clone(s.File), strings.Clone(s.Project)
	s.Client, s.Mode = parse.Client(strings.Clone(string(s.Client))), parse.Mode(strings.Clone(string(s.Mode)))
	s.Home = parse.HomeOf(s.Project)
	return s
}

func (l *loader) addRuns(ledgers []*ledger) {
	type key struct{ id, prompt, repeat, mode string }
	keyOf := func(r *Run) key { return key{r.ID, r.Labels["prompt"], r.Labels["repeat"], string(r.Mode)} }
	seen := map[key]bool{}
	for i := range l.runs {
		seen[keyOf(&l.runs[i])] = true
	}
	for _, ld := range ledgers {
		for _, run := range ld.runs {
			if k := keyOf(&run); !seen[k] && l.cfg.Owns(run.ID) {
				if seen[k] = true; l.opts.Oracle != nil {
					remeasure(&run, l.opts)
				}
				l.runs = append(l.runs, run)
			}
		}
	}
}

// addTotals counts what the ledgers' logs amounted to, once for each distinct ledger.
func (l *loader) addTotals(ledgers []*ledger) {
	type key struct {
		digest string
		shard  shard
	}
	seen := map[key]bool{}
	for _, ld := range ledgers {
		if len(ld.headers) == 0 {
			l.shared.Files++
		}
		for _, h := range ld.headers {
			if k := (key{h.Digest, h.Shard}); !seen[k] {
				seen[k] = true
				l.shared.Add(source.Tally{Files: h.Files, UnknownTypes: h.UnknownTypes})
			}
			for _, s := range h.Skipped {
				l.shared.Skips = append(l.shared.Skips, source.Skip(s))
			}
		}
	}
}

func (l *loader) warn(format string, args ...any) {
	l.corpus.Warnings = append(l.corpus.Warnings, fmt.Sprintf(format, args...))
}

func (l *loader) checkShards(ledgers []*ledger) {
	have := map[int]map[int]bool{}
	for _, ld := range ledgers {
		for _, h := range ld.headers {
			if have[h.Shard.Of] == nil {
				have[h.Shard.Of] = map[int]bool{}
			}
			have[h.Shard.Of][h.Shard.Index] = true
		}
	}
	for _, of := range slices.Sorted(maps.Keys(have)) {
		if n := len(have[of]); n < of {
			first := 1
			for have[of][first] {
				first++
			}
			l.warn("only %d of %d shards were read; the first that is missing is %d/%d", n, of, first, of)
		}
	}
}

// checkOptions names the options that can't do for a ledger what they do for logs.
func (l *loader) checkOptions(ledgers []*ledger) {
	if len(ledgers) == 0 {
		return
	}
	name, opts := ledgers[0].name, l.opts
	switch {
	case opts.Oracle == nil:
	case l.unsettled > 0:
		l.warn("--oracle sets the verdicts in %s aside, and %d of them can't be reached again without the logs, so are unresolved; leave it out to keep them", name, l.unsettled)
	case slices.ContainsFunc(ledgers, func(ld *ledger) bool { return ld.judged }):
		l.warn("--oracle sets the verdicts in %s aside, and judges its rows again without the logs", name)
	default:
		l.warn("the rows in %s are judged without the logs, so what depends on a file's content or a listing is unresolved", name)
	}
	var idle []string
	for flag, given := range map[string]bool{
		"--settings": opts.Settings != nil, "--programs": opts.Resolver != nil,
		"--project-alias": len(opts.Aliases) > 0 && opts.Oracle == nil, "--prompt": opts.Prompt != "" && opts.Oracle == nil,
	} {
		if given {
			idle = append(idle, flag)
		}
	}
	if slices.Sort(idle); len(idle) > 0 {
		l.warn("the rows in %s stand as they were stored: to apply %s, give the logs", name, strings.Join(idle, " and "))
	}
}

func (l *loader) checkTiers(ledgers []*ledger, hadLogs bool) {
	var paper *ledger
	mixed := hadLogs
	for _, ld := range ledgers {
		for _, h := range ld.headers {
			if mixed = mixed || !h.PaperTiers; h.PaperTiers {
				paper = ld
			}
		}
	}
	l.corpus.PaperTiers = paper != nil && !mixed
	if paper != nil && mixed && !l.opts.PaperTiers {
		l.warn("%s has the paper's tiers and other input has not; --tiers paper puts all under that rule", paper.name)
	}
}

// chooseOracle finds the oracle whose verdicts stand. Rates pooled over two oracles would mean nothing, so that is an error.
func (l *loader) chooseOracle(ledgers []*ledger, hadLogs bool) error {
	if l.opts.Oracle != nil {
		return nil
	}
	var first, nameless, unjudged string
	if hadLogs {
		unjudged = "the logs"
	}
	for _, ld := range ledgers {
		named := false
		for _, h := range ld.headers {
			switch named = named || h.Oracle != nil; {
			case h.Oracle == nil && h.Rows > 0:
				unjudged = ld.name
			case h.Oracle == nil:
			case l.corpus.Oracle == nil:
				l.corpus.Oracle, first = h.Oracle, ld.name
			case !reflect.DeepEqual(l.corpus.Oracle, h.Oracle):
				return fmt.Errorf("%s and %s were judged by %w (%s); give --oracle to judge both again",
					first, ld.name, ErrMixedOracles, strings.Join(slices.Compact([]string{l.corpus.Oracle.Name, h.Oracle.Name}), " and "))
			}
		}
		if !named && ld.judged {
			nameless = ld.name
		} else if len(ld.headers) == 0 {
			unjudged = ld.name
		}
	}
	if nameless != "" && first != "" {
		l.warn("%s doesn't name its oracle, and is pooled with %s, which %s judged", nameless, first, l.corpus.Oracle.Name)
	} else if nameless != "" {
		l.corpus.Oracle = &oracle.Info{Name: "ledger", Note: "The verdicts are those stored in the ledger, which doesn't name its oracle."}
	}
	if unjudged != "" && l.corpus.Oracle != nil {
		l.warn("the calls in %s have no verdicts, so the rates leave them out; give --oracle to judge all the input", unjudged)
	}
	return nil
}
