// The board's tiles and controls.
const board = byId("board");
const sources = new WeakMap(); // The HTML that each part was last made from.

function parsed(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return [...holder.content.children];
}

function replacePart(shown, part, html) {
  if (sources.get(shown) === html) return;
  const hadFocus = shown.contains(document.activeElement);
  sources.set(part, html);
  typeset(part); // Before it is on the page, or each formula is announced again.
  shown.replaceWith(part);
  htmx.process(part);
  if (hadFocus) (part.querySelector("button, a") ?? part.closest("dialog, header").querySelector("button, a")).focus();
}

// --- The clocks. They only show the server's deadlines.

let serverAhead = 0;
const asClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const write = (element, words) => element.textContent !== words && (element.textContent = words);

function showClocks() {
  for (const clock of document.querySelectorAll(".left")) {
    const left = clock.dataset.left ?? (clock.dataset.ends - Date.now() - serverAhead) / 1000;
    write(clock, asClock(Math.max(0, Math.ceil(left))));
  }
}

(() => {
  const tiles = byId("tiles");
  const find = byId("find");
  const title = document.title;

  // --- A tile's words change at once. Its place waits until no finger is near.

  const SETTLE = 2000;
  let order = [];
  let touchedAt = 0;
  let pressed = false;
  for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    tiles.addEventListener(type, () => (touchedAt = Date.now()), { passive: true });
  }
  addEventListener("scroll", () => (touchedAt = Date.now()), { passive: true });
  tiles.addEventListener("pointerdown", () => (pressed = true));
  for (const type of ["pointerup", "pointercancel", "blur"]) {
    addEventListener(type, () => {
      if (pressed) touchedAt = Date.now();
      pressed = false;
    });
  }

  function showTile(id, html) {
    const shown = byId(id);
    if (shown && sources.get(shown) === html) return;
    const [next] = parsed(html);
    // The button itself stays, so that a tap or the focus on it is never lost.
    const tile = shown ?? tiles.appendChild(next);
    if (shown) {
      Object.assign(tile, { className: next.className }).replaceChildren(...next.childNodes);
      tile.dataset.panel = next.dataset.panel;
    }
    sources.set(tile, html);
    tile.dispatchEvent(new Event("changed", { bubbles: true }));
  }

  const alphabet = new Intl.Collator(undefined, { numeric: true });
  const nameOn = (tile) => tile.querySelector("[data-participant]");
  const isFlagged = (tile) => tile.classList.contains("flagged");
  const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();

  function isSought(tile) {
    const { textContent, dataset } = nameOn(tile);
    const names = folded(`${textContent} ${dataset.pseudonym ?? ""}`);
    return folded(find.value).split(/[\s,]+/).every((word) => names.includes(word));
  }

  // Those who need their teacher, in the server's order, and then the rest by the name that shows.
  function arrange() {
    if (pressed || Date.now() - touchedAt < SETTLE) return;
    const all = order.map(byId);
    const calm = all.filter((tile) => !isFlagged(tile));
    calm.sort((one, other) => alphabet.compare(nameOn(one).textContent, nameOn(other).textContent));
    const sorted = [...all.filter(isFlagged), ...calm];
    const found = sorted.filter(isSought);
    const others = sorted.filter((tile) => !found.includes(tile));
    for (const tile of found) tile.hidden = false;
    for (const tile of others) tile.hidden = !isFlagged(tile); // A search never hides a flag.
    write(byId("none-found"), found.length || !all.length ? "" : "No student here has that name.");

    const wanted = [...found, ...others];
    if (wanted.length === tiles.children.length && wanted.every((tile, place) => tile === tiles.children[place])) return;
    const focused = document.activeElement;
    tiles.replaceChildren(...wanted);
    if (tiles.contains(focused)) focused.focus({ preventScroll: true });
  }

  find.addEventListener("input", () => {
    touchedAt = 0;
    arrange();
  });

  function showBoard({ at, parts, order: latest }) {
    serverAhead = at - Date.now();
    order = latest;
    for (const id of order) showTile(id, parts[id]);
    for (const tile of [...tiles.children]) {
      if (order.includes(tile.id)) continue;
      tile.dispatchEvent(new Event("removed", { bubbles: true }));
      tile.remove();
    }
    for (const id of ["steps", "state", "plan", "step-list", "sent-notice", "rules-alone", "counts"]) replacePart(byId(id), parsed(parts[id])[0], parts[id]);
    const needing = byId("needing");
    write(byId("spoken"), needing.textContent);
    document.title = Number(needing.dataset.count) ? `(${needing.dataset.count}) ${title}` : title;
    byId("no-tiles").hidden = order.length > 0;
    queueMicrotask(arrange); // After key.js has put names on the new tiles.
    showClocks();
  }

  function showLiveness(state, age) {
    const line = byId("liveness");
    if (line.dataset.state !== state) {
      line.dataset.state = document.body.dataset.liveness = state;
      const link = Object.assign(document.createElement("a"), { href: location.href, textContent: "Sign in" });
      const since = document.createElement("span");
      since.setAttribute("aria-hidden", true);
      const words = {
        live: ["Live"],
        stale: ["Out of date", since, ". Reconnecting…"],
        "signed-out": ["Out of date: you are signed out. ", link],
        "not-yours": ["This class is no longer yours."],
      }[state];
      line.replaceChildren(...words);
      write(byId("student-stale"), state === "live" ? "" : line.textContent);
    }
    if (state === "stale") write(line.querySelector("span"), ` by ${asClock(Math.floor(age / 1000))}`);
  }

  const { home, first } = board.dataset;
  const refresh = followBoard({ home, first: JSON.parse(first), onBoard: showBoard, onLiveness: showLiveness });
  setInterval(() => {
    arrange();
    showClocks();
  }, 250);

  // --- Dialogs

  on("click", "[data-open]", (button) => openDialog(byId(button.dataset.open)));
  on("click", "[data-close]", (button) => button.closest("dialog").close());
  on("click", "dialog", (dialog, { target, clientX: x, clientY: y }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      touchedAt = Date.now();
      document.body.append(byId("notice"));
      dialog.querySelector(".result")?.replaceChildren();
    });
  }

  document.addEventListener("htmx:finally:request", (event) => {
    refresh();
    const form = event.target.closest?.("[data-closes]");
    if (!form || !worked(event)) return;
    form.reset();
    form.closest("dialog").close();
  });
})();

function openDialog(dialog) {
  tell("");
  dialog.append(byId("notice")); // Nothing outside a modal dialog can show above it.
  dialog.showModal();
}
