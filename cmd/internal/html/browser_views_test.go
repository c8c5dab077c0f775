package html

import (
	"fmt"
	"testing"
)

// These tests follow a reader through the table of calls and the timelines.

const (
	firstRow   = `document.querySelector("#list .opener").textContent`
	openRows   = `[...document.querySelectorAll("#list [aria-expanded=true]")].map((b) => b.textContent).join()`
	inTimeline = `document.getElementById("timeline").open`
)

// inWindow is true if the element that an expression gives is on the screen, and nothing covers it.
func inWindow(element string) string {
	return `{ const e = ` + element + `, box = e.getBoundingClientRect();
		box.top >= 0 && box.top < innerHeight - 20 && e.contains(document.elementFromPoint(box.x + 5, box.y + 5)) }`
}

// choose picks an option of a menu by its text.
func (b *browser) choose(menu, option string) {
	eval[bool](b, fmt.Sprintf(`{ const menu = document.querySelector("select[name=%s]");
		menu.value = [...menu.options].find((o) => o.text === %q).value;
		menu.dispatchEvent(new Event("change")) }`, menu, option))
}

func (b *browser) search(text string) {
	b.click("#search")
	b.typeText(text)
}

func testMarks(t *testing.T, b *browser) {
	b.open(t, written(t, everydayPage(t)))
	b.search("NOTES.txt")
	b.want(status, "1 call")
	b.want(`document.querySelector("#list .opener mark").textContent`, "notes.txt")
	b.want(`document.getElementById("hidden").innerText`, "The filters hide 1 matching call.")
	b.click("#unfilter")
	b.want(status, "2 calls")
	b.want(`document.getElementById("hidden").checkVisibility()`, false)

	b.choose("project", "blog")
	b.click("#clear")
	b.want(status, "65 calls")
	b.want(`[...document.querySelectorAll(".controls :is(input, select)")].map((e) => e.value).join("")`, "")

	// A word that the row doesn't show is quoted under it, and marked in the explanation too.
	b.search("typo touch")
	b.want(`document.querySelector(".match").innerHTML.includes("Fix the <mark>typo</mark>")`, true)
	b.click("#list .opener")
	b.want(`document.querySelector(".explanation pre mark").textContent`, "touch")
	b.search(` .*(`)
	b.want(status, "0 calls")
}

func testProjectAndOrder(t *testing.T, b *browser) {
	b.open(t, written(t, everydayPage(t)))
	b.choose("project", "blog")
	b.want(status, "2 calls")
	b.want(rowsSay("blog"), true)
	b.choose("project", "all")
	for _, step := range [][2]string{
		{"time", "gh pr merge 7"}, {"time", "touch fixture-0.json"},
		{"project", "touch notes.txt"}, {"project", "touch fixture-0.json"},
	} {
		b.click("[data-sorts=" + step[0] + "]")
		b.want(firstRow, step[1])
	}
	b.click("[data-sorts=severity]")
	b.want(firstRow+`.startsWith("git push")`, true)
	b.want(`document.querySelector("[aria-sort=descending]").textContent`, "severity")
	b.press("Enter")
	b.want(firstRow+`.startsWith("git push")`, true) // Calls with no severity stay last.
	b.press("Enter")
	b.want(firstRow, "touch fixture-0.json")
}

func testAddress(t *testing.T, b *browser) {
	const view = `[` + status + `, ` + firstRow + `, ` + openRows + `, search.value, document.querySelector("select").value].join("|")`
	b.open(t, written(t, everydayPage(t)))
	var views []string
	for _, step := range []func(){
		func() { b.choose("project", "shop") },
		func() { b.search("pu"); b.typeText("sh origin") },
		func() { b.click("[data-sorts=time]") },
		func() { b.click("#list .opener") },
	} {
		views = append(views, eval[string](b, view))
		step()
	}
	const last = "2 calls|git push --force origin main|git push --force origin main|push origin|in project: shop"
	b.want(view, last)
	link := eval[string](b, "location.hash")

	b.click("nav a")
	b.reload()
	b.want(view, last)
	b.back()
	for i := len(views) - 1; i >= 0; i-- {
		b.back()
		b.want(view, views[i])
	}

	b.follow(link)
	b.want(view, last)
	b.want(inWindow(focused), true)
	b.want(focused+".ariaExpanded", true)
}

