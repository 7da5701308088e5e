// Stands in for a screen reader: it passes on, to `hear`, whatever arrives in a live region.
(() => {
  const LIVE = "[aria-live], [role=log], [role=status], [role=alert]";
  const SILENT = "[aria-hidden=true], [hidden], dialog:not([open])";

  function spoken(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!node.matches || node.matches(SILENT)) return "";
    if (node.matches("math")) return `<math>${node.querySelector("annotation").textContent}</math>`;
    return [...node.childNodes].map(spoken).join("");
  }

  const observer = new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      for (const node of type === "childList" ? addedNodes : [target]) {
        // A region that arrives together with its words says nothing.
        const region = node.isConnected && node.parentElement.closest(LIVE);
        if (!region || region.ariaLive === "off" || node.parentElement.closest(SILENT)) continue;
        const words = spoken(node).replace(/\s+/g, " ").trim();
        if (words) hear(words);
      }
    }
  });
  // From when the page is parsed, and so before its own scripts run.
  const all = { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-hidden"] };
  document.addEventListener("readystatechange", () => observer.observe(document, all), { once: true });
})();
