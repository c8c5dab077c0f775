package source

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"maps"
	"slices"
	"strings"

	"ampstat/parse"
)

// A Tally accounts for what was read.
type Tally struct {
	Files        int // that held a log
	Skips        []Skip
	UnknownTypes map[string]int
}

// Add counts u into t.
func (t *Tally) Add(u Tally) {
	t.Files += u.Files
	t.Skips = append(t.Skips, u.Skips...)
	for kind, n := range u.UnknownTypes {
		if t.UnknownTypes == nil {
			t.UnknownTypes = map[string]int{}
		}
		t.UnknownTypes[kind] += n
	}
}

// Process reads s's logs in parallel and calls work on each unit, whose memory is free once work returns.
// A panic costs only its unit.
//
// A file may turn out to hold a session that its start did not name. Where another file holds
// some of that session too, the two are read again together and their first results are dropped.
func Process[T any](ctx context.Context, s *Set, work func(*Unit) T) ([]T, Tally, error) {
	type outcome struct {
		results []T
		tally   Tally
	}
	// Groups only ever merge, so a group that has the same first member and size is the same.
	type identity struct {
		input *Input
		run   *runFolder
		n     int
	}
	identify := func(g *group) identity {
		if len(g.inputs) == 0 {
			return identity{run: g.runs[0], n: len(g.runs)}
		}
		return identity{input: g.inputs[0], n: len(g.inputs) + len(g.runs)}
	}
	logs, runs := s.share()
	done := map[identity]*outcome{}
	for {
		groups := groupInputs(logs, runs)
		todo := slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return done[identify(g)] != nil })
		if len(todo) == 0 {
			var results []T
			var tally Tally
			for _, g := range groups {
				o := done[identify(g)]
				results = append(results, o.results...)
				tally.Add(o.tally)
			}
			return results, tally, nil
		}
		for _, g := range todo {
			done[identify(g)] = &outcome{}
			s.progress.add(0, g.size)
		}
		err := Each(ctx, s.cfg.Workers, len(todo), func(i int) {
			o := done[identify(todo[i])]
			o.tally = s.readGroup(ctx, todo[i], func(u *Unit) { o.results = append(o.results, work(u)) })
		})
		if err != nil {
			return nil, Tally{}, err
		}
	}
}

// share returns the logs and runs of s's shard.
func (s *Set) share() ([]*Input, []*runFolder) {
	if s.cfg.Shards <= 1 {
		return s.logs, s.runs
	}
	myLogs, myRuns := map[*Input]bool{}, map[*runFolder]bool{}
	for _, g := range groupInputs(s.logs, s.runs) {
		mine := s.cfg.Owns(g.shardKey())
		for _, in := range g.inputs {
			myLogs[in] = mine
		}
		for _, f := range g.runs {
			myRuns[f] = mine
		}
	}
	return slices.DeleteFunc(slices.Clone(s.logs), func(in *Input) bool { return !myLogs[in] }),
		slices.DeleteFunc(slices.Clone(s.runs), func(f *runFolder) bool { return !myRuns[f] })
}

var sumSeed = maphash.MakeSeed()

// A reading is the state of reading one group.
type reading struct {
	Tally
	parts []*parse.Part
	lines map[string]lineMap // of the inputs that were joined from extents or chunks
	// sums holds a hash of each input's bytes, so that an exact copy adds nothing to the tally.
	sums     map[uint64]bool
	distinct bool // no input can be a copy, so none is hashed
}

// distinct reports whether their sizes show that no two inputs hold the same bytes.
func distinct(inputs []*Input) bool {
	sizes := map[int64]bool{}
	for _, in := range inputs {
		if sizes[in.size] || !in.sized && len(inputs) > 1 {
			return false
		}
		sizes[in.size] = true
	}
	return true
}

// guard calls do, and turns its panic into a skip of file.
func (rd *reading) guard(file, what string, do func()) {
	defer func() {
		if p := recover(); p != nil {
			rd.Skips = append(rd.Skips, Skip{File: file, Cause: what + internalError(p).Error()})
		}
	}()
	do()
}

