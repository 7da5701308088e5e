// "Check my solution", in the problem editor.
(() => {
  if (!byId("solve")) return;
  let changed = false;
  const showChanged = () => {
    if (changed) document.querySelector("#solved .stale")?.removeAttribute("hidden");
  };

  on("htmx:before:request", "#solve", () => (changed = false));
  on("input", "[name=statement], [name=solution]", () => {
    changed = true;
    showChanged();
  });
  onContent((root) => {
    if (root.id !== "solved") return;
    showChanged();
    // Only for someone who is still waiting at the button.
    if (document.activeElement.matches("#solve > button")) document.querySelector("#solved h3")?.focus();
  });

  on("click", "[data-approach]", (button) => {
    const list = document.querySelector("[name=approaches]");
    list.value = [list.value.trimEnd(), button.dataset.approach].filter(Boolean).join("\n");
    list.dispatchEvent(new Event("input", { bubbles: true }));
    Object.assign(button, { disabled: true, textContent: "Added" });
  });
})();
