// The formula keyboard: our own keys, and a MathLive field. composer.js loads it when first wanted.
// Returns the function that opens and closes it.
window.formulaKeyboard ??= (opener, box) => {
  const Field = customElements.get("math-field");
  const words = opener.dataset;
  const language = document.documentElement.lang;
  const point = language.startsWith("en") ? "." : ",";

  // MathLive writes style attributes, which the content security policy forbids. Setting the same
  // styles from a script is allowed. This element does that as it is inserted, so before MathLive
  // measures anything.
  customElements.define(
    "apply-styles",
    class extends HTMLElement {
      connectedCallback() {
        for (const element of this.parentNode?.querySelectorAll("[data-style]") ?? []) {
          element.style.cssText = element.dataset.style;
        }
        this.remove();
      }
    },
  );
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

  // Each has a face, an action and perhaps a name. A face that starts with $ is typeset.
  const KEYS = [
    ["$x", type("x")], ["$y", type("y")], ["$n", type("n")], ...plain("789"), ["÷", put("\\div")],
    ["$\\frac{\\square}{\\square}", put("\\frac{#@}{#?}"), words.fraction],
    ["$\\square^{\\square}", put("#@^{#?}"), words.power],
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
  opener.parentNode.before(panel);
  Object.assign(field, {
    mathVirtualKeyboardPolicy: "manual",
    popoverPolicy: "off",
    environmentPopoverPolicy: "off",
    menuItems: [],
    smartSuperscript: false, // Or else 2^10 would leave the power after its first digit.
    // MathLive's own would turn "in", "or" and "ee" into symbols.
    inlineShortcuts: { pi: "\\pi", sqrt: "\\sqrt{#?}", "*": "\\times", "<=": "\\le", ">=": "\\ge", "%": "\\%" },
  });

  function latex() {
    const written = field
      .getValue("latex-expanded")
      .replace(/\\placeholder(\[[^\]]*\])?\{\}/g, "\\square ")
      .replace(/\\m(left|right)\b/g, "\\$1")
      .replace(/\\\$/g, "\\text{\\textdollar}")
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

  function insert() {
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
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function show(open) {
    panel.hidden = !open;
    opener.setAttribute("aria-expanded", open);
    (open ? field : box).focus();
  }

  // A press on a key leaves the caret in the field.
  pad.addEventListener("mousedown", (event) => event.preventDefault());
  panel.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape") show(false);
      else if (event.key === "Enter" && event.target === field) insert();
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
  // A student who presses Send in place of Insert means both.
  box.form.addEventListener("submit", () => panel.hidden || insert(), true);

  return () => show(panel.hidden);
};
