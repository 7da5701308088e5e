// The message that is being typed, as the chat will show it. Empty unless it has a formula.
const showPreview = (() => {
  const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });
  const preview = document.getElementById("preview");
  const caption = element("span", "caption", preview.dataset.caption);
  const message = element("p", "typed");
  const beforeTypesetting = new WeakMap();

  function nodesOf(pieces) {
    const draft = document.createDocumentFragment();
    for (const piece of pieces) {
      const node = piece.latex ? element("span", "math", piece.latex) : document.createTextNode(piece);
      if (piece.display) node.dataset.display = "";
      draft.append(node);
    }
    draft.querySelectorAll(".math:not([data-display])").forEach(keepTogether);
    return [...draft.childNodes];
  }

  // What comes before and after an edit stays in place, and is neither typeset nor laid out again.
  function show(wanted) {
    const shown = [...message.childNodes];
    const isSame = (at) => shown.length && wanted.length && beforeTypesetting.get(shown.at(at)).isEqualNode(wanted.at(at));
    let next = null;
    while (isSame(0)) {
      shown.shift();
      wanted.shift();
    }
    while (isSame(-1)) {
      next = shown.pop();
      wanted.pop();
    }
    for (const node of shown) node.remove();
    for (const node of wanted) {
      beforeTypesetting.set(node, node.cloneNode(true));
      message.insertBefore(node, next);
    }
    for (const formula of message.querySelectorAll(".math:not([data-latex])")) typesetOne(formula);
  }

  return (text) => {
    // The server stores neither a null character nor half of a surrogate pair.
    const pieces = findFormulas(text.replace(/[\0\p{Cs}]/gu, "\ufffd"));
    if (!pieces.some((piece) => piece.latex)) return preview.replaceChildren();
    show(nodesOf(pieces));
    if (!message.isConnected) preview.append(caption, message);
  };
})();
