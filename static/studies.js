// A study's pages: printing, ticking a whole class, and a class list's preview.
on("click", "[data-print]", () => print());

on("click", "[data-tick-all]", (button) => {
  for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = true;
});

// A preview of an earlier list must not stay beside a changed one.
on("input", "#class-list", (form, { target }) => {
  byId("list-preview").replaceChildren();
  const sources = ["names", "file", "count"].map((name) => form.elements[name]);
  // A chosen file cannot be taken back by hand, so the latest way of giving the list wins.
  if (sources.includes(target) && target.name !== "file") form.elements.file.value = "";
});

onContent((root) => {
  if (root.id === "list-preview") root.scrollIntoView({ block: "nearest" });
});

// An estimate is of the form as it was, so a change asks for a new one.
on("input", ".new-run", () => byId("estimate").replaceChildren());
