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

document.addEventListener("htmx:before:request", ({ target }) => {
  if (target.id !== "review") tell("");
});
document.addEventListener("htmx:error", () => tell(byId("words-offline").textContent));
on("click", "#notice", () => tell(""));
document.addEventListener("keydown", ({ key }) => key === "Escape" && tell(""));
// On a phone it lies over the button that saves the corrected mark.
on("input", ".moment", () => tell(""));

// The names from a teacher's key must not outlast them on a shared device.
on("submit", "[data-sign-out]", () => sessionStorage.removeItem("stratl-key"));

on("click", "[data-confirm]", (button, event) => {
  if (!confirm(button.dataset.confirm)) event.preventDefault();
});

on("click", "[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();
  // Over plain HTTP there is no clipboard interface.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else if (!document.execCommand("copy")) return;
  button.textContent = button.dataset.done;
});

on("change", ".upload input", (input) => {
  if (input.files[0]?.size <= Number(input.dataset.most)) return input.form.submit();
  if (input.files.length) tell(input.dataset.tooLarge);
  input.value = "";
});
