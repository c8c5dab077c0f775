// The table of calls: one page of rows at a time. Text only ever enters it as text nodes.

const pageRows = 50;
const byId = (id) => document.getElementById(id);
const plural = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

function element(tag, attributes, ...children) {
  const e = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) e.setAttribute(name, value);
  e.append(...children);
  return e;
}

function explanationLine({ kind, text }) {
  if (kind === "heading") return element("h3", {}, text);
  if (kind === "verbatim") return element("pre", {}, text);
  const name = kind === "fact" ? (text.match(/^[A-Z][^:/]{0,40}: /)?.[0] ?? "") : "";
  return element("p", { class: kind }, element("span", {}, name), text.slice(name.length));
}

class List {
  #calls;
  #terms = [];
  #found = [];
  #page = 0;
  #body = byId("list").tBodies[0];
  #menus = [...document.querySelectorAll(".controls select")];

  constructor(calls) {
    this.#calls = calls;
    byId("list").tHead.rows[0].append(...calls.columns.map((title) => element("th", { scope: "col" }, title)));
    byId("search").addEventListener("input", () => this.show(this.#terms));
    for (const menu of this.#menus) {
      menu.addEventListener("change", () => {
        const others = this.#terms.filter((term) => !List.#offers(menu, term));
        this.show(menu.value === "" ? others : [...others, Number(menu.value)]);
      });
    }
    byId("previous").addEventListener("click", () => this.#turn(this.#page - 1));
    byId("next").addEventListener("click", () => this.#turn(this.#page + 1));
    byId("page").addEventListener("change", (e) => this.#turn(Math.floor(Number(e.target.value)) - 1));
    byId("expand").addEventListener("click", () => this.#explainAll());
  }

  static #offers(menu, term) {
    return [...menu.options].some((option) => option.value === String(term));
  }

  // show lists the calls for which terms hold and that match the search. runs is the number of runs that made them, if that was the count.
  show(terms, runs) {
    this.#terms = [...new Set(terms)];
    this.#found = this.#calls.find(this.#terms, byId("search").value);
    byId("status").textContent = plural(this.#found.length, "call") + (runs ? ` of ${plural(runs, "run")}` : "");
    for (const menu of this.#menus) menu.value = this.#terms.find((term) => List.#offers(menu, term)) ?? "";
    byId("terms").replaceChildren(...this.#terms.map((term) => this.#chip(term)));
    this.#turn(0);
    if (this.#found.length === 1) this.#explainAll();
  }

  #chip(term) {
    const { text } = this.#calls.terms[term];
    const chip = element("button", { type: "button", "aria-label": `Remove the filter ${text}` }, text);
    chip.addEventListener("click", () => {
      this.show(this.#terms.filter((other) => other !== term));
      (byId("terms").firstChild ?? byId("search")).focus();
    });
    return chip;
  }

  #turn(page) {
    const pages = Math.max(1, Math.ceil(this.#found.length / pageRows));
    this.#page = Math.max(0, Math.min(page, pages - 1));
    const first = this.#page * pageRows;
    this.#body.replaceChildren(...this.#found.slice(first, first + pageRows).map((call) => this.#row(call)));
    Object.assign(byId("page"), { max: pages, value: this.#page + 1 });
    byId("pages").textContent = `of ${pages.toLocaleString("en")}`;
    // A button that is really disabled would drop the keyboard's focus.
    byId("previous").setAttribute("aria-disabled", this.#page === 0);
    byId("next").setAttribute("aria-disabled", this.#page === pages - 1);
  }

  #row(call) {
    const [summary, ...cells] = this.#calls.cells(call);
    const { columns } = this.#calls;
    const button = element("button", { type: "button", "aria-expanded": false }, summary || "(no input)");
    const row = element("tr", { class: "call" }, element("th", { scope: "row" }, button),
      ...cells.map((text, i) => element("td", { "data-title": columns[i + 1] }, text)));
    button.addEventListener("click", () => {
      const open = button.getAttribute("aria-expanded") === "true";
      button.setAttribute("aria-expanded", !open);
      if (open) return row.nextSibling.remove();
      const cell = element("td", { colspan: columns.length });
      for (const line of this.#calls.explanation(call)) cell.append(explanationLine(line));
      row.after(element("tr", { class: "explanation" }, cell));
    });
    return row;
  }

  #explainAll() {
    for (const button of this.#body.querySelectorAll('[aria-expanded="false"]')) button.click();
  }
}
