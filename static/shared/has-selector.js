// Chrome before 105 and Firefox before 121 drop every rule with :has(). For them alone, each :has()
// in the page's stylesheets becomes a mark, which is kept on the elements that it would match.
(() => {
  const tests = [];

  function withMarks(css) {
    return css.replace(/:has\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g, (_, inside) => {
      const parts = inside.split(/,(?![^(]*\))/).map((part) => part.trim());
      const selector = parts.map((part) => `:scope ${part}`).join();
      if (!tests.includes(selector)) tests.push(selector);
      // The :is() matches anything, and weighs what the :has() did.
      return `:where([data-has~="${tests.indexOf(selector)}"]):is(*, ${parts.map((part) => part.replace(/^>/, ""))})`;
    });
  }

  function* rulesIn(css) {
    let [start, depth] = [0, 0];
    for (const { 0: brace, index } of css.matchAll(/[{}]/g)) {
      depth += brace === "{" ? 1 : -1;
      if (!depth) yield css.slice(start, (start = index + 1)).trim();
    }
  }

  // In place, so that the rules keep their order. The security policy allows no style element.
  async function rewrite({ href, sheet }) {
    const answer = await fetch(href);
    const css = (await answer.text()).replace(/\/\*.*?\*\//gs, "");
    if (!answer.ok || !answer.headers.get("Content-Type").startsWith("text/css")) throw new Error("A Wi-Fi portal answered");
    // Fonts stay, or they would load again.
    for (let at = sheet.cssRules.length - 1; at >= 0; at--) if (!(sheet.cssRules[at] instanceof CSSFontFaceRule)) sheet.deleteRule(at);
    for (const rule of rulesIn(withMarks(css))) {
      try {
        if (!rule.startsWith("@font-face")) sheet.insertRule(rule, sheet.cssRules.length);
      } catch {
        // The browser left this rule out the first time too.
      }
    }
  }

  function mark() {
    const marks = new Map([...document.querySelectorAll("[data-has]")].map((element) => [element, []]));
    tests.forEach((selector, number) => {
      // Only an ancestor of a match can hold one, which spares asking every element.
      const asked = new Set();
      for (const found of document.querySelectorAll(selector.replace(/:scope >?/g, ""))) {
        for (let above = found.parentElement; above && !asked.has(above); above = above.parentElement) {
          asked.add(above);
          if (above.querySelector(selector)) marks.set(above, [...(marks.get(above) ?? []), number]);
        }
      }
    });
    for (const [element, numbers] of marks) {
      if (element.dataset.has !== numbers.join(" ")) element.dataset.has = numbers.join(" ");
    }
    changes.takeRecords();
    due = false;
  }

  let due = false;
  function markSoon() {
    if (!due) requestAnimationFrame(mark);
    due = true;
  }
  const changes = new MutationObserver(markSoon);
  changes.observe(document.documentElement, { subtree: true, childList: true, attributes: true });
  for (const type of ["input", "change", "click", "keydown", "reset"]) addEventListener(type, markSoon, true);

  const take = (link) => link.sheet && rewrite(link).then(markSoon, () => setTimeout(take, 5000, link));
  document.addEventListener("load", ({ target }) => take(target), true);
  document.querySelectorAll("link[rel=stylesheet]").forEach(take);
})();
