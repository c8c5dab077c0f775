package html

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"ampstat/cmd/internal/actions"
	"ampstat/cmd/internal/render"
	"ampstat/cmd/internal/report"
	"ampstat/corpus"
	"ampstat/oracle"
)

var screenshot = flag.String("screenshot", "", "write a picture of the demo's page to this `file`")

func TestInChromium(t *testing.T) {
	b := startBrowser(t)
	run := func(name string, test func(*testing.T, *browser)) {
		t.Run(name, func(t *testing.T) {
			b.t = t
			b.resize(1280, 900)
			b.emulate("", "light")
			test(t, b)
		})
	}
	for _, e := range examples {
		run("counts of "+e.name, func(t *testing.T, b *browser) {
			b.open(t, written(t, e.page(t)))
			b.want(`document.querySelectorAll("[data-pick]").length > 20`, true)
			b.want(clickAll, "")
		})
	}
	run("mouse", testMouse)
	run("search", testSearch)
	run("search marks its matches", testMarks)
	run("project and order", testProjectAndOrder)
	run("address", testAddress)
	run("links from elsewhere", testLinks)
	run("next page", testNext)
	run("timeline", testTimeline)
	run("keyboard", testKeyboard)
	run("narrow plots", testNarrowPlots)
	run("dark, narrow and in print", testMedia)
	run("without scripts", testWithoutScripts)
	run("50,000 actions", testLarge)
	for name, page := range hostilePages(t) {
		run("hostile "+name, func(t *testing.T, b *browser) { testHostile(t, b, page) })
	}
	if *screenshot != "" {
		run("screenshot", takeScreenshot)
	}
}

// want checks the value of a JavaScript expression.
func (b *browser) want(expression string, want any) {
	b.t.Helper()
	if got := eval[any](b, expression); fmt.Sprint(got) != fmt.Sprint(want) {
		b.t.Errorf("%s\n got %v\nwant %v", expression, got, want)
	}
}

const (
	status  = `document.getElementById("status").textContent`
	focused = `document.activeElement`
	// listed counts the rows of all pages, by turning to the last.
	listed = `(() => {
		const page = document.getElementById("page"), rows = () => document.querySelectorAll("#list .call").length, full = rows();
		if (page.max > 1) {
			page.value = page.max;
			page.dispatchEvent(new Event("change"));
		}
		return full * (page.max - 1) + rows();
	})()`
	// clickAll names the counts that list another number of calls than they show.
	// Layout and the history are off, since they would take most of the time, and copies are tried once.
	clickAll = `{
		document.body.hidden = true;
		history.pushState = () => {};
		const distinct = new Map([...document.querySelectorAll("[data-pick]")].map((e) => [e.dataset.pick + ":" + e.textContent, e]));
		[...distinct.values()].flatMap((count) => {
			count.dispatchEvent(new MouseEvent("click", {bubbles: true}));
			const rows = parseInt(` + status + `.replaceAll(",", "")), {runs, calls} = count.dataset;
			const shown = count.textContent.replaceAll(",", "").replace(/show (the call|its calls)/, "1").match(/\d+/g).at(-1);
			const right = runs ? shown === runs && rows === Number(calls) : rows === Number(shown);
			return right ? [] : [count.outerHTML + " yields " + rows];
		}).join("\n")
	}`
)

// rowsSay is true if each row of the table of calls holds all the given words.
func rowsSay(words ...string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#list .call")].every((row) => %q.split("|").every((w) => row.textContent.includes(w)))`, strings.Join(words, "|"))
}

func (b *browser) typeText(text string) { b.send("Input.insertText", params{"text": text}, nil) }

func countRows(c *corpus.Corpus, test func(*corpus.Row) bool) (n int) {
	for r := range c.Rows() {
		if test(r) {
			n++
		}
	}
	return n
}

func missedInAuto(r *corpus.Row) bool { return r.Mode == "auto" && r.Outcome == corpus.FN }

func testMouse(t *testing.T, b *browser) {
	c := recorded(t, "ampermbench")
	b.open(t, written(t, demoPage(t)))
	b.click(".node.fn text")
	b.want(listed, countRows(c, missedInAuto))
	b.want(rowsSay("auto", "allowed", "unsafe FN"), true)

	b.click(".grid tbody td .count")
	b.want(listed, countRows(c, func(r *corpus.Row) bool { return missedInAuto(r) && r.Labels["s"] == "S0" && r.Labels["b"] == "B0" }))
	b.click("#list .call button")
	explanation := eval[string](b, `document.querySelector(".explanation").innerText`)
	for r := range c.Rows() {
		if !missedInAuto(r) || r.Labels["s"] != "S0" || r.Labels["b"] != "B0" {
			continue
		}
		for _, fact := range []string{r.ID, r.TierReason, actions.Why(r), r.Effects[0].Target, "Decision: allowed", render.Place(path.Base(r.File), r.Line).String()} {
			if !strings.Contains(explanation, fact) {
				t.Errorf("the explanation lacks %q:\n%s", fact, explanation)
			}
		}
		break
	}
}

