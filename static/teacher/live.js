// Keep a board in step with the server: by stream, or else by polling. It says how that is going.
function followBoard({ home, first, onBoard, onLiveness }) {
  const QUIET = 3500; // A stream speaks every two seconds.
  const STALE = 6000;
  const POLL_EVERY = 1000;
  const LISTEN_EVERY = 10_000;

  let shownAt = 0; // By the server's clock.
  let freshAt = 0;
  let refusal = null;

  // A stream and a poll may overtake each other, so an older board is dropped. Not for long, in case
  // the server's clock was set back.
  function take(board) {
    refusal = null;
    if (board.at < shownAt && Date.now() - freshAt < STALE) return;
    shownAt = board.at;
    freshAt = Date.now();
    onBoard(board);
    report();
  }

  let stream = null;
  let openedAt = 0;
  let heardAt = 0;

  function listen() {
    stream?.close();
    const own = (stream = new EventSource(`${home}/board/stream`));
    const whole = { parts: {} }; // After its first event, a stream sends only what changed.
    openedAt = Date.now();
    own.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      Object.assign(whole, update, { parts: { ...whole.parts, ...update.parts } });
      heardAt = Date.now();
      take(whole);
    };
    own.onerror = () => {
      own.close();
      heardAt = 0;
    };
  }

  let polledAt = Date.now();
  let polling = false;

  async function poll() {
    polling = true;
    polledAt = Date.now();
    try {
      const answer = await fetchPart(`${home}/board/updates`);
      if (answer.headers.has("HX-Redirect")) refusal = "signed-out";
      else if ([403, 404].includes(answer.status)) refusal = "not-yours";
      else take(await answer.json());
    } catch {
      // The network is down, or a Wi-Fi portal answered. The board goes stale, and says so.
    }
    polling = false;
  }

  function report() {
    const age = Date.now() - freshAt;
    onLiveness(refusal ?? (age > STALE ? "stale" : "live"), age);
  }

  function keepInTouch() {
    const now = Date.now();
    if (now - heardAt > QUIET) {
      if (now - openedAt > LISTEN_EVERY) listen();
      if (!polling && now - polledAt > (refusal ? STALE : POLL_EVERY)) poll();
    }
    report();
  }

  function reconnect() {
    if (document.hidden) return;
    listen();
    poll();
  }
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", reconnect);

  take(first);
  listen();
  setInterval(keepInTouch, 250);
  return poll;
}

// As htmx asks, so that a refusal is a status and not the sign-in page.
function fetchPart(address) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 5000);
  return fetch(address, { headers: { "HX-Request": "true" }, signal: stop.signal });
}
