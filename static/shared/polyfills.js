// What our scripts use and the oldest supported browsers lack.
(() => {
  AbortSignal.timeout ??= (ms) => {
    const stop = new AbortController();
    setTimeout(() => stop.abort(new DOMException("The time ran out.", "TimeoutError")), ms);
    return stop.signal;
  };

  HTMLFormElement.prototype.requestSubmit ??= function (submitter) {
    // A copy, whose click nobody hears, so that what the real button's click did is not done again.
    const button = submitter?.cloneNode() ?? document.createElement("button");
    Object.assign(button, { hidden: true, disabled: false, onclick: (event) => event.stopPropagation() });
    this.append(button);
    button.click();
    button.remove();
  };

  if (!("inert" in HTMLElement.prototype)) {
    Object.defineProperty(HTMLElement.prototype, "inert", {
      get() {
        return this.hasAttribute("inert");
      },
      set(inert) {
        this.toggleAttribute("inert", Boolean(inert));
      },
    });
    function refuse(event) {
      if (!event.target.closest?.("[inert]")) return;
      event.preventDefault();
      event.stopPropagation();
    }
    for (const type of ["mousedown", "click", "beforeinput"]) addEventListener(type, refuse, true);
  }

  if (!CSS.supports("selector(:has(*))")) {
    const src = new URL("has-selector.js", document.currentScript.src);
    document.head.append(Object.assign(document.createElement("script"), { src }));
  }
})();
