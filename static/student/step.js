// A step that is no chat. Its page asks every few seconds what the teacher and the clock have done.
(() => {
  // Each is looked up anew, since a form's answer may replace the whole sheet.
  const byId = (id) => document.getElementById(id);
  let [deadline, askedAt, asking] = [0, Date.now(), false];
  let wantedHand = null;
  const wasWaiting = byId("step").dataset.lesson === "waiting";

  const setClock = () => (deadline = Date.now() + byId("step").dataset.secondsLeft * 1000);

  function show() {
    const step = byId("step");
    const { lesson, hand, closed, secondsLeft } = step.dataset;
    if (lesson !== "running") setClock();
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    showTimeLeft(seconds);
    const isOver = Boolean(closed) || (secondsLeft !== "" && !seconds);
    byId("paused").hidden = lesson !== "paused";
    byId("closed").hidden = !isOver || !step.querySelector("[data-saves-to]");
    // Only once the server says so: it may yet give back the time of an outage.
    if (closed && byId("test") && !forms.isSending()) forms.send(byId("test"));
    const focusMoves = document.activeElement.closest(hand === "up" ? "#ask" : "#asked");
    [byId("ask").hidden, byId("asked").hidden] = [hand === "up", hand !== "up"];
    if (focusMoves) byId("hand").querySelector(hand === "up" ? "#asked button" : "#ask").focus();
    if (wasWaiting && lesson !== "waiting") forms.leave(`${tab.root}/step`);
    return isOver;
  }

  async function ask() {
    [askedAt, asking] = [Date.now(), true];
    const step = byId("step");
    // Whoever's Wi-Fi is failing needs the teacher most, so the hand is tried until it arrives.
    const hand = wantedHand;
    if (hand && (await unsent.post(byId("hand").action, hand))?.status < 500 && wantedHand === hand) wantedHand = null;
    const answer = await unsent.post(step.dataset.here, {});
    asking = false;
    if (!step.isConnected || forms.isSending()) return;
    forms.showTrouble(answer && answer.status < 500 ? "" : tab.offline);
    if (answer?.goTo) return forms.leave(answer.goTo);
    const update = answer && forms.parsed(answer.html).getElementById("step");
    if (!update) return;
    Object.assign(step.dataset, update.dataset);
    setClock();
    const notice = update.firstElementChild;
    if (notice.dataset.version === byId(notice.id).dataset.version) return;
    typeset(notice);
    byId(notice.id).replaceWith(notice);
    notice.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  function keepInTouch() {
    const step = byId("step");
    if (!step || !tab.owner) return;
    const isOver = show();
    const pause = wantedHand || isOver || "waits" in step.dataset ? 2000 : 4000;
    if (!asking && !document.hidden && Date.now() - askedAt > pause) ask();
  }

  const askSoon = () => (askedAt = 0);
  addEventListener("online", askSoon);
  document.addEventListener("visibilitychange", askSoon);

  document.addEventListener("submit", (event) => {
    if (event.target !== byId("hand")) return;
    event.preventDefault();
    wantedHand = { down: event.submitter?.name === "down" ? "yes" : "" };
    askSoon();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-dismiss]")) return;
    target.parentElement.remove();
    Object.assign(document.querySelector("h1"), { tabIndex: -1 }).focus({ preventScroll: true });
  });

  setClock();
  setInterval(keepInTouch, 250);
  // A chat may have closed with a message on its way.
  if (tab.owner && unsent.isPromised()) forms.untilDelivered();
})();
