// The calls that the page holds, and how to find some of them. data.go writes them.

const lineKinds = ["fact", "heading", "verbatim", "detail"];

async function readCalls() {
  const holder = document.getElementById("data");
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
  #lowered;

  constructor({ strings, columns, calls, terms, start }) {
    this.#strings = strings;
    this.#calls = calls;
    Object.assign(this, { columns, terms, start });
  }

  // cells returns the text of each column for a call.
  cells(call) {
    return this.#calls[call].slice(0, this.columns.length).map((n) => this.#strings[n]);
  }

  // explanation returns the lines that explain a call.
  explanation(call) {
    return this.#calls[call].slice(this.columns.length).map((n) => ({
      kind: lineKinds[n % lineKinds.length],
      text: this.#strings[Math.floor(n / lineKinds.length)],
    }));
  }

  // find returns the calls for which all the terms hold, and whose text has every word or "quoted phrase" of query.
  find(terms, query) {
    const met = new Uint16Array(this.#calls.length);
    for (const term of terms) {
      let call = 0;
      for (const step of this.terms[term].steps) met[(call += step)]++;
    }
    let found = [];
    met.forEach((n, call) => n === terms.length && found.push(call));
    for (const [, phrase, word] of query.toLowerCase().matchAll(/"([^"]+)"|(\S+)/g)) {
      found = this.#having(found, phrase ?? word);
    }
    return found;
  }

  // Calls share most of their texts, so each text is searched once.
  #having(calls, word) {
    this.#lowered ??= this.#strings.map((s) => s.toLowerCase());
    const has = this.#lowered.map((s) => s.includes(word));
    const cells = this.columns.length;
    return calls.filter((call) => this.#calls[call].some((n, i) => has[i < cells ? n : Math.floor(n / lineKinds.length)]));
  }
}
