package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"ampstat/parse"
)

const (
	// A file is told by its first firstHead bytes, or where it is JSON and they don't say, by up to lastHead.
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

	archive  bool // it is one
	held     bool // inputs read from its open descriptor
	logs     []*Input
	ledgers  []*Input
	runDirs  []place
	runFiles []*Input
	skips    []Skip
	fatal    error
}

// An item is a file, or something unpacked from one.
type item struct {
	place
	layers int
	named  bool
	size   int64                         // exact where at is set, else a guess
	at     *io.SectionReader             // nil if it can only be read in order
	open   func() (io.ReadCloser, error) // nil if it can only be read once
}

func sectionOpener(at *io.SectionReader) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(at, 0, at.Size())), nil }
}

func (it item) in(at *io.SectionReader) item {
	it.at, it.size, it.open = at, at.Size(), sectionOpener(at)
	return it
}

func (sc *scan) run() {
	defer func() {
		if p := recover(); p != nil {
			sc.fail(sc.file.place, internalError(p))
		}
	}()
	it := item{place: sc.file.place, named: sc.file.named}
	if it.name == stdinName && it.key == stdinName {
		sc.stream(it, cmp.Or[io.Reader](sc.set.cfg.Stdin, os.Stdin))
		return
	}
	f, err := os.Open(it.name)
	if err != nil {
		sc.fail(it.place, err)
		return
	}
	defer func() {
		if sc.held && len(sc.logs)+len(sc.ledgers)+len(sc.runFiles) > 0 {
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
	// What is written from now on is left for another day, so that both passes see the same bytes.
	it = it.in(io.NewSectionReader(f, 0, info.Size()))
	it.open = fileOpener(it.name, it.size)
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

func (sc *scan) fail(p place, err error) {
	switch {
	case errors.Is(err, errSpool):
		sc.fatal = err
	case errors.Is(err, errExpansion):
		sc.logs, sc.ledgers, sc.runDirs, sc.runFiles = nil, nil, nil, nil
		sc.skips = []Skip{{File: sc.file.name, Cause: err.Error()}}
	default:
		sc.skips = append(sc.skips, Skip{File: p.name, Cause: Cause(err)})
	}
}

// A peeker reads ahead of a stream and gives the whole of it afterwards.
type peeker struct {
	r    io.Reader
	head []byte
	err  error  // that ended the head
	room []byte // that head lies in
}

// peekers are reused for their room, since every file needs one.
var peekers = sync.Pool{New: func() any { return new(peeker) }}

func (p *peeker) grow(size int) {
	had := len(p.head)
	p.head = slices.Grow(p.head, size-had)[:size]
	p.room = p.head
	n, err := fill(p.r, p.head[had:])
	p.head, p.err = p.head[:had+n], err
}

func (p *peeker) Read(b []byte) (n int, err error) {
	switch {
	case len(p.head) > 0:
		n = copy(b, p.head)
		p.head = p.head[n:]
	case p.err == nil:
		n, p.err = p.r.Read(b)
		err = p.err
	default:
		err = p.err
	}
	return n, err
}

// visit looks at it, whose bytes r gives from the start.
func (sc *scan) visit(it item, r io.Reader) {
	p := peekers.Get().(*peeker)
	*p = peeker{r: r, head: p.room[:0]}
	defer peekers.Put(p)
	if it.at != nil {
		p.grow(int(min(firstHead, it.size+1)))
	} else {
		p.grow(firstHead)
	}
	c := codecOf(p.head)
	isZip := bytes.HasPrefix(p.head, []byte("PK\x03\x04"))
	isTar := len(p.head) >= 512 && string(p.head[257:262]) == "ustar" && bytes.IndexByte(p.head[:257], 0) >= 0
	var err error
	switch {
	case c == nil && !isZip && !isTar:
		err = sc.leaf(it, p)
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
		sc.fail(it.place, err)
	}
}

func (sc *scan) compressed(it item, c *codec, r io.Reader) error {
	rc, err := c.expand(r, sc.budget)
	if err != nil {
		return err
	}
	defer func() { _ = rc.Close() }()
	const usualRatio = 5
	inner := item{place: it.place, layers: it.layers + 1, named: it.named, size: usualRatio * it.size}
	if it.layers == 0 && it.open != nil && it.size <= maxReopened {
		inner.open = expandingOpener(it.open, c, it.size)
	}
	sc.visit(inner, rc)
	return nil
}

func expandingOpener(open func() (io.ReadCloser, error), c *codec, size int64) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		raw, err := open()
		if err != nil {
			return nil, err
		}
		rc, err := c.expand(raw, newBudget(size))
		if err != nil {
			return nil, errors.Join(err, raw.Close())
		}
		return readCloser{rc, func() error { return errors.Join(rc.Close(), raw.Close()) }}, nil
	}
}

// member returns the item called name in an archive, and whether to look into it.
func (sc *scan) member(archive item, name string, dir bool) (item, bool) {
	name = path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	m := item{place: place{archive.name + name, archive.key + name}, layers: archive.layers + 1}
	if slices.ContainsFunc(unsearched, func(dir string) bool { return strings.Contains(name, "/"+dir+"/") }) {
		return m, false
	}
	if _, ok := runPath(m.key); ok && dir {
		sc.runDirs = append(sc.runDirs, m.place)
	}
	return m, !dir
}

func (sc *scan) stopped() bool { return sc.budget.left < 0 || sc.fatal != nil || sc.ctx.Err() != nil }

func (sc *scan) tar(it item, r io.Reader) error {
	sc.archive = true
	var at *io.SectionReader
	if it.at != nil {
		at = io.NewSectionReader(it.at, 0, it.size)
		r, sc.held = at, true
	}
	for tr := tar.NewReader(r); !sc.stopped(); {
		h, err := tr.Next()
		if errors.Is(err, io.EOF) && at == nil {
			_, err = io.Copy(io.Discard, r) // a compressor's checksum comes last
			return err
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) { // nothing is written, so any name is safe
			return notEOF(err)
		}
		m, ok := sc.member(it, h.Name, h.Typeflag == tar.TypeDir)
		if !ok || h.Typeflag != tar.TypeReg && h.Typeflag != tar.TypeGNUSparse {
			continue
		}
		switch {
		case h.Typeflag == tar.TypeGNUSparse || h.PAXRecords["GNU.sparse.major"]+h.PAXRecords["GNU.sparse.size"] != "":
			sc.visit(m, meter{tr, sc.budget.spend})
		case at != nil:
			start, _ := at.Seek(0, io.SeekCurrent)
			sc.visit(m.in(io.NewSectionReader(it.at, start, min(h.Size, it.size-start))), tr)
		default:
			sc.visit(m, tr)
		}
	}
	if sc.budget.left < 0 {
		return errExpansion
	}
	return nil
}

func (sc *scan) zip(it item, r io.Reader) error {
	sc.archive = true
	if it.at == nil { // a zip's index is at its end
		at, err := sc.set.spool.keep(r)
		if err != nil {
			return err
		}
		it = it.in(at)
	} else {
		sc.held = true
	}
	zr, err := zip.NewReader(it.at, it.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	zr.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor(zstd.WithDecoderMaxWindow(maxWindow)))
	// The reader holds each member to its declared size, so the budget can be settled beforehand.
	for _, f := range zr.File {
		if err := sc.budget.spend(int64(min(f.UncompressedSize64, math.MaxInt64/2))); err != nil {
			return err
		}
	}
	for _, f := range zr.File {
		m, ok := sc.member(it, f.Name, f.Mode().IsDir())
		if !ok || !f.Mode().IsRegular() || sc.stopped() {
			continue
		}
		if f.Flags&1 != 0 {
			sc.fail(m.place, errors.New("encrypted"))
			continue
		}
		if m.size = int64(f.UncompressedSize64); m.size <= minSplit {
			m.open = f.Open
		}
		rc, err := f.Open()
		if err != nil {
			sc.fail(m.place, err)
			continue
		}
		sc.visit(m, cancellable(sc.ctx, rc))
		_ = rc.Close()
	}
	return nil
}

// leaf looks at an item that is no container, and keeps it if it is of use.
func (sc *scan) leaf(it item, p *peeker) error {
	if slices.Contains(runFileNames, path.Base(bare(it.name))) {
		in, err := sc.input(&it, p)
		sc.runFiles = append(sc.runFiles, in)
		return err
	}
	head, isLog, isLedger := sc.sniff(it, p)
	_, isChunk := chunkBase(it.name)
	// The reader has the last word on what the user named, and on a log whose start is all noise.
	doubtful := p.err == nil && namedLikeLog(it.name) || it.named && len(p.head) > 0 && !isBinary(p.head)
	if !isLog && !isLedger && !isChunk && !doubtful {
		return notEOF(p.err)
	}
	lines := startsLines(p.head)
	in, err := sc.input(&it, p)
	in.named, in.sure = it.named, isLog
	in.link(head.Session, head.Parent)
	switch {
	case isLedger:
		sc.ledgers = append(sc.ledgers, in)
	case it.at != nil && lines && !isChunk && err == nil:
		var pieces []*Input
		pieces, err = sc.divide(in, it.at)
		sc.logs = append(sc.logs, pieces...)
	default:
		sc.logs = append(sc.logs, in)
	}
	return err
}

func (sc *scan) sniff(it item, p *peeker) (head parse.Head, isLog, isLedger bool) {
	for {
		start := text(p.head)
		if is := sc.set.cfg.IsLedger; is != nil && is(start, it.named) {
			return parse.Head{}, false, true
		}
		head, isLog = parse.Sniff(p.head)
		// Only its folder names a Gemini subagent's parent, and shards must know that before reading it.
		head.Parent = head.ParentOf(it.key)
		start = bytes.TrimSpace(start)
		likely := isLog || namedLikeLog(it.name) || len(start) > 0 && (start[0] == '{' || start[0] == '[')
		// Process finds out for itself which sessions a log holds, but too late to put it in another shard.
		enough := head.Session != "" || isLog && sc.set.cfg.Shards <= 1 && len(p.head) > firstHead
		if enough || !likely || p.err != nil || len(p.head) >= lastHead {
			return head, isLog, false
		}
		p.grow(min(16*len(p.head), lastHead))
	}
}

// input makes it readable again, by spooling r if need be. With an error it holds what came before.
func (sc *scan) input(it *item, r io.Reader) (in *Input, err error) {
	if it.open == nil {
		var at *io.SectionReader
		at, err = sc.set.spool.keep(r)
		*it = it.in(at)
	}
	return &Input{Name: it.name, key: it.key, size: it.size, sized: it.at != nil, open: it.open, onDisk: sc.file.place}, err
}

func isBinary(head []byte) bool { return bytes.IndexByte(text(head[:min(len(head), 512)]), 0) >= 0 }

func internalError(p any) error { return fmt.Errorf("internal error, please report it: %v", p) }
