package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"

	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/runs"
)

// A Listed is a file that Find would look into.
type Listed struct {
	place.Place
	Info fs.FileInfo // nil for standard input
}

// List returns the files below some paths without opening them.
func List(ctx context.Context, paths []string) ([]Listed, error) {
	w, err := walk(ctx, paths)
	if err != nil {
		return nil, err
	}
	var files []Listed
	for _, f := range w.files {
		if f.Abs == stdinName {
			files = append(files, Listed{Place: f.Place})
		} else if info, err := os.Stat(f.Name); err == nil {
			files = append(files, Listed{f.Place, info})
		}
	}
	return files, nil
}

// passOver takes the files that Config.Only rules out from those found, and returns them.
// A run's own files stay, since a log that is read may need them.
func (s *Set) passOver(w *walker) (passed []*file) {
	w.files = slices.DeleteFunc(w.files, func(f *file) bool {
		if s.cfg.Only == nil || s.cfg.Only(f.Place) || runs.IsFile(f.Name) || path.Base(f.Name) == runs.TrialFile {
			return false
		}
		passed = append(passed, f)
		return true
	})
	s.PassedOver = len(passed)
	return passed
}

// dropRunsOf drops the run folders that seem to have no log only because it was passed over.
func (s *Set) dropRunsOf(passed []*file) {
	holdsPassed, hasLog := map[string]bool{}, map[*runs.Folder]bool{}
	for _, f := range passed {
		for dir := f.Parent(); !holdsPassed[dir.Abs]; dir = dir.Parent() {
			holdsPassed[dir.Abs] = true
		}
	}
	for _, in := range s.logs {
		hasLog[in.run] = true
	}
	s.runs = slices.DeleteFunc(s.runs, func(f *runs.Folder) bool { return holdsPassed[f.Abs] && !hasLog[f] })
}

// files returns the names of the files on disk that g's inputs are, or are packed in.
func (g *group) files() []string {
	var names []string
	for _, in := range g.inputs {
		names = append(names, in.onDisk.Name)
		for _, chunk := range in.chunks {
			names = append(names, chunk.onDisk.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
