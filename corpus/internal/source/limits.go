package source

import (
	"context"
	"fmt"
	"io"
	"sync"
)

// The limits on containers.
const (
	// maxLayers is how many compressors and archives may lie around a log. A tar.gz is two.
	maxLayers = 6
	// A file may expand to freeExpansion bytes plus maxRatio times its own size. Real logs shrink 5 to 40 times.
	freeExpansion = 256 << 20
	maxRatio      = 200
	// maxWindow bounds the memory that a zstd or xz stream may ask for.
	maxWindow = 256 << 20
)

var (
	errNesting   = fmt.Errorf("refused: nested in more than %d layers of archives and compression", maxLayers)
	errExpansion = fmt.Errorf("refused: expands to more than %d MB plus %d times its size; unpack it first if it is sound", freeExpansion>>20, maxRatio)
)

// A budget is how many more bytes may come out of one file, through all its layers.
type budget struct{ left int64 }

func newBudget(size int64) *budget { return &budget{left: freeExpansion + maxRatio*size} }

func (b *budget) spend(n int64) error {
	if b.left -= n; b.left < 0 {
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

// A progress adds up the bytes to read and those that have been.
type progress struct {
	mu          sync.Mutex
	done, total int64
	report      func(done, total int64)
}

func (p *progress) add(done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += done
	p.total += total
	if p.report != nil && done > 0 {
		p.report(p.done, p.total)
	}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.report = nil
}

// track counts r's bytes toward size, which is already in the total. finish counts whatever is left of size.
func (p *progress) track(r io.Reader, size int64) (tracked io.Reader, finish func()) {
	return meter{r, func(n int64) error {
		n = min(n, size)
		size -= n
		p.add(n, 0)
		return nil
	}}, func() { p.add(size, 0) }
}
