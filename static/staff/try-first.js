// A plain form leaves its page, also for a refusal. One that says `data-try-first` is sent in the
// background first, so that a refusal shows here, beside what was typed. Only for a request that
// does no harm when it is repeated.
on("submit", "form[data-try-first]", async (form, event) => {
  if (form.dataset.tryFirst === "passed") return void (form.dataset.tryFirst = "");
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", true);
  tell("");
  const address = new URL(form.action);
  const request = { method: form.method, headers: { "HX-Request": "true" } };
  const fields = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
  if (form.method === "post") request.body = fields;
  else address.search = fields;
  try {
    const answer = await fetch(address, request);
    if (!answer.ok) return tell(new DOMParser().parseFromString(await answer.text(), "text/html").body.textContent.trim());
    form.dataset.tryFirst = "passed";
    form.requestSubmit(event.submitter);
  } catch {
    tell(byId("words-offline").textContent);
  } finally {
    form.removeAttribute("aria-busy");
  }
});
