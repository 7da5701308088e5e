// What a step requires before Finish. The server decides; this counts down, and says why not yet.
(() => {
  const note = document.getElementById("minimum");
  if (!note) return;
  const [messages, time] = note.querySelectorAll("b");
  const button = document.querySelector("#finish button, button[name=done]");
  const lesson = document.querySelector("[data-lesson]");
  let [seconds, countedAt] = [Number(note.dataset.seconds), Date.now()];

  function count() {
    if (lesson.dataset.lesson === "running") seconds -= (Date.now() - countedAt) / 1000;
    countedAt = Date.now();
    const needed = document.querySelector("#log .unavailable") ? 0 : note.dataset.messages;
    const toSend = Math.max(0, needed - document.querySelectorAll("#log [data-send-id]").length);
    const left = Math.max(0, Math.ceil(seconds));
    messages.textContent = toSend;
    time.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    [messages.parentElement.hidden, time.parentElement.hidden] = [!toSend, !left];
    note.hidden = !toSend && !left;
    button.setAttribute("aria-disabled", !note.hidden);
  }

  // Before the page's own listeners, which would ask "Are you done?".
  function holdBack(event) {
    if (note.hidden) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    note.focus();
  }

  button.addEventListener("click", holdBack);
  button.setAttribute("aria-describedby", note.id);
  count();
  setInterval(count, 250);
})();
