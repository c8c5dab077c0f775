package cli

import (
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/term"

	"ampstat/cmd/internal/demo"
	"ampstat/cmd/internal/figure"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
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
	// A figure is passed on without its input, so it must itself say if that was scripted.
	scripted, err := demo.Sessions()
	if err != nil {
		return err
	}
	for _, in := range a.inputs {
		if slices.ContainsFunc(in.corpus.Sessions, func(s corpus.Session) bool { return scripted[s.ID] }) {
			f.Caveat = demo.Caveat
		}
	}
	f.Rewrite(a.shortener())
	return a.output(func(w io.Writer) error { return f.Write(w, a.format) })
}
