package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"ampstat/corpus/internal/place"
)

const (
	// A file is told by firstHead bytes, or if it is JSON and they don't say, by up to lastHead.
	firstHead = 16 << 10
	lastHead  = 4 << 20
	// A compressed file up to this size is decompressed again when its turn comes. A larger one
	// is spooled, since it may have to be split.
	maxReopened = 4 << 20
)

// A scan looks through one file, and through whatever is packed in it.
type scan struct {
	ctx    context.Context
	set    *Set
	file   *file
	budget *budget

	isArchive     bool
	keepOpen      bool // some input reads from the open file
	hasTranscript bool
	logs          []*Input
	ledgers       []*Input
	runDirs       []place.Place
	runFiles      []*Input
	skips         []Skip
	fatal         error
}

// An item is a file, or something unpacked from one.
type item struct {
	place.Place
	layers int
	named  bool
	size   int64                         // exact where at is set, else a guess
	at     *io.SectionReader             // nil if it can only be read in order
	open   func() (io.ReadCloser, error) // nil if it can only be read once
}

func sectionOpener(at *io.SectionReader) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(at, 0, at.Size())), nil }
}

// storedIn returns the item with at as the place to read it from, at any offset.
func (it item) storedIn(at *io.SectionReader) item {
	it.at, it.size, it.open = at, at.Size(), sectionOpener(at)
	return it
}

// run scans the file. A panic costs only this file.
func (sc *scan) run() {
	defer func() {
		if p := recover(); p != nil {
			sc.fail(sc.file.Place, internalError(p))
		}
	}()
	it := item{Place: sc.file.Place, named: sc.file.named}
	if it.Name == stdinName && it.Abs == stdinName {
		sc.stream(it, cmp.Or[io.Reader](sc.set.cfg.Stdin, os.Stdin))
		return
	}
	f, err := os.Open(it.Name)
	if err != nil {
		sc.fail(it.Place, err)
		return
	}
	defer func() {
		if sc.keepOpen && len(sc.logs)+len(sc.ledgers)+len(sc.runFiles) > 0 {
			sc.set.hold(f)
		} else {
			_ = f.Close()
		}
	}()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		sc.stream(it, f)
		return
	}
	// What is written from now on is ignored, so that both passes see the same bytes.
	it = it.storedIn(io.NewSectionReader(f, 0, info.Size()))
	it.open = fileOpener(it.Name, it.size)
	sc.budget = newBudget(it.size)
	var r io.Reader = io.NewSectionReader(f, 0, it.size)
	if it.size > maxReopened {
		sc.set.progress.add(0, it.size)
		var finish func()
		r, finish = sc.set.progress.track(r, it.size)
		defer finish()
	}
	sc.visit(it, cancellable(sc.ctx, r))
}

func fileOpener(name string, size int64) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		f, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		return readCloser{io.NewSectionReader(f, 0, size), f.Close}, nil
	}
}

// stream scans a pipe, whose budget grows with what it has given.
func (sc *scan) stream(it item, r io.Reader) {
	sc.budget = newBudget(0)
	sc.visit(it, meter{r, func(n int64) error {
		sc.budget.left += maxRatio * n
		sc.set.progress.add(n, n)
		return sc.ctx.Err()
	}})
}

// fail records an error at p. A file that expands too far loses all that was found in it.
func (sc *scan) fail(p place.Place, err error) {
	switch {
	case errors.Is(err, errSpool):
		sc.fatal = err
	case errors.Is(err, errExpansion):
		sc.logs, sc.ledgers, sc.runDirs, sc.runFiles = nil, nil, nil, nil
		sc.skips = []Skip{{File: sc.file.Name, Cause: err.Error()}}
	default:
		sc.skips = append(sc.skips, skipOf(p.Name, err))
	}
}

// visit looks at an item, whose bytes r gives from the start.
func (sc *scan) visit(it item, r io.Reader) {
	p := &peeker{r: r}
	p.grow(firstHead)
	c := codecOf(p.head)
	isZip := bytes.HasPrefix(p.head, []byte("PK\x03\x04"))
	isTar := len(p.head) >= 512 && string(p.head[257:262]) == "ustar" && bytes.IndexByte(p.head[:257], 0) >= 0
	var err error
	switch {
	case c == nil && !isZip && !isTar:
		err = sc.plainFile(it, p)
	case it.layers >= maxLayers:
		err = errNesting
	case isTar:
		err = sc.tar(it, p)
	case isZip:
		err = sc.zip(it, p)
	default:
		err = sc.compressed(it, c, p)
	}
	if err != nil {
		sc.fail(it.Place, err)
	}
}
