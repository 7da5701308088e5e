// Single keys get in the way of some screen readers and of dictation.
const useKeys = byId("use-keys");
try {
  useKeys.checked = !localStorage.getItem("stratl-no-keys");
  useKeys.addEventListener("change", () => localStorage.setItem("stratl-no-keys", useKeys.checked ? "" : "yes"));
} catch {
  // Storage is switched off, so the choice lasts for this page.
}
