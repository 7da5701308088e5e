// Between a student and their teacher: a pause, a notice, a raised hand, and being there.
(() => {
  const [log, box, hand] = ["log", "text", "hand"].map((id) => document.getElementById(id));

  function showLesson() {
    const paused = log.dataset.lesson === "paused";
    document.body.classList.toggle("is-paused", paused);
    document.getElementById("paused").hidden = !paused;
    const asked = document.getElementById("asked");
    if (log.dataset.hand !== "up" && asked.contains(document.activeElement)) document.getElementById("ask").focus();
    asked.hidden = log.dataset.hand !== "up";
    box.readOnly = paused || document.body.matches(".is-finishing");
    const drawn = document.getElementById("sketch");
    if (drawn) drawn.readOnly = box.readOnly;
    for (const button of box.parentElement.querySelectorAll("button")) button.disabled = box.readOnly;
  }
  log.addEventListener("updated", showLesson);
  showLesson();

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-dismiss]")) return;
    target.parentElement.remove();
    log.focus({ preventScroll: true }); // The message box would bring up a phone's keyboard.
  });

  // --- The hand. Whoever's Wi-Fi is failing needs the teacher most, so it is tried until it arrives.

  let signalling = null;
  hand.addEventListener("submit", (event) => {
    event.preventDefault();
    hand.querySelector("input").disabled = event.submitter?.name !== "down";
    clearInterval(signalling);
    signalling = setInterval(() => htmx.trigger(hand, "signal"), 2000);
    htmx.trigger(hand, "signal");
  });
  hand.addEventListener("htmx:finally:request", () => {
    const wanted = hand.querySelector("input").disabled ? "up" : "down";
    if (log.dataset.hand === wanted) clearInterval(signalling);
  });

  // --- Being there. The board learns that something was typed, and never what.

  const HERE_EVERY = 15_000;
  let typing = false;
  let typedAt = Date.now();

  // At a moment of its own, so that a class that starts together does not speak together.
  let next = setTimeout(sayHere, HERE_EVERY * (0.5 + Math.random() / 2));

  function sayHere() {
    clearTimeout(next);
    next = setTimeout(sayHere, HERE_EVERY);
    if (document.hidden) return;
    const sent = typing;
    typing = false;
    fetch(`${hand.dataset.here}&typing=${sent}&shown=${log.dataset.revision}`, { method: "POST", redirect: "manual" }).catch(() => (typing ||= sent));
  }

  // A reply counts as seen once the server is told, and the tab or the server may go at any time.
  const lastReply = () => [...log.querySelectorAll(".tutor.complete")].pop();
  let toldOf = lastReply();
  log.addEventListener("updated", () => {
    if (lastReply() === toldOf) return;
    toldOf = lastReply();
    sayHere();
  });

  document.addEventListener("input", () => {
    typing = true;
    if (Date.now() - typedAt > 4 * HERE_EVERY) sayHere(); // They may be flagged as idle.
    typedAt = Date.now();
  });
  addEventListener("online", sayHere);
  document.addEventListener("visibilitychange", sayHere);
})();
