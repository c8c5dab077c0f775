// The view is all that the reader has chosen. It lives after the # of the page's address, so that
// a link, Reload and Back give it again:
//
//   #filter=mode: auto&search=push&sort=-time&page=2&call=KEY&timeline=KEY&at=section-2
//
// A plain #anchor is a view with only its "at".

class Address {
  #first;
  #show;
  #typing = false;

  // The table starts with firstFilter. show is called with each new view.
  constructor(firstFilter, show) {
    this.#first = firstFilter;
    this.#show = show;
    this.view = this.#read();
    addEventListener("popstate", () => {
      this.#typing = false;
      show((this.view = this.#read()));
    });
  }

  // go changes the view. Changes made by typing, one after another, are one step of the history.
  go(changes, { typing = false } = {}) {
    const replace = typing && this.#typing;
    this.#typing = typing;
    this.view = { ...this.view, at: "", ...changes };
    this.#show(this.view);
    const fragment = `#${this.#write(this.view)}`;
    if (fragment === (location.hash || "#")) return;
    history[replace ? "replaceState" : "pushState"]({ written: true }, "", fragment);
  }

  // select changes which calls are listed, or their order, and starts the list anew.
  select(changes, options) {
    this.go({ page: 1, calls: [], runs: 0, ...changes }, options);
  }

  // choosesCalls reports whether the table of calls differs from how it starts.
  choosesCalls() {
    return this.#write({ ...this.view, timeline: "", at: "" }) !== "";
  }

  #read() {
    const fragment = location.hash.slice(1);
    const params = new URLSearchParams(fragment.includes("=") ? fragment : { at: fragment });
    const text = (name) => params.get(name) ?? "";
    return {
      filters: params.has("filter") ? [...new Set(params.getAll("filter"))].filter(Boolean) : [this.#first],
      search: text("search"),
      sort: text("sort"),
      page: parseInt(text("page")) || 1,
      calls: params.getAll("call"),
      timeline: text("timeline"),
      at: text("at"),
    };
  }

  #write({ filters, search, sort, page, calls, timeline, at }) {
    const params = new URLSearchParams();
    if (filters.length === 0) params.append("filter", "");
    if (filters.length > 1 || filters[0] !== this.#first) filters.forEach((f) => params.append("filter", f));
    for (const [name, value] of Object.entries({ search, sort, page: page > 1 && page, timeline, at })) {
      if (value) params.append(name, value);
    }
    calls.forEach((key) => params.append("call", key));
    return params.toString();
  }
}
