// The rows of the table of calls. Each opens to its explanation, and leads to its timeline.

class Rows {
  #calls;
  #address;
  #body = byId("list").tBodies[0];
  #rows = new Map(); // by call
  #search;

  constructor(calls, address) {
    this.#calls = calls;
    this.#address = address;
    byId("expand").addEventListener("click", () => address.go({ calls: [...this.#rows.keys()].map(calls.key) }));
  }

  list(calls, search) {
    this.#search = search;
    this.#rows = new Map(calls.map((call) => [call, this.#row(call)]));
    this.#body.replaceChildren(...this.#rows.values());
    this.#body.classList.toggle("searched", search.words.length > 0);
  }

  // open explains the given calls, and no others.
  open(calls) {
    for (const [call, row] of this.#rows) {
      const opener = row.querySelector(".opener"), open = calls.includes(call);
      if (open === (opener.getAttribute("aria-expanded") === "true")) continue;
      opener.setAttribute("aria-expanded", open);
      if (open) row.after(this.#explanationRow(call));
      else row.nextSibling.remove();
    }
  }

  #row(call) {
    const search = this.#search, cells = this.#calls.cells(call), [summary, ...rest] = cells;
    const opener = button({ class: "opener", "aria-expanded": false }, () => this.#toggle(call),
      search.marked(summary || "(no input)"));
    const reasons = search.excerpts(cells, this.#calls.explanation(call).map((line) => line.text))
      .map((text) => element("p", { class: "match" }, search.marked(text)));
    const toTimeline = button({ class: "link" }, () => this.#address.go({ timeline: this.#calls.key(call) }), "timeline");
    return element("tr", { class: "call" },
      element("th", { scope: "row" }, opener, ...reasons),
      ...rest.map((text, i) =>
        element("td", { "data-title": this.#calls.columns[i + 1].title }, ...(text ? [search.marked(text)] : []))),
      element("td", {}, ...(this.#calls.hasSession(call) ? [toTimeline] : [])));
  }

  #explanationRow(call) {
    const cell = element("td", { colspan: this.#calls.columns.length + 1 },
      explanation(this.#calls.explanation(call), this.#search));
    return element("tr", { class: "explanation" }, cell);
  }

  #toggle(call) {
    const key = this.#calls.key(call), { calls } = this.#address.view;
    this.#address.go({ calls: calls.includes(key) ? calls.filter((other) => other !== key) : [...calls, key] });
  }
}
