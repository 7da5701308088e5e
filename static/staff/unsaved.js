// Saving one form never loses what was typed into another. `data-edits` names a form, or a box of
// forms, whose changes are work. The server's half is in app/web/stale_forms.py.
(() => {
  function isChanged(field) {
    if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
    if (!field.matches("select")) return field.value !== field.defaultValue;
    const first = [...field.options].findLastIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(first, 0);
  }

  const holdsChanges = (part) => [...part.querySelectorAll("input, select, textarea")].some(isChanged);
  const unsavedBeside = (source) => [...document.querySelectorAll("[data-edits]")].filter((part) => !part.contains(source) && holdsChanges(part));

  function mark() {
    for (const part of document.querySelectorAll("[data-edits]")) part.classList.toggle("unsaved", holdsChanges(part));
  }
  // A click too, since a button may tick boxes. The window hears it last.
  for (const type of ["input", "click", "pageshow"]) addEventListener(type, mark);

  // What takes the page away with it is saved by doing so.
  let leavingFor = null;
  addEventListener("submit", (event) => (leavingFor = event.defaultPrevented ? null : event.target));
  addEventListener("beforeunload", (event) => {
    if (unsavedBeside(leavingFor).length) event.preventDefault();
    leavingFor = null;
  });

  // The page as the server now has it, around the very elements that hold changes. So a chosen file
  // stays, names reach no storage, and each form still says which version it was opened on.
  async function renewAround(source, address) {
    const answer = await fetch(address).catch(() => null);
    if (!answer?.ok || answer.redirected) return false;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const main = page.getElementById("main");
    const kept = unsavedBeside(source);
    const twins = kept.map((part) => main?.querySelector(`[data-edits="${CSS.escape(part.dataset.edits)}"]`));
    if (!main || twins.includes(null)) return false;
    const { scrollX, scrollY } = window;
    byId("main").replaceWith(main);
    twins.forEach((twin, number) => twin.replaceWith(kept[number]));
    document.title = page.title;
    history.replaceState(null, "", address);
    htmx.process(main);
    main.dispatchEvent(new Event("htmx:after:settle", { bubbles: true }));
    scrollTo(scrollX, scrollY);
    // The button that had the focus is gone, and the next thing to do is to save the rest.
    kept[0]?.querySelector("button")?.focus({ preventScroll: true });
    tell(byId("words-others-unsaved").textContent);
    return true;
  }

  document.addEventListener("htmx:after:request", async (event) => {
    const { sourceElement: source, hx } = event.detail.ctx;
    if (!hx.redirect) return;
    const address = new URL(hx.redirect, location);
    if (address.pathname === location.pathname && unsavedBeside(source).length) {
      event.preventDefault();
      if (await renewAround(source, address)) return;
    }
    leavingFor = source;
    if (event.defaultPrevented) location.assign(address);
  });
})();
