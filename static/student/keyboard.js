// The formula keyboard: our own keys, and a MathLive field. formula-button.js loads it when first
// wanted. Makes one for a box, and returns the function that opens and closes it.
window.formulaKeyboard ??= (opener, box) => {
  const Field = customElements.get("math-field");
  const words = opener.dataset;
  const language = document.documentElement.lang;
  const point = language.startsWith("en") ? "." : ",";

  // MathLive writes style attributes, which the content security policy forbids. Setting the same
  // styles from a script is allowed. This element does that as it is inserted, so before MathLive
  // measures anything.
  class ApplyStyles extends HTMLElement {
    connectedCallback() {
      for (const element of this.parentNode?.querySelectorAll("[data-style]") ?? []) {
        element.style.cssText = element.dataset.style;
      }
      this.remove();
    }
  }
  if (!customElements.get("apply-styles")) customElements.define("apply-styles", ApplyStyles);
  Object.assign(Field, {
    createHTML: (html) =>
      html.replace(/<[^>]*>/g, (tag) => tag.replace(/([\s"])style=/g, "$1data-style=")) +
      "<apply-styles></apply-styles>",
    fontsDirectory: null, // The page has KaTeX's, which are the same.
    soundsDirectory: null,
    computeEngine: null,
    keypressVibration: false,
    locale: language,
    decimalSeparator: point,
  });

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const field = new Field();
  const type = (text) => () => field.executeCommand(["typedText", text]);
  const put = (latex) => () => field.insert(latex, { selectionMode: "placeholder" });
  const run = (command) => () => field.executeCommand(command);
  const plain = (characters) => [...characters].map((it) => [it, type(it)]);

  // What stands before the caret at its own level, nearest first, each with where it starts.
  function atomsBefore() {
    const { depth } = field.getElementInfo(field.position) ?? {};
    const atoms = [];
    for (let offset = field.position; offset >= 0; offset--) {
      const atom = field.getElementInfo(offset);
      if (atom?.depth > depth) continue;
      if (atoms.length) atoms[atoms.length - 1].start = offset;
      if (!atom?.latex || atom.depth < depth) break;
      atoms.push({ latex: atom.latex });
    }
    return atoms;
  }

  // Select the term that ends at the caret, if its last atom is of this kind.
  function selectTerm(kind) {
    const atoms = field.selectionIsCollapsed ? atomsBefore() : [];
    if (!kind.test(atoms[0]?.latex ?? "")) return false;
    let first = atoms[0].latex.startsWith("^") && atoms[1] ? 1 : 0;
    const isDigit = (atom) => /^([\d.]|\{,\})(\^|$)/.test(atom?.latex ?? "");
    while (isDigit(atoms[first]) && isDigit(atoms[first + 1])) first++;
    if (atoms[first].latex.startsWith(")")) {
      for (let open = 1; open && atoms[first + 1]; ) {
        const { latex } = atoms[++first];
        open += latex.startsWith(")") - (latex === "(");
      }
    }
    field.selection = { ranges: [[atoms[first].start, field.position]] };
    return true;
  }

  // MathLive would run a new power into the old one, and build nothing on a fraction.
  const BUILT_ON = {
    "^": [/^\\(frac|sqrt)|\^(\d|\{.*\})$/, "\\left(#0\\right)^{#?}"],
    "/": [/^\\frac/, "\\frac{#0}{#?}"],
  };
  function buildOnTerm(sign) {
    const [kind, latex] = BUILT_ON[sign];
    if (!selectTerm(kind)) return false;
    put(latex)();
    return true;
  }

  const fraction = () => buildOnTerm("/") || put("\\frac{#@}{#?}")();
  function power() {
    const hasOne = field.selectionIsCollapsed && field.getValue(field.position, field.lastOffset).startsWith("^");
    if (hasOne) field.executeCommand("moveToSuperscript");
    else if (!buildOnTerm("^")) put("#@^{#?}")();
  }

  // Each has a face, an action and perhaps a name. A face that starts with $ is typeset.
  const KEYS = [
    ["$x", type("x")], ["$y", type("y")], ["$n", type("n")], ...plain("789"), ["÷", put("\\div")],
    ["$\\frac{\\square}{\\square}", fraction, words.fraction],
    ["$\\square^{\\square}", power, words.power],
    ["$\\sqrt{\\square}", put("\\sqrt{#0}"), "√"], ...plain("456"), ["×", put("\\times")],
    ...plain("()"), ["$|\\square|", put("\\left|#0\\right|"), "|x|"], ...plain("123"), ["−", type("-")],
    ...plain("<>"), ["%", put("\\%")], ...plain("0"), [point, put(point === "," ? "{,}" : ".")], ...plain("=+"),
    ["$\\pi", put("\\pi"), "π"], ["←", run("moveToPreviousChar")], ["→", run("moveToNextChar")],
    ["⌫", run("deleteBackward"), words.delete],
  ];

  const keys = KEYS.map(([face, action, name]) => {
    const key = make("button", { type: "button", className: "button", onclick: action }, face);
    if (face.startsWith("$")) {
      katex.render(face.slice(1), key, { output: "html" });
      name ??= face.slice(1);
    }
    if (name) key.setAttribute("aria-label", name);
    key.classList.toggle("digit", /^[\d.,]$/.test(face));
    return key;
  });
  const done = make("button", { type: "button", className: "button primary", onclick: insert }, words.insert);
  const pad = make("div", { className: "keys" }, ...keys, done);
  const panel = make("div", { className: "keyboard", hidden: true }, field, pad);
  panel.setAttribute("role", "group");
  panel.setAttribute("aria-label", opener.title);
  field.setAttribute("aria-label", opener.title);
  // A chat's box is at the foot of the screen. An answer's stays by its question.
  opener.parentNode[box.matches("textarea") ? "before" : "after"](panel);
  Object.assign(field, {
    mathVirtualKeyboardPolicy: "manual",
    popoverPolicy: "off",
    environmentPopoverPolicy: "off",
    menuItems: [],
    smartSuperscript: false, // Or else 2^10 would leave the power after its first digit.
    // MathLive's own would turn "in", "or" and "ee" into symbols.
    inlineShortcuts: { pi: "\\pi", sqrt: "\\sqrt{#?}", "*": "\\times", "<=": "\\le", ">=": "\\ge", "%": "\\%" },
  });

  field.value = unsent.formulaFor(box)?.value ?? "";

  function keep() {
    const [{ value }, before] = [field, unsent.formulaFor(box)];
    const typedAt = value === before?.value ? before.typedAt : Date.now();
    unsent.keepFormula(box, value && { value, typedAt, isOpen: !panel.hidden, beside: box.value.trim() });
  }
  field.addEventListener("input", keep);
  box.addEventListener("input", keep);
  pad.addEventListener("click", keep);

  function latex() {
    const written = field
      .getValue("latex-expanded")
      .replace(/\\placeholder(\[[^\]]*\])?\{\}/g, "\\square ")
      .replace(/\\m(left|right)\b/g, "\\$1")
      .replace(/\\\$/g, "\\text{\\textdollar}")
      // MathLive writes x² and then 3 as x^23, which only a typesetter reads rightly.
      .replace(/\\frac(\d)(\d)(?=[\d.]|\{,\})/g, "\\frac{$1}{$2}")
      .replace(/(\^|\\sqrt)(\d)(?=[\d.]|\{,\})/g, "$1{$2}")
      .replace(/`/g, "'")
      .replace(/(\\ |\s)+$/, "")
      .trim();
    try {
      katex.renderToString(written, { strict: "ignore" });
      return written && `$${written}$`;
    } catch {
      // Only a command typed or pasted by hand comes to this.
      return field.getValue("ascii-math");
    }
  }

  function insert(event) {
    // One that is inserted because the step closes was typed before that.
    const typedAt = event?.type === "stopping" ? unsent.formulaFor(box)?.typedAt : undefined;
    // A backslash starts a command, which is no part of the value until it is complete.
    if (field.mode === "latex") field.executeCommand(["complete", "accept-all"]);
    const formula = latex();
    field.value = "";
    field.mode = "math";
    show(false);
    if (!formula) return;
    const [before, after] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
    // A dollar sign or a digit that touched the formula would stop it from being one.
    const spaced = (/[^\s(]$/.test(before) ? " " : "") + formula + (/^[\s.,;:!?)]/.test(after) ? "" : " ");
    box.setRangeText(spaced, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: { typedAt } }));
  }

  function show(open) {
    panel.hidden = !open;
    keep();
    opener.setAttribute("aria-expanded", open);
    (open ? field : box).focus();
    if (open && box.matches("input")) panel.scrollIntoView({ block: "nearest" });
  }

  // A press on a key leaves the caret in the field.
  pad.addEventListener("mousedown", (event) => event.preventDefault());
  panel.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape") show(false);
      else if (event.key === "Enter" && event.target === field) insert();
      else if (!(event.key in BUILT_ON && field.mode === "math" && buildOnTerm(event.key))) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  // A student who presses Send in place of Insert means both, and so does one whose time runs out.
  for (const name of ["submit", "stopping"]) box.closest("form").addEventListener(name, (event) => panel.hidden || insert(event), true);

  return () => show(panel.hidden);
};
