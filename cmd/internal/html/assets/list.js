// The table of calls: which calls a view lists, in what order, one page of rows at a time.

const pageRows = 50;

class List {
  #calls;
  #address;
  #controls;
  #rows;
  #headers;
  #page = 1;
  #pages = 1;
  #shown; // what the rows were made from, so that opening one doesn't make them all again

  constructor(calls, address) {
    this.#calls = calls;
    this.#address = address;
    this.#controls = new Controls(calls, address);
    this.#rows = new Rows(calls, address);
    this.#headers = calls.columns.map((column) => this.#header(column));
    byId("list").tHead.rows[0].append(...this.#headers, element("td", {}));
    byId("previous").addEventListener("click", () => this.#turn(this.#page - 1));
    byId("next").addEventListener("click", () => this.#turn(this.#page + 1));
    byId("page").addEventListener("change", (e) => this.#turn(parseInt(e.target.value) || 1));
  }

  show(view) {
    const search = new Search(view.search);
    const matches = this.#calls.matching(search);
    const descending = view.sort.startsWith("-"), title = view.sort.slice(descending ? 1 : 0);
    const found = this.#calls.sorted(this.#calls.passing(matches, view.filters), title, descending);
    const open = view.calls.map(this.#calls.withKey);

    // An open call decides the page, since a link may be older than this file.
    const place = found.indexOf(open[0]);
    this.#pages = Math.max(1, Math.ceil(found.length / pageRows));
    this.#page = place >= 0 ? Math.floor(place / pageRows) + 1 : this.#within(view.page);
    const listed = found.slice((this.#page - 1) * pageRows, this.#page * pageRows);
    const shown = JSON.stringify([listed, view.search]);
    if (shown !== this.#shown) this.#rows.list(listed, search);
    this.#shown = shown;
    this.#rows.open(open);

    this.#controls.show(view, found.length, search.words.length > 0 ? matches.length - found.length : 0);
    this.#showOrder(title, descending);
    this.#showPager();
  }

  // focusTop brings the top of the table into the window, and the keyboard to its first row.
  focusTop() {
    const first = document.querySelector("#list .opener") ?? byId("search");
    byId("calls").scrollIntoView();
    // In a small window the menus would leave no room for rows.
    if (first.getBoundingClientRect().top > innerHeight / 2) byId("status").scrollIntoView();
    first.focus();
  }

  #within(page) {
    return Math.max(1, Math.min(page, this.#pages));
  }

  #turn(page) {
    if (this.#within(page) === this.#page) return this.#showPager();
    this.#address.go({ page: this.#within(page), calls: [] });
    this.focusTop();
  }

  #showPager() {
    Object.assign(byId("page"), { max: this.#pages, value: this.#page });
    byId("pages").textContent = `of ${this.#pages.toLocaleString("en")}`;
    // A button that is really disabled would drop the keyboard's focus.
    byId("previous").setAttribute("aria-disabled", this.#page === 1);
    byId("next").setAttribute("aria-disabled", this.#page === this.#pages);
  }

  // A column's header goes from its usual order to the reverse, and then back to the logs' order.
  #header({ title, order, descending }) {
    const orders = descending ? [`-${title}`, title, ""] : [title, `-${title}`, ""];
    const sort = () => this.#address.select({ sort: orders[(orders.indexOf(this.#address.view.sort) + 1) % 3] });
    return element("th", { scope: "col" }, order ? button({ "data-sorts": title }, sort, title) : title);
  }

  #showOrder(title, descending) {
    this.#calls.columns.forEach((column, i) => {
      const sorted = column.order && column.title === title;
      this.#headers[i].ariaSort = sorted ? (descending ? "descending" : "ascending") : null;
    });
  }
}
