// What leads from the document to the calls: counts, links to timelines, anchors and keys.

function connectCounts(calls, address, list) {
  const filtersOf = (count) => [...new Set(count.dataset.pick.split(" ").filter(Boolean).map((n) => calls.filters[n]))];
  let origin;

  function goBack() {
    origin.scrollIntoView({ block: "center" });
    (origin.closest(".flow .scroll")?.nextElementSibling.firstChild ?? origin).focus({ preventScroll: true });
  }

  document.addEventListener("click", (e) => {
    const count = e.target.closest("[data-pick]");
    if (!count) return;
    origin = count;
    byId("back").hidden = false;
    const { runs, call } = count.dataset;
    address.select({ filters: filtersOf(count), search: "", runs: Number(runs), calls: call ? [calls.key(call)] : [] });
    list.focusTop();
  });
  byId("back").addEventListener("click", goBack);
  byId("calls").addEventListener("keydown", (e) => {
    if (e.key === "Escape" && origin && !(e.target.matches("input, select") && e.target.value)) goBack();
  });

  for (const count of document.querySelectorAll("button.count")) {
    count.title = [`Show ${plural(Number(count.dataset.calls), "call")}`, ...filtersOf(count)].join(" · ");
    count.disabled = false;
  }
}

function connectTimelines(calls, address) {
  for (const link of document.querySelectorAll("[data-timeline]")) {
    const call = Number(link.dataset.timeline);
    link.addEventListener("click", () => address.go({ timeline: calls.key(call) }));
    link.disabled = !calls.hasSession(call);
  }
}

// A plain anchor would take the reader's choices out of the address.
function connectAnchors(address) {
  document.addEventListener("click", (e) => {
    const anchor = e.target.closest('a[href^="#"]');
    if (!anchor || !address.choosesCalls() || e.ctrlKey || e.metaKey || e.shiftKey) return;
    e.preventDefault();
    const target = byId(anchor.hash.slice(1));
    address.go({ at: target.id });
    target.tabIndex = -1;
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  });
}

function connectSearchKey() {
  document.addEventListener("keydown", (e) => {
    if (e.key !== "/" || e.target.closest("input, select, dialog") || e.ctrlKey || e.metaKey) return;
    e.preventDefault();
    byId("search").focus();
  });
}
