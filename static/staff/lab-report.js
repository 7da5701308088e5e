// report.html has no fonts to load, so the browser sets its formulas, as MathML.
document.addEventListener("toggle", ({ target }) => typeset(target, "mathml"), true);

// It holds each figure once, however many transcripts show it.
for (const picture of document.querySelectorAll("img[data-figure]")) {
  picture.src = document.getElementById(`figure-${picture.dataset.figure}`)?.value ?? picture.src;
}
