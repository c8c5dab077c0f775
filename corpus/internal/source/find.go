// Package source finds logs and ledgers in files, folders, archives and streams, opens them, and
// groups the logs by session and by benchmark run.
//
// It works in two passes. [Find] reads only the start of most files, to learn what they are and
// which session they name. [Process] then reads each group of files that belong together, so that
// memory holds only the sessions in progress. Input that can't be read is a [Skip], not an error.
package source

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/runs"
	"ampstat/shellast"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Config says how to find and read input.
type Config struct {
	Stdin   io.Reader // for the path "-"; nil for the process's own
	Workers int       // 0 for one a core
	// Shard, from 1, is the part of Shards to read. With Shards at 0 all is read.
	Shard, Shards int
	Progress      func(done, total int64)
	// IsLedger tells a ledger by its first bytes, which it gets in UTF-8. named says that the user
	// gave the file's own path.
	IsLedger func(head []byte, named bool) bool
	// Only, if it is set, says which files to look into.
	Only func(place.Place) bool
}

// Owns reports whether the session or run called key belongs to c's shard.
func (c *Config) Owns(key string) bool {
	if c.Shards <= 1 {
		return true
	}
	sum := sha256.Sum256([]byte(key))
	return binary.BigEndian.Uint64(sum[:])%uint64(c.Shards) == uint64(c.Shard-1)
}

// A Set is the input found below some paths. It must be closed.
type Set struct {
	Ledgers []*Input
	// Skips is what could not be read while looking. Every shard finds the same.
	Skips []Skip
	// Used names the files that hold a log, a ledger, a part of a run, or damage.
	Used []string
	// HasTranscript is set if a file starts like a log of any format, or is a part of a run.
	HasTranscript bool
	// PassedOver counts the files that Config.Only ruled out.
	PassedOver int

	cfg      Config
	logs     []*Input
	runs     []*runs.Folder
	spool    spool
	progress progress

	mu   sync.Mutex
	open []*os.File // archives and split files, which inputs read from
}

// Find looks through files, folders, archives and streams. It reads only the start of most files.
func Find(ctx context.Context, paths []string, cfg Config) (*Set, error) {
	s := &Set{cfg: cfg, progress: progress{report: cfg.Progress}}
	done := make(chan error, 1)
	// The search has a goroutine of its own, since a read from a silent pipe can't be interrupted.
	go func() { done <- s.find(ctx, paths) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Set) find(ctx context.Context, paths []string) error {
	w, err := walk(ctx, paths)
	if err != nil {
		return err
	}
	passed := s.passOver(w)
	scans := make([]scan, len(w.files))
	err = Each(ctx, s.cfg.Workers, len(scans), func(i int) {
		scans[i] = scan{ctx: ctx, set: s, file: w.files[i]}
		scans[i].run()
	})
	if err != nil {
		return err
	}
	s.Skips = w.skips
	hasInput := make([]bool, len(paths))
	for _, f := range passed {
		s.Used = append(s.Used, f.Name)
		for _, root := range f.roots {
			hasInput[root] = true
		}
	}
	for _, sc := range scans {
		if sc.fatal != nil {
			return fmt.Errorf("%s: %w", sc.file.Name, sc.fatal)
		}
		s.HasTranscript = s.HasTranscript || sc.hasTranscript
		s.logs = append(s.logs, sc.logs...)
		s.Ledgers = append(s.Ledgers, sc.ledgers...)
		s.Skips = append(s.Skips, sc.skips...)
		found, partOfRun := len(sc.logs)+len(sc.ledgers)+len(sc.skips) > 0, len(sc.runFiles) > 0
		if found || partOfRun {
			s.Used = append(s.Used, sc.file.Name)
		}
		if found || partOfRun && sc.file.named && !sc.isArchive {
			for _, root := range sc.file.roots {
				hasInput[root] = true
			}
		}
	}
	s.logs = joinChunks(s.logs)
	s.findRuns(w.runDirs, scans)
	s.dropRunsOf(passed)
	for i, root := range w.roots {
		holds := func(f *runs.Folder) bool { return shellast.Within(f.Abs, root.Abs) }
		if !hasInput[i] && !slices.ContainsFunc(s.runs, holds) {
			s.Skips = append(s.Skips, Skip{File: root.Name, Cause: root.ifEmpty})
		}
	}
	slices.SortStableFunc(s.Ledgers, func(a, b *Input) int { return strings.Compare(a.Name, b.Name) })
	for _, in := range s.Ledgers {
		s.progress.add(0, in.size)
	}
	return nil
}

// findRuns lists the run folders, and gives each log the one that it lies in.
func (s *Set) findRuns(dirs []place.Place, scans []scan) {
	var index runs.Index
	for _, dir := range dirs {
		index.AddFolder(dir)
	}
	for _, sc := range scans {
		for _, dir := range sc.runDirs {
			index.AddFolder(dir)
		}
		for _, in := range sc.runFiles {
			index.AddFile(in.Place, uncompressedName(in.Name), in.open)
		}
	}
	for _, in := range s.logs {
		in.run = index.FolderOf(in.Place, in.onDisk)
	}
	s.runs = index.Folders()
}

// Empty reports whether nothing was found that could be a log or a ledger, in any shard.
func (s *Set) Empty() bool { return len(s.logs)+len(s.Ledgers) == 0 }

// ReadLedger calls read with the text of one of s.Ledgers, in UTF-8.
func (s *Set) ReadLedger(ctx context.Context, in *Input, read func(io.Reader)) error {
	rc, err := in.open()
	if err != nil {
		return err
	}
	defer func() { _ = rc.Close() }()
	r, finish := s.progress.track(cancellable(ctx, rc), in.size)
	defer finish()
	read(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	return nil
}

// Close releases the files that s holds open.
func (s *Set) Close() {
	s.progress.stop()
	s.spool.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.open {
		_ = f.Close()
	}
	s.open = nil
}

// hold keeps f open until s is closed.
func (s *Set) hold(f *os.File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(s.open, f)
}
