// The one rule for a student's words that the server does not have yet. They stay on the device, apart
// for each student, until they are stored or that student is done. A message for which Send was
// pressed is delivered by whichever of their pages is open, also after the chat has closed.
const unsent = (() => {
  const PREFIX = "stratl-draft";
  const KEPT_FOR = 24 * 3600 * 1000;
  const MAX_ASKED_ABOUT = 100;
  const keyOf = (owner) => `${PREFIX}:${owner}`;

  // Storage may be full or switched off. The words then last as long as the page.
  function stored(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }

  const read = (key) => stored((storage) => JSON.parse(storage.getItem(key)));
  const forget = (key) => stored((storage) => storage.removeItem(key));

  // `text` is the message box, `outgoing` what Send was last pressed for, and `answers` a form's.
  const words = (tab.owner && read(keyOf(tab.owner))) || {};

  function keep(changes) {
    Object.assign(words, changes, { at: Date.now() });
    if (!tab.owner) return;
    if (!words.text && !words.outgoing && !words.answers) forget(keyOf(tab.owner));
    else stored((storage) => storage.setItem(keyOf(tab.owner), JSON.stringify(words)));
  }

  // As htmx asks, so that being sent elsewhere is a header. Null if no answer of ours came.
  async function post(address, fields) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 30_000);
    try {
      const request = { method: "POST", body: new URLSearchParams(fields), headers: { "HX-Request": "true" } };
      const answer = await fetch(address, { ...request, signal: stop.signal });
      // A Wi-Fi portal may answer in the server's place.
      if (!answer.headers.has("Content-Security-Policy")) return null;
      return { status: answer.status, goTo: answer.headers.get("HX-Redirect"), html: await answer.text() };
    } catch {
      return null;
    }
  }

  // Not one that was refused or changed since, nor one for which there was no time left.
  const isPromised = () => Boolean(words.wanted && words.outgoing?.inTime && words.outgoing.text.trim());

  // Resolves to whether nothing is left to deliver.
  async function deliver() {
    if (!isPromised()) return true;
    const { id, text, earlier } = words.outgoing;
    const fields = { send_id: id, text, promised: "yes", instead_of: earlier.map((version) => version.id).join(" ") };
    const answer = await post(`${tab.root}/chat/messages?session=${tab.owner}`, fields);
    if (!answer || answer.status >= 500) return false;
    if (answer.status === 204) keep({ text: words.text.slice(text.length), outgoing: null, wanted: false });
    return true;
  }

  async function forgetThoseWhoAreDone() {
    const keys = stored((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX))) ?? [];
    const owners = [];
    for (const key of keys) {
      if (read(key)?.at > Date.now() - KEPT_FOR) owners.push(key.slice(PREFIX.length + 1));
      else forget(key);
    }
    owners.splice(MAX_ASKED_ABOUT);
    if (!owners.length) return;
    const asked = new URLSearchParams(owners.map((owner) => ["session", owner]));
    const atWork = await fetch(`${tab.root}/drafts?${asked}`).then((answer) => answer.json()).catch(() => null);
    if (!Array.isArray(atWork)) return;
    for (const owner of owners) if (!atWork.includes(owner)) forget(keyOf(owner));
  }

  const signedOut = document.querySelector("[data-signed-out]");
  if (signedOut?.dataset.signedOut === "for-good") forget(keyOf(tab.lastOwner));
  if (signedOut) forgetThoseWhoAreDone();

  return { words, keep, post, deliver, isPromised };
})();
