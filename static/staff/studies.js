// A study's pages: printing, ticking a whole class, and a class list's preview.
on("click", "[data-print]", () => print());

on("click", "[data-tick-all]", (button) => {
  for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = true;
});

// A preview of an earlier list must not stay beside a changed one.
on("input", "#class-list", (form, { target }) => {
  byId("list-preview").replaceChildren();
  const sources = ["names", "file", "count"].map((name) => form.elements[name]);
  // A chosen file cannot be taken back by hand, so the latest way of giving the list wins.
  if (sources.includes(target) && target.name !== "file") form.elements.file.value = "";
});

// Until the preview has caught up with a choice, its button would make codes for the earlier one.
on("change", "#list-choices", () => {
  for (const button of document.querySelectorAll("[data-list-outcome] button")) button.disabled = true;
});
on("submit", "#list-choices", (_, event) => event.preventDefault());

onContent((root) => {
  const isChoosing = byId("list-choices")?.contains(document.activeElement);
  if (root.id === "list-preview" && !isChoosing) root.scrollIntoView({ block: "nearest" });
});

// An estimate is of the form as it was, so a change asks for a new one.
on("input", ".new-run", () => byId("estimate").replaceChildren());

// The design's form. The server does the same to a form that comes without these.
const inEditor = (selector) => [...document.querySelectorAll(`#editor ${selector}`)];

// What a row changed of one condition would otherwise be laid over the next.
on("input", '[name^="conditions."][name$=".based_on"]', (menu) => {
  const row = menu.closest("fieldset");
  for (const key of ["strategy", "tracer", "placement", "model", "more", "was"]) row.querySelector(`[name$=".${key}"]`).value = "";
  row.querySelector(".more")?.remove();
});

on("input", "#editor #field-language", (menu) => {
  const words = (text) => text.trim().split(/\s+/).join(" ");
  const texts = JSON.parse(byId("built-in").value);
  for (const field of inEditor(':is([name="assent"], [name="purpose"], textarea[name*="questionnaire."])')) {
    const known = texts.find((forms) => Object.values(forms).some((form) => words(form) === words(field.value)));
    if (known) field.value = known[menu.value];
  }
});

// The plan's menu follows the items, and so does its choice when that item is renamed.
on("input", '[name^="questionnaire."]:is([name$=".id"], [name$=".kind"])', () => {
  const menu = byId("field-analysis-primary_outcome");
  for (const row of inEditor("#part-questionnaire fieldset")) {
    const name = row.querySelector('[name$=".id"]').value.trim().toLowerCase();
    let option = menu.querySelector(`[data-item="${row.id}"]`);
    if (!option) menu.append((option = new Option()));
    option.dataset.item = row.id;
    option.value = name;
    option.text = `rating: ${name}`;
    if (row.querySelector('[name$=".kind"]').value !== "scale" && !option.selected) option.remove();
  }
});

// The picture and the plan's menu follow what is typed. What has not changed stays, under a finger.
function renew(part, fresh) {
  if (part.textContent.replace(/\s/g, "") === fresh.content.textContent.replace(/\s/g, "")) return;
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  const { value } = part;
  part.replaceChildren(fresh.content);
  htmx.process(part);
  if (part.matches("select")) keepChoice(part, value);
  if (focused) byId(focused)?.focus();
}

function keepChoice(menu, value) {
  if (![...menu.options].some((option) => option.value === value)) menu.prepend(new Option(`${value} (missing)`, value));
  menu.value = value;
}

// In the short form, only the subscales come from the server, which knows their outcomes' names.
onContent(() => {
  const [fresh, menu] = [byId("fresh-subscales"), byId("field-analysis-primary_outcome")];
  if (!fresh) return;
  const { value } = menu;
  const old = [...menu.options].filter((option) => /^subscale: | \(missing\)$/.test(option.text));
  if (old.map((option) => option.text).join("") !== fresh.content.textContent) {
    for (const option of old) option.remove();
    menu.append(fresh.content);
    keepChoice(menu, value);
  }
  fresh.remove();
});

onContent(() => {
  for (const fresh of document.querySelectorAll("#review [data-renews]")) {
    // The checks of a form that has since been rearranged are of other lessons.
    if (byId(fresh.dataset.renews) && !byId("fields").inert) renew(byId(fresh.dataset.renews), fresh);
    fresh.remove();
  }
  for (const tile of inEditor("[data-step]")) {
    tile.classList.toggle("has-mistake", Boolean(document.querySelector(`#checks .mistake[data-part="${tile.dataset.step}"]`)));
  }
});

on("click", "#checks [data-part] a", (link) => {
  inEditor(`[data-step="${link.parentElement.dataset.part}"][aria-expanded="false"]`)[0]?.click();
});

// The focus stays on what was moved, to move it again, and goes back to a step that was closed.
onContent((root) => {
  const linked = root === document.body && location.hash.startsWith("#part-lessons-") && byId(location.hash.slice(1));
  const part = linked || (root.id === "fields" && root.querySelector("#panel-steps [data-added]"));
  if (!part) return;
  const { done } = byId("panel-steps").dataset;
  const tile = done === "close" && root.querySelector(`[data-step="${part.id}"]`);
  const again = ["earlier", "later"].includes(done) && part.querySelector(".arranging").querySelector(`[data-does="${done}"]`);
  // After the editor has centred the part, and put the focus in its first text.
  setTimeout(() => {
    const isTall = part.offsetHeight > innerHeight * 0.6;
    if (isTall) part.scrollIntoView();
    const first = !part.contains(document.activeElement) && part.querySelector(".field > :is(input, select)");
    const next = tile || again || first || document.activeElement;
    next.focus();
    next.scrollIntoView({ block: "nearest" });
  });
});

// On a phone the checks are far from the button, and this must be read before it is pressed.
onContent(() => {
  if (!byId("amending")) return;
  byId("amending").replaceChildren(...(byId("consequences")?.cloneNode(true).children ?? []));
  byId("to-amending").hidden = !byId("consequences");
});
