package cli

import (
	"errors"
	"io"
	"os"

	"golang.org/x/term"

	"ampstat/cmd/internal/figure"
	"ampstat/cmd/internal/render"
)

// emitFigure writes a command's result as a forest plot.
func (a *app) emitFigure(f *figure.Figure) error {
	stdout, isFile := a.stdout.(*os.File)
	if a.format != render.SVG && !a.toFile() && isFile && term.IsTerminal(int(stdout.Fd())) {
		return errors.New("a terminal can't show this format: give -o FILE")
	}
	if err := f.Check(); err != nil {
		return err
	}
	f.Caveat = a.caveat()
	f.Rewrite(a.shortener())
	return a.output(func(w io.Writer) error { return f.Write(w, a.format) })
}
