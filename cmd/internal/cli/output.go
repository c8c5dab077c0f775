package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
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

// emitPage is emitRates for a command that can also write a page.
func (a *app) emitPage(result any, doc func() *render.Doc, page func(html.Options) *html.Page) error {
	if a.format == render.HTML {
		opts := html.Options{Resample: a.resample, Seed: a.seed, Rewrite: a.shortener()}
		for _, in := range a.inputs {
			opts.Corpora = append(opts.Corpora, in.corpus)
		}
		p := page(opts)
		p.Caveat = a.caveat()
		return a.output(p.Write)
	}
	return a.emitRates(result, doc)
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

func (a *app) toFile() bool { return a.out != "" && a.out != "-" && a.out != "/dev/stdout" }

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
	err := a.replacement.write(a.out, buffered, a.mayReplace)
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
