// Helpers for making the page's elements. Text only ever enters them as text nodes.

const byId = (id) => document.getElementById(id);
const plural = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;

function element(tag, attributes, ...children) {
  const e = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) e.setAttribute(name, value);
  for (const child of children) e.append(child);
  return e;
}

function button(attributes, onClick, ...children) {
  const b = element("button", { type: "button", ...attributes }, ...children);
  b.addEventListener("click", onClick);
  return b;
}

// say shows a text in an element, or hides the element if there is none.
function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}
