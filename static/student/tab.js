// Devices are shared, and every tab sends the same cookie. So a student's page shows only in the tab
// in which they typed their code, and only until that tab is closed or goes elsewhere.
const tab = (() => {
  const page = document.documentElement;
  const { owner, session, root, fresh, offline } = document.querySelector("meta[name=stratl]").dataset;
  const STORE = "stratl-tab";
  const BETWEEN_PAGES = 5000;

  function write(mark) {
    try {
      if (mark.owner) sessionStorage.setItem(STORE, JSON.stringify(mark));
      else sessionStorage.removeItem(STORE);
    } catch {
      // Storage is switched off, so a reload takes the code again.
    }
  }

  function read() {
    try {
      return JSON.parse(sessionStorage.getItem(STORE)) ?? {};
    } catch {
      return {};
    }
  }

  // A closed tab can be opened again with its storage, so the time at which it was left counts too.
  const before = read();
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const stayed = reloaded || !before.leftAt || before.leftAt > performance.timeOrigin - BETWEEN_PAGES;
  // Where storage is off, one page can still lead to the next.
  const handedOn = !before.owner && window.name === `stratl ${owner}`;
  let isOwn = Boolean(owner) && (fresh !== undefined || (before.owner === owner && stayed) || handedOn);
  if (window.name.startsWith("stratl ")) window.name = "";

  function giveUp() {
    isOwn = false;
    page.className = "disowned";
    document.title = "StratL";
    write({});
  }

  if (isOwn) {
    page.classList.add("own");
    write({ owner });
  } else if (owner) {
    giveUp();
    location.replace(`${root}/?seat_ended`);
  } else if (document.querySelector("[data-signed-out]")) write({});

  addEventListener("pagehide", () => {
    if (isOwn) write({ owner, leftAt: Date.now() });
  });

  // Before site.js reloads a page that Back has brought up from memory.
  addEventListener("pageshow", (event) => {
    if (event.persisted && isOwn && read().leftAt < Date.now() - BETWEEN_PAGES) giveUp();
  });

  function goTo(address, { asNextPage = false } = {}) {
    if (isOwn && read().owner !== owner) window.name = `stratl ${owner}`;
    if (asNextPage) location.assign(address);
    else location.replace(address);
  }

  return { root, offline, session, owner: isOwn ? owner : null, lastOwner: before.owner, giveUp, goTo };
})();
