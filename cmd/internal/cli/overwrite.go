package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"ampstat/cmd/internal/overwrite"
)

// checkOutput finds what is wrong with -o before any work is done.
func (a *app) checkOutput() error {
	if !a.toFile() {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(a.out)); err != nil || !info.IsDir() {
		return fmt.Errorf("-o %s: there is no folder %s", a.out, filepath.Dir(a.out))
	}
	if info, err := os.Stat(a.out); err == nil && info.IsDir() {
		return fmt.Errorf("-o %s is a folder", a.out)
	}
	if err := a.refuseOverwrite(slices.Concat(a.args, a.settings, a.programs, []string{a.oracle})...); err != nil {
		return err
	}
	info := a.guarded()
	if info == nil {
		return nil
	}
	if info.Mode().Perm()&0o222 == 0 {
		return a.refusal("it is read-only", nil)
	}
	old, loss, err := overwrite.Inspect(a.ctx, a.out)
	a.old = old
	return a.refusal(loss, err)
}

// guarded describes the file that -o would replace, or is nil if there is none or --force is given.
func (a *app) guarded() fs.FileInfo {
	info, err := os.Stat(a.out)
	if !a.toFile() || a.force || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

// mayReplace refuses a finished output that would destroy something in the -o file.
func (a *app) mayReplace(finished string) error {
	if a.old == nil {
		return nil
	}
	return a.refusal(a.old.LossTo(a.ctx, finished))
}

func (a *app) refusal(loss overwrite.Loss, err error) error {
	if err != nil {
		loss = overwrite.Loss("it can't be read to see what it holds: " + err.Error())
	}
	if loss == "" {
		return nil
	}
	return fmt.Errorf("-o %s was not replaced: %s; choose another name, or give --force", a.out, loss)
}

// refuseOverwrite refuses an -o that is one of the given files, or standard input, under any name.
// A command calls it for the files that its own flags name.
func (a *app) refuseOverwrite(inputs ...string) error {
	out := a.guarded()
	if out == nil {
		return nil
	}
	isOutput := func(name string) bool {
		in, err := os.Stat(name)
		return err == nil && os.SameFile(in, out)
	}
	if isOpenOn(a.stdin, out) || slices.ContainsFunc(inputs, isOutput) {
		return a.refusal("it is also an input", nil)
	}
	return nil
}

// isOpenOn reports whether a standard stream is connected to the given file.
func isOpenOn(stream any, file fs.FileInfo) bool {
	f, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && os.SameFile(info, file)
}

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
