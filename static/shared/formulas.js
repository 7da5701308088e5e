// Typeset the formulas that the server marked. One that KaTeX rejects shows as its source.
function typeset(root, output) {
  for (const formula of root.querySelectorAll(".math:not([data-latex])")) {
    typesetOne(formula, output);
    if (!formula.hasAttribute("data-display")) keepTogether(formula);
  }
}

// A macro can multiply a short formula until it stalls the page, so only a researcher's text may
// define one. A model's tables often set their row height, which is harmless.
const DEFINES_A_MACRO =
  /\\([gex]?def|(re)?newcommand|providecommand|(future)?let)(?![a-zA-Z]|\{?\\arraystretch\}?\{[\d.]+\})/;

function typesetOne(formula, output = "htmlAndMathml") {
  const latex = formula.textContent;
  formula.dataset.latex = latex;
  try {
    if (!formula.hasAttribute("data-authored") && DEFINES_A_MACRO.test(latex)) throw new Error("A macro.");
    katex.render(latex, formula, {
      output,
      displayMode: formula.hasAttribute("data-display"),
      strict: "ignore",
      trust: false,
      maxSize: 10,
      maxExpand: 200,
    });
  } catch {
    formula.textContent = latex;
    formula.classList.add("rejected");
  }
}

// On a phone, a line would otherwise end in mid-formula, or just before its full stop.
function keepTogether(formula) {
  const together = document.createElement("span");
  const next = formula.nextSibling;
  together.className = "together";
  formula.replaceWith(together);
  together.append(formula);
  const punctuation = next?.nodeType === Node.TEXT_NODE && next.data.match(/^[.,;:!?)]+/)?.[0];
  if (punctuation) {
    next.deleteData(0, punctuation.length);
    together.append(punctuation);
  }
}
