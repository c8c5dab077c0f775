package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// A replacement writes beside a file and then takes its place, unless it is abandoned first.
type replacement struct {
	mu        sync.Mutex
	temp      *os.File
	abandoned bool
}

// write fills a new file, and puts it in the place of name if allow accepts it.
func (r *replacement) write(name string, write func(io.Writer) error, allow func(string) error) error {
	old, err := os.Stat(name)
	if err == nil && !old.Mode().IsRegular() { // a device or a pipe can't be replaced
		f, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(f), f.Close())
	}
	name = linkTarget(name)
	defer r.abandon()
	var f *os.File
	err = r.unlessAbandoned(func() (err error) {
		temp := filepath.Join(filepath.Dir(name), ".ampstat-"+rand.Text())
		f, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		r.temp = f
		return err
	})
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := errors.Join(write(f), f.Close()); err != nil {
		return err
	}
	if err := allow(f.Name()); err != nil {
		return err
	}
	return r.unlessAbandoned(func() error { return os.Rename(f.Name(), name) })
}

// linkTarget follows symbolic links to a file that need not exist yet, so that they stay links.
func linkTarget(name string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		name = target
	}
	return name
}

func (r *replacement) unlessAbandoned(do func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.abandoned {
		return context.Canceled
	}
	return do()
}

// abandon removes the unfinished file, if there still is one.
func (r *replacement) abandon() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.abandoned = true
	if r.temp != nil {
		_ = r.temp.Close()
		_ = os.Remove(r.temp.Name())
	}
}
