// The browser's side of audit.py. Each function gives a list of faults, in words.
window.audit = (() => {
  const frame = () => new Promise(requestAnimationFrame);
  const named = (it) => it.outerHTML.replace(/\s+/g, " ").slice(0, 110);
  const scope = () => document.querySelector("dialog[open]") ?? document.body;
  const isShown = (it) => it.checkVisibility({ visibilityProperty: true }) && !it.closest(".unseen, .katex-mathml");

  async function byAxe(runOnly) {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false, selectors: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html.slice(0, 110)} ${it.failureSummary}`));
  }

  function spills() {
    const faults = [];
    for (const it of new Set([document.documentElement, scope()])) {
      if (it.scrollWidth > it.clientWidth) faults.push(`scrolls sideways: ${it.tagName}`);
    }
    for (const it of scope().querySelectorAll("*:not(.katex *, svg, svg *, input, select, .thumbnail, .patience)")) {
      const { overflowX, overflowY } = getComputedStyle(it);
      const wide = overflowX === "hidden" && it.scrollWidth > it.clientWidth + 1;
      const tall = overflowY === "hidden" && it.scrollHeight > it.clientHeight + 2;
      if ((wide || tall) && isShown(it)) faults.push(`cut off: ${named(it)}`);
    }
    return faults;
  }

  // Whether any of a grid of points on it is in the window, and under nothing else.
  function isInSight(it) {
    const within = (from, to, most) => [0.5, 0.1, 0.9].map((share) => Math.max(from, 0) * (1 - share) + Math.min(to, most) * share);
    return [...it.getClientRects()].some(({ left, right, top, bottom }) =>
      within(left, right, innerWidth).some((x) => within(top, bottom, innerHeight).some((y) => it.contains(document.elementFromPoint(x, y)))),
    );
  }

  function focusFaults(focused = document.activeElement) {
    if (focused === document.body) return ["nothing has the focus"];
    const it = focused.matches("input.unseen") ? focused.closest("label") : focused;
    // A page's main button lets taps through for a moment, and so would seem to be covered.
    for (const animation of it.getAnimations()) animation.finish();
    const { outlineStyle, outlineWidth } = getComputedStyle(it);
    return [
      ...(outlineStyle === "none" || outlineWidth === "0px" ? [`shows no focus: ${named(it)}`] : []),
      ...(isInSight(it) ? [] : [`has the focus out of sight: ${named(it)}`]),
    ];
  }

  // Down and then up, since bars stick to both edges of the window. Real keys would be far slower.
  function stops() {
    const all = [...scope().querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex]")];
    const faults = [...all, ...[...all].reverse()].flatMap((it) => {
      if (it.tabIndex >= 0 && it !== document.activeElement) it.focus({ focusVisible: true });
      else return [];
      return it === document.activeElement ? focusFaults() : [];
    });
    return [...new Set(faults)];
  }

  return {
    focusFaults,
    async look(rules) {
      await document.fonts.ready;
      await frame();
      await frame();
      // A bar is likeliest to hide the focus in a small window.
      return [...spills(), ...(rules ? await byAxe(rules) : []), ...(innerWidth < 1000 ? stops() : [])];
    },
  };
})();
