// The review of answers. A key and a button do the same thing, and no row moves until a reload.
(() => {
  const form = byId("answers");
  const rows = [...form.querySelectorAll(".alike")];
  if (!rows.length) return;
  // With it, the server tells this page's earlier marks, and a repeat, from someone else's.
  const page = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const waits = ({ dataset }) => dataset.automatic === "undecided" && !dataset.decision;
  const waitingHere = () => rows.filter(waits).reduce((sum, row) => sum + Number(row.dataset.count), 0);
  const onOtherPages = form.dataset.waiting - waitingHere();
  const inView = () => rows.filter((row) => !row.closest("details:not([open])"));
  let sent = 0;
  let current = null;
  let justMarked = null; // Until someone moves on from where that mark left them.

  function draw(row) {
    const { automatic, decision, refused } = row.dataset;
    const byRule = automatic === "undecided" ? "waits" : `automatic: ${automatic}`;
    const overruled = automatic === "undecided" ? "" : ` (${byRule})`;
    row.querySelector(".verdict").textContent = refused ? "not saved" : decision ? decision + overruled : byRule;
    for (const button of row.querySelectorAll(".button")) button.setAttribute("aria-pressed", button.value === decision);
    row.querySelector("[value=undone]").disabled = !decision;
  }

  function tally() {
    const left = onOtherPages + waitingHere();
    byId("tally").textContent = left ? `${left.toLocaleString("en")} ${left === 1 ? "answer waits" : "answers wait"}.` : "No answer waits.";
  }

  function pick(row) {
    if (row !== current) justMarked = null;
    current?.classList.remove("current");
    current = row;
    row.classList.add("current");
  }

  function goTo(row) {
    if (!row) return;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }

  function move(by) {
    const shown = inView();
    const place = current ? rows.indexOf(current) : -1;
    goTo((by > 0 ? shown : shown.reverse()).find((row) => (rows.indexOf(row) - place) * by > 0));
  }

  function set(row, decision, refused) {
    Object.assign(row.dataset, { decision: decision === "undone" ? "" : decision, refused });
    draw(row);
    tally();
  }

  function decide(row, decision) {
    const { question } = row.closest(".reviewed").dataset;
    const { answer, known, decision: before } = row.dataset;
    const fields = { id: `${page}-${++sent}`, question, answer, decision, known, pilot: form.elements.pilot.value };
    set(row, decision, "");
    saving.save(`${question} ${answer}`, fields, () => set(row, before, "yes"));
  }

  function mark(decision) {
    const row = current;
    if (!inView().includes(row)) return;
    decide(row, decision);
    move(1);
    justMarked = row;
  }

  function undo() {
    const row = justMarked ?? current;
    if (!inView().includes(row)) return;
    decide(row, "undone");
    goTo(row);
  }

  function openMarked() {
    const marked = (current ?? rows[0]).closest(".reviewed").querySelector("details");
    if (!marked) return;
    marked.open = true;
    goTo(marked.querySelector(".alike"));
  }

  const MOVES = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };
  const ACTS = { r: () => mark("right"), h: () => mark("half"), w: () => mark("wrong"), u: undo, o: openMarked };

  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !useKeys.checked || !(MOVES[key] ?? ACTS[key])) return;
    event.preventDefault();
    // A held key may move, but must not mark every answer.
    if (MOVES[key]) move(MOVES[key]);
    else if (!event.repeat) ACTS[key]();
  });
  on("focusin", ".alike", pick);
  on("click", ".alike", () => (justMarked = null));
  on("click", ".alike button", (button) => {
    const row = button.closest(".alike");
    decide(row, button.value);
    if (button.disabled) goTo(row);
  });

  rows.forEach(draw);
  tally();
  inView()[0]?.focus({ preventScroll: true });
})();
