package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/term"

	"ampstat/cmd/internal/html"
	"ampstat/cmd/internal/render"
)

// minWidth is the least width in which a table is still one.
const minWidth = 40

// emit writes a command's result: as JSON its typed form, and in the other docFormats its document.
func (a *app) emit(result any, doc func() *render.Doc) error {
	return a.output(func(w io.Writer) error {
		if a.format == render.JSON {
			return render.WriteJSON(w, result)
		}
		return render.Write(w, a.shown(doc()), a.format, a.columns())
	})
}

// emitPage is emit for a command that can also write a page.
func (a *app) emitPage(result any, doc func() *render.Doc, page func(html.Options) *html.Page) error {
	if a.format == render.HTML {
		opts := html.Options{Resample: a.resample, Seed: a.seed, Rewrite: a.shortener()}
		return a.output(page(opts).Write)
	}
	return a.emit(result, doc)
}

// columns is the width that tables must fit.
func (a *app) columns() int {
	if a.width > 0 {
		return a.width
	}
	if f, ok := a.stdout.(*os.File); ok && !a.toFile() {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			return max(width, minWidth)
		}
	}
	return render.DefaultWidth
}

func (a *app) toFile() bool { return a.out != "" && a.out != "-" }

// output has write fill standard output or the -o file. A closed pipe is no error.
func (a *app) output(write func(io.Writer) error) error {
	buffered := func(w io.Writer) error {
		buf := bufio.NewWriterSize(w, 64<<10)
		err := write(buf)
		err = cmp.Or(err, buf.Flush())
		if closedPipe(err) {
			return nil
		}
		return cmp.Or(err, a.ctx.Err())
	}
	if !a.toFile() {
		return buffered(a.stdout)
	}
	err := a.replacement.write(a.out, buffered)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("-o %s: %w", a.out, e.Err)
	}
	return err
}

func closedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // as Windows has it
	onWindows := runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
	return onWindows || errors.Is(err, syscall.EPIPE)
}

// checkOutput finds what is wrong with -o before any work is done.
func (a *app) checkOutput() error {
	if !a.toFile() {
		return nil
	}
	if info, err := os.Stat(a.out); err == nil && info.IsDir() {
		return fmt.Errorf("-o %s is a folder", a.out)
	}
	if info, err := os.Stat(filepath.Dir(a.out)); err != nil || !info.IsDir() {
		return fmt.Errorf("-o %s: there is no folder %s", a.out, filepath.Dir(a.out))
	}
	return a.refuseOverwrite(slices.Concat(a.args, a.settings, a.programs, []string{a.oracle})...)
}

// refuseOverwrite refuses an -o that is one of the given files, or standard input, under any name.
// A command calls it for the files that its own flags name.
func (a *app) refuseOverwrite(inputs ...string) error {
	out, err := os.Stat(a.out)
	if !a.toFile() || err != nil || !out.Mode().IsRegular() {
		return nil //nolint:nilerr // what doesn't exist is no input
	}
	same := func(in fs.FileInfo, err error) bool { return err == nil && os.SameFile(in, out) }
	stdin, isFile := a.stdin.(*os.File)
	isOutput := func(name string) bool { return same(os.Stat(name)) }
	if isFile && same(stdin.Stat()) || slices.ContainsFunc(inputs, isOutput) {
		return fmt.Errorf("-o %s is also an input, and would be overwritten", a.out)
	}
	return nil
}
