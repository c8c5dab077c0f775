package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
)

const (
	spoolBlock  = 256 << 10
	spoolMemory = 32 << 20
)

// errSpool marks a failure of this machine, which unlike damage in the input ends the run.
var errSpool = errors.New("can't write a temporary file (set TMPDIR to a folder with room)")

// A spool keeps what can be read only once, such as a pipe or a compressed
// archive's members: the first spoolMemory bytes in memory, the rest in one temporary file.
type spool struct {
	mu     sync.Mutex
	held   int // bytes in memory
	file   *os.File
	end    int64
	closed bool
}

// A block holds up to spoolBlock bytes: in data, or if that is nil, in file at off.
type block struct {
	data []byte
	file *os.File
	off  int64
}

// blocks is one stream's bytes. It is read through a SectionReader, which keeps reads in bounds.
type blocks []block

func (bs blocks) ReadAt(p []byte, off int64) (int, error) {
	for done := 0; done < len(p); {
		b, at := bs[off/spoolBlock], off%spoolBlock
		dst := p[done:min(len(p), done+int(spoolBlock-at))]
		if b.file == nil {
			copy(dst, b.data[at:])
		} else if _, err := b.file.ReadAt(dst, b.off+at); err != nil {
			return done, err
		}
		done += len(dst)
		off += int64(len(dst))
	}
	return len(p), nil
}

// keep stores r. With an error it still returns what came before it.
func (s *spool) keep(r io.Reader) (*io.SectionReader, error) {
	var (
		buf  bytes.Buffer
		kept blocks
		size int64
		err  error
	)
	for err == nil {
		buf.Reset()
		var n int64
		n, err = io.CopyN(&buf, r, spoolBlock)
		if n == 0 {
			break
		}
		b, failed := s.put(buf.Bytes())
		if failed != nil {
			err = fmt.Errorf("%w: %w", errSpool, failed)
			break
		}
		kept, size = append(kept, b), size+n
	}
	return io.NewSectionReader(kept, 0, size), notEOF(err)
}

func (s *spool) put(data []byte) (block, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return block{}, os.ErrClosed
	}
	if s.held+len(data) <= spoolMemory {
		s.held += len(data)
		return block{data: bytes.Clone(data)}, nil
	}
	if s.file == nil {
		f, err := os.CreateTemp("", "ampstat-*")
		if err != nil {
			return block{}, err
		}
		s.file = f
		// Removing it now leaves nothing behind a kill. Windows refuses, so close tries again.
		_ = os.Remove(f.Name())
	}
	b := block{file: s.file, off: s.end}
	s.end += int64(len(data))
	_, err := s.file.WriteAt(data, b.off)
	return b, err
}

func (s *spool) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}

func notEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
