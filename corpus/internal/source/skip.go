package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// A Skip is input that could not be read.
type Skip struct {
	File  string
	Line  int // 0 for the whole file
	Cause string
}

// Cause words an error for a Skip, which names the file itself.
func Cause(err error) string {
	if pe, ok := errors.AsType[*fs.PathError](err); ok {
		return pe.Err.Error()
	}
	if errors.Is(err, xz.ErrMemlimit) || errors.Is(err, zstd.ErrWindowSizeExceeded) {
		return errWindow.Error()
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, xz.ErrBuf) {
		return "cut short: the compressed data or archive ends early"
	}
	return err.Error()
}

func skipOf(file string, err error) Skip { return Skip{File: file, Cause: Cause(err)} }

// A Tally accounts for what was read.
type Tally struct {
	Files        int // that held a log
	Skips        []Skip
	UnknownTypes map[string]int
}

// Add counts u into t.
func (t *Tally) Add(u Tally) {
	t.Files += u.Files
	t.Skips = append(t.Skips, u.Skips...)
	for kind, n := range u.UnknownTypes {
		if t.UnknownTypes == nil {
			t.UnknownTypes = map[string]int{}
		}
		t.UnknownTypes[kind] += n
	}
}

func internalError(p any) error { return fmt.Errorf("internal error, please report it: %v", p) }
