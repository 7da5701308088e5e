// Draw, and the small picture of a sketch that is not yet sent. A hidden field holds the sketch, so
// it is kept and delivered as words are. The pad is no part of the first load.
(() => {
  const byId = (id) => document.getElementById(id);
  const shown = new WeakMap();
  let loading = null;
  let triedAt = 0;

  function fetched(element) {
    return new Promise((settle) => {
      element.onload = () => settle(true);
      element.onerror = () => settle(false);
      setTimeout(settle, 30_000, false);
      document.head.append(element);
    });
  }

  async function load() {
    const { script, styles } = byId("pad").dataset;
    triedAt = Date.now();
    // The styles come first, so that there is never a pad without them.
    if (await fetched(Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles }))) {
      await fetched(Object.assign(document.createElement("script"), { src: script }));
    }
    loading = null;
  }

  const padIsThere = async () => window.sketchPad || (await (loading ??= load()), window.sketchPad);

  function show() {
    for (const field of document.querySelectorAll("input.drawn")) {
      const [holder, opener] = [`${field.id}-shown`, `${field.id}-draw`].map(byId);
      opener.hidden = false;
      for (const button of [opener, ...holder.querySelectorAll("button")]) button.disabled = field.readOnly;
      holder.hidden = !field.value;
      if (!field.value || shown.get(field) === field.value) continue;
      if (window.sketchPad) {
        holder.querySelector(".sketch").replaceChildren(window.sketchPad.picture(field));
        shown.set(field, field.value);
      } else if (Date.now() - triedAt > 5000) padIsThere();
    }
  }

  document.addEventListener("click", async ({ target }) => {
    const opener = target.closest("[data-draws]");
    if (!opener) return;
    const field = byId(opener.dataset.draws);
    const notice = byId(field.dataset.notice);
    const { failed } = byId("pad").dataset;
    if (notice.textContent === failed) notice.replaceChildren();
    opener.setAttribute("aria-busy", true);
    const pad = await padIsThere();
    opener.removeAttribute("aria-busy");
    if (pad) pad.open(field);
    else notice.replaceChildren(failed);
  });

  if (!byId("pad")) return;
  document.addEventListener("input", show);
  setInterval(show, 250);
  setTimeout(padIsThere, 30_000); // In case the Wi-Fi is gone by the time that Draw is pressed.
  show();
})();