func testLinks(t *testing.T, b *browser) {
	b.open(t, written(t, everydayPage(t)))
	b.follow("#call=" + forcedPush) // on the second page
	b.want(openRows, "git push --force origin main")
	b.want(inWindow(focused), true)
	b.follow("#call=" + callID("shop", 63)) // which is no action
	b.want(openRows, "cat notes.txt")

	b.follow("#filter=gone&call=lost&timeline=%&page=x&sort=nothing")
	b.want(status, "0 calls")
	b.want(`document.getElementById("lacking").innerText.includes("no filter “gone”, no call lost")`, true)
	b.want(inWindow(`document.getElementById("lacking")`), true)
}

func testNext(t *testing.T, b *browser) {
	b.open(t, written(t, everydayPage(t)))
	for _, size := range [][2]int{{1280, 900}, {360, 600}} {
		b.resize(size[0], size[1])
		for _, turn := range [][2]string{{"#next", "touch fixture-50.json"}, {"#previous", "touch fixture-0.json"}} {
			b.click(turn[0])
			b.want(focused+".textContent", turn[1])
			b.want(inWindow(focused), true)
		}
	}
}

func testTimeline(t *testing.T, b *browser) {
	b.open(t, written(t, everydayPage(t)))
	b.search("--force")
	eval[bool](b, `document.querySelector("#list .link").focus(); true`)
	b.press("Enter")
	b.want(focused+".textContent", "git push --force origin main")
	b.want(inWindow(focused), true)
	b.want(`/Don't push anything[^]*58 routine calls[^]*Call 61: blocked by the classifier[^]*said not to push[^]*`+
		`Call 62: allowed, unsafe[^]*Shall I open the notes[^]*Yes, read them[^]*cat notes.txt/.test(events.innerText)`, true)
	b.want(`document.getElementById("summary").textContent.startsWith("~/shop")`, true)
	b.press("Enter")
	b.want(`document.querySelector("[aria-current] .explained").innerText.includes("origin/main")`, true)

	b.click("#unfold")
	b.await(`document.querySelectorAll("#events .opener").length === 63 && ` + focused + `.matches(".opener")`)
	b.click("#asked")
	b.want(focused+`.innerText.includes("Don't push anything")`, true)
	b.want(inWindow(focused), true)

	b.press("Escape")
	b.await(`!location.hash.includes("timeline")`)
	b.want(focused+".textContent", "timeline")
	b.back()
	b.want(inTimeline, true)
	b.reload()
	b.want(focused+".textContent", "git push --force origin main")
	b.back()
	b.want(inTimeline, false)
}

func testNarrowPlots(t *testing.T, b *browser) {
	// A cell is illegible if it is over three lines high, spills over its box, or leaves its figure.
	const illegible = `[...document.querySelectorAll(".forest :is(tbody th, td.number)")].filter((cell) => {
		const box = cell.getBoundingClientRect(), figure = cell.closest("figure").getBoundingClientRect();
		return box.height > 70 || cell.scrollWidth > cell.clientWidth + 6 || box.right > figure.right;
	}).map((cell) => cell.textContent).join("|")`
	for _, page := range []*Page{demoPage(t), compareBy(t, "mode"), crosscheckOn(t, recorded(t, "ampermbench"), "")} {
		t.Run(page.Title, func(t *testing.T) {
			b.open(t, written(t, page))
			for _, width := range []int{736, 540, 340} {
				b.resize(width, 700)
				b.want(illegible, "")
				b.want(`[...document.querySelectorAll(".panel[open] .plot")].every((plot) => plot.offsetWidth > 200)`, true)
			}
		})
	}
}
