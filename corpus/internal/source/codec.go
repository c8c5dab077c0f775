package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// A codec is a format of compressed streams.
type codec struct {
	magic  string
	suffix string
	open   func(io.Reader) (io.ReadCloser, error)
}

var codecs = []codec{
	{"\x1f\x8b\x08", ".gz", func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }},
	{"\x28\xb5\x2f\xfd", ".zst", openZstd},
	{"\x50\x2a\x4d\x18", ".zstd", openZstd}, // pzstd starts with a skippable frame
	{"\xfd7zXZ\x00", ".xz", openXZ},
	{"BZh", ".bz2", openBzip2},
}

func openBzip2(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }

func openXZ(r io.Reader) (io.ReadCloser, error) {
	x, err := xz.NewReader(r, maxWindow)
	return io.NopCloser(x), err
}

func openZstd(r io.Reader) (io.ReadCloser, error) {
	d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	return d.IOReadCloser(), nil
}

// codecOf returns the codec of a stream that starts with head, or nil.
func codecOf(head []byte) *codec {
	for i, c := range codecs {
		if bytes.HasPrefix(head, []byte(c.magic)) {
			return &codecs[i]
		}
	}
	return nil
}

// expand returns r decompressed, and counts what comes out against b.
func (c *codec) expand(r io.Reader, b *budget) (io.ReadCloser, error) {
	d, err := c.open(bufio.NewReaderSize(r, 32<<10))
	if err != nil {
		return nil, err
	}
	return readCloser{meter{d, b.spend}, d.Close}, nil
}

// uncompressedName returns name without a compressor's suffix.
func uncompressedName(name string) string {
	for _, c := range codecs {
		if rest, ok := strings.CutSuffix(name, c.suffix); ok {
			return rest
		}
	}
	return name
}

type readCloser struct {
	io.Reader
	close func() error
}

func (r readCloser) Close() error { return r.close() }
