// Show the seconds that are left. A screen reader is told of the last minute, and of no other.
function showTimeLeft(seconds) {
  const clock = document.getElementById("clock");
  if (!clock) return;
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.parentElement.classList.toggle("ending", seconds <= 60);
  for (const region of document.querySelectorAll("[data-last-minute]")) {
    // A few seconds that are given back must not have it said twice.
    if (seconds > 75) region.replaceChildren();
    else if (seconds && seconds <= 60 && !region.textContent) region.textContent = region.dataset.lastMinute;
  }
}
