// The message box. Its text stays there until the conversation shows that the server has it.
(() => {
  const byId = (id) => document.getElementById(id);
  const [form, box, log, notice, preview] = ["composer", "text", "log", "notice", "preview"].map(byId);
  const session = document.body.dataset.session;
  const STORE = "stratl-draft";

  // What Send was last pressed for. Its id goes with every try, so that all of them make one turn.
  let outgoing = null;
  let wanted = false; // Keep trying to deliver it.
  let inFlight = false;
  let notBefore = 0;
  let deliveredAt = 0;

  function save() {
    try {
      if (box.value) localStorage.setItem(STORE, JSON.stringify({ session, text: box.value, outgoing, wanted }));
      else localStorage.removeItem(STORE);
    } catch {
      // Storage is full or switched off. The draft then lasts as long as the page.
    }
  }

  function restore() {
    try {
      const saved = JSON.parse(localStorage.getItem(STORE));
      if (saved?.session !== session || box.value) return;
      ({ text: box.value, outgoing, wanted } = saved);
    } catch {
      // As above.
    }
  }

  function fitBox() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  }
  addEventListener("resize", fitBox);

  function textChanged() {
    fitBox();
    const length = [...box.value].length;
    const limit = Number(box.dataset.limit);
    byId("count").textContent = length > limit * 0.9 ? `${length} / ${limit}` : "";
    byId("count").classList.toggle("over", length > limit);
    if (mayHoldFormula()) htmx.trigger(preview, "refresh");
    else preview.replaceChildren();
    save();
  }

  const mayHoldFormula = () => /[$\\]/.test(box.value);

  function deliver() {
    form.classList.toggle("sending", wanted);
    if (!wanted || inFlight || log.dataset.lesson !== "running" || Date.now() < notBefore) return;
    if (log.querySelector(".writing") && box.value.trim()) {
      const words = byId("words-waiting").textContent;
      if (notice.textContent !== words) notice.textContent = words;
      return;
    }
    inFlight = true;
    form.elements.send_id.value = outgoing.id;
    htmx.trigger(form, "deliver");
  }

  function noticeDelivery() {
    if (outgoing && log.querySelector(`[data-send-id="${outgoing.id}"]`)) {
      // The student may already have typed the start of their next message.
      if (box.value.startsWith(outgoing.text)) box.value = box.value.slice(outgoing.text.length);
      outgoing = null;
      wanted = false;
      deliveredAt = Date.now();
      notice.replaceChildren();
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
    box.focus();
    const secondTap = !box.value && Date.now() - deliveredAt < 700;
    if (secondTap) return;
    if (outgoing?.text !== box.value) outgoing = { id: newId(), text: box.value };
    wanted = true;
    notBefore = 0;
    save();
    deliver();
  });

  form.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
    if (target !== form) return;
    inFlight = false;
    const status = ctx.response?.status;
    const refused = status >= 400 && status < 500 && status !== 409;
    if (refused && outgoing?.id === form.elements.send_id.value) wanted = false;
    notBefore = status === 200 && !outgoing ? 0 : Date.now() + 2000;
    save();
  });

  box.addEventListener("input", () => {
    wanted = false; // Nothing is sent that the student has changed since pressing Send.
    notice.replaceChildren();
    textChanged();
  });

  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and marks that key as 229.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key === "Enter" && !event.shiftKey && !composing) {
      event.preventDefault();
      form.querySelector(".entry > .primary").click();
    }
  });

  // The formula keyboard is large, so it is fetched at the first press of its button.
  const opener = byId("formula");
  let toggleKeyboard = null;

  async function loadKeyboard() {
    opener.setAttribute("aria-busy", true);
    notice.replaceChildren();
    const script = Object.assign(document.createElement("script"), { src: opener.dataset.script });
    await new Promise((settle) => {
      script.onload = script.onerror = settle;
      setTimeout(settle, 30_000);
      document.head.append(script);
    });
    opener.removeAttribute("aria-busy");
  }

  opener.addEventListener("click", async () => {
    if (opener.hasAttribute("aria-busy")) return;
    if (!window.formulaKeyboard) await loadKeyboard();
    toggleKeyboard ??= window.formulaKeyboard?.(opener, box);
    if (!toggleKeyboard || notice.textContent === opener.dataset.failed) {
      notice.textContent = toggleKeyboard ? "" : opener.dataset.failed;
    }
    toggleKeyboard?.();
  });
  // In an older browser MathLive needs style elements, which the content security policy forbids.
  opener.hidden = !document.adoptedStyleSheets;

  preview.addEventListener("htmx:after:settle", () => {
    if (mayHoldFormula()) typeset(preview);
    else preview.replaceChildren();
  });
  log.addEventListener("updated", noticeDelivery);

  htmx.process(document.body);
  restore();
  textChanged();
  noticeDelivery();
  setInterval(deliver, 250);
  if (matchMedia("(min-width: 46rem) and (pointer: fine)").matches) box.focus();
})();
