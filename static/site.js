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

  // A slip's QR code holds the login code after the #, which is sent to no server or proxy.
  function takeCode() {
    const box = document.getElementById("code");
    if (!box || !location.hash) return;
    box.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname + location.search);
  }
  takeCode();
  addEventListener("hashchange", takeCode);

  // The teacher may give more time to a student whose time has just run out.
  const over = document.querySelector("[data-may-reopen]")?.dataset;
  async function lookForMoreTime(triesLeft) {
    const address = `${over.mayReopen}/updates?session=${over.session}&after=2000000000`;
    const answer = await fetch(address, { headers: { "HX-Request": "true" } }).then((it) => it.text(), () => "");
    if (answer.includes("data-revision")) location.replace(over.mayReopen);
    else if (triesLeft) setTimeout(lookForMoreTime, 4000, triesLeft - 1);
  }
  if (over) setTimeout(lookForMoreTime, 4000, 150);

  // Answers outlast a reload or a Submit on dead Wi-Fi, until the student is done with them.
  function keepAnswers(form) {
    const kept = JSON.parse(sessionStorage.getItem("stratl-answers"));
    const own = form?.getAttribute("action");
    if (kept && kept.own === own) {
      const answers = new Map(kept.answers);
      for (const field of document.querySelectorAll("[data-keep] [name]")) {
        if (field.type === "radio") field.checked ||= answers.get(field.name) === field.value;
        else field.value ||= answers.get(field.name) ?? "";
      }
    } else if (form || document.querySelector("[data-forget-answers]")) {
      sessionStorage.removeItem("stratl-answers");
    }
    form?.addEventListener("input", () => {
      sessionStorage.setItem("stratl-answers", JSON.stringify({ own, answers: [...new FormData(form)] }));
    });
  }

  try {
    keepAnswers(document.querySelector("form[data-keep]"));
    if (document.querySelector("[data-forget-draft]")) localStorage.removeItem("stratl-draft");
  } catch {
    // Storage is switched off, so nothing is kept.
  }
})();
