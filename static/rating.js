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
    const tally = `Found: ${found().length} of ${steps.length}${rsms}`;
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

  function save(kind, number, fields) {
    tell("");
    saving.save(`${kind} ${number}`, { kind, number, ...fields });
    draw();
  }

  const saveStep = (row) => save("step", row.dataset.number, { value: verdictOf(row), turn: turnOf(row) });
  const saveRsm = (row) => save("rsm", row.dataset.number, { value: row.querySelector("input").value, turn: turnOf(row) });

  function saveLabels(labels) {
    labels.dataset.labelled = "";
    save("features", labels.closest(".turn").dataset.turn, { value: all(":checked", labels).map((it) => it.value).join("") });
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
    tell("");
    pick(steps.find((it) => !verdictOf(it)));
    saving.finish(() => ({ found: found().map((it) => it.dataset.number).join(" "), rsms: all(".rsm").length }));
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  draw();
  return { all, turns, steps, goTo, pick, turnOf, verdictOf, now: () => ({ turn, step }) };
})();
