// A class's approaches: the teacher's page, and the projector that follows it.
(() => {
  const POLL_MS = 1500;
  const SWIPE_PX = 60;
  const MOST_BESIDE = 4;

  // A formula cannot wrap, so a wide one alone is made smaller.
  function narrowFormulas(root) {
    for (const formula of root.querySelectorAll(".math")) {
      formula.style.fontSize = "";
      const box = formula.closest(".together") ?? formula;
      const share = box.clientWidth / box.scrollWidth;
      if (share < 1) formula.style.fontSize = `${Math.max(0.4, 0.96 * share)}em`;
    }
  }

  function whenLayoutChanges(action) {
    addEventListener("resize", action);
    document.fonts.addEventListener("loadingdone", action);
  }

  function teachersPage(groups) {
    function ask(dialog, values) {
      const { elements } = dialog.querySelector("form");
      for (const [name, value] of Object.entries(values)) elements[name].value = value;
      dialog.showModal();
    }
    on("click", "[data-move]", (button) => {
      ask(button.closest("section").querySelector("dialog"), { quote: button.dataset.move });
    });
    on("click", "[data-rename]", ({ dataset: { rename } }) => {
      const { title, opened } = byId(`title-${rename}`).dataset;
      byId("not-renamed").textContent = "";
      ask(byId("rename"), { group: rename, title, opened });
      byId("title").select();
    });
    on("click", "[data-close-dialog]", (button) => button.closest("dialog").close());
    // Before the answer, since a refusal would show behind the dialog.
    on("htmx:before:request", ".approaches dialog", (dialog) => dialog.close());
    // A title that was not saved comes back, with the reason.
    on("htmx:finally:request", "#rename", (dialog, event) => {
      if (worked(event)) return;
      dialog.showModal();
      byId("not-renamed").textContent = byId("notice").textContent;
      tell("");
    });

    // The server sends every list closed.
    let opened = [];
    let focused = "";
    document.addEventListener("htmx:before:swap", () => {
      opened = [...groups.querySelectorAll("details[open]")].map((it) => it.id);
      focused = document.activeElement.id;
    });
    onContent(() => {
      for (const id of opened) byId(id)?.setAttribute("open", "");
      const button = byId(focused);
      button?.closest("details")?.setAttribute("open", "");
      button?.focus({ preventScroll: true });
      narrowFormulas(groups);
    });
    groups.addEventListener("toggle", ({ target }) => narrowFormulas(target), true);
    whenLayoutChanges(() => narrowFormulas(groups));
  }

  function projector(stage) {
    const part = (id) => document.getElementById(id);
    const slides = () => [...stage.querySelectorAll("article")];
    let current = 0;
    let beside = false;
    let known = null;

    const atOnce = () => (beside ? MOST_BESIDE : 1);

    function show(wanted = current) {
      const all = slides();
      current = Math.max(0, Math.min(wanted, all.length - 1));
      const first = current - (current % atOnce());
      const last = Math.min(first + atOnce(), all.length);
      all.forEach((slide, place) => (slide.hidden = place < first || place >= last));
      part("position").textContent = all.length > atOnce() ? `${last} / ${all.length}` : "";
      part("back").disabled = first === 0;
      part("on").disabled = last === all.length;
      part("beside").setAttribute("aria-pressed", beside);
      stage.dataset.showing = last - first;
      fit();
    }

    // As large as fits, since nobody scrolls a projector.
    function fit() {
      const spills = (it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1;
      for (let size = beside ? 4.5 : 7; size > 1.5; size *= 0.93) {
        stage.style.fontSize = `${size}vmin`;
        narrowFormulas(stage);
        if (![stage, ...slides()].some(spills)) break;
      }
    }

    async function follow() {
      try {
        const response = await fetch(location.href, { signal: AbortSignal.timeout(5 * POLL_MS) });
        if (response.redirected) location.reload(); // The link has ended, so its words must go.
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        take(page.getElementById("slides"));
        part("stale").hidden = true;
      } catch {
        part("stale").hidden = false;
      }
      setTimeout(follow, POLL_MS);
    }

    function take(fresh) {
      if (fresh.innerHTML === known) return;
      known = fresh.innerHTML;
      const title = (slide) => slide?.querySelector("h2").textContent;
      const before = slides().map(title);
      stage.replaceChildren(...fresh.children);
      typeset(stage);
      const after = slides().map(title);
      // What the teacher has just picked is what they are about to speak of.
      if (after.length > before.length) show(after.length - 1);
      else show(after.includes(before[current]) ? after.indexOf(before[current]) : current);
    }

    const actions = {
      back: () => show(current - atOnce()),
      on: () => show(current + atOnce()),
      beside() {
        beside = !beside;
        show();
      },
      "whole-screen"() {
        if (document.fullscreenElement) document.exitFullscreen();
        else document.documentElement.requestFullscreen?.();
      },
    };
    // A presenter's clicker sends Page Up and Page Down.
    const keys = { arrowleft: "back", pageup: "back", arrowright: "on", pagedown: "on", s: "beside", f: "whole-screen" };
    for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
    part("whole-screen").hidden = !document.fullscreenEnabled;
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey || event.altKey)) actions[keys[event.key.toLowerCase()]]?.();
    });

    let touchedAt = 0;
    stage.addEventListener("pointerdown", (event) => (touchedAt = event.clientX));
    stage.addEventListener("pointerup", ({ clientX, pointerType }) => {
      if (pointerType === "mouse" || Math.abs(clientX - touchedAt) < SWIPE_PX) return;
      actions[clientX < touchedAt ? "on" : "back"]();
    });

    whenLayoutChanges(fit);
    show();
    follow();
  }

  const groups = document.getElementById("groups");
  if (groups) teachersPage(groups);
  else projector(document.getElementById("slides"));
})();
