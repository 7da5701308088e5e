// A student's forms, on poor Wi-Fi: the page stays, says so, and tries until the server answers.
const forms = (() => {
  const AGAIN_AFTER = 2000;
  const pause = () => new Promise((done) => setTimeout(done, AGAIN_AFTER));
  let sending = null;

  async function untilDelivered() {
    while (!(await unsent.deliver())) await pause();
  }

  // The chat page says this by itself, since it is always in touch.
  function showTrouble(words) {
    const status = document.getElementById("trouble");
    if (status && status.textContent !== words) status.textContent = words;
  }

  // Only a full disk is worth other words, since then the teacher must act.
  const showTroubleWith = (answer) => showTrouble(answer?.status === 507 ? parsed(answer.html).body.textContent.trim() : tab.offline);

  const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

  // The server's answer is the same page with what to mend, or a page in between.
  function show(html) {
    const page = parsed(html);
    const sheet = page.querySelector("main.sheet");
    if (!sheet || !document.querySelector("main.sheet")) return showTrouble(page.body.textContent.trim());
    document.querySelector("main.sheet").replaceWith(sheet);
    document.title = page.title;
    document.documentElement.lang = page.documentElement.lang;
    window.typeset?.(sheet);
    document.dispatchEvent(new Event("new-sheet"));
    const alert = sheet.querySelector("[role=alert]");
    alert?.scrollIntoView({ block: "center" });
    const next = sheet.querySelector("[autofocus]") ?? alert ?? sheet.querySelector("h1");
    if (!next.matches("input")) next.tabIndex = -1;
    next.focus({ preventScroll: Boolean(alert) });
  }

  // An answer that is still in its formula keyboard goes with the rest of the work.
  const stopWork = () => document.querySelector("form[data-saves-to]")?.dispatchEvent(new Event("stopping"));

  // A later form takes the place of an earlier one, so that Not me never has to wait.
  async function send(form, submitter) {
    if (sending?.form === form) return;
    stopWork();
    const own = (sending = { form });
    form.setAttribute("aria-busy", true);
    let answer;
    while (sending === own) {
      const fields = [...new FormData(form)];
      if (submitter?.name) fields.push([submitter.name, submitter.value]);
      // Before anything that may sign the student out.
      let mayGo = !form.hasAttribute("data-deliver-first") || (await unsent.deliver());
      if (form.hasAttribute("data-save-first")) mayGo = await unsent.deliverEarlier();
      answer = mayGo ? await unsent.post(form.getAttribute("action"), fields) : null;
      if (answer && answer.status < 500) break;
      showTroubleWith(answer);
      form.dispatchEvent(new Event("unanswered"));
      await pause();
    }
    if (sending === own) {
      showTrouble("");
      if (answer.goTo) return goOn(answer.goTo, { asNextPage: true });
      sending = null;
      show(answer.html);
    }
    form.removeAttribute("aria-busy");
  }

  // A second navigation cancels the first, so on slow Wi-Fi a page that obeyed every redirect would
  // never get away. One that hangs is tried again in the end.
  const LEAVING_OVERDUE = 30_000;
  let leavingSince = 0;

  // A form that is on its way decides where the page goes.
  const leave = (address) => sending || goOn(address);

  async function goOn(address, how) {
    if (Date.now() - leavingSince < LEAVING_OVERDUE) return;
    leavingSince = Date.now();
    stopWork();
    // A signed-out page could not deliver it, and neither could any where storage is off.
    await untilDelivered();
    tab.goTo(address, how);
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.hasAttribute("data-patient") || event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    if (form.getAttribute("id") === "not-me") {
      // At once, since the next student may be looking and the Wi-Fi may be down.
      const status = Object.assign(document.createElement("p"), { id: "trouble", className: "notice shown" });
      status.setAttribute("role", "status");
      document.getElementById("trouble")?.remove();
      document.querySelector("dialog")?.close();
      document.body.prepend(status);
      tab.giveUp();
    }
    send(form, event.submitter);
  });

  return { send, leave, untilDelivered, showTrouble, parsed, isSending: () => Boolean(sending) };
})();
