// The workbench's message box. Its text stays until the server has answered.
(() => {
  const form = byId("trial");
  if (!form) return;
  const [box, news] = ["text", "trial-news"].map(byId);

  // A first save leads to another address, and the message that was being typed goes along.
  try {
    box.value ||= sessionStorage.getItem("stratl-trial") ?? "";
    const keep = () => sessionStorage.setItem("stratl-trial", box.value);
    box.addEventListener("input", keep);
    document.addEventListener("htmx:finally:request", keep);
  } catch {
    // Storage is switched off.
  }

  function announceReplies() {
    const replies = form.querySelectorAll(".turns > :last-child :is(article > .caption, .message > *)");
    news.replaceChildren(...[...replies].map((part) => part.cloneNode(true)));
  }

  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });

  form.addEventListener("htmx:before:request", ({ target }) => {
    news.textContent = target === form ? form.querySelector(".thinking").textContent : "";
    if (target === form) box.readOnly = true;
  });
  form.addEventListener("htmx:finally:request", (event) => {
    if (event.target !== form) return;
    box.readOnly = false;
    if (!worked(event)) return news.replaceChildren();
    announceReplies();
    box.value = "";
    [...form.querySelectorAll(".student")].pop()?.scrollIntoView({ block: "start" });
  });

  // The menus that force a trial's side follow the editor's form, and keep what was chosen.
  const forced = new Map();
  on("change", "#forcing select", (menu) => forced.set(menu.name, menu.value));
  onContent((root) => {
    const fresh = root.id === "review" && root.querySelector("[data-new-forcing]");
    if (fresh) byId("forcing").replaceChildren(fresh.content.cloneNode(true));
    for (const menu of form.querySelectorAll("#forcing select")) menu.value = forced.get(menu.name) ?? menu.value;
  });

  // In the address, so that a reload shows the same chat.
  on("change", "[data-remember]", (menu) => {
    const address = new URL(location);
    address.searchParams.set(menu.name, menu.value);
    history.replaceState(null, "", address);
  });
})();
