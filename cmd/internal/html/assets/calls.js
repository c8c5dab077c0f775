// The calls that the page holds, and how to find some of them. data.go writes them.
// A call is known here by its number, and in the address by its key.

const lineKinds = ["fact", "heading", "verbatim", "detail"];

async function readCalls() {
  const holder = byId("data");
  if (holder.type === "application/json") return new Calls(JSON.parse(holder.textContent));
  const binary = atob(holder.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Calls(await new Response(unpacked).json());
}

class Calls {
  #strings;
  #calls;
  #sessions;
  #byKey;
  #byFilter;
  #sessionOf = new Map();

  constructor({ strings, columns, calls, terms, sessions, start }) {
    this.#strings = strings;
    this.#calls = calls;
    this.#sessions = sessions;
    this.#byKey = new Map(calls.map((_, call) => [this.key(call), call]));
    this.#byFilter = new Map(terms.map((term) => [term.text, term.steps]));
    sessions.forEach(({ events }, session) => {
      for (const { call } of events) if (call !== undefined) this.#sessionOf.set(call, session);
    });
    this.columns = columns;
    // filters holds the text of each term, which is its name in the address.
    this.filters = terms.map((term) => term.text);
    this.firstFilter = this.filters[start];
  }

  key = (call) => this.#strings[this.#calls[call].key];
  withKey = (key) => this.#byKey.get(key);
  hasFilter = (filter) => this.#byFilter.has(filter);
  hasSession = (call) => this.#sessionOf.has(call);

  // cells returns the text of each column for a call.
  cells(call) {
    return this.#calls[call].cells.map((n) => this.#strings[n]);
  }

  // explanation returns the lines that explain a call.
  explanation(call) {
    return this.#calls[call].lines.map((n) => ({
      kind: lineKinds[n % lineKinds.length],
      text: this.#strings[Math.floor(n / lineKinds.length)],
    }));
  }

  // session returns the session of a call, with its events in order.
  session(call) {
    const { title, summary, events } = this.#sessions[this.#sessionOf.get(call)];
    const text = (n) => this.#strings[n];
    return {
      title: text(title),
      summary: text(summary),
      events: events.map((e) => ({
        ...e, time: text(e.time), title: text(e.title), texts: (e.texts ?? []).map(text),
      })),
    };
  }

  // matching returns the calls that hold every word of a search.
  matching(search) {
    let found = [...this.#calls.keys()];
    for (const word of search.words) {
      // Calls share most of their texts, so each text is searched once.
      const has = this.#strings.map((s) => word.test(s));
      found = found.filter((call) => {
        const { cells, lines } = this.#calls[call];
        return cells.some((n) => has[n]) || lines.some((n) => has[Math.floor(n / lineKinds.length)]);
      });
    }
    return found;
  }

  // passing returns those of the calls that pass every filter.
  passing(calls, filters) {
    const passed = new Uint16Array(this.#calls.length);
    for (const filter of filters) {
      let call = 0;
      for (const step of this.#byFilter.get(filter) ?? []) passed[(call += step)]++;
    }
    return calls.filter((call) => passed[call] === filters.length);
  }

  // sorted orders calls by the column with a given title. Empty cells come last either way.
  sorted(calls, title, descending) {
    const i = this.columns.findIndex((column) => column.order && column.title === title);
    if (i < 0) return calls;
    const rank = new Map(this.columns[i].order.map((n, place) => [n, descending ? -place : place]));
    const rankOf = (call) => rank.get(this.#calls[call].cells[i]) ?? rank.size;
    return calls.sort((a, b) => rankOf(a) - rankOf(b));
  }
}
