// A rater's page. Its controls hold the marks, so the keys and the pointer do the same things.
const rating = (() => {
  const form = byId("rating");
  const all = (selector, root = form) => [...root.querySelectorAll(selector)];
  const turns = all(".turn");
  const steps = all(".step");
  const verdictOf = (step) => step.querySelector(":checked[type=radio]")?.value;
  const turnOf = (row) => row.querySelector("select").value;
  const found = () => steps.filter((it) => verdictOf(it) === "found");
  let turn = turns[0];
  let step = steps.find((it) => !verdictOf(it)) ?? steps[0];

  function badge(row, words, look) {
    const chip = Object.assign(document.createElement("span"), { className: `chip ${look}`, textContent: words });
    form.querySelector(`[data-turn="${turnOf(row)}"] .badges`).append(chip, " ");
  }

  function draw() {
    for (const it of turns) it.classList.toggle("current", it === turn);
    for (const it of all(".badges")) it.replaceChildren();
    for (const it of all("[data-current-turn]")) it.textContent = turn.dataset.turn;
    for (const it of steps) {
      const verdict = verdictOf(it);
      const pointed = verdict === "found" || verdict === "revealed";
      it.classList.toggle("current", it === step);
      it.querySelector("select").hidden = !pointed;
      if (pointed) badge(it, `step ${it.dataset.number} ${verdict}`, verdict);
    }
    for (const it of all(".rsm")) badge(it, "RSM", "lit");
    for (const it of all(".labels")) {
      const names = all(":checked", it).map((box) => box.dataset.name).join(", ");
      it.querySelector("summary span").textContent = "labelled" in it.dataset ? names || "none" : "not labelled";
    }
    const rsms = byId("rsms") ? ` · RSMs: ${all(".rsm").length}` : "";
    const labelled = all(".labels").length ? ` · Labelled: ${all("[data-labelled]").length} of ${all(".labels").length}` : "";
    const tally = `Found: ${found().length} of ${steps.length}${rsms}${labelled}`;
    if (byId("tally").textContent !== tally) byId("tally").textContent = tally;
  }

  function goTo(chosen) {
    turn = chosen ?? turn;
    draw();
    turn?.focus({ preventScroll: true });
    turn?.scrollIntoView({ block: "nearest" });
  }

  function pick(chosen) {
    step = chosen ?? step;
    draw();
    step.scrollIntoView({ block: "nearest" });
  }

  const stepOf = (row) => ["step", row.dataset.number, { value: verdictOf(row), turn: verdictOf(row) === "not_reached" ? "" : turnOf(row) }];
  const rsmOf = (row) => ["rsm", row.dataset.number, { value: row.querySelector("input").value, turn: turnOf(row) }];

  function labelsOf(labels) {
    const number = labels.closest(".turn").dataset.turn;
    return ["features", number, { value: all(":checked", labels).map((box) => box.value).sort().join(""), turn: number }];
  }

  // Each state that a mark has had on this page. The server refuses to replace any other, which
  // must be another tab's. With retries, the page cannot know which of them the server has.
  const shown = new Map();

  function note(kind, number, { value = "", turn = "" }) {
    const key = `${kind} ${number}`;
    shown.set(key, (shown.get(key) ?? new Set()).add(`${turn} ${value.trim()}`));
    return key;
  }
  for (const mark of [...steps.filter(verdictOf).map(stepOf), ...all(".rsm").map(rsmOf), ...all(".labels[data-labelled]").map(labelsOf)]) note(...mark);

  function save(kind, number, fields) {
    const key = note(kind, number, fields);
    tell("");
    saving.save(key, { kind, number, known: [...shown.get(key)].join("\n"), ...fields });
    draw();
  }

  const saveStep = (row) => save(...stepOf(row));
  const saveRsm = (row) => save(...rsmOf(row));

  function saveLabels(labels) {
    labels.dataset.labelled = "";
    save(...labelsOf(labels));
  }

  on("click", ".turn", (clicked) => {
    turn = clicked;
    draw();
  });

  // A click, not a change, so that the same verdict can be moved to another turn.
  on("click", ".step [type=radio]", (radio) => {
    step = radio.closest(".step");
    if (turn) step.querySelector("select").value = turn.dataset.turn;
    saveStep(step);
  });
  on("change", ".step select", (select) => saveStep(select.closest(".step")));

  on("click", "#add-rsm", () => {
    const taken = all(".rsm").map((it) => Number(it.dataset.number));
    if (taken.length >= form.dataset.mostRsms) return tell(`A transcript may have ${taken.length} RSMs at most.`);
    const row = byId("new-rsm").content.firstElementChild.cloneNode(true);
    let number = 1;
    while (taken.includes(number)) number++;
    row.dataset.number = number;
    row.querySelector("select").value = turn.dataset.turn;
    byId("rsms").append(row);
    saveRsm(row);
    row.scrollIntoView({ block: "nearest" });
  });
  on("input", ".rsm", saveRsm);
  on("click", ".rsm [data-remove]", (button) => {
    const row = button.closest(".rsm");
    row.remove();
    save("rsm", row.dataset.number, { kind: "removed_rsm" });
    turn.focus({ preventScroll: true });
  });

  on("change", "#guess input", ({ value }) => save("guess", 0, { value }));
  on("change", ".labels", saveLabels);
  on("click", "[data-labels-done]", (button) => {
    const labels = button.closest(".labels");
    saveLabels(labels);
    labels.open = false;
    turn.focus({ preventScroll: true });
  });

  // With the focus left on a radio button, the next arrow key would change the mark.
  on("click", ".marks [type=radio]", (radio, { pointerType }) => {
    if (pointerType) turn?.focus({ preventScroll: true });
  });

  on("click", "#finish", () => {
    if (byId("guess") && !all("#guess :checked").length) return tell("Guess the tutor first, or say that you cannot tell.");
    tell("");
    pick(steps.find((it) => !verdictOf(it)));
    saving.finish(() => ({ found: found().map((it) => it.dataset.number).join(" "), rsms: all(".rsm").length }));
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  draw();
  return { all, turns, steps, goTo, pick, turnOf, verdictOf, now: () => ({ turn, step }) };
})();
