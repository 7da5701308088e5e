// What every page shares.
(() => {
  // Back must ask the server, and never show a page kept in memory.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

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

  // The embedded model's download, or its start.
  async function followReadiness() {
    const shown = document.querySelector("[data-readiness]");
    if (!shown) return;
    try {
      const answer = await fetch(shown.dataset.readiness, { redirect: "error" });
      if (answer.ok) shown.outerHTML = await answer.text();
    } catch {
      // The next try may get through.
    }
    setTimeout(followReadiness, 2000);
  }
  setTimeout(followReadiness, 2000);

  // A slip's QR code holds the login code after the #, which is sent to no server or proxy.
  function takeCode() {
    const box = document.getElementById("code");
    if (!box || !location.hash) return;
    box.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname + location.search);
  }
  takeCode();
  addEventListener("hashchange", takeCode);
})();
