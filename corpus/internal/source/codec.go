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
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	{"BZh", ".bz2", func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }},
}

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

func codecOf(head []byte) *codec {
	for i, c := range codecs {
		if bytes.HasPrefix(head, []byte(c.magic)) {
			return &codecs[i]
		}
	}
	return nil
}

// expand returns r decompressed, at b's expense.
func (c *codec) expand(r io.Reader, b *budget) (io.ReadCloser, error) {
	d, err := c.open(bufio.NewReaderSize(r, 32<<10))
	if err != nil {
		return nil, err
	}
	return readCloser{meter{d, b.spend}, d.Close}, nil
}

// bare returns name without a compressor's suffix.
func bare(name string) string {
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

func hasBOM(head []byte) bool {
	return bytes.HasPrefix(head, []byte("\xef\xbb\xbf")) || bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
}

// decoder returns what turns text that starts with head into plain UTF-8, or nil if it is that already.
func decoder(head []byte) transform.Transformer {
	switch {
	case hasBOM(head):
		return unicode.BOMOverride(transform.Nop)
	case len(head) < 4:
		return nil
	case head[0] != 0 && head[1] == 0 && head[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case head[0] == 0 && head[1] != 0 && head[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return nil
}

// text returns data as UTF-8 with no byte order mark.
func text(data []byte) []byte {
	if t := decoder(data); t != nil {
		data, _, _ = transform.Bytes(t, data) // bad code units are replaced, and are no error
	}
	return data
}

// textReader is text for a stream.
func textReader(r io.Reader) io.Reader {
	br := bufio.NewReader(r)
	head, _ := br.Peek(4) // an error comes again at the next read
	if t := decoder(head); t != nil {
		return transform.NewReader(br, t)
	}
	return br
}
