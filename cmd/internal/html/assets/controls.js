// The search box, the menus and the line that says what the table of calls holds.

class Controls {
  #calls;
  #address;
  #menus = [...document.querySelectorAll(".controls select")];

  constructor(calls, address) {
    this.#calls = calls;
    this.#address = address;
    byId("search").addEventListener("input", (e) => address.select({ search: e.target.value }, { typing: true }));
    for (const menu of this.#menus) {
      for (const option of menu.options) option.value &&= calls.filters[option.value];
      menu.addEventListener("change", () => {
        const others = address.view.filters.filter((filter) => !Controls.#offers(menu, filter));
        address.select({ filters: menu.value ? [...others, menu.value] : others });
      });
    }
    byId("unfilter").addEventListener("click", () => this.#remove({ filters: [] }));
    byId("clear").addEventListener("click", () => this.#remove({ filters: [], search: "" }));
  }

  static #offers(menu, filter) {
    return [...menu.options].some((option) => option.value === filter);
  }

  // show sets the controls to a view that lists some calls, and whose filters hide some matches.
  show({ filters, search, runs }, listed, hidden) {
    if (byId("search").value !== search) byId("search").value = search;
    for (const menu of this.#menus) menu.value = filters.find((f) => Controls.#offers(menu, f)) ?? "";
    byId("status").textContent = plural(listed, "call") + (runs ? ` of ${plural(runs, "run")}` : "");
    byId("terms").replaceChildren(...filters.map((filter) => this.#chip(filter, filters)));
    byId("clear").hidden = filters.length === 0 && !search;
    say("hidden", hidden > 0 ? `The filters hide ${plural(hidden, "matching call")}.` : "");
    byId("unfilter").hidden = hidden === 0;
  }

  #chip(filter, filters) {
    const remove = () => this.#remove({ filters: filters.filter((other) => other !== filter) });
    return button({ "aria-label": `Remove the filter ${filter}` }, remove, filter);
  }

  // The button that was pressed goes away, so the focus needs a new place.
  #remove(changes) {
    this.#address.select(changes);
    (byId("terms").firstChild ?? byId("search")).focus();
  }
}
