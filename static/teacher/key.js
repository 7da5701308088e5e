// Show students' names from the teacher's key. The file is read here, and nothing is sent anywhere.
(() => {
  const STORE = "stratl-key";
  const MAX_BYTES = 2_000_000;
  const MAX_UNPACKED_BYTES = 20_000_000;
  const ID = /^p_[0-9a-f]{12}$/;

  class Mistake extends Error {}

  // --- From a file to tables. There are several: one for each sheet, or each possible separator.

  function decode(bytes) {
    // UTF-16 starts with a mark, or with a zero beside a letter.
    if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
    if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      return new TextDecoder("windows-1252").decode(bytes);
    }
  }

  function split(text, separator) {
    const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${separator}\r\n]*))(${separator}|\r*\n|\r|$)`, "g");
    const rows = [[]];
    for (const [, quoted, bare, end] of text.matchAll(cell)) {
      rows[rows.length - 1].push(quoted?.replace(/""/g, '"') ?? bare);
      if (end !== separator) rows.push([]);
    }
    return rows;
  }

  // Each part of a ZIP file by name, as a function that unpacks and parses it.
  function xmlParts(bytes) {
    const view = new DataView(bytes.buffer);
    const short = (at) => view.getUint16(at, true);
    const long = (at) => view.getUint32(at, true);
    let end = bytes.length - 22;
    while (long(end) !== 0x06054b50) end--;
    const parts = new Map();
    for (let at = long(end + 16); long(at) === 0x02014b50; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
      parts.set(new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + short(at + 28))), async () => {
        if (long(at + 24) > MAX_UNPACKED_BYTES) throw new Mistake("This workbook holds too much. Save the key's sheet as CSV.");
        const header = long(at + 42);
        const start = header + 30 + short(header + 26) + short(header + 28);
        const packed = bytes.subarray(start, start + long(at + 20));
        // Not DecompressionStream, which Safari lacks before 16.4.
        const xml = short(at + 10) ? fflate.inflateSync(packed, { out: new Uint8Array(long(at + 24)) }) : packed;
        return new DOMParser().parseFromString(new TextDecoder().decode(xml), "application/xml");
      });
    }
    return parts;
  }

  async function sheets(bytes) {
    const parts = xmlParts(bytes);
    const all = (node, tag) => [...(node?.getElementsByTagNameNS("*", tag) ?? [])];
    const text = (node, tag) => all(node, tag).map((it) => it.textContent).join("");
    const shared = all(await parts.get("xl/sharedStrings.xml")?.(), "si").map((it) => text(it, "t"));
    const tables = [];
    for (const [name, read] of parts) {
      if (!/^xl\/worksheets\/[^/]+\.xml$/.test(name)) continue;
      const rows = [];
      for (const row of all(await read(), "row")) {
        const cells = (rows[(row.getAttribute("r") ?? rows.length + 1) - 1] = []);
        for (const cell of all(row, "c")) {
          const letters = [...(cell.getAttribute("r")?.match(/^[A-Z]+/)[0] ?? "")];
          const column = letters.reduce((sum, it) => sum * 26 + it.charCodeAt(0) - 64, 0) || cells.length + 1;
          cells[column - 1] = cell.getAttribute("t") === "s" ? shared[text(cell, "v")] : text(cell, "t") || text(cell, "v");
        }
      }
      tables.push(rows);
    }
    if (!tables.length) throw new Error("Not a workbook");
    return tables;
  }

  async function tablesIn(file) {
    if (file.size > MAX_BYTES) throw new Mistake("This file is larger than the limit of 2 MB. A key is much smaller.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const start = String.fromCharCode(...bytes.subarray(0, 4));
    if (start === "PK\x03\x04") return sheets(bytes);
    if (start === "%PDF" || start === "\xd0\xcf\x11\xe0") throw new Error("A PDF, or an old or locked workbook");
    const text = decode(bytes);
    if (!text.trim()) throw new Mistake("This file is empty.");
    return [",", ";", "\t"].map((separator) => split(text, separator));
  }

  // --- From tables to names

  const heading = (cell) => cell.toLowerCase().replace(/[^a-z]/g, "");
  // The key puts an apostrophe before whatever a spreadsheet would run as a formula.
  const tidy = (cell = "") => cell.trim().replace(/(^|[;\t\r\n])'(?=["\s]*[=+@＝＋＠－-])/g, "$1").replace(/\s+/g, " ");

  function namesIn(tables) {
    const found = new Map();
    const seen = new Set();
    for (const rows of tables) {
      let columns = null;
      rows.forEach((cells, index) => {
        const headings = Array.from(cells, (cell) => heading(cell ?? ""));
        if (headings.includes("participantid")) {
          headings.forEach((it) => seen.add(it));
          columns = { id: headings.indexOf("participantid"), name: headings.indexOf("name") };
          return;
        }
        if (!columns) return;
        const [id, name] = [tidy(cells[columns.id]).toLowerCase(), tidy(cells[columns.name])];
        if (!id || !name) return;
        if (!ID.test(id)) throw new Mistake(`Row ${index + 1}: “${id.slice(0, 40)}” is not a participant_id, which looks like p_0123456789ab.`);
        if ((found.get(id) ?? name) !== name) throw new Mistake(`Row ${index + 1}: ${id} has another name in an earlier row.`);
        found.set(id, name);
      });
    }
    if (!seen.size) throw new Mistake("This file has no participant_id column, so it may be a class list. Choose the key that came with the slips.");
    if (!seen.has("name")) throw new Mistake("This file has no name column. Choose the key that came with the slips.");
    if (!found.size) throw new Mistake("This key has no names. Type them into its name column, save it, and choose it again.");
    return found;
  }

  // --- On the page

  let names = new Map();
  const pseudonyms = new Map();
  const everShown = new Set(); // So that a name which the page copies is not taken for a pseudonym.
  const people = () => [...document.querySelectorAll("[data-participant]")];

  function showNames() {
    const everyName = [...names.values()];
    for (const person of people()) {
      const { dataset, textContent } = person;
      if (!everShown.has(textContent)) pseudonyms.set(dataset.participant, textContent);
      const [name, pseudonym] = [names.get(dataset.participant), pseudonyms.get(dataset.participant) ?? ""];
      if (name) {
        everShown.add(name);
        dataset.pseudonym = pseudonym;
      } else delete dataset.pseudonym;
      person.classList.toggle("namesake", everyName.indexOf(name) !== everyName.lastIndexOf(name));
      if (textContent !== (name ?? pseudonym)) person.textContent = name ?? pseudonym;
    }
  }

  function tell(words, isMistake = false) {
    const status = document.getElementById("key-status");
    if (!status) return;
    status.textContent = words;
    status.classList.toggle("notice", isMistake);
  }

  function keep(kept) {
    names = kept;
    showNames();
    const ids = new Set(people().map((it) => it.dataset.participant));
    const named = [...ids].filter((id) => names.has(id)).length;
    const here = ids.size ? ` Students on this page who have one: ${named} of ${ids.size}.` : "";
    tell(names.size ? `Names loaded: ${names.size}.${here}` : "No names are loaded.");
    try {
      if (names.size) sessionStorage.setItem(STORE, JSON.stringify(Object.fromEntries(names)));
      else sessionStorage.removeItem(STORE);
    } catch {
      // Storage is switched off, so the names last as long as the page.
    }
  }

  function stored() {
    try {
      return new Map(Object.entries(JSON.parse(sessionStorage.getItem(STORE)) ?? {}));
    } catch {
      return new Map();
    }
  }

  async function load(file) {
    tell("Reading…");
    try {
      const found = namesIn(await tablesIn(file));
      if (people().length && !people().some((it) => found.has(it.dataset.participant))) {
        throw new Mistake("This key names none of the students on this page. It may be another class's.");
      }
      keep(new Map([...names, ...found]));
    } catch (error) {
      tell(error instanceof Mistake ? error.message : "This file cannot be read here. Save the key as CSV, and choose that.", true);
    }
  }

  document.addEventListener("change", async ({ target }) => {
    if (target.id !== "key-file" || !target.files.length) return;
    await load(target.files[0]);
    target.value = ""; // So that the same file can be chosen again, once it is mended.
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest?.("#key-forget")) keep(new Map());
  });

  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["data-participant"] };
  new MutationObserver(showNames).observe(document.body, changes);
  keep(stored());
})();
