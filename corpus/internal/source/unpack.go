package source

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io"
	"math"
	"path"
	"slices"
	"strings"

	"ampstat/corpus/internal/place"
	"ampstat/corpus/internal/runs"

	"github.com/klauspost/compress/zstd"
)

func (sc *scan) compressed(it item, c *codec, r io.Reader) error {
	rc, err := c.expand(r, sc.budget)
	if err != nil {
		return err
	}
	defer func() { _ = rc.Close() }()
	const usualRatio = 5
	inner := item{Place: it.Place, layers: it.layers + 1, named: it.named, size: usualRatio * it.size}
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
	m := item{Place: place.Place{Name: archive.Name + name, Abs: archive.Abs + name}, layers: archive.layers + 1}
	below := func(folder string) bool { return strings.Contains(name, "/"+folder+"/") }
	if slices.ContainsFunc(unsearched, below) {
		return m, false
	}
	if dir && runs.IsFolder(m.Abs) {
		sc.runDirs = append(sc.runDirs, m.Place)
	}
	return m, !dir
}

func (sc *scan) stopped() bool { return sc.budget.left < 0 || sc.fatal != nil || sc.ctx.Err() != nil }

func (sc *scan) tar(it item, r io.Reader) error {
	sc.isArchive = true
	var at *io.SectionReader
	if it.at != nil {
		at = io.NewSectionReader(it.at, 0, it.size)
		r, sc.keepOpen = at, true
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
		case isSparse(h): // it expands as a compressed file does
			sc.visit(m, meter{tr, sc.budget.spend})
		case at != nil:
			start, _ := at.Seek(0, io.SeekCurrent)
			sc.visit(m.storedIn(io.NewSectionReader(it.at, start, min(h.Size, it.size-start))), tr)
		default:
			sc.visit(m, tr)
		}
	}
	if sc.budget.left < 0 {
		return errExpansion
	}
	return nil
}

func isSparse(h *tar.Header) bool {
	return h.Typeflag == tar.TypeGNUSparse ||
		h.PAXRecords["GNU.sparse.major"] != "" || h.PAXRecords["GNU.sparse.size"] != ""
}

func (sc *scan) zip(it item, r io.Reader) error {
	sc.isArchive = true
	if it.at == nil { // a zip's index is at its end
		at, err := sc.set.spool.keep(r)
		if err != nil {
			return err
		}
		it = it.storedIn(at)
	} else {
		sc.keepOpen = true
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
	if header, ok := evalHeader(zr); ok {
		sc.hasTranscript = true
		sc.evalSamples(it, zr, header)
		return nil
	}
	for _, f := range zr.File {
		m, ok := sc.member(it, f.Name, f.Mode().IsDir())
		if !ok || !f.Mode().IsRegular() || sc.stopped() {
			continue
		}
		if f.Flags&1 != 0 {
			sc.fail(m.Place, errors.New("encrypted"))
			continue
		}
		m.size = int64(f.UncompressedSize64)
		if m.size <= minSplit {
			m.open = f.Open
		}
		rc, err := f.Open()
		if err != nil {
			sc.fail(m.Place, err)
			continue
		}
		sc.visit(m, cancellable(sc.ctx, rc))
		_ = rc.Close()
	}
	return nil
}
