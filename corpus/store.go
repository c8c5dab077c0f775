package corpus

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/klauspost/compress/s2"

	"ampstat/corpus/internal/ledger"
)

// memoryBudget is about how many bytes of sessions a store holds in memory.
var memoryBudget = 28 << 20

// A store holds the first sessions in memory, and the rest as JSON in one temporary file,
// so that memory doesn't grow with the corpus. It is safe for concurrent use.
type store struct {
	mu   sync.Mutex
	held int
	file *os.File
	end  int64
	err  error // the first failure to write
}

// A blob is compressed text in a store: in data, or else in the store's file.
type blob struct {
	data   []byte
	file   *os.File
	offset int64
	size   int
}

// A storedTimeline is a timeline in a store: in held, or else in text.
type storedTimeline struct {
	held *Timeline
	text blob
}

// reserve reports whether size more bytes fit in memory, and if so counts them.
func (s *store) reserve(size int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	fits := s.held+size <= memoryBudget
	if fits {
		s.held += size
	}
	return fits
}

func (s *store) putTimeline(t *Timeline) storedTimeline {
	if s.reserve(sizeOf(t)) {
		return storedTimeline{held: t}
	}
	text, err := ledger.Spill(t)
	if err != nil {
		return storedTimeline{held: t}
	}
	return storedTimeline{text: s.put(text)}
}

// put keeps text. If it can't, s.err says why.
func (s *store) put(text []byte) blob {
	data := s2.Encode(nil, text)
	if s.reserve(len(data)) {
		return blob{data: bytes.Clone(data)}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil && s.err == nil {
		s.file, s.err = createTemporary()
	}
	if s.err == nil {
		_, s.err = s.file.WriteAt(data, s.end)
	}
	if s.err != nil {
		return blob{data: data}
	}
	s.end += int64(len(data))
	return blob{file: s.file, offset: s.end - int64(len(data)), size: len(data)}
}

// createTemporary returns a file that vanishes when the program ends, however it ends.
func createTemporary() (*os.File, error) {
	f, err := os.CreateTemp("", "ampstat-")
	if err != nil {
		return nil, err
	}
	if runtime.GOOS != "windows" {
		return f, os.Remove(f.Name())
	}
	const deleteOnClose = 0x04000000
	if err := f.Close(); err != nil {
		return nil, err
	}
	return os.OpenFile(f.Name(), os.O_RDWR|deleteOnClose, 0)
}

// text panics if the disk doesn't give back what this process wrote, since no result could be trusted.
func (b blob) text() []byte {
	data := b.data
	var err error
	if b.file != nil {
		data = make([]byte, b.size)
		_, err = b.file.ReadAt(data, b.offset)
	}
	if err == nil {
		data, err = s2.Decode(nil, data)
	}
	if err != nil {
		panic(fmt.Sprint("corpus: the temporary file can't be read back: ", err))
	}
	return data
}

func (s storedTimeline) get() *Timeline {
	if s.held != nil {
		return s.held
	}
	t, err := ledger.Restore(s.text.text())
	if err != nil {
		panic(fmt.Sprint("corpus: a session can't be read back: ", err))
	}
	return t
}

// sizeOf estimates the bytes of memory that t takes.
func sizeOf(t *Timeline) int {
	const row, effect, message, logged = 1000, 200, 300, 4000
	size := 0
	for _, e := range t.Events {
		if m := e.Message; m != nil {
			size += message + len(m.Text) + len(m.Detail)
			continue
		}
		size += row + len(e.Call.Input) + effect*len(e.Call.Effects)
		if e.Call.Logged != nil {
			size += logged
		}
	}
	return size
}
