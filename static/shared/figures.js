// Enlarge a figure, and fetch one again that poor Wi-Fi lost.
(() => {
  function enlarge(figure) {
    const opener = figure.querySelector(".enlarge");
    const [dialog, close, frame] = ["dialog", "button", "div"].map((tag) => document.createElement(tag));
    const { src, alt } = figure.querySelector("img");
    const picture = Object.assign(new Image(), { src, alt });
    dialog.className = "enlarged";
    dialog.setAttribute("aria-label", opener.getAttribute("aria-label"));
    Object.assign(close, { className: "button", textContent: opener.dataset.close, onclick: () => dialog.close() });
    // A wide figure on a phone is hardly larger yet, so a tap goes closer still.
    picture.onclick = ({ offsetX, offsetY }) => {
      const [across, down] = [offsetX / picture.width, offsetY / picture.height];
      frame.tabIndex = picture.classList.toggle("closer") ? 0 : -1;
      frame.scrollTo(across * picture.width - frame.clientWidth / 2, down * picture.height - frame.clientHeight / 2);
    };
    dialog.onclose = () => {
      dialog.remove();
      opener.focus();
    };
    frame.append(picture);
    dialog.append(close, frame);
    document.body.append(dialog);
    dialog.showModal();
  }

  // A tap on an option's picture chooses the option, and one on a link's follows it.
  document.addEventListener("click", (event) => {
    const figure = event.target.closest?.(".illustration");
    if (!figure || (figure.closest("label, a") && !event.target.matches(".enlarge"))) return;
    event.preventDefault();
    enlarge(figure);
  });

  function retry(picture) {
    const tries = (picture.tries = (picture.tries ?? 0) + 1);
    setTimeout(() => picture.isConnected && (picture.src = picture.src), Math.min(tries * 2000, 20_000));
  }
  document.addEventListener("error", ({ target }) => target.matches?.("img[data-figure]") && retry(target), true);
  for (const picture of document.querySelectorAll("img[data-figure]")) {
    if (picture.complete && !picture.naturalWidth) retry(picture);
  }
})();
