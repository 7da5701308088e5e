// The workbench's message box. Its text stays until the server has answered.
(() => {
  const form = byId("trial");
  if (!form) return;
  const box = byId("text");

  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });

  form.addEventListener("htmx:before:request", ({ target }) => {
    if (target === form) box.readOnly = true;
  });
  form.addEventListener("htmx:finally:request", (event) => {
    if (event.target !== form) return;
    box.readOnly = false;
    if (!worked(event)) return;
    box.value = "";
    [...form.querySelectorAll(".student")].pop()?.scrollIntoView({ block: "start" });
  });

  // In the address, so that a reload shows the same chat.
  on("change", "[data-remember]", (menu) => {
    const address = new URL(location);
    address.searchParams.set(menu.name, menu.value);
    history.replaceState(null, "", address);
  });
})();
