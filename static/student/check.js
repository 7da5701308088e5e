// Try what a lesson needs. Each check names its outcome, and the page holds the words for it.
(() => {
  const { home, chat } = document.currentScript.dataset;
  const byId = (id) => document.getElementById(id);
  const ECHOES = 5;
  const SLOW_MS = 1000;

  function show(part, outcome) {
    for (const words of part.querySelectorAll("[data-outcome]")) words.hidden = words.dataset.outcome !== outcome;
    return part.querySelector(`[data-outcome="${outcome}"]`).dataset.level;
  }

  const within = (seconds, work) =>
    Promise.race([work, new Promise((_, reject) => setTimeout(reject, seconds * 1000))]);

  // A portal redirects, and following it would look like a dead network.
  const get = (path, signal) => fetch(home + path, { redirect: "manual", signal });

  async function echo() {
    const started = performance.now();
    const response = await get("/echo");
    const answer = await response.json().catch(() => null);
    const ours = typeof answer?.cookie === "boolean";
    const serverDown = response.status >= 500 && response.status !== 511; // 511 is a portal's own.
    if (!ours && serverDown) throw new Error("The server failed");
    return { ours, cookie: answer?.cookie, ms: performance.now() - started };
  }

  async function timeEchoes() {
    const answers = [];
    let lost = 0;
    while (answers.length + lost < ECHOES && lost < 2) {
      await within(4, echo()).then((answer) => answers.push(answer), () => lost++);
    }
    return { answers, lost, own: answers.filter((it) => it.ours) };
  }

  function storage() {
    try {
      localStorage.setItem("stratl-check", "kept");
      const kept = localStorage.getItem("stratl-check");
      localStorage.removeItem("stratl-check");
      return kept ? "good" : "refused";
    } catch {
      return "refused";
    }
  }

  // A worker parses the chat's real script, and stops harmlessly at its first use of the page.
  // The script is then in the browser's cache for the lesson.
  function script() {
    if (isOldBrowser) return "old";
    const worker = new Worker(chat);
    const stopped = new Promise((resolve) =>
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        resolve(!event.message ? "blocked" : /SyntaxError/.test(event.message) ? "old" : "good");
      }),
    );
    return within(30, stopped)
      .catch(() => "blocked")
      .finally(() => worker.terminate());
  }

  // The server sends one event and keeps the stream open, so a buffer lets nothing through in time.
  function stream() {
    const stop = new AbortController();
    async function firstEvent() {
      const { value } = await (await get("/stream", stop.signal)).body.getReader().read();
      return new TextDecoder().decode(value).startsWith("event:") ? "good" : "held";
    }
    return within(4, firstEvent())
      .catch(() => "held")
      .finally(() => stop.abort());
  }

  async function maths() {
    typeset(byId("check-maths"));
    if (!byId("check-maths").querySelector(".katex")) return "broken";
    const fonts = ["1em KaTeX_Main", "italic 1em KaTeX_Math"].map((font) => document.fonts.load(font));
    const loaded = await within(20, Promise.all(fonts)).catch(() => null);
    return loaded?.every((faces) => faces.length) ? "good" : "fonts";
  }

  async function askServer() {
    const response = await get("/server");
    if (response.status === 503) return { database: "down", tutor: "unchecked" };
    const { tutor } = await response.json();
    return { database: "good", tutor: tutor === "all" ? "good" : tutor };
  }

  async function checkEverything() {
    const echoes = timeEchoes();
    const server = within(25, askServer());
    const checks = {
      async connection() {
        const { answers, own } = await echoes;
        return !answers.length ? "silent" : own.length < answers.length ? "portal" : "good";
      },
      async speed() {
        const { own, lost } = await echoes;
        const median = Math.ceil(own.map((it) => it.ms).sort((a, b) => a - b)[own.length >> 1]);
        if (!median) return "unchecked";
        byId("check-speed").querySelector(".sample").textContent = `${median} ms`;
        return lost || median > SLOW_MS ? "slow" : "good";
      },
      async cookies() {
        const { own } = await echoes;
        return !own.length ? "unchecked" : own[0].cookie ? "good" : "refused";
      },
      storage,
      // These wait, so that their downloads do not slow the echoes.
      script: () => echoes.then(script),
      stream: () => echoes.then(({ own }) => (own.length ? stream() : "unchecked")),
      maths,
      database: async () => (await server).database,
      tutor: async () => (await server).tutor,
    };
    return Promise.all(
      Object.entries(checks).map(async ([name, check]) => {
        const line = byId(`check-${name}`);
        show(line, "waiting");
        try {
          return show(line, await check());
        } catch {
          return show(line, "unchecked");
        }
      }),
    );
  }

  byId("checks").hidden = false;
  show(byId("overall"), "waiting");
  checkEverything().then((levels) => {
    show(byId("overall"), ["failed", "warning", "good"].find((level) => levels.includes(level)));
  });
})();
