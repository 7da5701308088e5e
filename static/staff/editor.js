// The form of a strategy, condition, problem or study: live checks, tabs, and unsaved work.
(() => {
  const form = byId("editor");
  if (!form) return;
  const fields = byId("fields");
  let edits = document.querySelector("[data-unsaved]") ? 1 : 0;
  let editsSent = 0;
  let editsSaved = 0;

  const unsaved = () => edits !== editsSaved;
  const showSaved = () => form.classList.toggle("unsaved", unsaved());

  // A condition's fields that do not apply are neither shown nor sent. See `ignored_keys`.
  function showWhatApplies() {
    if (!form.querySelector("[data-if]")) return;
    const { intents_from: source, strategy, tracer, hand_over: handOver, answer_guard: guard } = form.elements;
    const steered = source.value !== "nowhere";
    const traceable = !strategy.dataset.untraced.split(" ").includes(strategy.value);
    const fast = tracer.value === "fast";
    const holds = {
      steered,
      traceable,
      fast,
      traced: traceable && tracer.value !== "none",
      tracedByModel: !fast || handOver.value !== "no",
      selector: source.value === "model",
      guarded: steered && guard.checked,
    };
    for (const part of form.querySelectorAll("[data-if]")) part.hidden = !holds[part.dataset.if];
    for (const field of form.querySelectorAll("[data-if] :is(input, select, textarea)")) field.disabled = Boolean(field.closest("[hidden]"));
  }
  showWhatApplies();

  function edited() {
    showWhatApplies();
    edits += 1;
    tell("");
    showSaved();
    htmx.trigger(byId("review"), "review");
  }

  on("input", "#editor :not([data-adds]):is(input, select, textarea)", edited);
  on("htmx:before:request", "[data-saves]", () => (editsSent = edits));
  on("htmx:before:response", "[data-saves], [hx-confirm]", (source, event) => {
    if (worked(event)) editsSaved = source.matches("[data-saves]") ? editsSent : edits;
    showSaved();
  });
  addEventListener("beforeunload", (event) => {
    if (unsaved()) event.preventDefault();
  });
  on("click", "[data-saved-only]", (_, event) => {
    if (!unsaved()) return;
    event.preventDefault();
    tell(byId("words-unsaved").textContent);
  });

  // Adding or removing a row replaces the fields, so nothing may be typed meanwhile.
  const rows = () => [...fields.querySelectorAll("fieldset.row, .button")].filter((it) => !it.closest("[hidden]"));
  let pressedAt = -1;
  on("htmx:before:request", "#fields button", (button) => {
    pressedAt = rows().findLastIndex((it) => it.contains(button));
    fields.inert = true;
  });
  on("htmx:finally:request", "#fields button", (button) => {
    fields.inert = false;
    button.focus(); // It is still there if the server refused.
  });

  // After a removal the focus goes to what took the row's place.
  function keepPlace() {
    const next = rows()[pressedAt] ?? rows().pop();
    if (next?.matches("fieldset")) next.tabIndex = -1;
    next?.focus();
  }

  function showTab(chosen) {
    for (const tab of document.querySelectorAll("[role=tab]")) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    document.dispatchEvent(new Event("tab"));
  }

  function chooseTab(tab) {
    showTab(tab);
    if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
    history.replaceState(null, "", tab.id.replace("tab-", "#"));
  }

  on("click", "[role=tab]", chooseTab);
  on("keydown", "[role=tab]", (tab, { key }) => {
    const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[key];
    if (!next) return;
    chooseTab(next);
    next.focus();
  });

  function goTo(part) {
    const panel = part.closest("[role=tabpanel]");
    if (panel) chooseTab(byId(panel.getAttribute("aria-labelledby")));
    part.scrollIntoView({ block: "center" });
    const field = part.querySelector("textarea") ?? part.querySelector("summary, .field > :is(input, select)");
    field?.focus({ preventScroll: true });
  }

  on("click", "[data-part] a", (link, event) => {
    event.preventDefault();
    const part = byId(link.parentElement.dataset.part);
    if (part) goTo(part);
  });

  on("click", "#graph:not(.stale) .node", (node) => {
    goTo(byId([...node.classList].find((name) => name.startsWith("part-"))));
  });

  // Each finding shows beside its field too, since on a phone the checks are far away.
  function markFindings() {
    for (const note of form.querySelectorAll(".finding")) note.remove();
    for (const finding of document.querySelectorAll("#checks [data-part]")) {
      const note = document.createElement("p");
      note.className = `finding ${finding.className}`;
      note.textContent = finding.dataset.words;
      byId(finding.dataset.part)?.append(note);
    }
    const mistake = document.querySelector("#checks .mistake");
    byId("to-checks").hidden = !mistake;
    // The checks are replaced at each pause in typing, so only a change is read out.
    const spoken = byId("first-mistake");
    const words = mistake ? mistake.textContent.trim() : spoken.textContent && "No mistakes.";
    if (spoken.textContent !== words) spoken.textContent = words;
  }

  onContent((root) => {
    if (root === document.body || root === fields) {
      const tab = byId(`tab-${location.hash.slice(1)}`) ?? document.querySelector("[role=tab]");
      if (tab) showTab(tab);
      const linked = location.hash.startsWith("#part-") && byId(location.hash.slice(1));
      if (linked) goTo(linked);
    }
    if (root === fields) {
      fields.inert = false;
      if (fields.querySelector("[data-unedited]")) htmx.trigger(byId("review"), "review");
      else edited();
      const added = fields.querySelector("[data-added]");
      if (added) goTo(added);
      else keepPlace();
    } else {
      markFindings();
      showSaved();
    }
  });

  on("keydown", "[data-adds], .when", (field, event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    field.closest(".beside")?.querySelector("button").click();
  });

  // The features' names, to tap instead of typing.
  on("focusin", ".when", (when) => {
    when.after(byId("words"));
    byId("words").hidden = false;
  });
  on("pointerdown", "#words button", (_, event) => event.preventDefault());
  on("click", "#words button", (word) => {
    const when = word.parentElement.previousElementSibling;
    const gap = /[^\s(]$/.test(when.value.slice(0, when.selectionStart)) ? " " : "";
    when.setRangeText(`${gap}${word.textContent} `, when.selectionStart, when.selectionEnd, "end");
    when.focus();
    edited();
  });
})();
