// A call's explanation, as the table of calls and the timeline show it.

function explanation(lines, search) {
  return element("div", { class: "explained" }, ...lines.map((line) => explanationLine(line, search)));
}

function explanationLine({ kind, text }, search) {
  if (kind === "heading") return element("h3", {}, search.marked(text));
  if (kind === "verbatim") return element("pre", { tabindex: 0 }, search.marked(text));
  // A fact's name is set apart, unless that would cut a match in two.
  const named = kind === "fact" && !search.words.some((word) => word.test(text));
  const name = named ? (text.match(/^[A-Z][^:/]{0,40}: /)?.[0] ?? "") : "";
  return element("p", { class: kind }, element("span", {}, name), search.marked(text.slice(name.length)));
}
