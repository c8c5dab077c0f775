// A session's timeline, in a dialog that opens at one of its calls.

const nearCalls = 3; // so many events on each side of that call are never folded
const shortestFold = 4; // routine calls in a row
const messageEnd = 4; // lines, at each end of a long message

class Timeline {
  #calls;
  #dialog = byId("timeline");
  #call;

  constructor(calls, address) {
    this.#calls = calls;
    const close = () => address.go({ timeline: "" });
    byId("close").addEventListener("click", close);
    this.#dialog.addEventListener("close", () => !this.#dialog.open && address.view.timeline && close());
    this.#dialog.addEventListener("click", (e) => e.target === this.#dialog && close());
    byId("unfold").addEventListener("click", () => {
      for (const details of this.#dialog.querySelectorAll("details")) details.open = true;
      setTimeout(() => this.#scrollTo(this.#current())); // By then the folds are filled.
    });
    byId("asked").addEventListener("click", () => this.#scrollTo(this.#lastAsked()));
    byId("current").addEventListener("click", () => this.#scrollTo(this.#current()));
  }

  show(view) {
    const call = this.#calls.withKey(view.timeline);
    if (!this.#calls.hasSession(call)) return this.#dialog.close();
    if (this.#dialog.open && call === this.#call) return;
    this.#call = call;
    const { title, summary, events } = this.#calls.session(call);
    byId("session").textContent = title;
    byId("summary").textContent = summary;
    byId("events").replaceChildren();
    for (const run of Timeline.#runs(events, call)) byId("events").append(...this.#run(run));
    byId("asked").hidden = !this.#lastAsked();
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#scrollTo(this.#current());
  }

  #current() {
    return this.#dialog.querySelector("[aria-current]");
  }

  #scrollTo(event) {
    event.scrollIntoView({ block: event.offsetHeight < byId("events").clientHeight ? "center" : "start" });
    (event.querySelector(".opener") ?? event).focus({ preventScroll: true });
  }

  // lastAsked returns the user's last message before the call.
  #lastAsked() {
    let event = this.#current();
    while (event && !event.classList.contains("user")) event = event.previousElementSibling;
    return event;
  }

  // runs puts routine calls that follow one another into one run, and any other event into its own.
  static #runs(events, call) {
    const at = events.findIndex((event) => event.call === call);
    const folds = (i) => events[i]?.kind === "routine" && Math.abs(i - at) > nearCalls;
    const runs = [];
    events.forEach((event, i) => (folds(i) && folds(i - 1) ? runs.at(-1).push(event) : runs.push([event])));
    return runs;
  }

  // A fold is filled when it is first opened, since a session can have thousands of calls.
  #run(events) {
    if (events.length < shortestFold) return events.map((event) => this.#event(event));
    const list = element("ol", {});
    const details = element("details", {}, element("summary", {}, plural(events.length, "routine call")), list);
    details.addEventListener("toggle", () => events.forEach((e) => list.append(this.#event(e))), { once: true });
    return [element("li", { class: "fold" }, details)];
  }

  #event({ kind, call, time, title, texts }) {
    const head = element("p", { class: "head" }, element("b", {}, title), " ", element("time", {}, time));
    const item = element("li", { class: kind, tabindex: -1 }, head);
    if (call === undefined) {
      item.append(...texts.map(Timeline.#message));
      return item;
    }
    if (call === this.#call) item.setAttribute("aria-current", true);
    item.append(this.#opener(call, item), ...texts.map((text) => element("p", { class: "remark" }, text)));
    return item;
  }

  #opener(call, item) {
    const opener = button({ class: "opener", "aria-expanded": false }, () => {
      const open = item.querySelector(".explained");
      opener.setAttribute("aria-expanded", !open);
      if (open) open.remove();
      else item.append(explanation(this.#calls.explanation(call), new Search("")));
    }, this.#calls.cells(call)[0] || "(no input)");
    return opener;
  }

  // A long message folds its middle, since a request or a question most often stands at an end.
  static #message(text) {
    const said = (part) => element("p", { class: "said" }, part);
    const pieces = text.match(/[^\n]{1,120}(?:\s+|$)|[^]{1,120}/g) ?? [];
    if (pieces.length <= 3 * messageEnd) return said(text);
    const middle = pieces.slice(messageEnd, -messageEnd).join("");
    const summary = element("summary", {}, plural(middle.length, "more character"));
    return element("div", {}, said(pieces.slice(0, messageEnd).join("").trimEnd()),
      element("details", {}, summary, said(middle.trimEnd())), said(pieces.slice(-messageEnd).join("")));
  }
}
