// A box whose content is too large for it takes the focus, so that the arrow keys can scroll it.
// Safari does not see to that. A box that fits stays out of the way of the Tab key.
(() => {
  const BOXES = ".math[data-display], .together, .message, .prose, .preview, .from-teacher > div, .sent-notice > div, .own-words, .names";

  function mark(box) {
    if (!box.isConnected) return sizes.unobserve(box);
    const spills = box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 8;
    if (box.matches(".together")) box.classList.toggle("too-wide", box.scrollWidth > box.clientWidth + 3);
    if (spills && !box.closest("[aria-hidden], .unseen")) box.tabIndex = 0;
    else if (box !== document.activeElement) box.removeAttribute("tabindex");
  }
  const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => mark(target)));

  function watch(root) {
    if (root.matches?.(BOXES)) sizes.observe(root);
    for (const box of root.querySelectorAll?.(BOXES) ?? []) sizes.observe(box);
  }
  watch(document);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach(watch);
  }).observe(document.body, { childList: true, subtree: true });

  // A formula's width changes when its font arrives, though its box's does not.
  document.fonts.addEventListener("loadingdone", () => document.querySelectorAll(BOXES).forEach(mark));
})();
