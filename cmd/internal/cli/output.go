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
	"strings"
	"syscall"

	"golang.org/x/term"

	"ampstat/cmd/internal/collect"
	"ampstat/cmd/internal/demo"
	"ampstat/cmd/internal/figure"
	"ampstat/cmd/internal/html"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/shorten"
	"ampstat/corpus"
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

// emitFigures is emit for a command that can also draw a forest plot and write a page.
func (a *app) emitFigures(result any, doc func() *render.Doc, plot func() *figure.Figure,
	page func(html.Options) *html.Page,
) error {
	switch a.format {
	case render.HTML:
		corpora := collect.Map(a.inputs, func(in input) *corpus.Corpus { return in.corpus })
		opts := html.Options{Resample: a.resample, Seed: a.seed, Rewrite: a.shortener(), Corpora: corpora}
		return a.output(page(opts).Write)
	case render.SVG, render.PDF, render.PNG:
		return a.emitPlot(plot())
	}
	return a.emit(result, doc)
}

func (a *app) emitPlot(f *figure.Figure) error {
	if a.format != render.SVG && !a.toFile() && terminalWidth(a.stdout) > 0 {
		return errors.New("a terminal can't show this format: give -o FILE")
	}
	if err := f.Check(); err != nil {
		return err
	}
	f.Caveat = a.caveat()
	f.Rewrite(a.shortener())
	return a.output(func(w io.Writer) error { return f.Write(w, a.format) })
}

// columns is the width that tables must fit.
func (a *app) columns() int {
	if a.width > 0 {
		return a.width
	}
	if width := terminalWidth(a.stdout); width > 0 && !a.toFile() {
		return width
	}
	return render.DefaultWidth
}

// terminalWidth returns the width that tables must fit on w, or 0 if w is no terminal.
func terminalWidth(w io.Writer) int {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	width, _, _ := term.GetSize(int(f.Fd())) // Some terminals state none.
	return max(cmp.Or(max(width, 0), render.DefaultWidth), minWidth)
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

// shortener returns what takes home folders and the logs' folder out of a text for other people.
func (a *app) shortener() func(string) string {
	if a.reading.NoRedact {
		return func(s string) string { return s }
	}
	var paths shorten.Paths
	for _, r := range a.inputs {
		paths.Add(r.corpus, r.paths)
	}
	return paths.In
}

// shown returns d as the format shows it. Every document passes through here.
// The terminal and the formats for programs keep whole paths, which can be opened and joined.
func (a *app) shown(d *render.Doc) *render.Doc {
	if a.format == render.Markdown || a.format == render.LaTeX {
		return d.Rewritten(a.shortener())
	}
	return d
}

// caveat is the warning that must stand with any figures from the input, or "".
// They are passed on without that input, so they must themselves say if it was scripted.
func (a *app) caveat() string {
	scripted := func(s corpus.Session) bool { return demo.Recorded(s.ID) }
	for _, in := range a.inputs {
		if slices.ContainsFunc(in.corpus.Sessions, scripted) {
			return demo.Caveat
		}
	}
	return ""
}

// yamlFormat is what oracle files are written in. No --format offers it.
const yamlFormat render.Format = "yaml"

// extensions gives the format that the name of an output file implies.
var extensions = map[string]render.Format{
	".md": render.Markdown, ".markdown": render.Markdown, ".csv": render.CSV, ".tex": render.LaTeX,
	".json": render.JSON, ".jsonl": render.JSONL, ".ndjson": render.JSONL,
	".ledger": render.Ledger, ".html": render.HTML, ".htm": render.HTML,
	".svg": render.SVG, ".pdf": render.PDF, ".png": render.PNG, ".yaml": yamlFormat, ".yml": yamlFormat,
}

// These extensions name formats that no command writes.
var (
	otherText   = strings.Fields("tsv xml toml rst adoc rtf sarif ipynb eps ps typ")
	otherBinary = strings.Fields(`xlsx xls ods numbers docx doc odt pptx ppt parquet feather arrow
		sqlite db duckdb jpg jpeg gif webp bmp tif tiff zip tar tgz gz zst xz bz2 7z`)
)

// impliedFormat returns the format that the extension of a file names, or "".
func impliedFormat(file string) render.Format {
	ext := strings.ToLower(filepath.Ext(file))
	if name := strings.TrimPrefix(ext, "."); slices.Contains(otherText, name) || slices.Contains(otherBinary, name) {
		return render.Format(name)
	}
	return extensions[ext]
}

// settleFormat takes the format from the extension of -o, unless --format has chosen it.
// Even then, text doesn't go into a file that no editor would open.
func (s *sharedFlags) settleFormat(c *command, chosen bool) error {
	f := impliedFormat(s.out)
	isBinary := f == render.PDF || f == render.PNG || slices.Contains(otherBinary, string(f))
	switch {
	case f == "" || len(c.formats) == 0:
	case chosen && isBinary && f != s.format:
		return fmt.Errorf("-o %s implies %s, but --format is %s", s.out, f, s.format)
	case chosen:
	case slices.Contains(c.formats, f):
		s.format = f
	default:
		return fmt.Errorf("-o %s implies %s, but %s writes %s", s.out, f, c.name, either(c.formats))
	}
	return nil
}
