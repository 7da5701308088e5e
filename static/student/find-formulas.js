// A student's text as the chat shows it: a list of strings, and of `{ latex, display }` for formulas.
// These are the rules of formulas.py, dollars.py and latex.py in app/text, under the same names.
// Make each change in both. No message is long enough to need their limit on a formula's length.
const findFormulas = (() => {
  const { raw } = String;

  // --- Python's classes of characters, which know every script

  const CLASSES = { d: raw`\p{Nd}`, w: raw`\p{L}\p{N}_`, s: raw`\p{White_Space}\x1c-\x1f` };

  // With \d, \w and \s as in Python. Their capitals and \b would keep JavaScript's meanings.
  function pattern(source, flags = "") {
    const widened = (source.source ?? source).replace(/\\(.)|\[(?:\\.|[^\\\]])*\]/g, (part, name) => {
      if (name) return CLASSES[name] ? `[${CLASSES[name]}]` : part;
      return part.replace(/\\(.)/g, (escaped, inSet) => CLASSES[inSet] ?? escaped);
    });
    return new RegExp(widened, `u${flags}`);
  }

  // With $ in place of this lookahead, Chromium can miss a last character such as 𝟗.
  const atTheEnd = (source) => pattern(`${source}(?!.)`, "s");

  const LETTER = raw`[\p{L}\p{Nl}\p{No}]`;
  // As str.isdigit, which also counts raised and circled digits.
  const DIGIT = raw`[\d²³¹⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u1369-\u1371\u19da\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}]`;
  const STARTS_WITH_DIGIT = pattern(`^${DIGIT}`);
  const ENDS_WITH_DIGIT = atTheEnd(DIGIT);
  const ENDS_WITH_ALPHA = atTheEnd(raw`\p{L}`);
  const ENDS_WITH_ALNUM = atTheEnd(raw`[\p{L}\p{N}]`);
  const STARTS_WITH_SPACE = pattern(/^\s/);
  const ENDS_WITH_SPACE = atTheEnd(raw`\s`);
  const STRIPPED = pattern(/[^\s](?:.*[^\s])?/, "s");
  const strip = (text) => STRIPPED.exec(text)?.[0] ?? "";

  function search(expression, text, position) {
    expression.lastIndex = position;
    return expression.exec(text);
  }

  // --- dollars.py

  const MARKUP = /\\[A-Za-z{]|\^|_\{/;
  const COMMAND_OR_GROUP = /\\[A-Za-z]+|\{[^{}]*\}/g;
  // The oldest Safari has no lookbehind, so here and below a match takes in the character before.
  const WORD_START = raw`(?:^|[^\w])`;
  const WORD =
    raw`(?!(?:sin|cos|tan|log|min|max|mod|sqrt|[A-Z]+)(?!\w))` +
    raw`(?:${LETTER}{3,}|a[nst]|by|i[fmnst]|o[fnru]|to|so|[dl][eua]|e[nt]|je|u[mn]|zu|à)(?!\w)`;
  const A_WORD = pattern(WORD_START + WORD);
  const SENTENCE = pattern(raw`${WORD_START}${WORD}[,;:]?\s+${WORD}|[.!?]\s+${WORD}|[\u3000-\u9fff]`);
  const OPERATOR = pattern(/[=<>+\u00d7\u00f7\u2212≈≤≥]|\s[-*/]\s/);
  const STARTS_WITH_AMOUNT = pattern(/^\s*-?\.?\d/);
  const AMOUNT_AND_SIGNS = pattern(raw`^\s*\d(?:[\d.,]*\d)?\s*[^\w\s%°][^\p{L}\p{N}]*$`);
  const ENDS_WITH_NUMBER = atTheEnd(raw`\d(?:(?!\n)\s)?`);
  const STARTS_WITH_TERM = pattern(/^\s*(?!x\s*\d)[(|]?-?\w/);
  const CANNOT_START = pattern(/^\s*(?:[)/,;?]|\.\s)\s*[^\s]/);
  const OVER_CELLS = pattern(/\| *\n *\||^\|\s[^=<>\\]*$/);
  const SPACE_AND_NUMBER = pattern(/^ \d/);

  function isFormula(before, inner, after) {
    const core = strip(inner);
    const hasMarkup = MARKUP.test(inner);
    if (CANNOT_START.test(inner) || (/(?:\(| \[)$/.test(core) && core.length > 1 && !hasMarkup)) return false;
    if (STARTS_WITH_DIGIT.test(after) && !(hasMarkup && ENDS_WITH_ALPHA.test(inner))) return false;
    if (ENDS_WITH_NUMBER.test(before) && ENDS_WITH_NUMBER.test(inner) && !hasMarkup) {
      return ENDS_WITH_SPACE.test(before) && isAnEquation(inner);
    }
    const opensAnother = /^[A-Za-z\\]/.test(after);
    if (core !== inner) return !(opensAnother && ENDS_WITH_SPACE.test(inner)) && isPaddedFormula(inner, after);
    if (STARTS_WITH_AMOUNT.test(inner) && A_WORD.test(outsideMarkup(inner))) {
      const twoPrices = ENDS_WITH_DIGIT.test(inner) && !hasMarkup && !OPERATOR.test(inner);
      return !(opensAnother || twoPrices);
    }
    return !(opensAnother && AMOUNT_AND_SIGNS.test(inner));
  }

  function holdsPrice(soFar, after) {
    const followsAnOperator = ENDS_WITH_SPACE.test(soFar) || /[=+\-({]$/.test(soFar);
    return STARTS_WITH_DIGIT.test(after) && followsAnOperator && MARKUP.test(soFar);
  }

  function readsAsProse(latex) {
    const bare = outsideMarkup(latex);
    return SENTENCE.test(bare) || (A_WORD.test(bare) && !(OPERATOR.test(latex) || MARKUP.test(latex)));
  }

  function isPaddedFormula(inner, after) {
    const core = strip(inner);
    if (readsAsProse(inner) || AMOUNT_AND_SIGNS.test(inner)) return false;
    if (OVER_CELLS.test(core) || (/^\||\|$/.test(core) && core.match(/\|/g).length % 2)) return false;
    if (!STARTS_WITH_AMOUNT.test(inner)) return true;
    if (SPACE_AND_NUMBER.test(after) && !MARKUP.test(inner)) return isAnEquation(inner) && ENDS_WITH_ALNUM.test(core);
    return STARTS_WITH_SPACE.test(inner) || !A_WORD.test(outsideMarkup(inner));
  }

  const isAnEquation = (inner) => inner.includes("=") && STARTS_WITH_TERM.test(inner) && !A_WORD.test(inner);
  const outsideMarkup = (latex) => latex.replace(COMMAND_OR_GROUP, "#").replace(COMMAND_OR_GROUP, "#");

  // --- latex.py

  // No two choices start alike, so a group that is never closed is given up in one pass.
  const group = (depth) => raw`\{(?:[^{}\\\n\x60]|\\[^\n]${depth ? `|${group(depth - 1)}` : ""})*\}`;
  const GROUP = group(4);
  const WITH_TWO = "[dtc]?frac|[dt]?binom";
  const WITH_ONE =
    "boxed|fbox|sqrt|bar|hat|vec|dot|overline|underline|overrightarrow|widehat|cancel" +
    "|text(?:bf|it|rm)?|math(?:bf|bb|rm|it)";
  const SYMBOLS =
    "times|cdot|div|pm|approx|neq?|leq?|geq?|equiv|infty|circ|degree|angle|triangle|square|perp" +
    "|parallel|[lc]?dots|[Rr]ightarrow|[Ll]eftrightarrow|implies|sum|sin|cos|tan|log" +
    "|pi|alpha|beta|gamma|[Dd]elta|theta|lambda|mu|[Ss]igma";
  const SCRIPTS = raw`(?:[_^](?:${GROUP}|[A-Za-z0-9](?![A-Za-z0-9]))){0,2}`;
  const ARGUMENT = raw` ?(?:${GROUP}|\d)`;
  const BARE_COMMAND = pattern(
    raw`\^?\\(?:(?:${WITH_TWO})${ARGUMENT}${ARGUMENT}|(?:${WITH_ONE}|sqrt\[\w{1,3}\]) ?${GROUP}` +
      raw`|sqrt ?\d(?![.,]?\d)|(?:${SYMBOLS})(?!${LETTER}|[\\.]\w))${SCRIPTS}`,
    "y",
  );
  const SIGN = pattern(
    /\\(?:color|textcolor|colorbox)\{#\w+\}|\\(begin|end)(?!\w)|(\\text[a-z]{0,2}\{)([^{}]*\})|\\.|([%$#&]|__+)/,
    "gs",
  );
  const MACRO = pattern(/\\(?:[gex]?def|(?:re)?newcommand)(?!\w)/);
  const FORMULA_IN_TEXT = pattern(/[\\\d]\$|\$(?=[A-Za-z\\])([^$]*[^\s$\\])\$(?!\d)/, "g");
  const SIGN_IN_TEXT = /(\\\([^\n]*?\\\)|\\[^\n])|[%$#&_]/g;

  function withSignsEscaped(latex) {
    const hasMacro = MACRO.test(latex);
    let depth = 0;
    return latex.replace(SIGN, (found, environment, text, words, sign) => {
      if (environment) {
        depth += environment === "begin" ? 1 : -1;
      } else if (text && !hasMacro) {
        const marked = words.replace(FORMULA_IN_TEXT, (part, inner) => (inner ? `\\(${inner}\\)` : part));
        return text + marked.replace(SIGN_IN_TEXT, (part, kept) => kept ?? `\\${part}`);
      } else if (sign && !(sign === "&" && depth > 0) && !(sign === "#" && hasMacro)) {
        return sign.replace(/./g, "\\$&");
      }
      return found;
    });
  }

  // --- formulas.py

  const MAX_ENVIRONMENTS = 20;
  const MAX_PRICES = 10;
  const MARK = pattern(
    [
      /(?:^|\n)[ \t>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(?<bars>`{3,}(?![^\n`]*`)|~{3,})/,
      /(?<ticks>`+)/,
      /(?<opener>\$\$?|\\[(\[]|\\begin\{[A-Za-z]+\*?\})/,
      /(?<command>\^?\\[A-Za-z])/,
      /\\[^\n]/,
    ].map((part) => part.source).join("|"),
    "g",
  );
  const INSIDE = /\\(?:begin|end)\{[A-Za-z]+\*?\}|\\.|[$`{}]|\n[ \t]*\n/gs;
  const CLOSERS = { $: "$", $$: "$$", "\\(": "\\)", "\\[": "\\]" };
  const PRICE = pattern(`^ ?${DIGIT}`);

  function endOfCodeBlock(text, start, bars) {
    const closer = new RegExp(raw`\n[ \t>]*${bars[0]}{${bars.length},}[ \t]*(?![^\n])`, "g");
    return search(closer, text, start) ? closer.lastIndex : text.length;
  }

  function endOfCodeSpan(text, start, ticks) {
    const closer = new RegExp(raw`\n[ \t]*\n|[^\x60](\x60{${ticks.length}})(?!\x60)`, "g");
    return search(closer, text, start)?.[1] ? closer.lastIndex : start;
  }

  function commandAt(text, position) {
    const source = search(BARE_COMMAND, text, position)?.[0];
    return source ? { end: position + source.length, latex: source, display: false } : null;
  }

  function openedAt(text, position, opener) {
    const start = position + opener.length;
    const environment = !CLOSERS[opener];
    const closer = CLOSERS[opener] ?? opener.replace("begin", "end");
    const display = opener !== "$" && opener !== "\\(";
    // The rules look at two characters on each side, and a character may take two places in a string.
    const before = text.slice(Math.max(0, position - 4), position);

    let [depth, begun, braces, prices] = [1, 1, 0, 0];
    for (let found = search(INSIDE, text, start); found; found = INSIDE.exec(text)) {
      const { 0: token, index } = found;
      if (environment && token.startsWith("\\begin{")) begun += 1;
      braces += (token === "{") - (token === "}");
      if (begun > MAX_ENVIRONMENTS || prices > MAX_PRICES) return null;
      const after = text.slice(index + token.length, index + token.length + 4);
      if (token === "$" && opener === "$" && holdsPrice(text.slice(start, index), after)) {
        prices += 1;
      } else if (text.startsWith(closer, index)) {
        depth -= 1;
      } else if (environment && token === opener) {
        depth += 1;
      } else if (token === "$" && opener === "$$") {
        if (braces < 1 && !PRICE.test(after)) return null;
      } else if (token === "`" || token === opener || (!display && endsInline(token))) {
        return null;
      }
      if (depth === 0) {
        const [inner, end] = [text.slice(start, index), index + closer.length];
        const latex = unquoted(environment ? text.slice(position, end) : inner, text, position);
        if (!latex || (prices && readsAsProse(inner))) return null;
        return opener !== "$" || isFormula(before, inner, after) ? { end, latex, display } : null;
      }
    }
    return null;
  }

  const endsInline = (token) => token[0] === "\n" || token === "\\(" || token === "\\[";

  function unquoted(latex, text, position) {
    const isQuoted = text[text.lastIndexOf("\n", position) + 1] === ">";
    return strip(isQuoted ? latex.replace(/\n> ?/g, "\n") : latex);
  }

  return (typed) => {
    const text = typed.replace(/\r\n?/g, "\n");
    const pieces = [];
    let [words, done, position] = ["", 0, 0];
    for (let mark; (mark = search(MARK, text, position)); ) {
      const { bars, ticks, opener, command } = mark.groups;
      const formula = opener ? openedAt(text, mark.index, opener) : command && commandAt(text, mark.index);
      position = mark.index + mark[0].length;
      if (bars) {
        position = endOfCodeBlock(text, position, bars);
      } else if (ticks) {
        position = endOfCodeSpan(text, position, ticks);
      } else if (formula) {
        pieces.push(words + text.slice(done, mark.index), { latex: withSignsEscaped(formula.latex), display: formula.display });
        [words, done, position] = ["", formula.end, formula.end];
      } else if (mark[0] === "\\$") {
        words += `${text.slice(done, mark.index)}$`;
        done = position;
      }
    }
    return [...pieces, words + text.slice(done)].filter(Boolean);
  };
})();
