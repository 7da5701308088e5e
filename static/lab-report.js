// report.html has no fonts to load, so the browser sets its formulas, as MathML.
document.addEventListener("toggle", ({ target }) => {
  for (const formula of target.querySelectorAll(".math:not([data-latex])")) {
    const latex = (formula.dataset.latex = formula.textContent);
    try {
      katex.render(latex, formula, {
        output: "mathml",
        displayMode: formula.hasAttribute("data-display"),
        strict: "ignore",
        trust: false,
        maxSize: 10,
        maxExpand: 200,
      });
    } catch {
      formula.textContent = latex;
    }
  }
}, true);
