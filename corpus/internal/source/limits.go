package source

import (
	"context"
	"fmt"
	"io"
)

// These limits keep a hostile or broken container from taking all memory or disk.
const (
	// maxLayers is how many compressors and archives may lie around a log. A tar.gz is two.
	maxLayers = 6
	// A file may expand to freeExpansion plus maxRatio times its size. Real logs expand 5 to 40 times.
	freeExpansion = 256 << 20
	maxRatio      = 200
	// maxWindow bounds the memory that a zstd or xz stream may ask for.
	maxWindow = 256 << 20
)

const unpackHint = "; unpack it first if it is sound"

var (
	errNesting   = fmt.Errorf("refused: nested in more than %d layers of archives and compression", maxLayers)
	errExpansion = fmt.Errorf("refused: expands to more than %d MB plus %d times its size"+unpackHint,
		freeExpansion>>20, maxRatio)
	errWindow = fmt.Errorf("refused: decompressing it takes over %d MB of memory"+unpackHint,
		maxWindow>>20)
)

// A budget is how many more bytes may come out of one file, through all its layers.
type budget struct{ left int64 }

func newBudget(size int64) *budget { return &budget{left: freeExpansion + maxRatio*size} }

func (b *budget) spend(n int64) error {
	b.left -= n
	if b.left < 0 {
		return errExpansion
	}
	return nil
}

// A meter tells count how many bytes pass through it, and stops when count fails.
type meter struct {
	r     io.Reader
	count func(n int64) error
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	if stop := m.count(int64(n)); stop != nil {
		return 0, stop
	}
	return n, err
}

// cancellable returns a reader that fails once ctx is done.
func cancellable(ctx context.Context, r io.Reader) io.Reader {
	return meter{r, func(int64) error { return ctx.Err() }}
}
