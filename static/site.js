// What every page shares.
(() => {
  // Devices are shared, so Back must ask the server, and never show a page kept in memory.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  // A second tap would cancel the first request, and lose its answer.
  for (const form of document.querySelectorAll("form[data-once]")) {
    let last = 0;
    form.addEventListener("submit", (event) => {
      if (Date.now() - last < 2000) event.preventDefault();
      else last = Date.now();
    });
  }

  for (const tick of document.querySelectorAll("[data-reveal]")) {
    const password = document.getElementById(tick.dataset.reveal);
    tick.addEventListener("change", () => (password.type = tick.checked ? "text" : "password"));
  }

  if (document.querySelector("[data-forget-draft]")) {
    try {
      localStorage.removeItem("stratl-draft");
    } catch {
      // Storage is switched off, so there is no draft.
    }
  }
})();
