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

  // `text` and `sketch` are the message box, `outgoing` what Send was last pressed for.
  // `work` is a problem's working and answer, or a test's or a questionnaire's answers, since they were last saved.
  // `formulas` are those that are still in a formula keyboard.
  const words = (tab.owner && read(keyOf(tab.owner))) || {};

  function keep(changes) {
    Object.assign(words, changes, { at: Date.now() });
    if (!tab.owner) return;
    if (!["text", "sketch", "outgoing", "formulas", "work", "earlierWork", "late"].some((key) => words[key])) forget(keyOf(tab.owner));
    else stored((storage) => storage.setItem(keyOf(tab.owner), JSON.stringify(words)));
  }

  // By form as well as by box, since the next problem's box has the same id.
  const placeOf = (box) => `${box.closest("form").getAttribute("action")} ${box.id}`;
  const formulaFor = (box) => words.formulas?.[placeOf(box)];

  function keepFormula(box, formula) {
    const formulas = { ...words.formulas, [placeOf(box)]: formula };
    if (!formula) delete formulas[placeOf(box)];
    keep({ formulas: Object.keys(formulas).length ? formulas : null });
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
  const isPromised = () => Boolean(words.wanted && words.outgoing?.inTime && (words.outgoing.text.trim() || words.outgoing.sketch));

  const promised = () => ({ session: words.session ?? tab.owner, ...words.outgoing });

  async function deliverMessage({ session, id, text, sketch = "", earlier }) {
    const fields = { send_id: id, text, sketch, promised: "yes", instead_of: earlier.map((version) => version.id).join(" ") };
    const answer = await post(`${tab.root}/chat/messages?session=${session}`, fields);
    return answer && answer.status < 500 ? answer : null;
  }

  // The sketches that the server has, by form and field. Each is sent once, and not with every word.
  const savedSketches = new Map();

  // The page that is on its way may have been made before a save that is answered meanwhile.
  let leftAt = 0;
  addEventListener("beforeunload", () => (leftAt = Date.now()));

  // Null if no answer came. `more` is the button that was pressed.
  async function saveWork(more = [], key = "work") {
    const work = words[key];
    const fields = work.fields.filter(([name, value]) => savedSketches.get(work.address + name) !== value);
    const sketches = fields.filter(([name]) => name.endsWith(".sketch"));
    for (const [name] of fields) savedSketches.delete(work.address + name);
    const answer = await post(`${work.address}&age=${Math.max(0, Date.now() - work.typedAt)}`, [...fields, ...more]);
    if (!answer || answer.status >= 500) return null;
    if (answer.status < 300) for (const [name, value] of sketches) savedSketches.set(work.address + name, value);
    // Words that were refused, as on a device that has lost its seat, wait for the next login.
    const isSignedOut = answer.goTo?.includes("/?");
    if (words[key] === work && !isSignedOut && Date.now() - leftAt > 30_000) keep({ [key]: null });
    return answer;
  }

  // What was left from an earlier problem or step. Resolves to whether all of it has arrived.
  async function deliverEarlier(ownAddress) {
    if (words.late && (await deliverMessage(words.late))) keep({ late: null });
    if (words.earlierWork && !(await saveWork([], "earlierWork"))) return false;
    if (words.work && words.work.address !== ownAddress && !(await saveWork())) return false;
    return !words.late;
  }

  // Resolves to whether nothing is left to deliver.
  async function deliver() {
    if (!(await deliverEarlier())) return false;
    if (!isPromised()) return true;
    const { text, sketch } = words.outgoing;
    const answer = await deliverMessage(promised());
    if (answer?.status === 204) keep({ text: words.text.slice(text.length), sketch: words.sketch === sketch ? "" : words.sketch, outgoing: null, wanted: false });
    return Boolean(answer);
  }

  // One problem's words must never turn up in the next one's chat.
  if (tab.owner && tab.session && tab.session !== (words.session ?? tab.owner)) {
    keep({ late: isPromised() ? promised() : words.late, text: "", sketch: "", formulas: null, outgoing: null, wanted: false });
  }
  words.session = tab.session ?? words.session;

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

  return { words, keep, formulaFor, keepFormula, post, saveWork, deliverEarlier, deliver, isPromised };
})();
