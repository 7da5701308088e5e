// The message box. Its text stays there until the conversation shows that the server has it.
(() => {
  const byId = (id) => document.getElementById(id);
  const [form, box, log, notice] = ["composer", "text", "log", "notice"].map(byId);
  // Its sketch goes wherever its text does. A step with no drawing has no such field.
  const drawn = byId("sketch") ?? document.createElement("input");

  // What Send was last pressed for. Its id goes with every try, so that all of them make one turn.
  // Its `earlier` forms were tried before the student changed it, and one of them may have arrived.
  let outgoing = unsent.words.outgoing ?? null;
  let wanted = unsent.words.wanted ?? false; // Keep trying to deliver it.
  let offered = false; // The server has read it, and so has told the teacher if it is worrying.
  let inFlight = false;
  let notBefore = 0;
  let deliveredAt = 0;

  const save = () => unsent.keep({ text: box.value, sketch: drawn.value, outgoing, wanted });
  const hasSomething = () => Boolean(box.value.trim() || drawn.value);
  const hasSketchOf = (version) => (version.sketch ?? "") === drawn.value;

  function say(id) {
    if (notice.textContent !== byId(id).textContent) notice.textContent = byId(id).textContent;
  }

  function fitBox() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  }
  addEventListener("resize", fitBox);

  function textChanged() {
    fitBox();
    const characters = [...box.value];
    const { length } = characters;
    const limit = Number(box.dataset.limit);
    byId("count").textContent = length > limit * 0.9 ? `${length} / ${limit}` : "";
    byId("count").classList.toggle("over", length > limit);
    save();
    showPreview(characters.slice(0, limit).join(""));
    // A zoomed page scrolls, and the preview may have pushed the box out of sight.
    if (document.activeElement === box) box.scrollIntoView({ block: "nearest" });
  }

  function deliver() {
    form.classList.toggle("sending", wanted);
    if (!wanted || inFlight || !tab.owner || Date.now() < notBefore) return;
    const mustWait = log.dataset.lesson !== "running" || log.querySelector(".writing");
    if (offered && mustWait) return;
    inFlight = true;
    form.elements.send_id.value = outgoing.id;
    form.elements.instead_of.value = outgoing.earlier.map((version) => version.id).join(" ");
    form.elements.promised.value = outgoing.inTime ? "yes" : "";
    htmx.trigger(form, "deliver");
  }

  function noticeDelivery() {
    const isShown = (version) => log.querySelector(`[data-send-id="${version.id}"]`);
    const arrived = outgoing && [outgoing, ...outgoing.earlier].find(isShown);
    if (arrived) {
      const isChanged = arrived !== outgoing || !box.value.startsWith(arrived.text) || !hasSketchOf(arrived);
      // The student may already have typed the start of their next message.
      if (box.value.startsWith(arrived.text)) box.value = box.value.slice(arrived.text.length);
      if (arrived.sketch) drawn.dataset.last = arrived.sketch;
      if (hasSketchOf(arrived)) drawn.value = "";
      outgoing = null;
      wanted = false;
      deliveredAt = Date.now();
      notice.replaceChildren();
      // Only the student knows whether a change is worth a second message.
      if (isChanged && hasSomething()) say("words-arrived");
      textChanged();
    }
    deliver();
  }

  function newId() {
    // crypto.randomUUID needs HTTPS, which a school's own network may lack.
    return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16)).join("");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.readOnly) return;
    // A sketch that is sent alone must not bring up a tablet's keyboard.
    if (box.value || !drawn.value) box.focus();
    const secondTap = !box.value && !drawn.value && Date.now() - deliveredAt < 700;
    if (secondTap) return;
    if (outgoing?.text !== box.value || !hasSketchOf(outgoing)) {
      const earlier = outgoing ? [...outgoing.earlier.slice(-4), { id: outgoing.id, text: outgoing.text, sketch: outgoing.sketch }] : [];
      outgoing = { id: newId(), text: box.value, sketch: drawn.value, earlier };
    }
    // With no Wi-Fi, the page outlasts its clock.
    outgoing.inTime ||= byId("clock").textContent !== "0:00" || !byId("held").hidden;
    if (!outgoing.inTime) say("words-too-late");
    wanted = true;
    offered = false;
    notBefore = 0;
    save();
    deliver();
  });

  form.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
    if (target !== form) return;
    inFlight = false;
    const status = ctx.response?.status;
    const refused = status >= 400 && status < 500 && status !== 409;
    const isLatest = outgoing?.id === form.elements.send_id.value;
    if (refused && isLatest) wanted = false;
    else if (!ctx.response && outgoing && !wanted && hasSomething()) say("words-changed");
    if (status === 409 && isLatest) offered = true;
    notBefore = status === 200 && !outgoing ? 0 : Date.now() + (status === 409 ? 300 : 2000);
    // After a redirect, what is stored is the next page's to change.
    if (!ctx.hx?.redirect) save();
  });

  function edited() {
    // Nothing is sent that the student has changed since pressing Send.
    if (wanted && !inFlight && hasSomething()) say("words-changed");
    else if (!outgoing || !hasSomething()) notice.replaceChildren();
    wanted = false;
    textChanged();
  }
  box.addEventListener("input", edited);
  drawn.addEventListener("input", edited);

  form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    // A large sketch on slow Wi-Fi would otherwise be given up at every try.
    ctx.request.timeout = htmx.config.defaultTimeout + drawn.value.length / 2;
  });

  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and marks that key as 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !event.shiftKey && !composing) {
      event.preventDefault();
      form.querySelector(".entry > .primary").click();
    }
  });

  log.addEventListener("updated", noticeDelivery);

  htmx.process(document.body);
  box.value ||= unsent.words.text ?? "";
  drawn.value = unsent.words.sketch ?? "";
  textChanged();
  noticeDelivery();
  setInterval(deliver, 250);
  if (matchMedia("(min-width: 46rem) and (pointer: fine)").matches) box.focus();
})();
