// A search is some words and "quoted phrases", in any case. It marks them in a text.

class Search {
  #any;

  constructor(query) {
    const sources = [...query.matchAll(/"([^"]+)"|(\S+)/g)]
      .map(([, phrase, word]) => (phrase ?? word).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
      .sort((a, b) => b.length - a.length);
    this.words = sources.map((source) => new RegExp(source, "i"));
    this.#any = sources.length > 0 && new RegExp(`(${sources.join("|")})`, "i");
  }

  // marked returns a text with each match in a <mark>.
  marked(text) {
    if (!this.#any) return text;
    const marked = new DocumentFragment();
    text.split(this.#any).forEach((part, i) => marked.append(i % 2 ? element("mark", {}, part) : part));
    return marked;
  }

  // excerpts returns, for the words that are in none of the shown texts, where the others have them.
  excerpts(shown, others) {
    const excerpts = [];
    for (const word of this.words) {
      if ([...shown, ...excerpts].some((text) => word.test(text))) continue;
      const text = others.find((text) => word.test(text));
      if (text) excerpts.push(Search.#around(text, word.exec(text)));
    }
    return excerpts;
  }

  // An excerpt keeps the start of its line, which says what the line is about.
  static #around(text, match) {
    const start = 24, reach = 50;
    const from = match.index - reach, to = match.index + match[0].length + reach;
    const kept = from > start ? `${text.slice(0, start)}… ${text.slice(from, to)}` : text.slice(0, to);
    return to < text.length ? `${kept}…` : kept;
  }
}
