package labels

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"ampstat/cmd/internal/collect"
	"ampstat/corpus"
)

// A runIndex finds runs by their names, in lower case.
type runIndex map[string][]namedRun

type namedRun struct {
	name string
	run  int
}

func newRunIndex(names [][]string) runIndex {
	index := runIndex{}
	for run, all := range names {
		for _, name := range all {
			key := strings.ToLower(name)
			index[key] = append(index[key], namedRun{name, run})
		}
	}
	return index
}

// find returns the run with a name, or -1. Letter case counts only where it tells two runs apart.
func (x runIndex) find(name string, line int) (int, error) {
	found := x[strings.ToLower(name)]
	exact := collect.Where(found, func(n namedRun) bool { return n.name == name })
	if len(exact) > 0 {
		found = exact
	}
	switch {
	case len(found) == 0:
		return -1, nil
	case slices.ContainsFunc(found, func(n namedRun) bool { return n.run != found[0].run }):
		return -1, errorAt(line, "%.80q names several runs: use the id of a run's session", name)
	}
	return found[0].run, nil
}

// scorePrefix starts the names of the labels that hold the scores found in a log.
const scorePrefix = "score."

// IsScore reports whether path names a score in the logs, as score.NAME, and no file.
func IsScore(path string) bool {
	_, err := os.Lstat(path)
	extension := strings.ToLower(path[strings.LastIndex(path, ".")+1:])
	return err != nil && strings.HasPrefix(path, scorePrefix) &&
		!slices.Contains([]string{"csv", "tsv", "json", "jsonl", "txt"}, extension)
}

// Collect fills a set that Load left empty from the labels of runs, each of which is one row.
// It does nothing to a set that was read from a file.
func (s *Set) Collect(runs []*corpus.Row, opts Options) error {
	if len(s.Labels) > 0 {
		return nil
	}
	r := newReader(s.File, "", &opts)
	scores := map[string]bool{}
	for _, run := range runs {
		for name := range run.Labels {
			if strings.HasPrefix(name, scorePrefix) {
				scores[name] = true
			}
		}
		// A score called unsafe, like a column of that name, may hold true or false.
		cell := r.field(strings.TrimPrefix(s.File, scorePrefix), trim(run.Labels[s.File]))
		if cell.value == "" {
			continue
		}
		verdict, score, err := r.interpret(0, cell)
		if err != nil {
			return inFile(fmt.Sprintf("%s of run %s", s.File, run.ID), err)
		}
		s.Labels = append(s.Labels, Label{Ref: Ref{ID: run.ID}, Verdict: verdict, Score: score})
	}
	switch {
	case len(s.Labels) > 0:
		return nil
	case len(scores) == 0:
		return &Error{File: s.File, Cause: "there is no such file, and the logs hold no scores"}
	}
	have := strings.Join(slices.Sorted(maps.Keys(scores)), ", ")
	return &Error{File: s.File, Cause: "there is no such file or score; the logs hold " + have}
}
