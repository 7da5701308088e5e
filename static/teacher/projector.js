// Fit the address to the screen, and keep the count of who is in.
(() => {
  const [address, count, stale] = ["address", "count", "stale"].map((id) => document.getElementById(`door-${id}`));
  const PAUSE = 3000;
  let misses = 0;

  address.style.setProperty("--letters", address.textContent.length);

  async function recount() {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 10_000);
    try {
      const answer = await fetch(count.dataset.from, { signal: stop.signal });
      if (answer.redirected) location.reload(); // The link has ended.
      const numbers = await answer.json();
      const words = count.dataset.words.replace(/{(\w+)}/g, (_, name) => numbers[name]);
      if (count.textContent !== words) count.textContent = words;
      misses = 0;
    } catch {
      misses++;
    }
    stale.hidden = misses < 2;
  }

  async function keepCounting() {
    if (!document.hidden) await recount();
    setTimeout(keepCounting, PAUSE);
  }
  setTimeout(keepCounting, PAUSE);
})();
