package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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
