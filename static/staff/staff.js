// What every staff page shares.
const byId = (id) => document.getElementById(id);

// On the document, because the server replaces parts of a page.
function on(type, selector, action) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) action(element, event);
  });
}

// For the page as it loads, and for each part that the server replaces.
function onContent(action) {
  document.addEventListener("DOMContentLoaded", () => action(document.body));
  document.addEventListener("htmx:after:settle", ({ target }) => action(target));
}

const worked = (event) => event.detail.ctx.response?.status < 400;
const tell = (words) => (byId("notice").textContent = words);

onContent(typeset);

// A teacher's act happens once, wherever a page says `data-acts`.
(() => {
  // The second tap of a double one is dropped, since it may land on what has taken the control's
  // place, such as Resume for Pause. So is one that comes too soon after the answer to be meant.
  const DOUBLE_TAP_MS = 500;
  const SAME_SPOT_PX = 24;
  let tap = null;
  let guarded = null;

  function dropSecondTap(event) {
    const { clientX: x, clientY: y } = event;
    const now = performance.now();
    tap = { x, y, at: now };
    if (!guarded || now - guarded.at > DOUBLE_TAP_MS || Math.hypot(x - guarded.x, y - guarded.y) > SAME_SPOT_PX) return;
    guarded.at = now;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", dropSecondTap, true);
  addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || (guarded = null), true);

  // A request that got no answer may have been carried out. Sent again, it has the same key, and
  // the server reports what it did the first time.
  const RETRY_MS = 120_000;
  const unanswered = new Map(); // By address, so that Resume makes the next Pause a new one.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  on("htmx:config:request", "[data-acts]", (_, { detail: { ctx } }) => {
    const { action, body, headers } = ctx.request;
    const asked = `${new URLSearchParams(body)}`;
    const earlier = unanswered.get(action);
    const isRetry = earlier?.asked === asked && Date.now() - earlier.at < RETRY_MS;
    const act = { asked, key: isRetry ? earlier.key : newKey(), at: Date.now(), tap };
    headers["Idempotency-Key"] = act.key;
    ctx.act = act;
    guarded = tap;
  });
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (ctx.act) unanswered.set(ctx.request.action, ctx.act);
  });
  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    if (!ctx.act) return;
    if (ctx.response.status < 500 && unanswered.get(ctx.request.action) === ctx.act) unanswered.delete(ctx.request.action);
    if (ctx.act.tap) ctx.act.tap.at = performance.now();
  });
})();

onContent((root) => {
  const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "long" });
  const minute = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  for (const time of root.querySelectorAll("time[data-local]")) {
    const format = time.dataset.local === "days" ? day : minute;
    const ends = [time.dateTime, time.dataset.until ?? time.dateTime].map((end) => format.format(new Date(end)));
    time.textContent = [...new Set(ends)].join(" to ");
  }
});

document.addEventListener("htmx:before:request", ({ target }) => {
  if (target.id !== "review") tell("");
});
document.addEventListener("htmx:error", () => tell(byId("words-offline").textContent));
on("click", "#notice", () => tell(""));
document.addEventListener("keydown", ({ key }) => key === "Escape" && tell(""));
// On a phone it lies over the button that saves the corrected mark.
on("input", ".moment", () => tell(""));

on("click", "[data-confirm]", (button, event) => {
  if (!confirm(button.dataset.confirm)) event.preventDefault();
});

// What is typed replaces what is there. A field with `autofocus` may have the focus already.
on("focusin", "[data-overtype]", (field) => field.select());
onContent(() => document.activeElement?.closest("[data-overtype]")?.select());

on("click", "[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();
  // Over plain HTTP there is no clipboard interface.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.done;
});

// A menu of several ticks names those that are ticked, and closes as any menu does.
on("change", ".picker", (picker, { target }) => {
  // "Any intent" and particular ones rule each other out.
  for (const box of picker.querySelectorAll(":checked")) {
    if (target.checked && (box.value === "any") !== (target.value === "any")) box.checked = false;
  }
  const summary = picker.querySelector("summary");
  const ticked = [...picker.querySelectorAll(":checked")].map((box) => box.parentElement.textContent);
  summary.textContent = ticked.join(", ") || summary.dataset.none;
});
for (const type of ["click", "focusin", "keydown"]) {
  document.addEventListener(type, ({ target, key }) => {
    for (const picker of document.querySelectorAll(".picker[open]")) {
      if (key === "Escape" && picker.contains(target)) picker.querySelector("summary").focus();
      if (key === "Escape" || (!key && !picker.contains(target))) picker.open = false;
    }
  });
}

on("change", ".upload input", (input) => {
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  if (input.files.length && size <= Number(input.dataset.most)) return input.form.submit();
  if (input.files.length) tell(input.dataset.tooLarge);
  input.value = "";
});
