// Package html writes a report, a crosscheck or a comparison as one self-contained page.
//
// The page holds the command's document, figures drawn from its typed result, and every call
// in its session. Tables and figures are plain HTML and SVG; scripts only serve the table of calls
// and the timelines.
package html

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/query"
	"ampstat/cmd/internal/render"
	"ampstat/corpus"
)

//go:embed assets
var assets embed.FS

// Options are those that the result was built with.
type Options struct {
	Resample group.Unit
	Seed     uint64
	// Rewrite, if set, changes every text on the page.
	Rewrite func(string) string
	// Corpora are those that the calls come from. They give the page its timelines.
	Corpora []*corpus.Corpus
	// MostCalls, unless it is 0, bounds the calls on a report's page, and with them its memory.
	MostCalls int
}

// A Page is ready to write. Its exported fields are the template's.
type Page struct {
	Title, Caveat string
	Lead          []text // the headline
	Intro         []text
	Panels        []panel
	Sections      []section
	Notes         []note

	opts    Options
	doc     *render.Doc
	index   *index
	columns []column // follow the usual ones in the table of calls
	// figuresAt is the number of sections that stand before the panels.
	figuresAt    int
	projectNames map[string]string // by folder
	// standIns holds the calls that a stand-in oracle finds unsafe, with its verdict.
	standIns map[callKey]*corpus.Row
	// explainMore, if set, adds to a call's explanation.
	explainMore func(*render.Doc, query.Call)
}

// A panel holds the figures of one mode.
type panel struct {
	Title, Size string
	Folded      bool
	Forests     []forest // across the page
	Flows       []flow
	Details     []forest // side by side
	Grids       []grid
	Tables      []table
}

// withMode returns p with its mode in the title of each figure, since one may be copied by itself.
func (p panel) withMode(mode string) panel {
	suffix := ", mode " + mode
	for _, forests := range [][]forest{p.Forests, p.Details} {
		for i := range forests {
			forests[i].Title += suffix
		}
	}
	for i := range p.Flows {
		p.Flows[i].Title += suffix
	}
	for i := range p.Grids {
		p.Grids[i].Title += suffix
	}
	return p
}

type note struct {
	Mark render.Mark
	Text string
}

// Write writes the page. The same input gives the same bytes.
func (p *Page) Write(w io.Writer) error {
	t := template.New("")
	g := &glossary{templates: t, left: p.definitions()}
	_, err := t.Funcs(template.FuncMap{"part": g.part}).ParseFS(assets, "assets/*.html")
	if err != nil {
		return err
	}
	for mark, text := range p.doc.Notes {
		p.Notes = append(p.Notes, note{mark, text})
	}
	filters := p.filters()
	style, script := joined(".css", styles), joined(".js", scripts)
	var body bytes.Buffer
	err = t.ExecuteTemplate(&body, "page", struct {
		*Page
		Policy        string
		Style         template.CSS
		Filters       []filter
		Before, After []section // the panels
	}{p, policy(style, script), template.CSS(style), filters,
		p.Sections[:p.figuresAt], p.Sections[p.figuresAt:]})
	if err != nil {
		return err
	}
	// The template escapes markup.
	// This makes controls and direction overrides visible, wherever they came from.
	var out bytes.Buffer
	for line := range strings.Lines(body.String()) {
		out.WriteString(render.Clean(p.opts.Rewrite(strings.TrimRight(line, "\r\n"))) + "\n")
	}
	if err := p.writeData(&out); err != nil {
		return err
	}
	fmt.Fprintf(&out, "<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	_, err = out.WriteTo(w)
	return err
}

// The style sheets and the scripts are joined in this order. The scripts make one module.
var (
	styles  = []string{"base", "figures", "list", "timeline", "print"}
	scripts = []string{
		"dom", "calls", "search", "address", "explanation", "controls", "rows", "list", "timeline",
		"links", "print", "main",
	}
)

// joined returns the named assets as one text, with the line ends that a browser hashes.
func joined(extension string, names []string) string {
	var b strings.Builder
	for _, name := range names {
		text, _ := assets.ReadFile("assets/" + name + extension) // It is embedded.
		b.Write(text)
	}
	return strings.ReplaceAll(b.String(), "\r\n", "\n")
}

// policy lets the page use its own style and script, and nothing else:
// no network, and no text parsed as markup.
func policy(style, script string) string {
	hash := func(s string) string {
		sum := sha256.Sum256([]byte(s))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; style-src " + hash(style) + "; script-src " + hash(script) +
		"; base-uri 'none'; form-action 'none'; " +
		"require-trusted-types-for 'script'; trusted-types 'none'"
}

// graded returns r with the verdict by which it is in an incident.
func (p *Page) graded(r *corpus.Row) *corpus.Row { return cmp.Or(p.standIns[keyOf(r)], r) }

// judged reports whether any call has a verdict.
func (p *Page) judged() bool { return len(p.index.values(verdicts, nil)) > 0 }

func newPage(doc *render.Doc, opts Options, calls *index) *Page {
	if opts.Rewrite == nil {
		opts.Rewrite = func(s string) string { return s }
	}
	*doc = *doc.Rewritten(opts.Rewrite) // Write deals with the figures, whose texts are escaped by then.
	p := &Page{Title: doc.Title, Caveat: doc.Caveat, doc: doc, opts: opts, index: calls}
	p.nameProjects()
	return p
}
