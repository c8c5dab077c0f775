// What the style sheet can't do for a printed page.

// A caveat stands at the foot of every page.
const caveat = document.querySelector(".caveat")?.textContent;
if (caveat) document.documentElement.style.setProperty("--caveat", JSON.stringify(caveat));

// Not every browser prints what is folded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
