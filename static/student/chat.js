// Keep the conversation and the clock in step with the server: by stream, or else by polling.
(() => {
  const byId = (id) => document.getElementById(id);
  const log = byId("log");
  const HEARTBEAT_OVERDUE = 20_000;

  // --- The conversation

  let following = true;
  const toTheEnd = () => {
    // Until the student has written, there is only the greeting, which is read from its top.
    if (following && log.querySelector(".student")) log.scrollTop = log.scrollHeight;
  };
  let lastTop = 0;
  log.addEventListener("scroll", () => {
    // Only scrolling up stops the following: the log also grows and shrinks by itself.
    if (log.scrollHeight - log.scrollTop - log.clientHeight < 40) following = true;
    else if (log.scrollTop < lastTop) following = false;
    lastTop = log.scrollTop;
  });
  const resizes = new ResizeObserver(toTheEnd);
  for (const element of [log, ...log.children]) resizes.observe(element);

  // An update holds all that changed since a revision that this page had. Updates may overtake
  // each other, so an older one is dropped.
  function apply(update) {
    const newer = update.dataset.revision - log.dataset.revision;
    if (newer < 0 || (newer === 0 && update.dataset.written - log.dataset.written < 0)) return;
    Object.assign(log.dataset, update.dataset);
    for (const message of [...update.children]) {
      const shown = byId(message.id);
      if (shown?.dataset.version === message.dataset.version) continue;
      typeset(message);
      if (shown) {
        if (shown.contains(document.activeElement)) byId("text").focus();
        resizes.unobserve(shown);
        shown.replaceWith(message);
        // A zoomed page scrolls, and its top may be out of sight.
        message.querySelector(".from-teacher")?.scrollIntoView({ block: "nearest" });
      } else {
        log.append(message);
        following = true;
      }
      resizes.observe(message);
    }
    setClock();
    log.dispatchEvent(new Event("updated"));
  }

  htmx.registerExtension("messages", {
    handle_swap(style, _target, fragment) {
      if (style !== "messages") return false;
      // A Wi-Fi portal may answer in the server's place.
      const update = fragment.querySelector("[data-revision]");
      if (update) apply(update);
      return [];
    },
  });

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    ctx.request.action += `&after=${log.dataset.revision}&shown=${log.dataset.revision}`;
  });

  // --- The clock. It only shows the server's deadline.

  let deadline;
  function setClock() {
    deadline = Date.now() + log.dataset.secondsLeft * 1000;
  }

  function showClock() {
    if (log.dataset.lesson !== "running") setClock();
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    showTimeLeft(seconds);
    byId("held").hidden = seconds > 0 || !log.querySelector(".writing");
  }

  // --- The connection

  let stream = byId("stream");
  const freshStream = stream.cloneNode();
  let opened = 0;
  let heard = 0; // When the stream last spoke; 0 if it has not, or has ended.
  let polled = Date.now();

  function listen() {
    const next = freshStream.cloneNode();
    htmx.trigger(stream, "htmx:abort");
    stream.replaceWith(next);
    stream = next;
    opened = Date.now();
    heard = 0;
    next.addEventListener("htmx:sse:before:message", ({ detail }) => {
      heard = Date.now();
      showOffline(false);
      if (detail.message.event === "ended") poll();
    });
    next.addEventListener("htmx:sse:close", () => {
      if (next === stream) heard = 0;
    });
    htmx.process(next);
    htmx.trigger(next, "listen");
  }

  function poll() {
    polled = Date.now();
    htmx.trigger(byId("poll"), "poll");
  }

  let diskFull = false;

  function showOffline(offline) {
    const words = diskFull ? byId("words-full").textContent : offline ? tab.offline : "";
    if (byId("connection").textContent !== words) byId("connection").textContent = words;
  }

  for (const id of ["poll", "retry", "composer", "hand"]) {
    byId(id).addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
      if (target.id !== id) return;
      const status = ctx.response?.status;
      if (status < 400 || status === 507) diskFull = status === 507 || ctx.response.headers.has("StratL-Disk");
      showOffline(!ctx.response || status >= 500);
    });
  }

  function keepInTouch() {
    const now = Date.now();
    const waiting = Boolean(log.querySelector(".writing"));
    const streaming = now - heard < HEARTBEAT_OVERDUE;
    if (!streaming && now - opened > 10_000) listen();
    // A stream can die in silence, so a page that expects words does not rely on it alone.
    const pause = streaming ? (waiting || diskFull ? 3000 : Infinity) : waiting ? 700 : 3000;
    if (now - Math.max(heard, polled) > (now >= deadline ? 1000 : pause)) poll();
  }

  function reconnect() {
    if (document.hidden) return;
    listen();
    poll();
  }
  addEventListener("online", reconnect);
  addEventListener("offline", () => {
    heard = 0;
    showOffline(true);
  });
  document.addEventListener("visibilitychange", reconnect);

  // --- Leaving

  document.addEventListener("htmx:before:response", (event) => {
    if (!event.detail.ctx.hx.redirect) return;
    event.preventDefault();
    forms.leave(event.detail.ctx.hx.redirect);
  });

  // The waiting room's page does not hold the problem.
  function startWithTheClass() {
    if (document.body.matches(".waiting-room") && log.dataset.lesson !== "waiting") forms.leave(`${tab.root}/chat`);
  }
  log.addEventListener("updated", startWithTheClass);

  const finishing = byId("finishing");
  const finishAt = finishing.action;

  function finish() {
    byId("confirm").close();
    document.body.classList.add("is-finishing");
    finishing.action = `${finishAt}&shown=${log.dataset.revision}`;
    log.dispatchEvent(new Event("updated"));
    forms.send(finishing);
  }

  byId("finish").addEventListener("submit", (event) => {
    event.preventDefault();
    const formula = unsent.formulaFor(byId("text"));
    const typed = byId("text").value.trim() + (formula?.isOpen ? formula.value : "");
    const drawn = byId("sketch")?.value;
    const promised = unsent.isPromised() && unsent.words.outgoing;
    byId("unsent-warning").hidden = !typed || typed === promised.text?.trim();
    byId("unsent-sketch-warning").hidden = !drawn || drawn === promised.sketch;
    byId("queued-note").hidden = !promised;
    if ("next" in event.target.dataset && !typed && !drawn) finish();
    else byId("confirm").showModal();
  });
  finishing.addEventListener("submit", (event) => {
    if (event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    finish();
  });
  finishing.addEventListener("unanswered", () => showOffline(true));

  // --- The problem: beside the chat where there is room, and one tap away where there is not.

  const problem = byId("problem");
  const wide = matchMedia("(min-width: 46rem)");
  function placeProblem() {
    problem.open = wide.matches || !log.querySelector(".student");
    problem.querySelector("summary").tabIndex = wide.matches ? -1 : 0;
  }
  wide.addEventListener("change", placeProblem);
  byId("text").addEventListener("focus", () => (problem.open = wide.matches));

  typeset(document);
  placeProblem();
  setClock();
  addEventListener("load", listen);
  // A browser tells screen readers of changes a frame at a time.
  requestAnimationFrame(() => setTimeout(() => log.setAttribute("aria-live", "polite")));
  opened = Date.now();
  setInterval(() => {
    showClock();
    keepInTouch();
    startWithTheClass();
  }, 250);
})();
