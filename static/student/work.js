// A problem's working and answer box, and a test's or a questionnaire's answers. They are saved as they are typed.
(() => {
  const byId = (id) => document.getElementById(id);
  const ownForm = () => document.querySelector("form[data-saves-to]");
  const address = ownForm()?.getAttribute("data-saves-to");
  // Never by a form's own properties, which a question's name can hide.
  const controls = () => [...(ownForm()?.querySelectorAll("input, textarea, button:not([hidden])") ?? [])];
  const isOption = (control) => control.matches("[type=radio], [type=checkbox]");
  const STALE_AFTER = 60_000; // As on the server: such words are from a device that was left.
  const pressed = []; // Check and Show a hint, until each has arrived.
  let [saving, notBefore] = [false, 0];

  let lastTypedAt = Date.now() - (ownForm()?.getAttribute("data-typed-ago") ?? Infinity);

  // A formula may have been typed some time before it is inserted.
  function keep(typedAt) {
    lastTypedAt = typedAt ? Math.max(lastTypedAt, typedAt, unsent.words.work?.typedAt ?? 0) : Date.now();
    // An earlier step's words that have not arrived must not be written over.
    const { work, earlierWork } = unsent.words;
    if (work && work.address !== address && !earlierWork) unsent.keep({ earlierWork: work });
    unsent.keep({ work: { address, fields: [...new FormData(ownForm())], typedAt: lastTypedAt } });
  }

  function restore({ fields, typedAt }) {
    const typedAgo = ownForm().getAttribute("data-typed-ago");
    if (typedAgo && typedAt < Date.now() - typedAgo - STALE_AFTER) return unsent.keep({ work: null });
    for (const control of controls().filter((each) => !each.readOnly)) {
      const values = fields.filter(([name]) => name === control.name).map(([, value]) => value);
      if (isOption(control)) control.checked = values.includes(control.value);
      else if (values.length) control.value = values[0];
    }
  }

  // By the page's own clock, so that nobody gets longer than the others for having no Wi-Fi.
  function lock() {
    const isOver = byId("clock")?.textContent === "0:00" || byId("closed")?.hidden === false;
    const isStopped = isOver || Boolean(byId("clock") && !byId("paused").hidden);
    if (isStopped) ownForm()?.dispatchEvent(new Event("stopping"));
    for (const control of controls()) {
      if (control.matches(".formula-button")) control.disabled = byId(control.dataset.box).readOnly;
      else if (control.matches("button")) control.disabled = isStopped && !(isOver && byId("test"));
      else control.readOnly = isStopped || (control === byId("answer") && byId("told").matches(".right"));
    }
  }

  // A browser lets a read-only option be chosen, and would leave a disabled one out of the form.
  document.addEventListener("click", (event) => {
    if (isOption(event.target) && event.target.readOnly) event.preventDefault();
  });

  function tell(words, kind = "") {
    if (byId("told")) Object.assign(byId("told"), { textContent: words, className: `told ${kind}` });
    else forms.showTrouble(words);
  }

  function show(answer, button, sent) {
    const page = forms.parsed(answer.html);
    if (answer.status === 422) return tell(page.body.textContent.trim(), "wrong");
    const told = page.getElementById("told");
    // A verdict is about what was sent, and the student may have typed on.
    if (told && byId("told") && button?.[0] === "check" && new Map(sent).get("answer") === byId("answer").value) {
      tell(told.textContent, told.classList[1]);
    }
    for (const part of [page.getElementById("hints"), page.getElementById("support")]) {
      if (!part || !byId(part.id) || byId(part.id).dataset.version === part.dataset.version) continue;
      typeset(part);
      byId(part.id).replaceWith(part);
      [...part.querySelectorAll(".given-hint")].pop()?.focus();
    }
  }

  async function save() {
    if (saving || !tab.owner || Date.now() < notBefore || forms.isSending()) return;
    saving = true;
    let hasArrived = await unsent.deliverEarlier(address);
    if (hasArrived && address && ownForm()) {
      const [button] = pressed;
      if (button && !unsent.words.work) keep();
      const sent = unsent.words.work?.fields;
      const answer = sent && (await unsent.saveWork(button ? [button] : []));
      hasArrived = !sent || Boolean(answer);
      if (answer && button) pressed.shift();
      // A slow save may be refused after Submit, whose answer may be the support message.
      if (answer?.goTo) {
        if (ownForm()) forms.leave(answer.goTo);
      } else if (answer) show(answer, button, sent);
      else if (button) tell(tab.offline);
      ownForm()?.toggleAttribute("aria-busy", pressed.length > 0);
    }
    notBefore = hasArrived && pressed.length ? 0 : Date.now() + 2000;
    saving = false;
  }

  document.addEventListener("input", ({ target, detail }) => {
    if (!controls().includes(target)) return;
    if (target.id === "answer") tell("");
    keep(detail?.typedAt);
  });

  document.addEventListener("submit", (event) => {
    if (event.target !== byId("work")) return;
    event.preventDefault();
    const { name = "check", value = "yes", dataset = {} } = event.submitter ?? {};
    if (name !== "done") {
      pressed.push([name, value]);
      notBefore = 0;
      save();
    } else if ("last" in dataset) byId("confirm").showModal();
    else forms.send(byId("finishing"));
  });
  byId("finishing")?.addEventListener("submit", () => byId("confirm").close());

  if (address && unsent.words.work?.address === address) restore(unsent.words.work);
  setInterval(lock, 250);
  setInterval(save, 500);
})();
