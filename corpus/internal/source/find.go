package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// Config says how to find and read input.
type Config struct {
	Stdin   io.Reader // for the path "-"; nil for the process's own
	Workers int       // 0 for one a core
	// Shard, from 1, is the part of Shards to read. With Shards at 0 all is read.
	Shard, Shards int
	Progress      func(done, total int64)
	// IsLedger tells a ledger by its first bytes, in UTF-8. named is set for a file that the user named.
	IsLedger func(head []byte, named bool) bool
}

// Owns reports whether the session or run called key belongs to c's shard.
func (c *Config) Owns(key string) bool {
	if c.Shards <= 1 {
		return true
	}
	sum := sha256.Sum256([]byte(key))
	return binary.BigEndian.Uint64(sum[:])%uint64(c.Shards) == uint64(c.Shard-1)
}

// A Skip is input that could not be read.
type Skip struct {
	File  string
	Line  int // 0 for the whole file
	Cause string
}

// A Set is the input found below some paths. It must be closed.
type Set struct {
	Ledgers []*Input
	// Skips is what could not be read while looking. Every shard finds the same.
	Skips []Skip
	// Used names the files that hold a log, a ledger, a part of a run, or damage.
	Used []string

	cfg      Config
	logs     []*Input
	runs     []*runFolder
	spool    spool
	progress progress

	mu   sync.Mutex
	open []*os.File // archives and split files, which inputs read from
}

// Find looks through files, folders, archives and streams. It reads only the start of most files.
func Find(ctx context.Context, paths []string, cfg Config) (*Set, error) {
	s := &Set{cfg: cfg, progress: progress{report: cfg.Progress}}
	done := make(chan error, 1)
	// In a goroutine, since a read from a silent pipe can't be interrupted.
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
	scans := make([]scan, len(w.files))
	if err := Each(ctx, s.cfg.Workers, len(scans), func(i int) {
		scans[i] = scan{ctx: ctx, set: s, file: w.files[i]}
		scans[i].run()
	}); err != nil {
		return err
	}
	s.Skips = w.skips
	folders := newFolders(w.runDirs)
	fruitful := make([]bool, len(paths))
	for i := range scans {
		sc := &scans[i]
		if sc.fatal != nil {
			return fmt.Errorf("%s: %w", sc.file.name, sc.fatal)
		}
		s.logs = append(s.logs, sc.logs...)
		s.Ledgers = append(s.Ledgers, sc.ledgers...)
		s.Skips = append(s.Skips, sc.skips...)
		folders.add(sc.runDirs, sc.runFiles)
		if len(sc.logs)+len(sc.ledgers)+len(sc.skips)+len(sc.runFiles) > 0 {
			s.Used = append(s.Used, sc.file.name)
		}
		if len(sc.logs)+len(sc.ledgers)+len(sc.skips) > 0 || sc.file.named && len(sc.runFiles) > 0 && !sc.archive {
			for _, root := range sc.file.roots {
				fruitful[root] = true
			}
		}
	}
	s.logs = joinChunks(s.logs)
	s.runs = folders.assign(s.logs)
	for i, root := range w.roots {
		if !fruitful[i] && !slices.ContainsFunc(s.runs, root.holds) {
			s.Skips = append(s.Skips, Skip{File: root.name, Cause: root.barren})
		}
	}
	slices.SortStableFunc(s.Ledgers, func(a, b *Input) int { return strings.Compare(a.Name, b.Name) })
	for _, in := range s.Ledgers {
		s.progress.add(0, in.size)
	}
	return nil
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
	read(textReader(r))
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

func (s *Set) hold(f *os.File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(s.open, f)
}

// Workers returns how many goroutines to run for a setting of n.
func Workers(n int) int { return cmp.Or(max(n, 0), runtime.GOMAXPROCS(0)) }

// Each calls do with 0 to n-1, starting them in order on a number of workers, until ctx is done.
func Each(ctx context.Context, workers, n int, do func(i int)) error {
	var (
		next atomic.Int64
		wg   sync.WaitGroup
	)
	for range min(Workers(workers), n) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	wg.Wait()
	return ctx.Err()
}

// Cause words an error for a Skip, which names the file itself.
func Cause(err error) string {
	if pe, ok := errors.AsType[*fs.PathError](err); ok {
		return pe.Err.Error()
	}
	if errors.Is(err, xz.ErrMemlimit) || errors.Is(err, zstd.ErrWindowSizeExceeded) {
		return fmt.Sprintf("refused: decompressing it takes over %d MB of memory; unpack it first if it is sound", maxWindow>>20)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, xz.ErrBuf) {
		return "cut short: the compressed data or archive ends early"
	}
	return err.Error()
}
