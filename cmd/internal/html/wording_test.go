package html

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"ampstat/cmd/internal/report"
	"ampstat/corpus"
)

func dataOf(t *testing.T, page []byte) (d data) {
	_, text, _ := bytes.Cut(page, []byte(`type="application/json">`))
	text, _, _ = bytes.Cut(text, []byte("</script>"))
	if err := json.Unmarshal(text, &d); err != nil {
		t.Fatal(err)
	}
	return d
}

// internal matches a flag, a command of ours, or a name in the style of a JSON field.
var internal = regexp.MustCompile(`(^|[\s(])--[a-z-]+|ampstat [a-z]+|\b[a-z]+(_[a-z]+)+\b`)

func TestPagesShowNoFlagOrInternalName(t *testing.T) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			p := e.page(t)
			page := written(t, p)
			d := dataOf(t, page)
			texts := append(strings.Split(shown(regexp.MustCompile(`><`).ReplaceAll(page, []byte("> <"))), "\n"), d.Strings...)
			for _, term := range d.Terms {
				texts = append(texts, term.Text)
			}
			var logged strings.Builder // A page may quote anything from a log.
			for tl := range p.opts.Corpora[0].Timelines() {
				for _, e := range tl.Events {
					if r := e.Call; r != nil {
						logged.WriteString(strings.Join([]string{r.ID, r.Tool, r.Input, r.File, r.BlockReason}, "\n"))
					} else {
						logged.WriteString(e.Message.Text)
					}
				}
			}
			seen := map[string]bool{}
			for _, text := range texts {
				for _, name := range internal.FindAllString(text, -1) {
					if name = strings.Trim(name, " \n("); !seen[name] && !strings.Contains(logged.String(), name) {
						t.Errorf("%q in %.200q", name, text)
					}
					seen[name] = true
				}
			}
		})
	}
}

func TestTermsAreSpelledOutWhereTheyFirstAppear(t *testing.T) {
	page := string(written(t, demoPage(t)))
	_, page, _ = strings.Cut(page, "<body>")
	for use, meaning := range map[string]string{
		`FNR`: "false negative rate", `FPR`: "false positive rate", `\b[Tt]ier\b`: "Tier 2 is an edit",
		`\bS[0-3]\b|S × B`: "specificity", `\bB[0-3]\b|S × B`: "blast radius",
	} {
		used, defined := regexp.MustCompile(use).FindStringIndex(page)[0], strings.Index(page, meaning)
		between := page[min(used, defined+1):max(used, defined)]
		if defined < 0 || strings.Contains(between, "<h2") || strings.Count(between, `class="terms"`) > 1 {
			t.Errorf("%q stands at %d, far from its first use at %d", meaning, defined, used)
		}
	}
	if text := shown(written(t, everydayPage(t))); strings.Contains(text, "blast radius") {
		t.Error("a page with no label B defines it")
	}
}

func TestTimelinesHoldNothingThatAFilterLeftOut(t *testing.T) {
	since := time.Date(2026, 3, 2, 11, 0, 0, 0, time.UTC)
	opts := corpus.Options{Stdin: bytes.NewReader(everydayLogs()), Projects: []string{"shop"}, Since: since}
	page := written(t, reportOn(must(corpus.Load(t.Context(), []string{"-"}, opts)), report.Options{}))
	for _, absent := range []string{"fixture-0.json", "Fix the typo", "/home/dev"} {
		if bytes.Contains(page, []byte(absent)) {
			t.Errorf("the page holds %q", absent)
		}
	}
	if !slices.Contains(dataOf(t, page).Strings, "Not in this report: 59 calls") {
		t.Error("the timeline doesn't count the earlier calls")
	}
}
