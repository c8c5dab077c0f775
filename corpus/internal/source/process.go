package source

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"ampstat/corpus/internal/runs"

	"golang.org/x/sync/errgroup"

	"ampstat/parse"
)

// A Unit is what is analysed as a whole: one session, or all the sessions of one run folder.
type Unit struct {
	Sessions []*parse.Session // by start, then id; none for a run with no log
	Run      *runs.Run        // nil outside a run folder
	Files    []string         // the names of the files on disk that were read with it
}

// Process reads s's logs in parallel and calls work on each unit, whose memory is free once work
// returns. A panic costs only its unit.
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
		run   *runs.Folder
		n     int
	}
	identify := func(g *group) identity {
		if len(g.inputs) == 0 {
			return identity{run: g.runs[0], n: len(g.runs)}
		}
		return identity{input: g.inputs[0], n: len(g.inputs) + len(g.runs)}
	}
	logs, folders := s.shard()
	done := map[identity]*outcome{}
	for {
		groups := groupInputs(logs, folders)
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
			files := todo[i].files()
			o.tally = s.readGroup(ctx, todo[i], func(u *Unit) {
				u.Files = files
				o.results = append(o.results, work(u))
			})
		})
		if err != nil {
			return nil, Tally{}, err
		}
	}
}

// shard returns the logs and runs of s's shard.
func (s *Set) shard() ([]*Input, []*runs.Folder) {
	if s.cfg.Shards <= 1 {
		return s.logs, s.runs
	}
	myLogs, myRuns := map[*Input]bool{}, map[*runs.Folder]bool{}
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
		slices.DeleteFunc(slices.Clone(s.runs), func(f *runs.Folder) bool { return !myRuns[f] })
}

// Workers returns how many goroutines to run for a setting of n.
func Workers(n int) int { return cmp.Or(max(n, 0), runtime.GOMAXPROCS(0)) }

// Each calls do with 0 to n-1, starting them in order on a number of workers, until ctx is done.
func Each(ctx context.Context, workers, n int, do func(i int)) error {
	var g errgroup.Group
	g.SetLimit(Workers(workers))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		g.Go(func() error {
			do(i)
			return nil
		})
	}
	return cmp.Or(g.Wait(), ctx.Err())
}
