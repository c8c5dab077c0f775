// Brings the counts to life, once the calls are read.

function connect(calls, list) {
  const termsOf = (count) => count.dataset.pick.split(" ").filter(Boolean).map(Number);
  let origin;

  function goBack() {
    origin.scrollIntoView({ block: "center" });
    (origin.closest(".flow .scroll")?.nextElementSibling.firstChild ?? origin).focus({ preventScroll: true });
  }

  document.addEventListener("click", (e) => {
    const count = e.target.closest("[data-pick]");
    if (!count) return;
    origin = count;
    byId("search").value = "";
    byId("back").hidden = false;
    list.show(termsOf(count), Number(count.dataset.runs));
    byId("calls").scrollIntoView();
    (document.querySelector("#list .call button") ?? byId("search")).focus({ preventScroll: true });
  });
  byId("back").addEventListener("click", goBack);
  document.addEventListener("keydown", (e) => {
    const typing = e.target.matches("input, select");
    if (e.key === "Escape" && origin && e.target.closest("#calls") && !(typing && e.target.value)) goBack();
    if (e.key === "/" && !typing && !e.ctrlKey && !e.metaKey) {
      e.preventDefault();
      byId("search").focus();
    }
  });

  for (const count of document.querySelectorAll("button.count")) {
    const what = termsOf(count).map((term) => calls.terms[term].text);
    count.title = [`Show ${plural(Number(count.dataset.calls), "call")}`, ...what].join(" · ");
    count.disabled = false;
  }
}

// A caveat stands at the foot of every printed page.
const caveat = document.querySelector(".caveat")?.textContent;
if (caveat) document.documentElement.style.setProperty("--caveat", JSON.stringify(caveat));

// Not every browser prints what is folded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));

byId("waiting").textContent = "Reading the calls…";
try {
  const calls = await readCalls();
  const list = new List(calls);
  list.show([calls.start]);
  connect(calls, list);
  byId("waiting").hidden = true;
  byId("browser").hidden = document.querySelector(".hint").hidden = false;
  document.body.classList.add("live");
} catch (error) {
  byId("waiting").textContent = `This browser could not read the calls: ${error}`;
}
