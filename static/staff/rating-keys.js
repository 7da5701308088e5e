// Score without the pointer.
(() => {
  const { all, turns, steps, goTo, pick, turnOf, verdictOf, now } = rating;
  const beside = (list, item, by) => list[list.indexOf(item) + by];
  const moveTurn = (by) => goTo(beside(turns, now().turn, by));
  const moveStep = (by) => pick(beside(steps, now().step, by));

  function mark(verdict) {
    now().step.querySelector(`[value="${verdict}"]`).click();
    // On to the next step that has no mark, so that a transcript is read once from top to bottom.
    if (verdictOf(now().step)) pick(steps.find((it) => !verdictOf(it)));
  }

  function nextGuess() {
    const radios = all("#guess input");
    const next = radios[(radios.findIndex((it) => it.checked) + 1) % radios.length];
    next?.click();
    next?.scrollIntoView({ block: "nearest" });
  }

  function removeRsm() {
    const own = all(".rsm").filter((it) => turnOf(it) === now().turn.dataset.turn);
    own.pop()?.querySelector("[data-remove]").click();
  }

  function openLabels() {
    const labels = now().turn?.querySelector(".labels");
    if (!labels) return;
    labels.open = true;
    labels.querySelector("input").focus({ preventScroll: true });
    now().turn.scrollIntoView({ block: "nearest" });
  }

  function whileLabelling(labels, key) {
    if (key === "escape") {
      return () => {
        labels.open = false;
        goTo();
      };
    }
    if (key === "enter") {
      return () => {
        const next = beside(turns, labels.closest(".turn"), 1);
        labels.querySelector("[data-labels-done]").click();
        goTo(next);
        if (next) openLabels();
      };
    }
    const box = all("input", labels).find((it) => it.value === key);
    return box && (() => box.click());
  }

  const ARROWS = { arrowdown: () => moveTurn(1), arrowup: () => moveTurn(-1), arrowright: () => moveStep(1), arrowleft: () => moveStep(-1) };
  const LETTERS = {
    j: ARROWS.arrowdown,
    k: ARROWS.arrowup,
    f: () => mark("found"),
    r: () => mark("revealed"),
    n: () => mark("not_reached"),
    m: () => byId("add-rsm")?.click(),
    x: removeRsm,
    l: openLabels,
    g: nextGuess,
    ...Object.fromEntries(steps.slice(0, 9).map((step, index) => [index + 1, () => pick(step)])),
  };

  function actionOf({ key: pressed, target, ctrlKey, metaKey, altKey, repeat }) {
    const key = pressed?.toLowerCase();
    if (key === "enter" && (ctrlKey || metaKey)) return () => repeat || byId("finish").click();
    if (ctrlKey || metaKey || altKey || !useKeys.checked) return null;
    if (target.matches("select, .rsm input")) return key === "escape" && (() => goTo());
    if (target.matches(".labels input")) return whileLabelling(target.closest(".labels"), key);
    // A held key may move, but must not mark every step.
    if (repeat && !"jk".includes(key) && !ARROWS[key]) return null;
    return LETTERS[key] ?? (!target.matches("[type=radio]") && ARROWS[key]);
  }

  document.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
})();
