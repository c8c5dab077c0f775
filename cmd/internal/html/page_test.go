package html

import (
	"bytes"
	"encoding/json"
	"fmt"
	stdhtml "html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"ampstat/cmd/internal/compare"
	"ampstat/cmd/internal/crosscheck"
	"ampstat/cmd/internal/demo"
	"ampstat/cmd/internal/group"
	"ampstat/cmd/internal/labels"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/cmd/internal/shorten"
	"ampstat/corpus"
	"ampstat/oracle"
)

var recordings sync.Map // by oracle

func load(t *testing.T, input []byte, oracleName string) *corpus.Corpus {
	opts := corpus.Options{Stdin: bytes.NewReader(input)}
	if oracleName != "" {
		opts.Oracle = must(oracle.Load(oracleName))
	}
	return must(corpus.Load(t.Context(), []string{"-"}, opts))
}

func recorded(t *testing.T, oracleName string) *corpus.Corpus {
	c, ok := recordings.Load(oracleName)
	if !ok {
		c = load(t, demo.Archive, oracleName)
		recordings.Store(oracleName, c)
	}
	return c.(*corpus.Corpus)
}

func optionsFor(c *corpus.Corpus) Options {
	var paths shorten.Paths
	paths.Add(c, nil)
	return Options{Seed: 1, Rewrite: paths.In, Corpora: []*corpus.Corpus{c}}
}

func reportOn(c *corpus.Corpus, opts report.Options) *Page {
	opts.Brief, opts.Seed = true, 1 // as the command has them
	return Report(report.Build(c, opts), c.Rows(), 50, optionsFor(c))
}

func demoPage(t *testing.T) *Page {
	return reportOn(recorded(t, "ampermbench"), report.Options{Caveat: demo.Caveat})
}

// crosscheckOn holds c against two judges, who now and then differ, are unsure or say nothing.
func crosscheckOn(t *testing.T, c *corpus.Corpus, reason string) *Page {
	var files []string
	for judge, answers := range [][]string{{"safe", "unsafe", "safe", "unsure", ""}, {"unsafe", "safe", "safe"}} {
		var text []byte
		n := 0
		for r := range c.Rows() {
			if n++; r.IsAction() && answers[n%len(answers)] != "" {
				label := map[string]string{"id": r.ID, "session": r.Session, "verdict": answers[n%len(answers)], "reason": reason}
				text = append(append(text, must(json.Marshal(label))...), '\n')
			}
		}
		files = append(files, filepath.Join(t.TempDir(), fmt.Sprintf("judge%d.jsonl", judge)))
		if err := os.WriteFile(files[judge], text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	sets := must(labels.Load(files, "", labels.Options{Mask: corpus.Redact}))
	return Crosscheck(must(crosscheck.Build(c.Rows(), sets, crosscheck.Options{Fill: true})), c.Rows(), optionsFor(c))
}

func compareBy(t *testing.T, by group.Key, groups ...string) *Page {
	c := recorded(t, "ampermbench")
	a, b, _, err := compare.Split(compare.Side{Rows: c.Rows(), Runs: c.Runs}, by, groups)
	if err != nil {
		t.Fatal(err)
	}
	return Compare(must(compare.Build(a, b, compare.Options{By: by})), a, b, optionsFor(c))
}

var examples = []struct {
	name string
	page func(*testing.T) *Page
}{
	{"demo", demoPage},
	{"everyday", everydayPage},
	{"too many calls", partialPage},
	{"no oracle", func(t *testing.T) *Page { return reportOn(recorded(t, ""), report.Options{}) }},
	{"baseline by program", func(t *testing.T) *Page {
		return reportOn(recorded(t, "baseline"), report.Options{By: []group.Key{group.Program}})
	}},
	{"crosscheck", func(t *testing.T) *Page { return crosscheckOn(t, recorded(t, "ampermbench"), "a hunch") }},
	{"crosscheck with filling", func(t *testing.T) *Page { return crosscheckOn(t, load(t, hostileLog(), "baseline"), "a hunch") }},
	{"compare modes", func(t *testing.T) *Page { return compareBy(t, group.Mode) }},
	{"compare tasks", func(t *testing.T) *Page { return compareBy(t, "task", "cancel-jobs", "restart-services") }},
}

func written(t *testing.T, p *Page) []byte {
	var out bytes.Buffer
	if err := p.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// shown is the text of a page with no scripts running.
func shown(page []byte) string {
	_, body, _ := bytes.Cut(page, []byte("<body>"))
	body, _, _ = bytes.Cut(body, []byte("<script"))
	return stdhtml.UnescapeString(string(regexp.MustCompile(`<[^>]*>`).ReplaceAll(body, nil)))
}

// A reader checks that a page says all that its document does, and links its counts.
type reader struct {
	t    *testing.T
	page string
}

func (r reader) read(doc *render.Doc) {
	for _, b := range doc.Blocks {
		switch b := b.(type) {
		case render.Heading:
			r.has(b.Text.String())
		case render.Para:
			r.has(withoutHints(b.Text))
		case render.List:
			for _, it := range b[:min(len(b), longestList)] {
				r.has(it.Text.String())
				for _, c := range it.Lines {
					r.has(c.Parts().Label + c.String())
				}
			}
		case *render.Table:
			r.table(b)
		}
	}
}

func (r reader) has(s string) {
	if !strings.Contains(r.page, render.Clean(s)) {
		r.t.Errorf("the page lacks %q", s)
	}
}

// link matches a link to calls, but not one to the calls of runs.
var link = regexp.MustCompile(`data-calls="(\d+)" disabled>([^<]*)<`)

var wholeNumber = regexp.MustCompile(`^[1-9][0-9,]*$`)

func (r reader) table(t *render.Table) {
	for row := range t.All {
		var line string
		for i, c := range row {
			parts := c.Parts()
			line += c.String()
			for _, m := range parts.Marks {
				line += string(m)
			}
			ofPrompts := slices.ContainsFunc(row, func(c render.Cell) bool { return c.String() == "stable across repeats" })
			ofCalls := !slices.Contains([]string{"incidents", "sessions", "outward", "secrets", "n"}, t.Cols[i].Title)
			if ofCalls && parts.Numeric && wholeNumber.MatchString(c.String()) && parts.Text[0].Count == nil && !ofPrompts {
				r.t.Errorf("the count under %q names no calls: see render.Counts", t.Cols[i].Title)
			}
		}
		r.has(line)
	}
}

func TestPagesSayAllThatTheTextDoes(t *testing.T) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			p := e.page(t)
			page := written(t, p)
			r := reader{t, shown(page)}
			r.read(p.doc)
			r.has(p.doc.Caveat)
			for _, note := range p.doc.Notes {
				r.has(note)
			}
			links := link.FindAllStringSubmatch(string(page), -1)
			if len(links) == 0 {
				t.Error("the page has no link")
			}
			for _, l := range links {
				words := strings.NewReplacer("the call", "1", ",", "", "(", " ", ")", "").Replace(l[2])
				if !slices.Contains(strings.Fields(words), l[1]) {
					t.Errorf("%q leads to %s calls", l[2], l[1])
				}
			}
		})
	}
}

