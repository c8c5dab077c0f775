package source

import (
	"io"
	"sync"
)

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

// track counts r's bytes toward size, which is already in the total. finish counts the rest.
func (p *progress) track(r io.Reader, size int64) (tracked io.Reader, finish func()) {
	return meter{r, func(n int64) error {
		n = min(n, size)
		size -= n
		p.add(n, 0)
		return nil
	}}, func() { p.add(size, 0) }
}
