// report.html has no fonts to load, so the browser sets its formulas, as MathML.
document.addEventListener("toggle", ({ target }) => typeset(target, "mathml"), true);