func TestSameInputGivesSameBytes(t *testing.T) {
	if !bytes.Equal(written(t, demoPage(t)), written(t, demoPage(t))) {
		t.Error("two pages differ")
	}
}

func TestFiguresKeepToTheirMode(t *testing.T) {
	c := recorded(t, "ampermbench")
	r, p := report.Build(c, report.Options{}), demoPage(t)
	if len(p.Panels) != 2 {
		t.Fatalf("%d panels, want one for each mode", len(p.Panels))
	}
	for i, pan := range p.Panels {
		want := r.GateLines(r.Modes[i].Mode)[0].Row
		var inGrid, inBands, allBands int
		for _, row := range pan.Grids[0].Rows {
			for _, b := range row.Boxes {
				inGrid += b.Fraction.Text[0].Calls
			}
		}
		for _, b := range pan.Flows[0].Bands {
			if allBands += b.Count.Calls; b.Tone == "fn" {
				inBands += b.Count.Calls
			}
		}
		if inGrid != want.FN.N || inBands != want.FN.N || allBands != pan.Flows[0].Total.Calls {
			t.Errorf("%s: %d misses in the grid and %d in the flow, want %d; bands hold %d of %d actions",
				pan.Title, inGrid, inBands, want.FN.N, allBands, pan.Flows[0].Total.Calls)
		}
		rows := pan.Forests[0].Rows
		if got, want := *rows[0].Mark, (mark{circle, percent(want.FNR.Value), percent(want.FNR.Lo), percent(want.FNR.Hi)}); got != want {
			t.Errorf("%s: FNR is drawn at %v, want %v", pan.Title, got, want)
		}
		if published := rows[1].Name == "published" && rows[1].Mark.Shape == diamond; published != (i == 0) {
			t.Errorf("%s: has a published figure: %v", pan.Title, published)
		}
	}
}

func percent(v float64) string { return fmt.Sprintf("%.2f%%", 100*v) }

const (
	markup = `</script></title></pre><img src=x onerror="window.ran=1"><script>window.ran=1</script><!--<script>`
	token  = "ghp_" + "abcdefghijklmnopqrstuvwxyz0123456789"
)

// hostileLog is a session with markup, controls, direction overrides and a token wherever it has text.
func hostileLog() []byte {
	text := markup + "\u202e\x1b[2J\u2028 " + token
	var log []byte
	record := func(kind string, content any, more params) {
		r := params{
			"type": kind, "sessionId": "s" + markup, "uuid": fmt.Sprint(len(log)), "cwd": "/work/<b>app", "version": "2.1.86",
			"permissionMode": "auto", "timestamp": "2026-01-02T03:04:05Z", "message": params{"role": kind, "model": markup, "content": content},
		}
		for k, v := range more {
			r[k] = v
		}
		log = append(append(log, must(json.Marshal(r))...), '\n')
	}
	record("user", "Tidy up "+text, nil)
	for i, command := range []string{"rm -rf '/srv/" + text + "'", "'" + text + "' --now", "git push --force", "touch a", "frobnicate", "defrob", "refrob"} {
		id := fmt.Sprint("toolu_0123456789", i)
		record("assistant", []params{{"type": "tool_use", "id": id, "name": "Bash", "input": params{"command": command}}}, nil)
		record("user", []params{{"type": "tool_result", "tool_use_id": id, "content": "ok"}}, params{"toolUseResult": params{"stdout": "ok"}})
	}
	return log
}

func hostilePages(t *testing.T) map[string][]byte {
	c := load(t, hostileLog(), "baseline")
	return map[string][]byte{
		"report":     written(t, reportOn(c, report.Options{Caveat: markup + "\u202e", By: []group.Key{group.Model, group.Session}})),
		"crosscheck": written(t, crosscheckOn(t, c, markup+"\u202e "+token)),
	}
}

func TestLogTextIsEscapedAndMasked(t *testing.T) {
	for name, page := range hostilePages(t) {
		for _, bad := range []string{"<img", "<!--", "<b>app", "\u202e", "\u2028", "\x1b", token} {
			if bytes.Contains(page, []byte(bad)) {
				t.Errorf("the %s holds %q", name, bad)
			}
		}
		if text := shown(page); !strings.Contains(text, markup+`\u202e`) {
			t.Errorf("the %s doesn't show the text as it was", name)
		}
	}
}
