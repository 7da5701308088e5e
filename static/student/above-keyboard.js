// Safari lays its on-screen keyboard over the page, where others make the page shorter.
// So there the chat is fitted to the part of the screen that is left.
(() => {
  const view = window.visualViewport;
  const { body, documentElement: page } = document;
  const LEAST_KEYBOARD_PX = 40; // An iPad with a real keyboard still shows a bar.
  const CRAMPED_PX = 416;

  function fit() {
    // A pinch also shrinks the view, and then the student wants to move about the page.
    const covered = view.scale < 1.01 && page.clientHeight - view.height > LEAST_KEYBOARD_PX;
    body.classList.toggle("above-keyboard", covered);
    body.classList.toggle("cramped", covered && view.height < CRAMPED_PX);
    body.style.setProperty("--screen", covered ? `${view.height}px` : "");
    body.style.top = covered ? `${view.offsetTop}px` : "";
    if (covered && document.activeElement.matches(".problem input")) document.activeElement.scrollIntoView({ block: "nearest" });
  }
  for (const type of ["resize", "scroll"]) view.addEventListener(type, fit);
  fit();
})();
