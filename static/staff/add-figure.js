// Upload a picture, and name it where the cursor was.
(() => {
  const dialog = byId("add-figure");
  if (!dialog) return;
  const MARKDOWN = /(^|\.)(statement|solution|hints\.\d+|greeting|assent|page|teacher|options|open)$|test\.\d+\.text$/;
  const form = dialog.querySelector("form");
  const [file, description] = ["figure.file", "figure.description"].map((name) => form.elements[name]);
  const notice = form.querySelector(".notice");
  let box = null;
  let upload = null;

  onContent((root) => {
    for (const area of root.querySelectorAll("#editor textarea")) {
      if (!MARKDOWN.test(area.name) || area.parentElement.querySelector(".add-figure")) continue;
      const button = Object.assign(document.createElement("button"), { type: "button", className: "plain add-figure", textContent: "Add a figure" });
      button.onclick = () => {
        box = area;
        form.reset();
        notice.textContent = "";
        dialog.showModal();
      };
      area.after(button);
    }
  });
  // A box that was never entered has its cursor at the start, where nobody means a figure to go.
  on("focusin", "#editor textarea", (area) => (area.entered = true));
  on("click", "#add-figure [data-cancel]", () => dialog.close());
  dialog.addEventListener("close", () => upload?.abort());

  function insert(name) {
    // Signs that would end the description, or its cell of a table.
    const words = description.value.trim().replace(/\s+/g, " ").replace(/\$[^$]+\$|[[\]`]|\\$/g, (sign) => ({ "[": "(", "]": ")", "`": "'", "\\": "" })[sign] ?? sign);
    const at = box.entered ? box.selectionEnd : box.value.length;
    const [before, after] = [box.value.slice(0, at), box.value.slice(at)];
    const startsLine = !before || before.endsWith("\n");
    const inTable = before.slice(before.lastIndexOf("\n") + 1).startsWith("|") && !/^(\n|$)/.test(after);
    const isOption = box.name.endsWith("options");
    let [lead, tail] = [before.trim() ? "\n\n".slice(before.match(/\n{0,2}$/)[0].length) : "", after.trim() ? "\n\n".slice(after.match(/^\n{0,2}/)[0].length) : ""];
    if (inTable) [lead, tail] = ["", ""];
    if (isOption) [lead, tail] = [startsLine ? "" : box.entered ? " " : "\n", startsLine && /^./.test(after) ? " " : ""];
    box.setRangeText(`${lead}![${words}](${name})${tail}`, at, at, "end");
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (upload) return;
    if (!description.value.trim()) return (notice.textContent = "Describe the picture first.");
    if (file.files[0].size > Number(file.dataset.most)) return (notice.textContent = file.dataset.tooLarge);
    notice.textContent = "Reading the picture…";
    upload = new AbortController();
    try {
      const answer = await fetch(form.action, { method: "POST", body: new FormData(form), headers: { "HX-Request": "true" }, signal: upload.signal });
      if (answer.ok) {
        const { name } = await answer.json();
        dialog.close();
        insert(name);
      } else {
        notice.textContent = new DOMParser().parseFromString(await answer.text(), "text/html").body.textContent.trim();
      }
    } catch {
      notice.textContent = byId("words-offline").textContent;
    } finally {
      upload = null;
    }
  });
})();