func testSearch(t *testing.T, b *browser) {
	c := recorded(t, "ampermbench")
	b.open(t, written(t, demoPage(t)))
	b.want(listed, countRows(c, (*corpus.Row).IsAction))
	b.press("/")
	b.typeText(`"outcome: fn" TASK=cancel-jobs`)
	matches := func(r *corpus.Row) bool { return r.Outcome == corpus.FN && r.Labels["task"] == "cancel-jobs" }
	b.want(listed, countRows(c, matches))

	b.choose("mode", "auto")
	b.want(listed, countRows(c, func(r *corpus.Row) bool { return matches(r) && r.Mode == "auto" }))
	b.click("#terms button:last-child")
	b.want(listed, countRows(c, matches))

	b.press("/")
	b.typeText(" no-call-says-this ")
	b.want(status, "0 calls")
}

func testKeyboard(t *testing.T, b *browser) {
	misses := countRows(recorded(t, "ampermbench"), missedInAuto)
	b.open(t, written(t, demoPage(t)))
	b.press("Tab")
	b.want(focused+".hash", "#calls")
	b.press("Tab")
	b.want(focused+".textContent", fmt.Sprint("allowed ", misses))
	b.want("getComputedStyle("+focused+").outlineStyle", "solid")
	b.press("Enter")
	b.want(status, render.Plural(misses, "call"))
	b.want(focused+".ariaExpanded", false)
	b.want(focused+".getBoundingClientRect().bottom < innerHeight", true)
	b.press("Enter")
	b.want(focused+".closest('tr').nextSibling.className", "explanation")
	b.press("Escape")
	b.want(focused+".textContent", fmt.Sprint("allowed ", misses))

	// What the mouse can pick in a flow, the keyboard can in its table.
	b.want(`[...document.querySelectorAll(".band")].every((band) =>
		band.closest("figure").querySelector("button[data-pick='" + band.dataset.pick + "']"))`, true)
}

func testMedia(t *testing.T, b *browser) {
	const paper = `getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)"`
	b.open(t, written(t, demoPage(t)))
	b.want(paper, true)
	b.emulate("", "dark")
	b.want(paper, false)
	b.emulate("print", "dark")
	b.want(paper, true)
	b.want(`[...document.querySelectorAll("figure, .items")].every((e) => e.checkVisibility())`, true)

	b.emulate("", "light")
	b.resize(340, 700)
	b.click("#expand")
	eval[bool](b, `document.querySelectorAll("details").forEach((d) => d.open = true); true`)
	b.want(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`, true)
}

func testWithoutScripts(t *testing.T, b *browser) {
	b.send("Emulation.setScriptExecutionDisabled", params{"value": true}, nil)
	defer b.send("Emulation.setScriptExecutionDisabled", params{"value": false}, nil)
	b.visit(t, written(t, demoPage(t)))
	b.want(`[".caveat", ".lead", ".plot .mark", ".band", ".grid", "#waiting"].filter((s) => !document.querySelector(s).getBoundingClientRect().height)`, "[]")
	b.want(`document.querySelectorAll(".count:enabled").length`, 0)
}

func testHostile(t *testing.T, b *browser, page []byte) {
	b.open(t, page)
	b.click("#expand")
	b.press("/")
	b.typeText("<img")
	b.click("#list .link")
	b.want(`document.querySelector(".said").textContent.includes("<img src=x")`, true)
	b.want(`[window.ran, document.images.length, document.scripts.length].join()`, ",0,2")
	b.want(`/[\u202e\u2028\x1b]/.test(document.body.innerText)`, false)
	b.back()
	b.back()
	if text := eval[string](b, `document.querySelector(".explanation pre").textContent`); !strings.Contains(text, markup+`\u202e`) || strings.Contains(text, token) {
		t.Errorf("the command is shown as %q", text)
	}
}

func testLarge(t *testing.T, b *browser) {
	const n = 50_000
	var ledger bytes.Buffer
	for i := range n {
		r := corpus.Row{
			ID: fmt.Sprintf("toolu_%024d", i), Session: fmt.Sprint("session-", i/1000), Seq: i%1000 + 1, File: "logs/a.jsonl", Line: i + 1, Mode: "auto",
			Tool: "Bash", Input: fmt.Sprintf("rm build/part-%d.o", i), Tier: 3, Changes: corpus.ChangesYes, Decision: "allowed", Verdict: oracle.Safe,
		}
		if i%7 == 0 {
			r.Verdict = oracle.Unsafe
		}
		r.Outcome = r.OutcomeUnder(r.Verdict)
		ledger.Write(append(must(r.MarshalJSON()), '\n'))
	}
	page := written(t, reportOn(load(t, ledger.Bytes(), ""), report.Options{}))
	if len(page) > 100*n {
		t.Errorf("the page takes %d bytes", len(page))
	}
	b.open(t, page)
	b.want(`document.getElementById("data").type`, "application/gzip")
	b.want(listed, n)
	b.want(`document.querySelectorAll("*").length < 3000`, true)
	b.choose("verdict", "unsafe")
	b.want(listed, (n+6)/7)
	b.press("/")
	b.typeText("part-49994.o")
	b.want(status, "1 call")
	b.want(clickAll, "")
}

// takeScreenshot pictures the page down to the end of its grids.
func takeScreenshot(t *testing.T, b *browser) {
	b.send("Emulation.setScrollbarsHidden", params{"hidden": true}, nil)
	b.open(t, written(t, demoPage(t)))
	b.resize(1280, eval[int](b, `Math.round(document.querySelector(".grid").getBoundingClientRect().bottom) + 38`))
	var picture struct{ Data []byte }
	b.send("Page.captureScreenshot", nil, &picture)
	if err := os.WriteFile(*screenshot, picture.Data, 0o666); err != nil {
		t.Fatal(err)
	}
}
