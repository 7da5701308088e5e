// One student's panel. It is read again whenever their tile changes.
(() => {
  const [panel, log] = ["student", "student-log"].map(byId);
  const FIXED = ["student-heading", "student-flags", "student-tools"];
  let open = null; // The student's id.
  let behind = false;
  let reading = false;

  function show(parts) {
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
    const ids = new Set(parts.map((part) => part.id));
    for (const gone of [...log.children].filter((it) => !ids.has(it.id))) gone.remove();
    for (const part of parts) {
      const html = part.outerHTML;
      const shown = byId(part.id) ?? log.appendChild(document.createElement("div"));
      replacePart(shown, part, html);
    }
    showClocks();
    if (following) log.scrollTop = log.scrollHeight;
    // What was said before the panel opened is no news, so it is put there in silence.
    requestAnimationFrame(() => setTimeout(() => log.setAttribute("aria-live", "polite")));
  }

  async function read() {
    if (!open || !behind || reading) return;
    const asked = open;
    [behind, reading] = [false, true];
    try {
      const answer = await fetchPart(`${board.dataset.home}/students/${asked}`);
      const parts = parsed(await answer.text());
      if (parts[0]?.id !== FIXED[0]) throw new Error("That is not the panel.");
      if (asked === open) show(parts);
    } catch {
      behind = true;
      await new Promise((later) => setTimeout(later, 2000));
    }
    reading = false;
    read();
  }

  on("click", ".tile", (tile) => {
    // Nothing of the last student may be shown, or acted on, under this one's name.
    for (const id of FIXED) byId(id).replaceWith(Object.assign(document.createElement("div"), { id }));
    byId("student-result").replaceWith(byId("student-result").cloneNode());
    const name = document.createElement("h2");
    name.textContent = tile.querySelector("strong").textContent;
    byId("student-heading").append(name);
    log.setAttribute("aria-live", "off");
    log.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent: "Loading…" }));
    [open, behind] = [tile.id, true];
    openDialog(panel);
    read();
  });

  on("changed", ".tile", (tile) => {
    behind ||= tile.id === open;
    read();
  });
  on("removed", ".tile", (tile) => tile.id === open && panel.close());
  panel.addEventListener("close", () => (open = panel.open ? open : null));
})();
