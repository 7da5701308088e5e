// The button beside a box that opens the formula keyboard. That is large, so it is fetched at the
// first press.
(() => {
  const toggles = new WeakMap();

  async function loadKeyboard(opener) {
    opener.setAttribute("aria-busy", true);
    const script = Object.assign(document.createElement("script"), { src: opener.dataset.script });
    await new Promise((settle) => {
      script.onload = script.onerror = settle;
      setTimeout(settle, 30_000);
      document.head.append(script);
    });
    opener.removeAttribute("aria-busy");
  }

  async function toggle(opener) {
    const [box, notice] = [opener.dataset.box, opener.dataset.notice].map((id) => document.getElementById(id));
    if (notice.textContent === opener.dataset.failed) notice.replaceChildren();
    if (!window.formulaKeyboard) await loadKeyboard(opener);
    if (!window.formulaKeyboard) return notice.replaceChildren(opener.dataset.failed);
    if (!toggles.has(opener)) toggles.set(opener, window.formulaKeyboard(opener, box));
    toggles.get(opener)();
  }

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest(".formula-button");
    if (opener && !document.querySelector(".formula-button[aria-busy]")) toggle(opener);
  });

  // A keyboard that was open with a formula in it is so again after a reload. Not if its box has
  // changed on another device, since the formula would then be added to the newer answer.
  async function reopen() {
    await null; // The bundle's other scripts first put back what was typed.
    for (const opener of document.querySelectorAll(".formula-button")) {
      const box = document.getElementById(opener.dataset.box);
      const formula = unsent.formulaFor(box);
      if (formula?.isOpen && formula.beside === box.value.trim() && !box.readOnly) await toggle(opener);
    }
  }

  // Without scripts it would do nothing, so the page comes with it hidden.
  function offer() {
    for (const opener of document.querySelectorAll(".formula-button")) opener.hidden = false;
  }
  document.addEventListener("new-sheet", offer);
  offer();
  reopen();
})();
