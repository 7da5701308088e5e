// Send a rater's marks in order, and keep each one until the server has it.
const saving = (() => {
  const form = document.querySelector("[data-saves]");
  const waiting = new Map();
  const ifRefused = new Map();
  const RETRY_MS = 2000;
  let sending = null;
  let refused = false;

  // The answer, or null after saying what went wrong. It throws where a retry may help.
  async function post(path, fields) {
    const answer = await fetch(`${form.action}/${path}`, {
      method: "POST",
      headers: { "HX-Request": "true" },
      body: new URLSearchParams({ form_token: form.elements.form_token.value, ...fields }),
      signal: AbortSignal.timeout(15000),
    });
    if (answer.ok) return answer;
    const words = new DOMParser().parseFromString(await answer.text(), "text/html").body.textContent.trim();
    if (answer.status >= 500) throw new Error(words);
    tell(words);
    if (answer.status === 401) throw new Error(words); // They can sign in again in another tab.
    return null;
  }

  function show(words, trouble = false) {
    byId("saving").textContent = words;
    byId("saving").classList.toggle("trouble", trouble);
  }

  async function sendAll() {
    // A Map's loop also visits what is added while it runs.
    for (const [key, fields] of waiting) {
      while (waiting.get(key) === fields) {
        try {
          if (!(await post("marks", fields))) {
            refused = true;
            ifRefused.get(key)?.();
          }
          if (waiting.get(key) === fields) waiting.delete(key);
        } catch {
          show("Not saved yet. Keep this page open.", true);
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
      }
    }
    sending = null;
    show(refused ? "A mark was not saved. Reload." : "Saved", refused);
  }

  addEventListener("beforeunload", (event) => waiting.size && event.preventDefault());

  return {
    // A later mark under the same key takes the place of one that still waits.
    save(key, fields, whenRefused) {
      ifRefused.set(key, whenRefused);
      waiting.delete(key);
      waiting.set(key, fields);
      if (!sending) show("Saving…");
      sending ??= sendAll();
    },

    async finish(summary) {
      await sending;
      try {
        const answer = await post("finish", summary());
        if (answer) location.assign(answer.headers.get("HX-Redirect"));
      } catch {
        tell(byId("words-offline").textContent);
      }
    },
  };
})();