func (s *Set) readGroup(ctx context.Context, g *group, work func(*Unit)) Tally {
	inputs := rejoin(g.inputs)
	rd := &reading{lines: map[string]lineMap{}, sums: map[uint64]bool{}, distinct: distinct(inputs)}
	for _, in := range inputs {
		had := len(rd.parts)
		rd.guard(in.Name, "", func() { s.readInput(ctx, in, rd) })
		for _, p := range rd.parts[had:] {
			if in.at == nil {
				in.link(p.Session, p.Parent)
			} else { // in is a temporary, and any member ties the group as well
				g.inputs[0].link(p.Session, p.Parent)
			}
		}
	}
	if ctx.Err() != nil {
		return rd.Tally
	}
	var sessions []*parse.Session
	byRoot := families(rd.parts)
	for _, id := range slices.Sorted(maps.Keys(byRoot)) {
		rd.guard(g.inputs[0].Name, "session "+id+": ", func() {
			session := parse.Merge(byRoot[id])
			rd.relocate(session)
			sessions = append(sessions, session)
		})
	}
	rd.parts = nil
	slices.SortStableFunc(sessions, func(a, b *parse.Session) int { return a.Start.Compare(b.Start) })
	if len(g.runs) > 0 {
		run, skips := g.runs[0].load()
		rd.Skips = append(rd.Skips, skips...)
		rd.guard(run.Dir, "", func() { work(&Unit{Sessions: sessions, Run: run}) })
		return rd.Tally
	}
	for _, session := range sessions {
		rd.guard(session.File, "session "+session.ID+": ", func() { work(&Unit{Sessions: []*parse.Session{session}}) })
	}
	return rd.Tally
}

func (s *Set) readInput(ctx context.Context, in *Input, rd *reading) {
	j := &joiner{in: in}
	var rc io.ReadCloser = j
	if in.open != nil {
		var err error
		if rc, err = in.open(); err != nil {
			rd.Skips = append(rd.Skips, Skip{File: in.Name, Cause: Cause(err)})
			return
		}
	}
	defer func() { _ = rc.Close() }()
	r, finish := s.progress.track(cancellable(ctx, rc), in.size)
	defer finish()

	var sum maphash.Hash
	sum.SetSeed(sumSeed)
	if !rd.distinct {
		r = io.TeeReader(r, &sum)
	}
	log, err := parse.Read(r, in.Name, 1)
	switch {
	case errors.Is(err, parse.ErrNotLog) && in.named:
		rd.Skips = append(rd.Skips, Skip{File: in.Name, Cause: "the file is no agent log or ledger"})
	case errors.Is(err, parse.ErrNotLog) && in.sure:
		rd.Skips = append(rd.Skips, Skip{File: in.Name, Cause: "it starts like a log, but has no whole record"})
	case errors.Is(err, errExpansion):
		rd.Skips, log = append(rd.Skips, Skip{File: in.Name, Cause: errExpansion.Error()}), nil
	case err != nil && !errors.Is(err, parse.ErrNotLog):
		rd.Skips = append(rd.Skips, Skip{File: in.Name, Cause: strings.TrimPrefix(Cause(err), in.Name+": ")})
	}
	if log == nil || !rd.distinct && rd.sums[sum.Sum64()] {
		return
	}
	rd.sums[sum.Sum64()] = true
	rd.Add(Tally{Files: in.files(), UnknownTypes: log.UnknownTypes})
	rd.parts = append(rd.parts, log.Parts...)
	if j.spans != nil {
		rd.lines[in.Name] = j.spans
	}
	for _, d := range log.Damage {
		skip := Skip{in.Name, d.Line, d.Cause}
		if j.spans != nil {
			skip.File, skip.Line = j.spans.locate(d.Line)
		}
		if d.More > 0 {
			skip.Cause += fmt.Sprintf(" (and %d more damaged lines after it)", d.More)
		}
		rd.Skips = append(rd.Skips, skip)
	}
}

func (rd *reading) relocate(s *parse.Session) {
	for _, ev := range s.Events {
		if c := ev.Call; c != nil && rd.lines[c.File] != nil {
			c.File, c.Line = rd.lines[c.File].locate(c.Line)
		}
		if m := ev.Message; m != nil && rd.lines[m.File] != nil {
			m.File, m.Line = rd.lines[m.File].locate(m.Line)
		}
	}
}

// families sorts parts by the session at the root of their chain of parents.
func families(parts []*parse.Part) map[string][]*parse.Part {
	parent := map[string]string{}
	for _, p := range parts {
		if p.Parent != "" && p.Parent != p.Session {
			parent[p.Session] = p.Parent
		}
	}
	byRoot := map[string][]*parse.Part{}
	for _, p := range parts {
		root := p.Session
		for n := 0; parent[root] != "" && n <= len(parent); n++ { // n ends a cycle
			root = parent[root]
		}
		byRoot[root] = append(byRoot[root], p)
	}
	return byRoot
}
