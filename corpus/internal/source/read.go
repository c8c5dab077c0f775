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

var sumSeed = maphash.MakeSeed()

// A reading is the state of reading one group.
type reading struct {
	Tally
	parts []*parse.Part
	lines map[string]lineMap // of the inputs that were joined from extents or chunks
	// sums holds a hash of each input's bytes, so that an exact copy adds nothing to the tally.
	sums  map[uint64]bool
	alone bool // The group has one input, which needs no hash.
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

// readGroup reads the inputs of g, and calls work on each of its units.
func (s *Set) readGroup(ctx context.Context, g *group, work func(*Unit)) Tally {
	inputs := rejoin(g.inputs)
	rd := &reading{lines: map[string]lineMap{}, sums: map[uint64]bool{}, alone: len(inputs) == 1}
	for _, in := range inputs {
		had := len(rd.parts)
		rd.guard(in.Name, "", func() { s.readInput(ctx, in, rd) })
		holder := in
		if in.at != nil { // in is a temporary, and any member ties the group as well
			holder = g.inputs[0]
		}
		for _, p := range rd.parts[had:] {
			holder.link(p.Session, p.Parent)
			if p.Torn {
				holder.link(p.Openings[len(p.Openings)-1])
			}
			holder.openings = append(holder.openings, p.Openings...)
		}
	}
	if ctx.Err() != nil {
		return rd.Tally
	}
	if len(g.runs) > 0 { // A trial keeps its agent's own log beside the conversion, under another id.
		rd.parts = parse.WithoutConversions(rd.parts)
	}
	sessions := rd.merge(g)
	if len(g.runs) > 0 {
		run, faults := g.runs[0].Load()
		for _, fault := range faults {
			rd.Skips = append(rd.Skips, skipOf(fault.Path, fault.Err))
		}
		rd.guard(run.Dir, "", func() { work(&Unit{Sessions: sessions, Run: run}) })
		return rd.Tally
	}
	for _, session := range sessions {
		unit := &Unit{Sessions: []*parse.Session{session}}
		rd.guard(session.File, "session "+session.ID+": ", func() { work(unit) })
	}
	return rd.Tally
}

// readInput adds what one input holds to rd.
func (s *Set) readInput(ctx context.Context, in *Input, rd *reading) {
	j := &joiner{in: in}
	var rc io.ReadCloser = j
	if in.open != nil {
		var err error
		if rc, err = in.open(); err != nil {
			rd.Skips = append(rd.Skips, skipOf(in.Name, err))
			return
		}
	}
	defer func() { _ = rc.Close() }()
	r, finish := s.progress.track(cancellable(ctx, rc), in.size)
	defer finish()

	var sum maphash.Hash
	sum.SetSeed(sumSeed)
	if in.preamble != "" {
		r = io.MultiReader(strings.NewReader(in.preamble), r)
	}
	if !rd.alone {
		r = io.TeeReader(r, &sum)
	}
	log, err := parse.Read(r, in.Name, 1)
	switch {
	case errors.Is(err, parse.ErrNotLog):
		err = in.ifNotLog
	case errors.Is(err, errExpansion):
		log, err = nil, errExpansion
	case err == nil && len(log.Damage) == 0 && !log.HasCalls() && in.holdsCalls():
		err = errNoCalls
	}
	if err != nil {
		cause := strings.TrimPrefix(Cause(err), in.Name+": ")
		rd.Skips = append(rd.Skips, Skip{File: in.Name, Cause: cause})
	}
	if log == nil || rd.sums[sum.Sum64()] {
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

// merge makes sessions of the parts that were read from g, in the order of their start.
func (rd *reading) merge(g *group) []*parse.Session {
	var sessions []*parse.Session
	byRoot := partsByRoot(parse.WithoutTornCopies(rd.parts))
	rd.parts = nil
	for _, id := range slices.Sorted(maps.Keys(byRoot)) {
		rd.guard(g.inputs[0].Name, "session "+id+": ", func() {
			for _, session := range parse.MergeAll(byRoot[id]) {
				rd.relocate(session)
				sessions = append(sessions, session)
			}
		})
	}
	slices.SortStableFunc(sessions, func(a, b *parse.Session) int { return a.Start.Compare(b.Start) })
	return sessions
}

// relocate gives the events of a joined input the files and lines at which they really stand.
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

// partsByRoot sorts parts by the session at the root of their chain of parents.
func partsByRoot(parts []*parse.Part) map[string][]*parse.Part {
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
