// Under each box for a value: how the server reads what is in it. Typing never waits for this.
(() => {
  const PAUSE = 500;
  const readFor = new WeakMap();
  let [asking, notBefore] = [false, 0];

  const boxOf = (reading) => document.getElementById(reading.dataset.reads);
  const readings = () => [...document.querySelectorAll("[data-reads]")];
  const isDue = (reading) => boxOf(reading).value.trim() && readFor.get(reading) !== boxOf(reading).value;

  async function ask() {
    if (asking || !tab.owner || Date.now() < notBefore || forms.isSending()) return;
    const reading = readings().find(isDue);
    if (!reading) return;
    const { value } = boxOf(reading);
    asking = true;
    const answer = await unsent.post(`${tab.root}/step/reading?session=${tab.session}`, { answer: value });
    asking = false;
    if (answer?.status !== 200) notBefore = Date.now() + 4000;
    else if (boxOf(reading)?.value === value) {
      const { body } = forms.parsed(answer.html);
      typeset(body);
      reading.replaceChildren(...body.childNodes);
      readFor.set(reading, value);
    }
  }

  document.addEventListener("input", ({ target }) => {
    const reading = readings().find((each) => boxOf(each) === target);
    if (!reading) return;
    // Only now, so that a reload does not read every answer out.
    reading.setAttribute("aria-live", "polite");
    reading.replaceChildren();
    readFor.delete(reading);
    notBefore = Math.max(notBefore, Date.now() + PAUSE);
  });

  setInterval(ask, 100);
})();
