// Brings the page to life, once the calls are read.

function start(calls) {
  const address = new Address(calls.firstFilter, show);
  const list = new List(calls, address), timeline = new Timeline(calls, address);

  function show(view) {
    list.show(view);
    timeline.show(view);
    const lacking = [
      ...view.filters.filter((filter) => !calls.hasFilter(filter)).map((filter) => `filter “${filter}”`),
      ...[...view.calls, view.timeline].filter((key) => key && calls.withKey(key) === undefined).map((key) => `call ${key}`),
    ];
    say("lacking", lacking.length > 0 ? `The link may be to another report: this one has no ${lacking.join(", no ")}.` : "");
  }

  // reveal scrolls to what the address names. A filter must not hide the call that a link is to.
  function reveal() {
    const linked = calls.withKey(address.view.calls[0]);
    const opener = () => document.querySelector('#list [aria-expanded="true"]');
    if (linked !== undefined && !opener()) show(Object.assign(address.view, { filters: [], search: "" }));
    const chosen = address.choosesCalls() || !byId("lacking").hidden;
    (byId(address.view.at) ?? opener() ?? (chosen ? byId("calls") : null))?.scrollIntoView();
    if (!address.view.at && !address.view.timeline) opener()?.focus({ preventScroll: true });
  }

  connectCounts(calls, address, list);
  connectTimelines(calls, address);
  connectAnchors(address);
  connectSearchKey();
  byId("waiting").hidden = true;
  byId("browser").hidden = document.querySelector(".hint").hidden = false;
  document.body.classList.add("live");
  show(address.view);
  reveal();
  // An address that the page didn't write itself has no state, and no place to scroll back to.
  addEventListener("hashchange", () => history.state ?? reveal());
}

byId("waiting").textContent = "Reading the calls…";
try {
  start(await readCalls());
} catch (error) {
  say("waiting", `This browser could not read the calls: ${error}`);
}
